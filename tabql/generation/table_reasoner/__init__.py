"""The stages of the TableReasoner paper: describe, refine, vote and reflect."""
