"""Detect numbers, dates and lists that are stored as text."""
