"""Score candidates, select one, and calibrate its confidence."""
