from schemas import build_context


def test_a_new_comment_reaches_the_prompt(ask, con, model):
    ask("orders", "How many orders?")
    con.execute("COMMENT ON COLUMN orders.amount IS 'euros, without tax'")
    ask("orders", "How many orders?")
    assert "amount: number -- euros, without tax" in model.prompts


def test_a_view_in_a_schema_is_profiled_with_its_current_columns(service, con):
    script = "CREATE VIEW everything AS FROM main.orders; ALTER TABLE main.orders RENAME amount TO price"
    assert build_context(service, con, script).schema.columns[-1].name == "price"
