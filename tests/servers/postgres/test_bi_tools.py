"""The statements with which BI tools connect, list objects and query. The tools themselves are not run.

Each query is a shortened form of one that the tool sends, with the same syntax, functions and catalog columns.
"""

from contextlib import closing

import psycopg
import psycopg2
import pytest
from psycopg import pq
from psycopg.rows import dict_row
from serving import (
    REGION_QUESTION,
    REGION_TOTALS,
    fetch_value,
    format_blocking_arguments,
    run_server,
    wait_until,
)


def fetch_rows(client, sql, *parameters):
    return psycopg.RawCursor(client).execute(sql, parameters).fetchall()


def fetch_dicts(client, sql, *parameters):
    return psycopg.RawCursor(client, row_factory=dict_row).execute(sql, parameters).fetchall()


# Metabase: src/metabase/driver/postgres.clj


def test_metabase_connects(client):
    client.execute("SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ UNCOMMITTED")
    client.execute("SET SESSION TIMEZONE TO 'Europe/Oslo'; SET ROLE NONE; BEGIN READ ONLY")
    assert fetch_value(client, "-- Metabase:: userID: 1\nshow timezone;") == "Europe/Oslo"


def test_metabase_may_select_from_every_table_and_write_to_none(client):
    table = """'"' || replace(o.schemaname, '"', '""') || '"."' || replace(o.name, '"', '""') || '"'"""
    rows = fetch_dicts(
        client,
        f"""with grants as (
            select NULL as role, o.schemaname as schema, o.name as table,
                pg_catalog.has_any_column_privilege(current_user, {table}, 'update') as update,
                pg_catalog.has_any_column_privilege(current_user, {table}, 'select') as select,
                pg_catalog.has_any_column_privilege(current_user, {table}, 'insert') as insert,
                pg_catalog.has_table_privilege(current_user, {table}, 'delete') as delete
            from (select schemaname, tablename as name from pg_catalog.pg_tables
                  union select schemaname, viewname as name from pg_catalog.pg_views
                  union select schemaname, matviewname as name from pg_catalog.pg_matviews) o
            where o.schemaname !~ '^pg_' and o.schemaname <> 'information_schema'
                and pg_catalog.has_schema_privilege(current_user, o.schemaname, 'usage'))
        select g.* from grants g""",
    )
    names = sorted(f"{row['schema']}.{row['table']}" for row in rows)
    assert names == ["archive.many", "archive.orders", "main.customers", "main.large", "main.orders"]
    assert {(row["select"], row["insert"], row["update"], row["delete"]) for row in rows} == {
        (True, False, False, False)
    }


def test_metabase_syncs_tables(client):
    sql = """SELECT "n"."nspname" AS "schema", "c"."relname" AS "name",
            CASE "c"."relkind" WHEN 'r' THEN 'TABLE' WHEN 'v' THEN 'VIEW' ELSE NULL END AS "type", "d"."description",
            NULLIF("s"."n_live_tup", $1)
        FROM "pg_catalog"."pg_class" AS "c" INNER JOIN "pg_catalog"."pg_namespace" AS "n" ON "c"."relnamespace" = "n"."oid"
        LEFT JOIN "pg_catalog"."pg_description" AS "d"
            ON ("c"."oid" = "d"."objoid") AND ("d"."objsubid" = $1) AND ("d"."classoid" = 'pg_class'::regclass)
        LEFT JOIN "pg_stat_user_tables" AS "s" ON ("n"."nspname" = "s"."schemaname") AND ("c"."relname" = "s"."relname")
        WHERE ("n"."nspname" !~ $2) AND c.relkind in ('r', 'p', 'v', 'f', 'm') AND ("n"."nspname" IN ($3))
        ORDER BY "type" ASC, "schema" ASC, "name" ASC"""
    assert fetch_rows(client, sql, 0, "^pg_", "main") == [
        ("main", "customers", "TABLE", None, 3),
        ("main", "orders", "TABLE", "One row per order", 4),
        ("main", "large", "VIEW", None, None),
    ]
    assert (
        fetch_rows(client, "SELECT typname FROM pg_type WHERE oid IN (SELECT DISTINCT enumtypid FROM pg_enum e)") == []
    )


def test_metabase_syncs_fields(client):
    sql = """SELECT "c"."column_name" AS "name",
            CASE WHEN "c"."udt_schema" IN ('public', 'pg_catalog') THEN FORMAT('%s', "c"."udt_name")
                ELSE FORMAT('"%s"."%s"', "c"."udt_schema", "c"."udt_name") END AS "database-type",
            "c"."ordinal_position" - 1 AS "database-position", "k"."column_name" IS NOT NULL AS "pk?",
            COL_DESCRIPTION(CAST(CAST(FORMAT('%I.%I', CAST("c"."table_schema" AS TEXT), CAST("c"."table_name" AS TEXT))
                AS REGCLASS) AS OID), "c"."ordinal_position") AS "field-comment",
            (("column_default" LIKE '%nextval(%') AND "column_default" IS NOT NULL) OR ("is_identity" <> 'NO')
                OR "is_generated" = $2 AS "is-generated"
        FROM "information_schema"."columns" AS "c"
        LEFT JOIN (SELECT "t"."table_schema", "t"."table_name", "u"."column_name"
            FROM "information_schema"."table_constraints" AS "t" INNER JOIN "information_schema"."key_column_usage" AS "u"
                ON "t"."constraint_name" = "u"."constraint_name" AND "t"."table_schema" = "u"."table_schema"
            WHERE "t"."constraint_type" = 'PRIMARY KEY') AS "k" USING ("table_schema", "table_name", "column_name")
        WHERE c.table_schema !~ '^information_schema|catalog_history|pg_' AND "c"."table_schema" IN ('main')
            AND "c"."table_name" IN ($1)
        UNION ALL SELECT "a"."attname", FORMAT('%s', "t"."typname"), "a"."attnum" - 1, FALSE,
            COL_DESCRIPTION("r"."oid", "a"."attnum"), FALSE
        FROM "pg_catalog"."pg_class" AS "r" INNER JOIN "pg_catalog"."pg_attribute" AS "a" ON "a"."attrelid" = "r"."oid"
        INNER JOIN "pg_catalog"."pg_type" AS "t" ON "t"."oid" = "a"."atttypid" WHERE "r"."relkind" = 'm'
        ORDER BY "database-position" ASC"""
    assert fetch_rows(client, sql, "orders", "ALWAYS") == [
        ("id", "int4", 0, True, None, False),
        ("region", "text", 1, False, None, False),
        ("customer", "text", 2, False, None, False),
        ("amount", "float8", 3, False, "In euros", False),
    ]


def test_metabase_syncs_keys_and_indexes(client):
    foreign_keys = """SELECT "f"."attname" AS "fk-column-name", "p"."attname" AS "pk-column-name" FROM "pg_constraint" AS "c"
        INNER JOIN "pg_attribute" AS "f" ON "c"."conrelid" = "f"."attrelid"
        INNER JOIN "pg_attribute" AS "p" ON "c"."confrelid" = "p"."attrelid"
        WHERE ("c"."contype" = 'f'::char) AND ("f"."attnum" = ANY(c.conkey)) AND ("p"."attnum" = ANY(c.confkey))"""
    assert fetch_rows(client, foreign_keys) == [("customer", "name")]
    indexes = """SELECT TRIM(BOTH '"' FROM PG_CATALOG.PG_GET_INDEXDEF("x"."id", "x"."pos", FALSE)) AS "field-name"
        FROM (SELECT "i"."indexrelid" AS "id", (INFORMATION_SCHEMA._PG_EXPANDARRAY("i"."indkey"))."n" AS "pos"
              FROM "pg_catalog"."pg_index" AS "i" WHERE PG_CATALOG.PG_GET_EXPR("i"."indpred", "i"."indrelid") IS NULL) AS "x"
        WHERE "x"."pos" = $1 ORDER BY 1"""
    assert fetch_rows(client, indexes, 1) == [("id",), ("name",)]


def test_metabase_queries_json_fields_patterns_and_dates(client):
    sql = """SELECT ("main"."customers"."address"#>> (array[$1]::text[]))::text AS "address → city",
            substring("main"."customers"."name" FROM $2), SUBSTRING("main"."customers"."name", 1, 1234),
            CAST(extract(month from CAST("main"."customers"."Signed Up" AS timestamp)) AS integer),
            PERCENTILE_CONT(0.5) within group (order by "credit")
        FROM "main"."customers"
        WHERE "Signed Up" < DATE_TRUNC('month', (NOW() + INTERVAL '-3 month')) AND LOWER("name") LIKE $3
        GROUP BY 1, 2, 3, 4 LIMIT 2000"""
    assert fetch_rows(client, sql, "city", "n.", "a%") == [("São Paulo", "na", "Ana", 3, 12.5)]


# Power BI and Excel: Npgsql's src/Npgsql/PostgresDatabaseInfo.cs, then the connector's own queries.


def test_npgsql_loads_a_type_for_every_column(client):
    types = fetch_dicts(
        client,
        """/*** types ***/ SELECT ns.nspname, t.typname, t.oid, t.typrelid, t.typbasetype,
            CASE WHEN pg_proc.proname='array_recv' THEN 'a' ELSE t.typtype END AS type,
            CASE WHEN pg_proc.proname='array_recv' THEN t.typelem WHEN t.typtype='r' THEN rngsubtype ELSE 0 END AS elemoid,
            CASE WHEN pg_proc.proname IN ('array_recv','oidvectorrecv') THEN 3 /* last */ ELSE 0 END AS ord
        FROM pg_type AS t JOIN pg_namespace AS ns ON (ns.oid = t.typnamespace) JOIN pg_proc ON pg_proc.oid = t.typreceive
        LEFT OUTER JOIN pg_class AS cls ON (cls.oid = t.typrelid) LEFT OUTER JOIN pg_range ON (pg_range.rngtypid = t.oid)
        WHERE t.typtype IN ('b', 'r', 'e', 'd') OR (t.typtype = 'c' AND cls.relkind='c') ORDER BY ord""",
    )
    loaded_oids = {0}
    for row in types:  # Npgsql skips an array type that precedes its element type.
        assert row["elemoid"] in loaded_oids
        loaded_oids.add(row["oid"])
    assert {oid for (oid,) in fetch_rows(client, "SELECT atttypid FROM pg_attribute")} <= loaded_oids
    kinds = {row["typname"]: row["type"] for row in types}
    assert (kinds["text"], kinds["_text"], kinds["varchar"]) == ("b", "a", "b")
    enums = (
        "SELECT pg_type.oid, enumlabel FROM pg_enum JOIN pg_type ON pg_type.oid=enumtypid ORDER BY oid, enumsortorder"
    )
    assert fetch_rows(client, enums) == []


def test_npgsql_resets_a_pooled_connection(client):
    client.execute("SET TIME ZONE 'Asia/Tokyo'")
    client.execute(
        "SET SESSION AUTHORIZATION DEFAULT;RESET ALL;CLOSE ALL;UNLISTEN *;SELECT pg_advisory_unlock_all();"
        "DISCARD SEQUENCES;DISCARD TEMP"
    )
    assert fetch_rows(client, "SELECT current_user, current_setting('TimeZone')") == [("tabql", "UTC")]


def execute_like_npgsql(client, sql):
    """Describe the statement rather than the portal, and read every column in binary format."""
    client.pgconn.send_prepare(b"", sql.encode())
    client.wait(psycopg.generators.execute(client.pgconn))
    client.pgconn.send_describe_prepared(b"")
    [description] = client.wait(psycopg.generators.execute(client.pgconn))
    client.pgconn.send_query_prepared(b"", [], result_format=pq.Format.BINARY)
    [result] = client.wait(psycopg.generators.execute(client.pgconn))
    assert result.error_message == b""
    assert list(map(description.ftype, range(result.nfields))) == list(map(result.ftype, range(result.nfields)))
    transformer = psycopg.adapt.Transformer(client)
    transformer.set_pgresult(result)
    return transformer.load_rows(0, result.ntuples, tuple)


@pytest.mark.parametrize(
    "sql, expected",
    [
        ("select character_set_name from INFORMATION_SCHEMA.character_sets", [("UTF8",)]),
        (
            """select TABLE_NAME, TABLE_TYPE from INFORMATION_SCHEMA.tables
            where TABLE_SCHEMA not in ('information_schema', 'pg_catalog', 'archive') order by TABLE_SCHEMA, TABLE_NAME""",
            [("customers", "BASE TABLE"), ("large", "VIEW"), ("orders", "BASE TABLE")],
        ),
        (
            """select COLUMN_NAME, ORDINAL_POSITION, IS_NULLABLE,
                case when (data_type like '%unsigned%') then DATA_TYPE || ' unsigned' else DATA_TYPE end as DATA_TYPE
            from INFORMATION_SCHEMA.columns where TABLE_SCHEMA = 'archive' and TABLE_NAME = 'orders' order by ORDINAL_POSITION""",
            [("amount", 1, "YES", "double precision"), ("mood", 2, "YES", "text")],
        ),
        (
            """select p.TABLE_NAME AS PK_TABLE_NAME, p.COLUMN_NAME, f.COLUMN_NAME, f.ORDINAL_POSITION as ORDINAL
            from (select distinct constraint_catalog, constraint_schema, unique_constraint_schema, constraint_name,
                unique_constraint_name from INFORMATION_SCHEMA.REFERENTIAL_CONSTRAINTS) r
            inner join INFORMATION_SCHEMA.KEY_COLUMN_USAGE f
                on r.CONSTRAINT_SCHEMA = f.CONSTRAINT_SCHEMA and r.CONSTRAINT_NAME = f.CONSTRAINT_NAME
            inner join INFORMATION_SCHEMA.KEY_COLUMN_USAGE p
                on r.UNIQUE_CONSTRAINT_SCHEMA = p.CONSTRAINT_SCHEMA and r.UNIQUE_CONSTRAINT_NAME = p.CONSTRAINT_NAME
            where f.TABLE_NAME = 'orders' and p.ORDINAL_POSITION = f.ORDINAL_POSITION""",
            [("customers", "name", "customer", 1)],
        ),
        (
            """SELECT PG_TOTAL_RELATION_SIZE(C.OID) AS TOTAL_BYTES FROM PG_CLASS C JOIN PG_NAMESPACE N
            ON (N.OID = C.RELNAMESPACE) WHERE N.NSPNAME = 'main' AND C.RELNAME = 'orders'""",
            [(None,)],
        ),
        ('select "$Table"."id" as "id" from "main"."orders" "$Table" order by "$Table"."id" limit 1', [(1,)]),
        ('select sum(cast("rows"."amount" as decimal)) as "a0" from "main"."orders" "rows" limit 1000001', [(70,)]),
        (f"""select * from (SELECT * FROM ask_table('orders', '{REGION_QUESTION}')) "_" limit 1000""", REGION_TOTALS),
    ],
)
def test_power_bi_navigates_and_loads(client, sql, expected):
    assert execute_like_npgsql(client, sql) == expected


# Grafana: postgresMetaQuery.ts, and the expansions of its time macros.

IS_ON_SEARCH_PATH = """quote_ident(table_schema) IN (
    SELECT CASE WHEN trim(s[i]) = '"$user"' THEN user ELSE trim(s[i]) END
    FROM generate_series(array_lower(string_to_array(current_setting('search_path'),','),1),
                         array_upper(string_to_array(current_setting('search_path'),','),1)) as i,
        string_to_array(current_setting('search_path'),',') s)"""


def list_grafana_columns(client, table):
    sql = f"""SELECT quote_ident(column_name) AS "column" FROM information_schema.columns WHERE
        CASE WHEN array_length(parse_ident('{table}'),1) = 2
            THEN quote_ident(table_schema) = (parse_ident('{table}'))[1] AND quote_ident(table_name) = (parse_ident('{table}'))[2]
            ELSE quote_ident(table_name) = '{table}' AND {IS_ON_SEARCH_PATH} END"""
    return [column for (column,) in fetch_rows(client, sql)]


def test_grafana_lists_tables_and_columns(client):
    assert fetch_value(client, "SELECT current_setting('server_version_num')::int/100 as version") == 1500
    assert fetch_rows(client, "SELECT extversion FROM pg_extension WHERE extname = 'timescaledb'") == []
    tables = f"""SELECT CASE WHEN {IS_ON_SEARCH_PATH} THEN quote_ident(table_name)
            ELSE quote_ident(table_schema) || '.' || quote_ident(table_name) END AS "table"
        FROM information_schema.tables ORDER BY CASE WHEN {IS_ON_SEARCH_PATH} THEN 0 ELSE 1 END, 1"""
    names = [name for (name,) in fetch_rows(client, tables)]
    assert names == ["customers", "large", "orders", "archive.many", "archive.orders"]
    assert list_grafana_columns(client, "customers") == ["name", '"Signed Up"', "credit", "tags", "address"]
    assert list_grafana_columns(client, "orders") == ["id", "region", "customer", "amount"]
    assert list_grafana_columns(client, "archive.orders") == ["amount", "mood"]


def test_grafana_gets_keywords_quoted(tmp_path):
    with run_server(tmp_path, 'CREATE TABLE "order" ("group" INT)') as server, server.connect() as client:
        assert list_grafana_columns(client, '"order"') == ['"group"']


def test_grafana_groups_by_time(client):
    sql = """SELECT floor(extract(epoch from "Signed Up")/86400)*86400 AS "time", count(*) FROM customers
        WHERE "Signed Up" BETWEEN '2021-06-01T05:01:17.123Z' AND '2022-06-01T05:06:17Z' GROUP BY 1 ORDER BY 1"""
    assert fetch_rows(client, sql) == [(1640995200, 1)]


# DBeaver: the model classes of org.jkiss.dbeaver.ext.postgresql.


def test_dbeaver_reads_database(client):
    client.execute("SET search_path = archive")
    assert fetch_value(client, "SELECT reset_val FROM pg_settings WHERE name = 'search_path'") == "main"
    [database] = fetch_dicts(client, "SELECT db.oid,db.* FROM pg_catalog.pg_database db WHERE datname=$1", "shop")
    assert fetch_rows(client, "select pg_database_size($1)", database["oid"])[0][0] > 10_000
    types = """SELECT t.oid,t.*,format_type(nullif(t.typbasetype, 0), t.typtypmod) as base_type_name FROM pg_catalog.pg_type t
        LEFT OUTER JOIN pg_catalog.pg_type et ON et.oid=t.typelem WHERE et.typcategory IS NULL OR et.typcategory <> 'C'"""
    assert {"int4", "_text"} <= {row["typname"] for row in fetch_dicts(client, types)}
    [tablespace] = fetch_dicts(client, "SELECT t.oid,t.*,pg_tablespace_location(t.oid) loc FROM pg_tablespace t")
    assert tablespace["oid"] == database["dattablespace"]
    for sql in (
        "SELECT c.contoencoding as encid FROM pg_catalog.pg_conversion c GROUP BY c.contoencoding",
        "SELECT p.proname,a.* FROM pg_catalog.pg_aggregate a,pg_catalog.pg_proc p WHERE p.oid=a.aggfnoid",
        "SELECT r.oid,r.*, pg_get_ruledef(r.oid) AS definition FROM pg_rewrite r WHERE r.rulename <> '_RETURN'::name",
    ):
        assert fetch_rows(client, sql) == []


def test_dbeaver_reads_schema(client):
    schema_oid = fetch_value(client, "SELECT n.oid,n.* FROM pg_catalog.pg_namespace n WHERE nspname = 'main'")
    tables = """SELECT c.oid,c.*,pg_catalog.pg_get_expr(c.relpartbound, c.oid) as partition_expr,
            pg_catalog.pg_get_partkeydef(c.oid) as partition_key, pg_catalog.pg_relation_size(c.oid) as rel_size
        FROM pg_catalog.pg_class c WHERE c.relnamespace=$1 AND c.relkind not in ('i','I','c') ORDER BY relname"""
    assert [row["relname"] for row in fetch_dicts(client, tables, schema_oid)] == ["customers", "large", "orders"]
    checks = """SELECT c.oid,c.*, case when c.contype='c' then "substring"(pg_get_constraintdef(c.oid), 7) else null end src
        FROM pg_catalog.pg_constraint c WHERE c.connamespace=$1 AND c.contype = 'c'"""
    assert "credit >= 0" in fetch_dicts(client, checks, schema_oid)[0]["src"]
    indexes = """SELECT i.*,i.indkey as keys,t.relname as tabrelname,pg_catalog.pg_get_expr(i.indexprs, i.indrelid, true) as expr,
            pg_catalog.pg_relation_size(i.indexrelid) as size,pg_catalog.pg_stat_get_numscans(i.indexrelid) as scans
        FROM pg_catalog.pg_index i INNER JOIN pg_catalog.pg_class t ON t.oid=i.indrelid
        WHERE t.relnamespace=$1 ORDER BY tabrelname"""
    rows = fetch_dicts(client, indexes, schema_oid)
    assert [(row["tabrelname"], row["keys"]) for row in rows] == [("customers", [1]), ("orders", [1])]
    functions = """SELECT p.oid as poid,p.*,pg_catalog.pg_get_expr(p.proargdefaults, 0) as arg_defaults,d.description
        FROM pg_catalog.pg_proc p LEFT OUTER JOIN pg_catalog.pg_description d
            ON d.objoid=p.oid and d.classoid='pg_proc'::regclass WHERE p.pronamespace=$1"""
    assert fetch_rows(client, functions, schema_oid) == []


# Superset: superset/db_engine_specs/postgres.py


def test_superset_stops_a_question(server, pool):
    with closing(psycopg2.connect(**server.get_options())) as editor, server.connect() as other:
        cursor = editor.cursor()
        cursor.execute("SELECT pg_backend_pid()")
        (pid,) = cursor.fetchone()
        future = pool.submit(cursor.execute, f"SELECT * FROM ask_table({format_blocking_arguments('Superset')})")
        wait_until(lambda: server.model.blocked)
        stop_sql = f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid='{pid}'"
        assert fetch_rows(other, stop_sql) == [(True,)]
        assert isinstance(future.exception(30), psycopg2.Error)
        wait_until(lambda: not server.model.blocked and fetch_rows(other, stop_sql) == [])
