"""Learning to play better: sets of drills, the mistakes that they mend, and hints."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from data import matches, players, skill
from data.skill import Mistake
from engine.ai import drill
from engine.ai.drill import CLEAR, CLOSE, Situation
from engine.ai.review import Decision, judge
from engine.cards import Move
from engine.errors import NoMoveNow
from engine.games import GAMES
from engine.games.base import Sight
from referee.core.context import Actor, Context
from referee.core.refusals.play import ButtonOutdated, NoHintHere
from referee.economy import wallets
from referee.state.match import load_match

__all__ = ["Mistake"]

SET_LENGTH = 10
RIGHT_ANSWERS_TO_MEND = 2

# The questions, by number, that repeat the player's costliest mistake and their next costliest.
_FIRST_MISTAKE, _SECOND_MISTAKE = (0, 8), (5,)
# These are close calls. So are the above, with no mistake to repeat. The rest are clear.
_CLOSE_CALLS = (4, 7)


class DrillSet(NamedTuple):
    """All that it takes to deal a set's questions again, so that none has to be stored."""

    rules: str
    seed: int
    first_kind: int
    second_kind: int
    """The keys of the mistakes that it practises, or 0."""

    def kind_of(self, number: int) -> int:
        if number in _FIRST_MISTAKE:
            return self.first_kind
        return self.second_kind if number in _SECOND_MISTAKE else 0

    def question(self, number: int) -> Sight:
        is_hard = number in (*_FIRST_MISTAKE, *_SECOND_MISTAKE, *_CLOSE_CALLS)
        try:
            wanted = Situation.from_key(kind) if (kind := self.kind_of(number)) else None
            random = self.seed.to_bytes(8) + number.to_bytes()
            return drill.draw(GAMES[self.rules], random, wanted or (CLOSE if is_hard else CLEAR))
        except (ValueError, OverflowError):
            raise ButtonOutdated from None


def new_set(ctx: Context, actor: Actor, rules: str) -> DrillSet:
    kinds = [one.kind for one in _mistakes(ctx, actor, rules) if not is_mended(one)]
    return DrillSet(rules, Random(actor.event).getrandbits(32), *(*kinds, 0, 0)[:2])


def answer(ctx: Context, actor: Actor, drills: DrillSet, number: int, move: Move) -> Decision:
    """Judge an answer. A wrong one is a mistake to mend, and a right one helps to mend its kind."""
    sight = drills.question(number)
    if move not in sight.moves:
        raise ButtonOutdated
    decision = judge(sight, move)
    player = wallets.wallet_of(ctx, actor)
    if decision.cost:
        note_mistakes(ctx, player.id, [decision])
    else:
        skill.count_right_answer(ctx.db, player.id, drills.rules, Situation.of(sight).key)
    return decision


def practised(ctx: Context, actor: Actor, drills: DrillSet) -> list[Mistake]:
    """Return the mistakes that a set repeated, as they stand now."""
    kinds = drills.first_kind, drills.second_kind
    return [one for one in _mistakes(ctx, actor, drills.rules) if one.kind in kinds]


def is_mended(mistake: Mistake) -> bool:
    return mistake.right_answers >= RIGHT_ANSWERS_TO_MEND


def note_mistakes(ctx: Context, player_id: int, made: Iterable[Decision]) -> None:
    slips = (
        Mistake(one.sight.rules, Situation.of(one.sight).key, one.cost) for one in made if one.cost
    )
    skill.add_mistakes(ctx.db, player_id, slips)


def hint(ctx: Context, actor: Actor, match_id: int) -> Sight:
    """Return the decision that the actor faces, and mark it as hinted for their skill rating."""
    match = load_match(ctx, match_id)
    seat = match.seat_of(match.contest.own_entrant(actor))
    if not match.contest.allows_hints:
        raise NoHintHere
    if seat is None or not (sight := match.sight(seat)):
        raise NoMoveNow
    seat.hinted |= 1 << seat.step
    matches.save_seat(ctx.db, seat)
    return sight


def _mistakes(ctx: Context, actor: Actor, rules: str) -> list[Mistake]:
    player = players.find(ctx.db, actor.server, actor.user_id)
    return (
        [one for one in skill.mistakes(ctx.db, player.id) if one.rules == rules] if player else []
    )
