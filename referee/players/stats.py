"""Reading a player's stats and chip history. Nothing here reveals a live hand."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from data import ledger, players, skill, stats
from data.skill import Mistake, Rated
from engine.games.base import Outcome, Verdict
from referee.ai.roster import find_ai
from referee.core.context import Actor, Context
from referee.core.refusals.chips import NoStatsOfTheirs, NoStatsOfYours
from referee.core.views import Reason, WinRecord
from referee.players.training import is_mended

__all__ = ["Rated"]

TREND_MATCHES = 20


class Movement(NamedTuple):
    """A transfer as one wallet sees it."""

    change: int
    reason: Reason
    note: str | None
    at: float
    contest_id: int | None
    other_name: str | None
    number: int


class Ending(NamedTuple):
    """One way for a match to end, from one player's side."""

    verdict: Verdict
    rules: str
    outcome: Outcome


class Profile(NamedTuple):
    """All that is counted of a person or an AI in one server."""

    name: str
    user_id: int | None
    balance: int | None
    """None for an AI."""
    endings: dict[Ending, int]
    counts: Counter[str]
    """The counts that `scoring` keeps, by name."""
    streak: int
    best_streak: int
    worst_streak: int
    recent_nets: list[int]
    """What each recent contest won or lost, oldest first."""
    versus: tuple[str, WinRecord] | None
    player_id: int
    skill: dict[str, Rated]
    """By game."""
    costliest_mistake: Mistake | None
    """Of those that are not mended."""


def profile(ctx: Context, actor: Actor, who: int | str, versus: int | str | None = None) -> Profile:
    """Describe a person, by user id, or an AI, by name."""
    player = _player(ctx, actor, who)
    counts = stats.counts(ctx.db, player.id)
    rival = _player(ctx, actor, versus) if versus is not None else None
    return Profile(
        name=player.name,
        user_id=player.user_id,
        balance=None if player.ai else player.balance,
        endings=_endings(counts),
        counts=counts,
        streak=player.streak,
        best_streak=player.best_streak,
        worst_streak=player.worst_streak,
        recent_nets=stats.recent_nets(ctx.db, player.id, TREND_MATCHES),
        versus=(rival.name, stats.rivalry(ctx.db, player.id, rival.id)) if rival else None,
        player_id=player.id,
        skill=skill.ratings(ctx.db, player.id),
        costliest_mistake=next(
            (one for one in skill.mistakes(ctx.db, player.id) if not is_mended(one)), None
        ),
    )


def profile_by_id(ctx: Context, actor: Actor, player_id: int) -> Profile:
    """Describe the player whom a button names, unless they have been erased since."""
    who = players.identity(ctx.db, actor.server, player_id)
    if who is None:
        raise NoStatsOfTheirs
    return profile(ctx, actor, who)


def tally(endings: dict[Ending, int], rules: str | None = None) -> WinRecord:
    """Add up the wins, losses and ties in one game, or in all."""
    verdicts: Counter[Verdict] = Counter()
    for ending, count in endings.items():
        if rules in (None, ending.rules):
            verdicts[ending.verdict] += count
    return WinRecord(*(verdicts[verdict] for verdict in Verdict))


def overall(ctx: Context, player_id: int, rules: str | None = None) -> WinRecord:
    return tally(_endings(stats.counts(ctx.db, player_id)), rules)


def movements(ctx: Context, actor: Actor, limit: int, offset: int) -> list[Movement]:
    player = players.find(ctx.db, actor.server, actor.user_id)
    return list(movements_of(ctx, player.id, limit, offset)) if player else []


def movements_of(
    ctx: Context, player_id: int, limit: int = -1, offset: int = 0
) -> Iterator[Movement]:
    found = ledger.movements(ctx.db, player_id, limit, offset)
    return (Movement(change, Reason(reason), *rest) for change, reason, *rest in found)


def _player(ctx: Context, actor: Actor, who: int | str) -> players.PlayerRow:
    key = find_ai(ctx.models, who).casefold() if isinstance(who, str) else who
    if player := players.find(ctx.db, actor.server, key):
        return player
    raise NoStatsOfYours if who == actor.user_id else NoStatsOfTheirs


def _endings(counts: Counter[str]) -> dict[Ending, int]:
    named = ((name.split(), count) for name, count in counts.items())
    return {
        Ending(Verdict(words[0]), words[1], Outcome(words[2])): count
        for words, count in named
        if len(words) == 3 and words[0] in tuple(Verdict)
    }
