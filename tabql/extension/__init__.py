"""The DuckDB Python UDFs behind the macros in udfs/, and their registration."""
