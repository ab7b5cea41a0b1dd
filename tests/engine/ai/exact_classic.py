"""Classic by exact cards, one decision at a time: too slow for a bot, but a measure of its table.

`python -m tests.engine.ai.exact_classic 800` prints the figures in docs/ai.md. Add `points` for
those of a series.
"""

import sys
from functools import cache
from statistics import fmean, quantiles

import numpy as np

from engine.ai.hands import deck_without, with_card
from engine.ai.lookup import move_values
from engine.ai.review import best_move, review
from engine.ai.solver.dealer import over_dealer_hands
from engine.cards import VALUE, Move, score
from engine.games import CLASSIC
from tests.engine.seeded import seeded_matches
from tests.support.intervals import mean_interval


def exact_values(sight):
    """Return each move's value, with both seats counting every card on the table."""
    deck = deck_without(sight.upcard)
    own, rival = (by_value(hand.cards) for hand in (sight.hand, sight.rival))
    second = sight.rival.done

    def draws(*hands):
        gone = sum(hands, ())
        left = {card: count - gone.count(card) for card, count in deck.items()}
        return [(card, n / sum(left.values())) for card, n in left.items() if n]

    # Every way that the cards can lie when the dealer plays, so that one call weighs them all.
    tables = {with_cards(a, b) for a in reach(own) for b in ([rival] if second else reach(rival))}
    tables = [t for t in tables if all(t.count(card) <= deck[card] for card in set(t))]
    decks = np.array([[n - t.count(card) for card, n in deck.items()] for t in tables], float)
    busts = over_dealer_hands(sight.upcard, decks, lambda dealer: score(dealer)[0] > 21)
    dealer_busts = dict(zip(tables, busts.tolist(), strict=True))

    def showdown(mine, theirs):
        a, b = score(mine)[0], score(theirs)[0]
        if sight.for_points:
            if a > 21 or b > 21:
                won = (b > 21) - (a > 21)
            else:
                won = (1 - dealer_busts[with_cards(mine, theirs)]) * ((a > b) - (a < b))
            return won, -won
        if a > 21 or b > 21:
            return (-1 if a > 21 else 1), (-1 if b > 21 else 1)
        shared, lead = dealer_busts[with_cards(mine, theirs)], (a > b) - (a < b)
        return shared + (1 - shared) * lead, shared - (1 - shared) * lead

    @cache
    def moves(mine, theirs, last):
        """Return what this seat and the other win after each move."""
        stand = showdown(mine, theirs) if last else best(theirs, mine, True)[::-1]
        if score(mine)[0] >= 21:
            return {Move.STAND: stand}
        after = [(p, best(with_card(mine, c), theirs, last)) for c, p in draws(mine, theirs)]
        hit = tuple(sum(p * won[seat] for p, won in after) for seat in (0, 1))
        return {Move.STAND: stand, Move.HIT: hit}

    def best(mine, theirs, last):
        if score(theirs)[0] > 21:
            return showdown(mine, theirs)
        return max(moves(mine, theirs, last).values(), key=lambda won: round(won[0], 12))

    return {move: won[0] for move, won in moves(own, rival, second).items()}


def by_value(cards):
    return with_cards(*((f"{VALUE[card]}S".replace("1S", "AS"),) for card in cards))


def with_cards(*hands):
    return tuple(sorted(sum(hands, ()), key=VALUE.get))


@cache
def reach(cards):
    """Return this hand, and each that it can grow into without busting."""
    if score(cards)[0] >= 21:
        return frozenset([cards])
    grown = (with_card(cards, card) for card, n in deck_without().items() if cards.count(card) < n)
    return frozenset([cards]).union(*(reach(hand) for hand in grown if score(hand)[0] <= 21))


def errors(matches, for_points):
    """For each seat that `perfect` played, list each decision's three errors.

    They are the error in the cost of the other move, what the table's move gives up, and what the
    table charges for the exact move.
    """
    for deck, moves, _ in seeded_matches(CLASSIC, ("perfect", "perfect"), matches, for_points):
        for seat in (0, 1):
            made = review(CLASSIC, deck, moves, seat, for_points=for_points)
            yield [_errors(decision.sight) for decision in made]


def _errors(sight):
    exact, table = exact_values(sight), move_values(sight)
    gains = [values[Move.HIT] - values[Move.STAND] for values in (exact, table)]
    given_up = round(max(exact.values()) - exact[best_move(sight)], 9)
    return abs(gains[0] - gains[1]), given_up, abs(gains[1]) * (given_up > 0)


if __name__ == "__main__":
    seats = list(errors(int(sys.argv[1]), "points" in sys.argv))
    cost_errors, given_up, _ = zip(*(each for seat in seats for each in seat), strict=True)
    print(f"{len(given_up)} decisions; best move in {fmean(not g for g in given_up):.1%}")
    print(f"error of a cost: mean {fmean(cost_errors):.4f}, most {max(cost_errors):.4f},", end=" ")
    print(f"95th percentile {quantiles(cost_errors, n=20)[-1]:.4f}")
    for index, name in ((1, "given up by the table"), (2, "charged for exact moves")):
        print(name, mean_interval([sum(each[index] for each in seat) for seat in seats]))
