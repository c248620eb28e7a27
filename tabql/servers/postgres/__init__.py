"""`tabql serve`: a read-only DuckDB file and ask(), behind the PostgreSQL protocol."""
