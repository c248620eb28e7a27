from sql_calls import ask_total, fetch_value


def test_search_path_attached_databases_and_variables(con):
    con.execute("CREATE SCHEMA other; CREATE TABLE other.orders AS SELECT 1 AS amount; USE other")
    assert ask_total(con) == 1
    con.execute("""ATTACH ':memory:' AS "far away"; CREATE TABLE "far away".orders AS SELECT 2 AS amount""")
    assert ask_total(con, '"far away".orders') == 2
    con.execute("""USE "far away"; CREATE VIEW mine AS SELECT getvariable('n') AS amount; SET VARIABLE n = 3""")
    assert (ask_total(con), ask_total(con, "mine")) == (2, 3)


def test_the_callers_time_zone(con, model):
    con.execute(
        "SET TimeZone = 'Asia/Tokyo'; CREATE TABLE visits AS SELECT TIMESTAMPTZ '2024-01-01 20:00:00+00' AS seen"
    )
    model.script = {"": "select hour(seen) from t"}
    assert fetch_value(con, "SELECT ask('visits', 'At what hour was it seen?').answer") == "5"
