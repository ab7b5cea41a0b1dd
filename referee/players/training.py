"""Learning to play better: drills that lean on a player's own mistakes, and hints."""

from random import Random
from typing import NamedTuple

from data import matches, players, skill
from data.skill import Mistake
from engine.ai import drill
from engine.ai.drill import Situation
from engine.ai.review import Decision, judge
from engine.cards import Move
from engine.errors import NoMoveNow
from engine.games import GAMES
from engine.games.base import Sight
from referee.core.context import Actor, Context
from referee.core.refusals.play import ButtonOutdated, NoHintHere
from referee.state.match import load_match

ANY_KIND = 0
LEAST_FRESH_WEIGHT = 0.1
"""The least weight of a new hand, so that a few cheap mistakes don't take over the drills."""


class Drill(NamedTuple):
    """All that it takes to deal a question again, so that none has to be stored."""

    rules: str
    seed: int
    kind: int
    """The key of the mistake that it practises, or `ANY_KIND`."""

    def sight(self) -> Sight:
        try:
            kind = Situation.from_key(self.kind) if self.kind else None
            return drill.draw(GAMES[self.rules], self.seed.to_bytes(8), kind)
        except ValueError:
            raise ButtonOutdated from None


def next_drill(ctx: Context, actor: Actor, rules: str, last_kind: int = ANY_KIND) -> Drill:
    """Pick among the actor's mistakes by their cost. At least one question in three is new."""
    player = players.find(ctx.db, actor.server, actor.user_id)
    made = skill.mistakes(ctx.db, player.id) if player else []
    weights = {one.kind: one.cost for one in made if one.rules == rules and one.kind != last_kind}
    weights[ANY_KIND] = max(sum(weights.values()) / 2, LEAST_FRESH_WEIGHT)
    random = Random(actor.event)
    (kind,) = random.choices(list(weights), list(weights.values()))
    return Drill(rules, random.getrandbits(48), kind)


def answer(ctx: Context, actor: Actor, asked: Drill, move: Move) -> Decision:
    """Judge an answer. A wrong one comes up more often from now on, and a right one less."""
    sight = asked.sight()
    if move not in sight.moves:
        raise ButtonOutdated
    decision, kind = judge(sight, move), Situation.of(sight).key
    if player := players.find(ctx.db, actor.server, actor.user_id):
        if decision.cost:
            skill.add_mistakes(ctx.db, player.id, [Mistake(asked.rules, kind, decision.cost)])
        else:
            skill.halve_mistake(ctx.db, player.id, asked.rules, kind)
    return decision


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
