import pytest


def test_a_verified_question_needs_no_model_until_its_sql_no_longer_binds(open_teacher, ask_shop, shop, model):
    open_teacher().verify_question("Net sales?", "SELECT sum(amount) * 0.5 FROM sales")
    answer = ask_shop("net sales")
    assert (answer.value, answer.confidence, model.requests) == (12.5, 1, [])
    assert "verified" in answer.reason
    shop.connection.execute("ALTER TABLE sales RENAME amount TO net")
    assert ask_shop("net sales", "select sum(net) from sales").value == 25


def test_a_similar_question_gets_a_verified_one_as_an_example(open_teacher, ask_shop, model):
    open_teacher("sales").verify_question("net sales in total", "SELECT SUM(t.amount) * 0.5 FROM t")
    ask_shop("How many clients?")
    assert "* 0.5" not in model.prompts
    ask_shop("total net sales by status")
    assert "Q: net sales in total\nselect sum(sales.amount) * 0.5 from sales\n" in model.prompts


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT sum(amount) FROM sales JOIN clients ON buyer = code WHERE country = 'Spain' AND year(sold_on) = 2025",
        "select revenue from sales where clients.country = 'Spain' and in_period(sold_on, '2025')",
    ],
)
def test_a_verified_question_generalises_over_its_literals(open_teacher, ask_shop, model, service, sql):
    open_teacher().add_relationship("sales.buyer = clients.code")
    open_teacher().define_term("revenue", "sum(amount)")
    assert open_teacher().verify_question("Revenue in Spain in 2025", sql).endswith(" 15")
    answer = ask_shop("Revenue in sweden in 2026")
    assert (answer.value, answer.status, answer.confidence, model.requests) == (10, "answered", 0.9, [])
    assert "2026 in place of 2025" in answer.reason
    assert ask_shop("Revenue in Europe in 2025").status == "unanswerable"
    service.mark_answer(answer.id, False)
    assert ask_shop("Revenue in sweden in 2026").status == "unanswerable"
    assert ask_shop("Revenue in Spain in 2025").confidence == 1
    service.mark_answer(answer.id, True)
    verified = ask_shop("Revenue in sweden in 2026")
    assert (verified.value, verified.confidence) == (10, 1)


def test_verified_questions_that_disagree_are_not_generalised(open_teacher, ask_shop):
    open_teacher().verify_question("sales in 2024", "SELECT sum(amount) FROM sales WHERE year(sold_on) = 2024")
    open_teacher().verify_question("sales in 2025", "SELECT count(*) FROM sales WHERE year(sold_on) = 2025")
    assert ask_shop("sales in 2026").status == "unanswerable"


def test_plain_verified_sql_ignores_the_default_filter(open_teacher, ask_shop):
    open_teacher().set_default_filter("status = 'paid'")
    open_teacher().verify_question("gross", "SELECT sum(amount) FROM sales")
    assert ask_shop("gross").value == 25


def test_verified_sql_may_use_a_normalized_table_name(open_teacher, ask_shop, shop):
    shop.connection.execute('CREATE TABLE "Order Items" AS SELECT 3 AS quantity')
    open_teacher().verify_question("units", "SELECT sum(order_items.quantity) FROM order_items")
    assert ask_shop("units").value == 3
