"""All that is stored about a person, as JSON. A long history is never held in memory."""

import json
from collections.abc import Iterator
from typing import Any

from data import (
    bets,
    contests,
    matches,
    outbox,
    players,
    skill,
    stats,
    users,
)
from data.entrants import EntrantRow
from data.players import PlayerRow
from referee.admin import personal_data
from referee.contests.records import match_records
from referee.core.attachments import attachment
from referee.core.context import Actor, Context
from referee.economy.breaks import break_until
from referee.players.preferences import preferences_of
from referee.players.stats import movements_of
from referee.state.contest import Contest, load_contest

_encode = json.JSONEncoder(ensure_ascii=False).encode


def as_attachment(ctx: Context, actor: Actor, most_bytes: int) -> tuple[str, bytes]:
    """Return a file's name and content. Use `Referee.scan`."""
    return attachment("upcard-data.json", as_json(ctx, actor.user_id), most_bytes)


def as_json(ctx: Context, user_id: int) -> Iterator[bytes]:
    """Give it in pieces. It has everything but live hands."""
    user = users.find(ctx.db, user_id)
    stored = {
        "user_id": str(user_id),
        "preferences": preferences_of(user)._asdict() if user else None,
        "language": user.language if user else None,
        "dm_channel_id": str(user.dm_channel_id) if user and user.dm_channel_id else None,
        "recent_dm_ids": [str(id_) for id_ in outbox.messages_to(ctx.db, user_id)],
        "break_until": break_until(ctx, user_id),
        **personal_data.everywhere(ctx, user_id),
        "servers": (_in_server(ctx, player) for player in players.of_user(ctx.db, user_id)),
    }
    return map(str.encode, _pieces(stored))


def _pieces(value: object) -> Iterator[str]:
    """Encode JSON in which an iterator stands for a list."""
    if isinstance(value, Iterator):
        yield "["
        for index, item in enumerate(value):
            yield ", " if index else ""
            yield from _pieces(item)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(item, Iterator) for item in value.values()):
        for index, (key, item) in enumerate(value.items()):
            yield f"{', ' if index else '{'}{_encode(key)}: "
            yield from _pieces(item)
        yield "}"
    else:
        yield _encode(value)


def _in_server(ctx: Context, player: PlayerRow) -> dict[str, Any]:
    row = {name: value for name, value in player._asdict().items() if name not in ("id", "ai")}
    return row | {
        "server_id": str(player.server_id),
        "user_id": str(player.user_id),
        "stats": stats.counts(ctx.db, player.id),
        "ratings": {
            rules: {
                **rated.rating._asdict(),
                "chips_lost": rated.chips_lost,
                "history": rated.earlier,
            }
            | rated.habits._asdict()
            for rules, rated in skill.ratings(ctx.db, player.id).items()
        },
        "mistakes": [mistake._asdict() for mistake in skill.mistakes(ctx.db, player.id)],
        "rivalries": [
            {"rival": name, **tally._asdict()} for name, tally in stats.rivalries(ctx.db, player.id)
        ],
        "chips": (movement._asdict() for movement in movements_of(ctx, player.id)),
        **personal_data.in_server(ctx, player),
        "bets": [
            {"match": bet.contest_id, "side": bet.entrant, "bet": bet.amount, "payout": bet.payout}
            for bet in bets.of_player(ctx.db, player.id)
        ],
        "contests": (_entry(*entered) for entered in _entered(ctx, player)),
        "matches": (
            record
            for contest, own in _entered(ctx, player)
            for record in match_records(ctx, matches.finished_by(ctx.db, contest.id, own.number))
        ),
    }


def _entered(ctx: Context, player: PlayerRow) -> Iterator[tuple[Contest, EntrantRow]]:
    for contest_id in contests.entered_by(ctx.db, player.id):
        contest = load_contest(ctx, contest_id)
        yield contest, contest.own_entrant(Actor(player.user_id or 0, player.name))
        ctx.unload()


def _entry(contest: Contest, own: EntrantRow) -> dict[str, Any]:
    row = contest.row
    entry = {"id": row.id, "format": row.format, "phase": row.phase, "ended_at": row.ended_at}
    return entry | {"place": own.place, "points": own.standing.points, "net": own.net}
