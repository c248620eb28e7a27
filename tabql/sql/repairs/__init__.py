"""Passes that apply only to a query that DuckDB rejects."""
