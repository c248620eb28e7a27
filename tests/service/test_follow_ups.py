import pytest

from tabql import InputError

NORDICS = "select sum(amount) from t where region = 'Nordics'"


def test_follow_up_shows_the_model_the_previous_question_and_query(ask, model):
    first = ask("orders", "What is the total amount in Nordics?", NORDICS)
    second = ask("orders", "only Ana", f"{NORDICS} and customer = 'Ana'", after=first.id)
    *_, question, query, follow_up = (message["content"] for message in model.requests[-1].messages)
    assert (question.splitlines()[-1], query) == ("Q: What is the total amount in Nordics?", NORDICS)
    assert follow_up.startswith("Q: only Ana")
    assert (second.value, second.status) == (10, "answered")
    assert model.requests[-1].prefix_key == model.requests[0].prefix_key


def test_follow_up_is_cached_and_verified_only_with_its_previous_question(ask, service):
    first = ask("orders", "What is the total amount in Nordics?", NORDICS)
    service.mark_answer(ask("orders", "only Ana", f"{NORDICS} and customer = 'Ana'", after=first.id).id, True)
    assert ask("orders", "only Ana", "select sum(amount) from t where customer = 'Ana'").value == 35
    assert ask("orders", "only Ana", after=first.id).confidence == 1


def test_unknown_id_is_an_error(ask):
    with pytest.raises(InputError, match="no answer with the id"):
        ask("orders", "and Iberia?", after="0000")
