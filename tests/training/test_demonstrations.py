REASONING = "The rows are pen at 2 and ink at 5, so ink costs more."
EXPECTED_COMPLETION = f'<think>\n{REASONING}\n</think>\n<answer>{{"answer": ["ink"]}}</answer>'


def test_a_demonstration_must_reach_the_gold_answer_without_citing_it(run_data_stage, make_case):
    script = {
        "Valid?": f'<think>{REASONING}</think><answer>{{"answer": ["ink"]}}</answer>',
        "Copied?": 'The rows are pen at 2 and another at 5, so pen costs more. {"answer": ["ink"]}',
        "Cited?": f'<think>The given answer is ink. {REASONING}</think><answer>{{"answer": ["ink"]}}</answer>',
        "Incorrect?": f'<think>{REASONING}</think><answer>{{"answer": ["pen"]}}</answer>',
        "Malformed?": f"<think>{REASONING}</think><answer>ink</answer>",
    }
    cases = [make_case(question, ["ink"]) for question in script]
    [example], report, _ = run_data_stage(script, cases, programs=False, thinking=True)
    assert example["completion"] == EXPECTED_COMPLETION
    assert "right answer" not in str(example["prompt"])
    assert report.count("dropped 1, thinking") == 4


def test_a_trailing_lead_in_is_trimmed_unless_it_cites_the_answer(run_data_stage, make_case):
    script = {
        "Valid?": f'{REASONING}\nSo the final answer is: {{"answer": ["ink"]}}',
        "Cited?": f'{REASONING}\nThat matches the given answer: {{"answer": ["ink"]}}',
    }
    cases = [make_case(question, ["ink"]) for question in script]
    [example], report, _ = run_data_stage(script, cases, programs=False, thinking=True)
    assert example["completion"] == EXPECTED_COMPLETION
    assert "dropped 1, thinking: the reasoning refers to the given answer" in report
