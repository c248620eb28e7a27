"""The SQLite database in TABQL_HOME: caches, the history and lessons."""
