"""Training pairs for business questions. README.md describes the recipe."""
