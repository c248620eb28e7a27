"""Cursors on the caller's DuckDB database."""
