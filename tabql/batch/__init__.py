"""Run many questions, in this process or on Ray, for `tabql batch`, evaluation and training."""
