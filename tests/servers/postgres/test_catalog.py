"""pg_catalog and information_schema."""


def test_information_schema_and_session_functions(client):
    tables = "SELECT table_name, table_type FROM information_schema.tables WHERE table_schema = %s ORDER BY 1"
    assert client.execute(tables, ["archive"]).fetchall() == [("many", "BASE TABLE"), ("orders", "BASE TABLE")]
    columns = "SELECT data_type, numeric_scale FROM information_schema.columns WHERE column_name = 'credit'"
    assert client.execute(columns).fetchall() == [("numeric", 2)]
    keys = """SELECT k.column_name, u.table_name FROM information_schema.referential_constraints r
        JOIN information_schema.key_column_usage k ON k.constraint_name = r.constraint_name
        JOIN information_schema.key_column_usage u ON u.constraint_name = r.unique_constraint_name"""
    assert client.execute(keys).fetchall() == [("customer", "customers")]
    *session, version = client.execute(
        "SELECT current_user, current_database(), current_schema(), version()"
    ).fetchone()
    assert session == ["tabql", "shop", "main"]
    assert version.startswith("PostgreSQL 15")
