from tabql.batch.staging import stage_tables
from tabql.evaluation.load import load_cases


def test_questions_are_generated_without_history_or_cache_entries(run_data_stage, tmp_path):
    (tmp_path / "shop.csv").write_text("item,price\npen,2\nink,5\n")
    script = {
        "for a count": '{"question": "How many rows are there?"}',
        "Write one": '{"question": "What is the average price?"}',
        "Q: ": "select count(*) from t",
    }
    [template] = load_cases(tmp_path / "shop.csv")
    [example], report, service = run_data_stage(script, [template], generate=2)
    assert example["completion"] == "select count(*) from t"
    assert "dropped 1, question: its SQL fails or does not pass the checks" in report

    assert service.store.fetch_rows("SELECT * FROM history") == []
    with stage_tables(template) as database:
        traces = [service.ask(database, template.tables, "How many rows are there?", effort="fast") for _ in range(2)]
    assert [bool(trace.candidates) for trace in traces] == [True, False]  # Only the second one is a cache hit.
