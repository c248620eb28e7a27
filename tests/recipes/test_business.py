import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from recipes.business.build import main
from recipes.business.domain_files import list_domains, load_domain
from recipes.business.drafts import Draft
from recipes.business.public_pairs import SET_DIRECTORIES
from recipes.business.shards import open_service
from recipes.business.verification import RejectedPairError, verify_draft
from recipes.business.wording import WORDING_DIRECTORY, load_yaml, split_list
from tabql.batch.cases import Case
from tabql.training.data_directory import DataDirectory

TEAMS = {
    "id": "firm/teams", "title": "teams", "database": "firm", "header": ["team_id", "city"],
    "rows": [["1", "Oslo"], ["2", "Lima"]], "types": ["int", "text"], "primary_key": ["team_id"], "foreign_keys": [],
}  # fmt: skip
STAFF = TEAMS | {
    "id": "firm/staff", "title": "staff", "header": ["team", "wage"], "rows": [["1", "10"], ["1", "20"], ["2", "40"]],
    "types": ["int", "int"], "primary_key": [], "foreign_keys": [{"column": "team", "table": "teams", "references": "team_id"}],
}  # fmt: skip
RECORD = {
    "id": "1", "split": "train", "database": "firm", "question": "Total wage in Oslo?", "answer": ["30"],
    "answer_columns": 1, "evidence": "wage is monthly",
    "sql": "SELECT sum(T1.wage) FROM staff AS T1 JOIN teams AS T2 ON T1.team = T2.team_id WHERE T2.city = 'Oslo'",
}  # fmt: skip


def run_recipe(directory, *options):
    return CliRunner().invoke(main, [str(directory), *options], catch_exceptions=False)


def test_run_writes_examples_holds_out_a_domain_and_resumes(tmp_path):
    options = ("--schemas", "2", "--pairs", "4")
    assert "8 pairs on 2 schemas (4 train, 4 calibrate)" in run_recipe(tmp_path, *options).stdout
    directory = DataDirectory(tmp_path)
    examples = directory.read_examples()
    assert [example.prompt[0]["content"] for example in examples] == ["Write DuckDB SQL."] * 4
    assert {case.group for case in directory.read_cases("calibrate")} == {"bakery-0"}

    (tmp_path / "shards" / "airline-0.json").unlink()
    rebuilt = run_recipe(tmp_path, *options).stderr
    assert "airline-0" in rebuilt and "bakery-0" not in rebuilt
    assert directory.read_examples() == examples
    assert "another seed" in run_recipe(tmp_path, *options, "--seed", "1").stderr


def test_public_pair_has_an_implicit_join_and_needs_the_train_split_and_the_gold_answer(tmp_path):
    records = [RECORD, RECORD | {"id": "2", "split": "dev"}, RECORD | {"id": "3", "answer": ["31"]}]
    for set_name, relative_path in SET_DIRECTORIES.items():
        (directory := tmp_path / "data" / relative_path).mkdir(parents=True)
        for name, items in (("questions", records), ("tables", [TEAMS, STAFF])):
            lines = map(json.dumps, items if set_name == "bird_rows" else ())
            (directory / f"{name}.jsonl").write_text("\n".join(lines))
    run_recipe(tmp_path / "output", "--schemas", "0", "--data", str(tmp_path / "data"))
    [example] = DataDirectory(tmp_path / "output").read_examples()
    assert example.completion == "select sum(wage) from staff where city = 'Oslo'"
    assert "Note: wage is monthly" in example.prompt[-1]["content"]


def test_draft_is_rejected_unless_its_result_is_distinctive(tmp_path):
    case = Case("", "", ("sales",), script="CREATE TABLE sales AS FROM range(1, 5) r(amount)")
    draft = Draft("count", "", "select count(*) from t where amount > 2", ("select count(*) from t",))
    with open_service(case, tmp_path) as (service, database):
        arguments = (service.build_context(database, case.tables, "").schema, database, service.settings)
        assert verify_draft(draft, *arguments) == draft.completion
        for change, reason in (
            ({"near_misses": ("select count(*) from t where amount < 3",)}, "near-miss"),
            ({"completion": "select count(*) from t where amount > 9"}, "empty"),
            ({"completion": "select sum(amuont) from t"}, "repair|fails"),
            ({"reference": "select 3 from t limit 1"}, "reference"),
        ):
            with pytest.raises(RejectedPairError, match=reason):
                verify_draft(replace(draft, **change), *arguments)


@pytest.mark.parametrize("path", sorted((WORDING_DIRECTORY / "languages").glob("*.yaml")), ids=lambda path: path.stem)
def test_translation_has_one_phrase_for_each_value(path):
    entities = {f"{domain}.{entity.key}": entity for domain in list_domains() for entity in load_domain(domain)}
    for name, terms in load_yaml(path)["terms"].items():
        attributes = {attribute.key: attribute for attribute in entities[name].attributes}
        for key in (key for key in terms if key != "rows" and "." not in key):
            assert len(split_list(terms[key].partition("|")[2])) == len(attributes[key].values), (name, key)
