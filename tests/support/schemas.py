"""Build the context of a question about tables that a test creates."""

from tabql.database.connection import Database


def build_context(service, con, script, question="How many?"):
    """Run `script` in the schema `s`, and ask about that schema."""
    con.execute(f"CREATE SCHEMA IF NOT EXISTS s; USE s; {script}")
    return service.build_context(Database(con), ["s"], question)


def format_joins(schema):
    return sorted(f"{j.table}({', '.join(j.columns)}) {j.target}({', '.join(j.keys)})" for j in schema.joins)
