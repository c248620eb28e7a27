"""Parse, repair, compile, validate and execute a query."""
