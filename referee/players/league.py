"""A server's AIs, ranked by their ratings."""

from itertools import combinations
from typing import NamedTuple

from data import players, skill, stats
from engine.ai.rating import Rating, gap
from referee.ai.roster import names
from referee.core.context import Actor, Context
from referee.core.views import WinRecord
from referee.players.stats import overall


class RatedAi(NamedTuple):
    """An AI that has a rating in one game."""

    player_id: int
    name: str
    rating: Rating
    record: WinRecord

    @property
    def is_new(self) -> bool:
        return self.rating.points is None

    def is_really_ahead_of(self, other: "RatedAi") -> bool:
        """Say whether its lead is more than luck explains. A few matches can't show that."""
        if self.is_new or other.is_new:
            return False
        return gap(self.rating.estimate, other.rating.estimate).high < 0


class HeadToHead(NamedTuple):
    """Two AIs that have played each other. `first` ranks higher, and `record` is from its side."""

    first: RatedAi
    second: RatedAi
    record: WinRecord


def table(ctx: Context, actor: Actor, rules: str) -> list[RatedAi]:
    """Rank the AIs by rating. Those with too few matches come last."""
    members = []
    for name in names(ctx.models):
        player = players.find(ctx.db, actor.server, name.casefold())
        if player and (rating := skill.rated(ctx.db, player.id, rules).rating).matches:
            members.append(RatedAi(player.id, name, rating, overall(ctx, player.id, rules)))
    return sorted(members, key=lambda one: (one.is_new, one.rating.cautious, -one.rating.matches))


def meetings(ctx: Context, actor: Actor, rules: str) -> list[HeadToHead]:
    return [
        HeadToHead(first, second, tally)
        for first, second in combinations(table(ctx, actor, rules), 2)
        if any(tally := stats.rivalry(ctx.db, first.player_id, second.player_id))
    ]
