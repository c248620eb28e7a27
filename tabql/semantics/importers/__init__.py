"""Read the semantic models of other tools as lessons."""
