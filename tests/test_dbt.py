import shutil
import subprocess

import duckdb
import pytest

PROJECT_FILES = {
    "dbt_project.yml": "name: shop\nprofile: shop\nflags: {send_anonymous_usage_stats: false}\n",
    "profiles.yml": """
shop:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: shop.duckdb
      threads: 2
      plugins:
        - module: tabql.dbt
          config: {effort: fast}
""",
    "models/orders.sql": "{{ config(materialized='table') }} FROM (VALUES ('a', 1), ('b', 2)) v(region, amount)",
    "models/review.sql": """
{{ config(materialized='table', pre_hook="SELECT ask_verify('orders', 'total', 'SELECT sum(amount) FROM orders')") }}
SELECT answer, status FROM ask('{{ ref("orders") }}', 'total')
""",
}


@pytest.mark.skipif(not shutil.which("dbt"), reason="Needs a dbt command that can import dbt-duckdb and tabql.")
def test_dbt_build_runs_ask_in_a_model(tmp_path):
    (tmp_path / "models").mkdir()
    for name, content in PROJECT_FILES.items():
        (tmp_path / name).write_text(content)
    build = subprocess.run(["dbt", "build"], cwd=tmp_path, capture_output=True, text=True)
    assert build.returncode == 0, build.stdout
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        assert connection.execute("FROM review").fetchall() == [("3", "answered")]
