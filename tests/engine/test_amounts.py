"""What people type: amounts and moves. And how a pool's bets are matched."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.amounts import (
    LARGEST_AMOUNT,
    AmbiguousAmount,
    ShareWithoutWallet,
    read_amount,
    read_count,
)
from engine.errors import BadAmount
from engine.notation import read_move
from engine.numerals import SEPARATORS
from engine.shares import apportion, match_bets
from wording.words import ENGLISH, Words


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        *((text, 1500) for text in ("1500", "1,500", "1 500", "1\u202f500", "1'500", " +1500 ")),
        *((text, 1500) for text in ("1.5k", "1,5k", "1.5 K", "1500.00", "1,500 chips", "01500")),
        ("2M", 2_000_000),
        ("1.500.000", 1_500_000),
        (".5k", 500),
        ("0.125k", 125),
        ("25%", 250),
        ("12,5 %", 125),
        ("100%", 1001),
        ("Half", 500),
        ("ALL", 800),
        ("1,000,000,000,000", LARGEST_AMOUNT),
    ],
)
def test_amounts(text, amount):
    assert read_amount(text, balance=1001, most=800) == amount


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1.500", "ambiguous"),
        ("1,500k", "ambiguous"),
        ("0", "zero"),
        ("0.01%", "zero"),
        ("1.5", "fraction"),
        ("1,50", "fraction"),
        ("1.2345k", "fraction"),
        ("-1", "negative"),
        ("-.6", "negative"),
        ("−5", "negative"),
        ("101%", "more than your whole"),
        ("1000000000001", "over the limit"),
        ("9" * 41, "too long"),
        *((text, "isn't an amount") for text in ("", "lots", "nan", "1e3", "10²", "1,5,0", "k")),
    ],
)
def test_refused_amounts_say_why(text, why):
    with pytest.raises(BadAmount) as refused:
        read_amount(text, balance=1000, most=1000)
    assert why in ENGLISH.explain(refused.value)


@pytest.mark.parametrize(
    ("language", "plain", "ambiguous"),
    [
        ("en", ["1,500"], ["1.500"]),
        ("fr", [], ["1,500", "1.500"]),
        *((language, ["1.500"], ["1,500"]) for language in ("de", "es", "pt_BR")),
    ],
)
def test_only_a_language_s_own_mark_groups_one_thousand(language, plain, ambiguous):
    for text in (*plain, "1 500", "1,5k", "1.5k", "1500,00", "1500 fichas", "1500 jetons"):
        assert read_count(text, language) == 1500
    for text in (*ambiguous, "1.500k", "1,500k"):
        with pytest.raises(AmbiguousAmount):
            read_count(text, language)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es", "mitad todo"),
        ("es", "MITAD máximo"),
        ("pt_BR", "metade tudo"),
        ("fr", "moitié tout"),
        ("fr", "moitie tapis"),
        ("de", "Hälfte alles"),
        ("de", "half all"),
    ],
)
def test_half_and_all_in_each_language(language, words):
    assert [read_amount(word, 1000, 800, language) for word in words.split()] == [500, 800]


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "1,500|1,500.5|12.5%"),
        ("de", "1.500|1.500,5|12,5\xa0%"),
        ("es", "1.500|1.500,5|12,5\xa0%"),
        ("pt_BR", "1.500|1.500,5|12,5%"),
        ("fr", "1\u202f500|1\u202f500,5|12,5\xa0%"),
    ],
)
def test_numbers_are_written_each_language_s_way(language, written):
    assert Words(language).say("{a}|{b:decimal}|{c:percent}", a=1500, b=1500.5, c=0.125) == written


@given(st.integers(0, LARGEST_AMOUNT), st.sampled_from(list(SEPARATORS)))
def test_a_number_that_the_bot_wrote_can_be_typed_back(number, language):
    assert read_count(Words(language).number(number), language) == number


def test_a_count_may_be_zero_but_not_a_share():
    assert read_count("0") == 0
    with pytest.raises(ShareWithoutWallet):
        read_count("50%")


@settings(max_examples=500)
@given(st.text("0123456789.,' km%-+e") | st.text())
def test_any_text_gives_a_positive_whole_amount_or_a_refusal(text):
    with suppress(BadAmount):
        amount = read_amount(text, balance=1000, most=1000)
        assert type(amount) is int
        assert 0 < amount <= LARGEST_AMOUNT


@given(st.integers(1, LARGEST_AMOUNT), st.sampled_from(["", ",", " "]))
def test_a_grouped_number_reads_as_itself(number, separator):
    assert read_amount(f"{number:,}".replace(",", separator), 0, 0) == number


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *((text, "hit") for text in ("hit", "H", "!hit", "/hit", " Hit! ", "hit me")),
        *((text, "stand") for text in ("STAND", "s", "stay", "!stand", "Stand.")),
        *((text, None) for text in ("", "hit?", "don't hit", "hit or stand", "shit", "stan")),
    ],
)
def test_typed_moves(text, move):
    assert read_move(text) == move


@given(st.text(), st.sampled_from(["hit", "stand"]))
def test_a_move_inside_a_sentence_is_no_move(text, word):
    assert read_move(f"{text} not {word}") is None


SIDE = st.lists(st.integers(1, LARGEST_AMOUNT), max_size=9)


@given(SIDE, SIDE, st.none() | st.integers(1, LARGEST_AMOUNT))
def test_both_sides_have_the_same_riding_and_each_bet_its_share(first, second, most):
    riding = min(sum(first), sum(second), most or sum(first))
    for side, matched in zip((first, second), match_bets([first, second], most), strict=True):
        assert sum(matched) == riding
        for bet, part in zip(side, matched, strict=True):
            assert 0 <= part <= bet
            assert abs(part - Fraction(bet * riding, sum(side))) < 1


def test_a_small_bet_wins_no_more_than_it_risks():
    assert match_bets([[10], [1000]]) == [[10], [10]]


def test_odd_chips_go_to_the_largest_remainders_and_then_the_earliest():
    assert apportion(100, [1, 1, 1]) == [34, 33, 33]
    assert apportion(2, [5, 2]) == [1, 1]
