"""The only way in which names and values enter SQL text."""

from functools import lru_cache

from sqlglot import exp


@lru_cache(maxsize=65_536)
def quote_identifier(name: str) -> str:
    return exp.to_identifier(name, quoted=True).sql("duckdb")


def quote_literal(value: object) -> str:
    return exp.convert(value).sql("duckdb")


@lru_cache(maxsize=65_536)
def fold_identifier(name: str) -> str:
    """DuckDB ignores the case of ASCII letters only."""
    return name.encode("utf-8", "surrogatepass").lower().decode("utf-8", "surrogatepass")
