"""The semantic model: what users teach about their tables, and how it applies to a question."""
