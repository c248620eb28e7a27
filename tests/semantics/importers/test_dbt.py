import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent / "dbt_project"
MANIFESTS = Path(__file__).parent / "dbt_manifests"
"""What dbt 1.10 built from PROJECT, without the macros and the fields that tabql does not read."""
METRICS = {
    "revenue": 180,
    "sale_count": 5,
    "buyers": 3,
    "median_sale": 50,
    "spanish_sales_since_2026": 10,
    "revenue_per_sale": 36,
    "large_share": 0.4,
    "profit": 55,
}


@pytest.fixture
def bakery(create_database):
    script = "".join(f"CREATE TABLE {name} AS FROM '{PROJECT}/seeds/raw_{name}.csv';" for name in ("clients", "sales"))
    return create_database("bakery.duckdb", script)


@pytest.fixture
def check_import(run_teach, ask_file, model):
    def check_import(path, database):
        lines = run_teach("import", path, "--source", database).splitlines()
        assert lines[0] == "Imported 16 lesson(s)."
        assert sorted(line.split(": ")[1] for line in lines[1:]) == [
            "description segment",
            "metric closing_amount",
            "metric revenue_growth",
            "metric running_amount",
        ]
        tables = ["sales", "clients"]
        assert ask_file(database, "All figures", f"select {', '.join(METRICS)} from sales", tables).value == [METRICS]
        answer = ask_file(
            database, "Turnover by market", "select clients.country, revenue from sales group by 1 order by 1", tables
        )
        assert [tuple(row.values()) for row in answer.value] == [("Spain", 150), ("Sweden", 30)]
        for text in ("One row for each client.", "The price in euros", "market_name", "Turnover", "is_large"):
            assert text in model.prompts

    return check_import


def test_built_manifests_are_imported(check_import, bakery):
    check_import(MANIFESTS / "manifest.json", bakery)


@pytest.mark.skipif(not shutil.which("dbt"), reason="dbt is not on PATH")
def test_a_project_is_built_and_imported(check_import, tmp_path):
    project = shutil.copytree(PROJECT, tmp_path / "project")
    command = ["dbt", "build", "--profiles-dir", "."]
    subprocess.run(command, cwd=project, env=os.environ | {"DO_NOT_TRACK": "1"}, check=True)
    check_import(project, project / "bakery.duckdb")


def test_the_manifest_alone_gives_relationships(run_teach, bakery, tmp_path):
    run_teach("import", shutil.copy(MANIFESTS / "manifest.json", tmp_path), "--source", bakery)
    assert "sales.buyer = clients.code" in run_teach("list")


def test_metrics_without_measures_cycles_and_templates(run_teach, ask_file, bakery, tmp_path):
    document = json.loads((MANIFESTS / "semantic_manifest.json").read_text())
    inline = {"expr": "amount", "metric_aggregation_params": {"semantic_model": "sales", "agg": "max"}}
    template = {"where_filters": [{"where_sql_template": "{{ Metric('largest', group_by=['client']) }} > 1"}]}
    document["metrics"] = [
        {"name": "largest", "type": "simple", "type_params": inline},
        {"name": "nested", "type": "simple", "type_params": inline, "filter": template},
        {"name": "loop", "type": "derived", "type_params": {"expr": "loop + 1", "metrics": [{"name": "loop"}]}},
    ]
    (tmp_path / "semantic_manifest.json").write_text(json.dumps(document))
    output = run_teach("import", tmp_path, "--source", bakery)
    assert "metric nested: The filter" in output and "metric loop: " in output
    assert ask_file(bakery, "largest", "select largest from sales").value == 100


def test_a_wrong_file_or_missing_source_names_the_fix(run_teach):
    assert "--source" in run_teach("import", MANIFESTS, exit_code=1)
    assert "dbt parse" in run_teach("import", PROJECT, exit_code=1)
    assert "dbt parse" in run_teach("import", PROJECT / "models/semantic.yml", exit_code=1)
