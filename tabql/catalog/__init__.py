"""Resolve table names, profile tables and find their joins."""
