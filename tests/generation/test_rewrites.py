import pytest

from tabql.database.connection import Database


@pytest.fixture(autouse=True)
def league(con):
    con.execute("""
        CREATE SCHEMA league; USE league;
        CREATE TABLE clubs (id INT PRIMARY KEY, name TEXT);
        CREATE TABLE grants (club_id INT REFERENCES clubs, amount INT);
        CREATE TABLE coaches (club_id INT REFERENCES clubs, coach TEXT);
        CREATE TABLE matches (home_id INT REFERENCES clubs, away_id INT REFERENCES clubs, goals INT);
        INSERT INTO clubs VALUES (1, 'Otters'), (2, 'Owls');
        INSERT INTO grants VALUES (1, 10), (1, 20);
        INSERT INTO coaches VALUES (1, 'a'), (1, 'b'), (1, 'c');
        INSERT INTO matches VALUES (1, 2, 3), (2, 1, 4);
        USE main""")


def test_safe_form_of_a_multiplying_join_wins_and_says_so(ask):
    joins = "clubs join grants on grants.club_id = clubs.id join coaches on coaches.club_id = clubs.id"
    answer = ask(
        "league", "Total amount of grants and number of coaches", f"select sum(amount), count(coach) from {joins}"
    )
    assert (answer.answer, answer.status) == ("30, 3", "unsure")
    assert "each row is aggregated once" in answer.reason
    assert "Another reading gives 90, 6" in answer.reason


def test_two_join_paths_are_two_candidates(con, service, model):
    model.script = {"": "select sum(goals) from matches where clubs.name = 'Otters'"}
    trace = service.ask(Database(con), ["league"], "What are the total goals of Otters?")
    assert sorted(candidate.result.value for candidate in trace.candidates) == [3, 4]
    assert trace.answer.status == "unsure"
    assert "_id" in trace.answer.reason


def test_implicit_join_is_answered(ask):
    answer = ask(
        "league",
        "Total grant amount for each club name",
        "select name, sum(grants.amount) from clubs group by 1 order by 1",
    )
    assert (answer.answer, answer.status) == ("Otters, 30; Owls, NULL", "answered")


@pytest.mark.parametrize(
    "condition", ["seen between '2026-09-01' and '2026-09-30'", "seen <= '2026-09-30'", "seen = '2026-09-30'"]
)
def test_filter_that_cuts_a_day_short_is_never_answered(ask, con, condition):
    con.execute("CREATE TABLE visits AS FROM unnest([TIMESTAMP '2026-09-30 14:00', TIMESTAMP '2026-10-01']) v(seen)")
    answer = ask("visits", "How many visits?", f"select count(*) from t where {condition}")
    assert (answer.value, answer.status) == (1, "unsure")
    assert "covers whole days" in answer.reason
