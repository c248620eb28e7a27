"""Expand logical SQL into plain DuckDB SQL. Each pass rewrites only forms that DuckDB would reject."""
