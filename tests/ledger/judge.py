"""The rules' tables and arithmetic, written a second time with none of the product's code."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

HALF, ONE_AND_A_HALF = Fraction(1, 2), Fraction(3, 2)


class Verdict(NamedTuple):
    outcome: str
    stakes: dict
    """What each seat won, in stakes."""
    outcomes: dict
    """How it ended for each seat."""


def chips(stakes, stake):
    """Half a chip is never paid out, and a surrender gives it up."""
    return -((stake + 1) // 2) if stakes == -HALF else int(stakes * stake)


def total(cards):
    ranks = [card[:-1] for card in cards]
    low = sum(1 if rank == "A" else 10 if rank in "JQK" else int(rank) for rank in ranks)
    return low + 10 if "A" in ranks and low <= 11 else low


def natural(cards):
    return len(cards) == 2 and total(cards) == 21


def judge(record):
    """Judge a match from its cards and moves alone."""
    hands, dealer = record["seats"], record["dealer"]
    assert len(dealer) == 2 or total(dealer[:-1]) < 17, "the dealer drew on 17"
    if record["rules"] == "house":
        outcomes, stakes = {}, {}
        for seat in {hand["seat"] for hand in hands}:
            own = [hand for hand in hands if hand["seat"] == seat]
            judged = [_house(hand, dealer, len(own)) for hand in own]
            outcomes[seat] = judged[0][0] if len(own) == 1 else "split"
            stakes[seat] = sum(won for _, won in judged)
        return Verdict(outcomes[0] if len(outcomes) == 1 else "table", stakes, outcomes)
    first, second = hands
    outcome, *stakes = _two_seats(record["rules"], first["cards"], second["cards"], dealer)
    seats = first["seat"], second["seat"]
    return Verdict(outcome, dict(zip(seats, stakes, strict=True)), dict.fromkeys(seats, outcome))


def _two_seats(rules, first, second, dealer):
    classic = rules == "classic"
    if natural(first) and natural(second):
        return "both_blackjack", 0, 0
    if natural(first) or natural(second):
        prize = ONE_AND_A_HALF if classic else 1
        return ("blackjack", prize, -prize) if natural(first) else ("blackjack", -prize, prize)
    assert total(dealer) >= 17, "the dealer stopped short"
    one, other = total(first), total(second)
    if one > 21 and other > 21:
        return ("both_bust", -1, -1) if classic else ("both_bust", 0, 0)
    if one > 21 or other > 21:
        return ("bust", -1, 1) if one > 21 else ("bust", 1, -1)
    if classic and total(dealer) > 21:
        return "dealer_bust", 1, 1
    if one == other:
        return "same_total", 0, 0
    return ("higher_total", 1, -1) if one > other else ("higher_total", -1, 1)


def _house(hand, dealer, hands):
    if hands == 1 and natural(hand["cards"]):
        return ("both_blackjack", 0) if natural(dealer) else ("blackjack", ONE_AND_A_HALF)
    if natural(dealer):
        return "dealer_blackjack", -1
    if hand["moves"] == ["surrender"]:
        return "surrender", -HALF
    bet, own = 2 if "double" in hand["moves"] else 1, total(hand["cards"])
    if own > 21:
        return "bust", -bet
    assert total(dealer) >= 17, "the dealer stopped short"
    if total(dealer) > 21:
        return "dealer_bust", bet
    if own == total(dealer):
        return "same_total", 0
    return ("higher_total", bet) if own > total(dealer) else ("lower_total", -bet)


def matched(side, chips):
    """Cover a side's bets in proportion. Among equal remainders, the earliest bet comes first."""
    return _rounded({user: Fraction(bet * chips, sum(side.values())) for user, bet in side.items()})


def percents(starters):
    return [100] if starters <= 3 else [70, 30] if starters <= 7 else [50, 30, 20]


def prizes(merits, pot, starters):
    """Pay the whole pot by merit. Those who tie share the places that they fill."""
    places = list(zip(percents(starters), sorted(merits.values(), reverse=True), strict=False))
    whole, tied = sum(percent for percent, _ in places), Counter(merits.values())
    exact = {
        who: Fraction(pot, whole * tied[merit])
        * sum(percent for percent, other in places if other == merit)
        for who, merit in merits.items()
    }
    return _rounded(exact)


def _rounded(exact):
    paid = {who: int(due) for who, due in exact.items()}
    while sum(paid.values()) < sum(exact.values()):
        paid[max(exact, key=lambda who: exact[who] - paid[who])] += 1
    return paid
