import json


def test_the_longest_correct_query_is_kept_without_its_hint(run_data_stage, make_case):
    script = {
        "Use the columns price": "select min(price) from t",
        "Top price": [
            "select 4 from t limit 1",
            "select max(price) from t",
            "select price from t order by price desc limit 1",
        ],
    }
    cases = [
        make_case("Top price?", ["5"]),
        make_case("Low?", ["2"], record={"columns_used": ["price"]}),
        make_case("Eh?", ["9"]),
    ]
    examples, report, _ = run_data_stage(script, cases)
    assert [example["completion"] for example in examples] == [
        "select price from t order by price desc limit 1",
        "select min(price) from t",
    ]
    assert examples[1]["prompt"][-1]["content"].endswith("Q: Low?")
    assert "dropped 1, program: never solved" in report


def test_a_query_that_needs_a_literal_replaced_is_not_kept(run_data_stage, make_case):
    replies = ["select price from t where item = 'INK' limit 1", "select price from t where item = 'ink'"]
    [example], _, _ = run_data_stage({"": replies}, [make_case("Price of ink?", ["5"])])
    assert example["completion"] == replies[1]


def test_the_refinement_with_the_most_linked_steps_is_kept(run_data_stage, make_case):
    refinements = [[["item"]], [["price"], ["price"]], [["price"], ["item"]]]
    replies = [json.dumps({"steps": [{"step": "do", "columns": names} for names in steps]}) for steps in refinements]
    script = {"Split the": replies, "": "select max(price) from t"}
    examples, _, _ = run_data_stage(script, [make_case("Top price?", ["5"])], refinement=True)
    completions = [json.loads(example["completion"]) for example in examples if example["path"] == "refinement"]
    assert completions == [json.loads(replies[1])]
