"""The daily puzzle: five decisions that follow from the date alone."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import count

from engine.ai.drill import Situation, lead
from engine.ai.review import best_move
from engine.ai.strategies import BUILT_IN
from engine.cards import VALUE, Move
from engine.fairness.shuffle import shuffle
from engine.games import DUEL, HOUSE
from engine.games.base import Game, Sight

LENGTH = 5
LEAST_LEAD, MOST_LEAD = 0.02, 0.35


def textbook_hit_or_stand(sight: Sight) -> Move:
    """Return what the usual chart for the house game says, where it can only hit or stand."""
    total, upcard = sight.hand.total, VALUE[sight.upcard]
    if sight.hand.soft:
        stands_on = 18 if 2 <= upcard <= 8 else 19
    else:
        stands_on = 12 if 4 <= upcard <= 6 else 13 if 2 <= upcard <= 3 else 17
    return Move.HIT if total < stands_on else Move.STAND


def _beats_the_textbook(sight: Sight) -> bool:
    # `basic` is a shorter form of the same chart, which some know in its place.
    return best_move(sight) not in (textbook_hit_or_stand(sight), BUILT_IN["basic"](sight))


def _beats_hitting_below_17(sight: Sight) -> bool:
    return best_move(sight) is not BUILT_IN["steady"](sight)


def _any(_: Sight) -> bool:
    return True


def _is_a_stand(sight: Sight) -> bool:
    return best_move(sight) is Move.STAND


@lru_cache(maxsize=2)
def questions(day: int) -> tuple[Sight, ...]:
    """Return the questions for a UTC day, counted from 1970, with the clearest first.

    >>> [sight.rules for sight in questions(20_820)].count("house")
    3
    """
    secret, chosen = sha256(f"upcard puzzle {day}".encode()).digest(), list[Sight]()
    wanted = (
        (DUEL, _beats_the_textbook),
        (DUEL, _is_a_stand if secret[0] % 2 else _any),  # Else nearly every duel's answer is a hit.
        (HOUSE, _beats_hitting_below_17),
        (HOUSE, _beats_hitting_below_17),
        (HOUSE, _any),
    )
    for number, (game, is_wanted) in enumerate(wanted):
        # Two questions on one total in one game would feel like the same question.
        taken = {Situation.of(one)[:2] for one in chosen if one.rules == game.name}
        chosen.append(
            next(
                sight
                for sight in _decisions(game, secret, number)
                if LEAST_LEAD <= lead(sight) <= MOST_LEAD
                and Situation.of(sight)[:2] not in taken
                and is_wanted(sight)
            )
        )
    return tuple(sorted(chosen, key=lead, reverse=True))


def _decisions(game: Game, secret: bytes, number: int) -> Iterator[Sight]:
    """Deal without end, and give the first seat's decisions for as long as it is best to hit."""
    for deal in count():
        state = game.deal(shuffle(secret, f"{number}:{deal}", game.decks))
        while sight := game.sight(state, 0):
            yield sight
            if best_move(sight) is not Move.HIT:
                break
            state = game.play(state, 0, Move.HIT)
