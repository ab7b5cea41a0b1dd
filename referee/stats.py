"""Reading stats, leaderboards and histories. None of it tells of a live hand."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from data import ledger, players, stats
from data.ledger import Movement, Reason
from data.stats import Standing, Tally
from engine.games.base import Outcome
from referee.context import Actor, Context
from referee.errors import NotFound
from referee.opponents import find_ai

__all__ = ["Movement", "Reason", "Standing", "Tally"]

TREND_MATCHES = 20


class Ending(NamedTuple):
    """One way for a match to end, from one player's side."""

    verdict: str
    """`win`, `loss` or `tie`."""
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
    trend: list[int]
    """The balance after each recent match; for an AI, its running net."""
    versus: tuple[str, Tally] | None


def profile(ctx: Context, actor: Actor, who: int | str, versus: int | str | None = None) -> Profile:
    """Describe a person, by user id, or an AI, by name."""
    player = _player(ctx, actor, who)
    counts = stats.counts(ctx.db, player.id)
    results = stats.recent_results(ctx.db, player.id, TREND_MATCHES)
    trend = [balance for _, balance in results if balance is not None]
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
        trend=trend or list(accumulate(net for net, _ in results)),
        versus=(rival.name, stats.rivalry(ctx.db, player.id, rival.id)) if rival else None,
    )


def tally(endings: dict[Ending, int], rules: str | None = None) -> Tally:
    """Add up the wins, losses and ties in one game, or in all."""
    verdicts: Counter[str] = Counter()
    for ending, count in endings.items():
        if rules in (None, ending.rules):
            verdicts[ending.verdict] += count
    return Tally(verdicts["win"], verdicts["loss"], verdicts["tie"])


def overall(ctx: Context, player_id: int) -> Tally:
    return tally(_endings(stats.counts(ctx.db, player_id)))


def leaderboard(ctx: Context, actor: Actor, by: str, limit: int, offset: int) -> list[Standing]:
    return stats.board(ctx.db, actor.server, by, limit, offset)


def own_standing(ctx: Context, actor: Actor, by: str) -> Standing | None:
    """Find the actor's place. It counts everyone above them, so it is a long read."""
    return stats.standing(ctx.db, actor.server, by, actor.user_id)


def movements(ctx: Context, actor: Actor, limit: int, offset: int) -> list[Movement]:
    player = players.find(ctx.db, actor.server, actor.user_id)
    return ledger.movements(ctx.db, player.id, limit, offset) if player else []


def _player(ctx: Context, actor: Actor, who: int | str) -> players.PlayerRow:
    key = find_ai(ctx.models, who).casefold() if isinstance(who, str) else who
    if player := players.find(ctx.db, actor.server, key):
        return player
    if isinstance(who, str):
        raise NotFound(f"`{key}` hasn't played in this server yet. Try it with `/challenge`.")
    subject = "You haven't" if who == actor.user_id else "They haven't"
    raise NotFound(f"{subject} played in this server yet. Start a match with `/challenge`.")


def _endings(counts: Counter[str]) -> dict[Ending, int]:
    named = ((name.split(), count) for name, count in counts.items())
    return {
        Ending(words[0], words[1], Outcome(words[2])): count
        for words, count in named
        if words[0] in ("win", "loss", "tie")
    }
