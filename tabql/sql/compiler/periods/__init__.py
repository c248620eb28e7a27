"""Calendar arithmetic, and the recognition of dates in a query. docs/periods.md defines the forms."""
