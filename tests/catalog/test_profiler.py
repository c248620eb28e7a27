import pytest

from tabql.catalog.profiler import MAX_COLUMNS, profile_table
from tabql.catalog.resolver import resolve_sources
from tabql.core.errors import InputError
from tabql.database.connection import Database


def test_the_profile_of_a_large_table_has_exact_ranges_and_sampled_values(con):
    con.execute(
        "CREATE TABLE big AS SELECT range AS n, if(range % 10 = 0, NULL, if(range % 3 = 0, 'b', 'a')) AS s FROM range(3000000)"
    )
    table = profile_table(Database(con), resolve_sources(Database(con), ["big"])[0])
    numbers, texts = table.columns
    assert (table.rows, numbers.minimum, numbers.maximum) == (3_000_000, "0", "2999999")
    assert (texts.nulls, texts.frequent) == (300_000, ("a", "b"))
    assert numbers.distinct < 500_000


def test_every_type_can_be_profiled_and_returned(ask, con):
    con.execute("""CREATE TABLE kinds AS SELECT uuid() u, 'a'::ENUM('a') e, {'x': 1} s, [1, 2] l, MAP {'k': 1} m, 'x'::BLOB b, INTERVAL 2 DAY i,
        TIME '10:00' clock, now() z, 1.50::DECIMAL(4, 2) d, (2 ** 70)::HUGEINT h, '{"a": 1}'::JSON j, NULL AS nothing, 'infinity'::DOUBLE f""")
    [row] = ask("kinds", "Show all", "select * from t").value
    assert (row["e"], row["s"], row["l"], row["d"], row["i"], row["nothing"]) == (
        "a",
        {"x": 1},
        [1, 2],
        1.5,
        "2 days, 0:00:00",
        None,
    )


def test_too_many_columns_are_refused(ask, con):
    con.execute(f"CREATE TABLE wide ({', '.join(f'c{i} INT' for i in range(MAX_COLUMNS + 1))})")
    with pytest.raises(InputError, match="limit is 2,000"):
        ask("wide", "How many?")


def test_converted_columns_keep_their_own_ranges_across_scans(con, service):
    cells = ", ".join(f"'$' || (range + {index}) AS c{index}" for index in range(45))
    con.execute(f"CREATE TABLE wide AS SELECT {cells} FROM range(3)")
    [table] = service.build_context(Database(con), ["wide"], "How many?").schema.tables
    assert [float(column.maximum) for column in table.columns] == [index + 2 for index in range(45)]
    assert [float(cell) for cell in table.sample[0]] == list(range(45))
