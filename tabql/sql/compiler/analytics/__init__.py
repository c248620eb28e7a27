"""The parts of the analytic passes. docs/periods.md defines the forms."""
