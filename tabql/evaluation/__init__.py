"""Load labelled questions, score answers by each set's official rule, report, and fit calibrations."""
