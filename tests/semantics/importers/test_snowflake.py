from pathlib import Path

DIRECTORY = Path(__file__).parent


def test_a_semantic_view_is_imported_and_the_rest_is_listed(create_database, run_teach, ask_file, model):
    seeds = DIRECTORY / "dbt_project/seeds"
    script = "".join(f"CREATE TABLE {name} AS FROM '{seeds}/raw_{name}.csv';" for name in ("clients", "sales"))
    database = create_database("bakery.duckdb", script)
    lines = run_teach("import", DIRECTORY / "semantic_view.yaml", "--source", database).splitlines()
    assert sorted(line.split(": ")[1] for line in lines[1:]) == [
        "column MOOD",
        "column NET",
        "description STORES",
        "instruction question_categorization",
        "metric BALANCE",
        "verified Profit",
    ]
    assert [ask_file(database, question).value for question in ("Net of large deals", "Sales in 2026")] == [80, 40]
    assert not model.requests
    answer = ask_file(
        database, "By market", "select clients.country, double_profit from sales where settled group by 1 order by 1"
    )
    assert [tuple(row.values()) for row in answer.value] == [("Spain", 140), ("Sweden", 40)]
    assert ask_file(database, "Per client", "select profit_per_client from sales").value == 90
    assert ask_file(database, "First due date", "select min(due_on)::date from sales").answer == "2025-02-04"
    for text in ("One row for each sale.", "DEALS", "The billing country.", "gain", "Amounts are in euros."):
        assert text in model.prompts
