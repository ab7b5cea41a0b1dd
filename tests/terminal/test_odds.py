import pytest


def rows(ran):
    assert (ran.code, ran.err) == (0, "")
    return {" ".join(line.split()) for line in ran.out.splitlines()}


def test_a_duel(upcard):
    assert rows(upcard("odds", "BASIC", "Steady")) >= {
        "basic wins 41.6179%",
        "steady wins 45.2021%",
        "Tie: both bust 4.9383%",
        "Tie: same total 8.0643%",
        "Tie: both blackjack 0.1773%",
        "Edge of basic -3.5842%",
        "Edge of the best counter to steady +0.3838%",
    }


def test_the_house_game(upcard):
    assert "Edge of perfect -0.3843%" in rows(upcard("odds", "perfect", "--rules", "house"))


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("perfect gpt", "careful"),
        ("perfect", "odds perfect basic"),
        ("perfect basic --rules house", "odds perfect --rules house"),
        ("perfect basic --rules classic", "simulate"),
    ],
)
def test_what_has_no_exact_odds_is_refused_with_what_has(upcard, arguments, advice):
    ran = upcard("odds", *arguments.split())
    assert (ran.code, ran.out) == (2, "")
    assert advice in ran.err
