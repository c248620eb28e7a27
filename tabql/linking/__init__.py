"""Relate a question to the schema's tables, columns and values."""
