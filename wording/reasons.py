"""Words for teaching: why a best move is best, what a kind of decision is called, and a score."""

from collections.abc import Iterable

from engine.ai.drill import Situation, bust_chance
from engine.ai.lookup import move_values
from engine.ai.review import Decision, best_move
from engine.ai.strategies import WEAK_UPCARDS
from engine.cards import VALUE, Move
from engine.games import DUEL, HOUSE
from engine.games.base import Sight
from wording.charts import name_hands, rank_name
from wording.words import Words, translatable

_BY_MOVE = {
    Move.DOUBLE: translatable(
        "With one more card you win more often than you lose, so it pays to double the stake."
    ),
    Move.SPLIT: translatable("Two hands that each start with this card do better than the pair."),
    Move.SURRENDER: translatable(
        "Any way of playing on loses more than half the stake on average, so give up half."
    ),
}
_AGAINST_MOVE = {
    Move.DOUBLE: translatable("Doubling stops you after one card, and isn't worth the risk here."),
    Move.SPLIT: translatable("The pair does better as one hand than as two."),
    Move.SURRENDER: translatable("Playing on loses less than half the stake on average."),
}
_EVEN = 0.15
"""A hand whose value is above minus this wins about as often as it loses, or more."""


def reason(words: Words, sight: Sight, chosen: Move | None = None) -> str:
    """Say why the best move is best, and first why `chosen` is not, if that is another matter."""
    best, bust = best_move(sight), words.percent(bust_chance(sight), 0)
    why = words.say(_template(sight), total=sight.hand.total, bust=bust)
    if chosen in _AGAINST_MOVE and chosen is not best:
        return f"{words.say(_AGAINST_MOVE[chosen])} {why}"
    return why


def situation(words: Words, kind: Situation) -> str:
    """Name a kind of decision.

    >>> situation(Words(), Situation.from_key(30801))
    'pair of 8, dealer A'
    """
    hand = name_hands(words, kind.shape, kind.number, kind.number)
    if not kind.upcard:
        return hand
    return words.say("{hand}, dealer {card}", hand=hand, card=rank_name(kind.upcard))


def squares(answers: Iterable[Decision]) -> str:
    return "".join("🟥" if answer.cost else "🟩" for answer in answers)


def _template(sight: Sight) -> str:
    best, hand, rival = best_move(sight), sight.hand, sight.rival
    if best in _BY_MOVE:
        return _BY_MOVE[best]
    if rival and rival.bust:
        return translatable("Your opponent has bust, so all that you need is not to bust too.")
    if best is Move.STAND and rival and rival.done and hand.total != rival.total:
        if hand.total > rival.total:
            return translatable("You are already ahead, so another card can't help.")
        return translatable("You are behind, but if the dealer busts you both win. So don't bust.")
    return _why_stand(sight) if best is Move.STAND else _why_hit(sight)


def _why_stand(sight: Sight) -> str:
    if sight.hand.soft:
        return translatable("{total} is strong enough here, and most cards would make it worse.")
    if sight.rules == HOUSE.name and VALUE[sight.upcard] in WEAK_UPCARDS and sight.hand.total < 17:
        return translatable(
            "The dealer often busts with a low card, and a hit has a {bust} chance to bust you."
        )
    return translatable("A hit would bust you {bust} of the time, which is too much to risk here.")


def _why_hit(sight: Sight) -> str:
    if not bust_chance(sight):
        if move_values(sight)[Move.STAND] > -_EVEN:
            return translatable("No card can bust you, and another helps more than it hurts.")
        return translatable("No card can bust you, and {total} wins too seldom to stand on.")
    if sight.rules == DUEL.name:
        return translatable(
            "The dealer doesn't count, and {total} seldom beats an opponent, so risk the {bust} "
            "chance of a bust."
        )
    return translatable(
        "{total} wins so seldom here that a {bust} chance of a bust is the lesser risk."
    )
