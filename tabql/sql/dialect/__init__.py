"""A sqlglot parser and generator for which parsing and then printing keeps the meaning of DuckDB SQL.

sqlglot's own DuckDB dialect is made for transpiling: it replaces functions, adds casts and filters, and reorders tokens.
"""
