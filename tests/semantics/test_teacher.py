import pytest

from tabql.core.errors import InputError
from tabql.store.lesson_types import DefaultFilter, Definition
from tabql.store.lessons import change_lessons, read_lessons


def get_rows(answer):
    return sorted(tuple(row.values()) for row in answer.value)


def test_a_metric_works_under_any_grouping_filter_and_period(open_teacher, ask_shop):
    open_teacher().add_relationship("sales.buyer = clients.code")
    open_teacher().define_term("revenue", "sum(amount)", filter="status = 'paid'")
    open_teacher().define_term("revenue per sale", "revenue / count(*)")
    by_country = ask_shop("revenue by country", "select clients.country, revenue from sales group by 1")
    assert get_rows(by_country) == [("Spain", 15), ("Sweden", 3)]
    assert ask_shop("revenue in 2026", "select revenue from sales where in_period(sold_on, '2026')").value == 3
    assert ask_shop("revenue per sale", "select revenue_per_sale from t", ["sales"]).value == 4.5


def test_a_formula_over_several_tables_is_a_column_of_the_finest_one(open_teacher, ask_shop, shop, model):
    assert open_teacher().define_term("margin", "-products.cost + amount") == "Defined 'margin' on sales."
    open_teacher().define_term("profit", "sum(margin)")
    answer = ask_shop("profit by product", "select products.name, profit from sales group by 1")
    assert get_rows(answer) == sorted(shop.fetch_rows(answer.sql)) == [("Lamp", 6), ("Tent", 9)]
    open_teacher().verify_question("all profit", "select profit from sales")
    assert (ask_shop("all profit").value, ask_shop("all profit").confidence) == (15, 1)
    model.requests.clear()
    ask_shop("What is the total?", tables=["sales"])
    assert "margin" not in model.prompts and "profit" not in model.prompts


def test_a_metric_may_have_the_name_of_a_column(open_teacher, ask_shop):
    open_teacher().define_term("amount", "sum(sales.amount) * 2")
    assert ask_shop("doubled", "select amount_metric from sales").value == 50
    assert ask_shop("largest", "select max(amount) from sales").value == 10


def test_a_term_converts_numbers_that_are_stored_as_text(shop, open_teacher, ask_shop):
    shop.connection.execute("""CREATE TABLE fees AS FROM (VALUES ('$1,200.50'), ('$30.00')) v("Fee (USD)")""")
    open_teacher("fees").define_term("high", '"Fee (USD)" > 100')
    assert ask_shop("How many are high?", "select count(*) from t where high", ["fees"]).value == 1


def test_a_default_filter_applies_unless_the_query_tests_its_column(open_teacher, ask_shop):
    open_teacher().set_default_filter("sales.status <> 'void'")
    assert ask_shop("total amount", "select sum(amount) from sales").value == 18
    assert ask_shop("void amount", "select sum(amount) from sales where status = 'void'").value == 7


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("define_term", ("x", "id > 1"), "Qualify it"),
        ("define_term", ("x", "(SELECT 1 FROM clients)"), "subquery"),
        ("define_term", ("x", "amount), (2"), "single SQL expression"),
        ("define_term", ("x", "amount) FROM sales WHERE (true"), "single SQL expression"),
        ("define_term", ("x", "1) FROM t; DROP TABLE sales; --"), "syntax error"),
        ("define_term", ("x", "amount + nextval('s')"), "not allowed"),
        ("define_term", ("x", "sum(amount + nextval('s'))"), "not allowed"),
        ("define_term", ("x", "sum(amount) + product_id"), "GROUP BY"),
        ("define_term", ("x", "count(*)"), "Name exactly one table"),
        ("define_term", ("x", "country || products.name"), "many-to-one"),
        ("define_term", (" ", "amount"), "name is empty"),
        ("define_term", ("x", "amount", (), None, "amount > 1"), "Only a metric"),
        ("verify_question", ("x", "DELETE FROM sales"), "single SELECT"),
        ("verify_question", ("x", "SELECT nope FROM sales"), "nope"),
        ("set_default_filter", ("amount + 1",), "must be a condition"),
        ("set_default_filter", ("amount > cost",), "exactly one table"),
        ("add_relationship", ("sales.status = clients.country",), "not unique"),
        ("add_relationship", ("sales.buyer > clients.code",), "Expected equalities"),
        ("set_unit", ("status", "cents"), "not numeric"),
        ("set_unit", ("amount", "cents", "euros"), "both"),
        ("set_unit", ("amount", "cents", "euros", 0), "positive"),
        ("describe_name", ("nope", "x"), "no column nope"),
        ("add_instruction", ("x" * 501,), "limit is 500"),
    ],
)
def test_a_bad_lesson_is_refused(open_teacher, service, method, arguments, message):
    with pytest.raises(InputError, match=message):
        getattr(open_teacher(), method)(*arguments)
    assert read_lessons(service.store) == []


def test_stored_sql_is_validated_when_it_is_applied(open_teacher, service, ask_shop, model, caplog):
    tables = tuple(open_teacher("sales").table_ids)
    lessons = [Definition(tables, "leak", "current_setting('home_directory')"), DefaultFilter(tables, "nope > 1")]
    change_lessons(service.store, lessons)
    assert ask_shop("total amount", "select sum(amount) from sales").value == 25
    assert "leak" not in model.prompts
    assert "nope > 1" in caplog.text
