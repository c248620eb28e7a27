"""STaR's path: the model reads the table and reasons."""
