"""Who may start or enter a contest, and entering it."""

from data import limits, players, users
from data.entrants import EntrantRow
from data.players import PlayerRow
from engine.formats.base import Standing, Status
from engine.games.base import Game
from referee.contests import lifecycle
from referee.core.context import Actor, Context
from referee.core.refusals.play import (
    AlreadyPlaying,
    BlockedAnEntrant,
    ChallengeStillOpen,
    EnteredBefore,
    GameIsOff,
    Paused,
    WrongChannel,
)
from referee.servers.permissions import require_unblocked
from referee.servers.settings import Settings, settings_of
from referee.state.contest import Contest, playing_in
from referee.state.user import open_user


def open_for_play(ctx: Context, actor: Actor, game: Game) -> Settings:
    settings = settings_of(ctx, actor.server)
    require_unblocked(ctx, actor)
    if settings.paused:
        raise Paused
    if game.name in settings.games_off:
        raise GameIsOff(game.name)
    if not settings.allows_channel(actor):
        raise WrongChannel(settings.channels)
    if actor.withdraws:
        lifecycle.withdraw_challenge(ctx, actor.user_id, forgiven=False)
    return settings


def in_contest_channel(actor: Actor, contest: Contest) -> Actor:
    """Return the actor as if in the contest's channel, since they may have answered by DM."""
    row = contest.row
    if actor.server_id is None:
        entrant = contest.entrant_of(actor.user_id)
        # An interaction in a DM has neither their nickname nor the server's language.
        actor = actor._replace(
            name=entrant.name if entrant else actor.name, server_language=row.language
        )
    return actor._replace(
        server_id=row.server_id, channel_id=row.channel_id, parent_id=row.parent_id
    )


def require_free(ctx: Context, actor: Actor) -> None:
    if contest := playing_in(ctx, actor.user_id):
        raise ChallengeStillOpen if contest.is_challenge else AlreadyPlaying


def require_not_barred(ctx: Context, actor: Actor, contest: Contest) -> None:
    if bar := limits.entry_bar(ctx.db, contest.id, actor.user_id):
        raise EnteredBefore if bar is limits.EntryBar.ERASED else BlockedAnEntrant


def take_seat(ctx: Context, actor: Actor, contest: Contest) -> None:
    """Make this the one contest that a person plays in."""
    open_user(ctx, actor)
    if not users.seat(ctx.db, actor.user_id, contest.id):
        require_free(ctx, actor)


def ai_player(ctx: Context, server_id: int, name: str) -> PlayerRow:
    found = players.find(ctx.db, server_id, name.casefold())
    return found or players.get(ctx.db, players.add(ctx.db, server_id, name.casefold(), name))


def enter(
    contest: Contest, player: PlayerRow, stake: int, score: int = 0, status: Status = Status.IN
) -> EntrantRow:
    number = max((entrant.number for entrant in contest.current), default=-1) + 1
    entrant = EntrantRow(player.user_id, player.ai, player.name, contest.id, player.id, stake)
    entrant.score, entrant.standing = score, Standing(number, status)
    contest.add(entrant)
    return entrant
