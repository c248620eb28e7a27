"""Prompt a model and turn its completions into executed, unscored candidates."""
