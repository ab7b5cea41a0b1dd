"""From a challenge to the deal: creating matches and filling their seats."""

import secrets
from typing import NamedTuple

from data import limits, matches, users
from data.ledger import Reason
from data.matches import MatchRow, SeatRow
from data.players import PlayerRow
from engine.games import EVERY_VERSION, GAMES
from engine.games.base import Game
from referee import opponents, play, wallets
from referee.context import Actor, Context, span
from referee.errors import NotAllowed, NotNow, OverLimit
from referee.match import Match, enter, load, owe, seated_match
from referee.people import open_user, take_secret
from referee.settings import Settings, settings_of
from referee.settlement import cancel
from referee.stakes import agree_stake
from referee.terms import Cancellation, Phase, Topic

PLAY_AGAIN_SECONDS = 60
# For this long, Play again reaches even a player who has turned challenges off.
JUST_PLAYED_SECONDS = 300
MOST_UNANSWERED = 5
UNANSWERED_SECONDS = 600
# The model's own limit ends its turn first; the stored deadline is for when that is never heard of.
MODEL_MARGIN_SECONDS = 10


class Challenge(NamedTuple):
    """What a person asks to play."""

    rules: str
    stake: str | None = None
    opponent: int | str | None = None
    """A person's user id or an AI's name. With neither, anyone may accept."""
    pool: bool = False


def challenge(ctx: Context, actor: Actor, asked: Challenge, previous: Match | None = None) -> int:
    """Seat the challenger and hold their stake. Return the match's id."""
    game = GAMES[asked.rules]
    settings = _open_for_play(ctx, actor, game)
    _require_free(ctx, actor)
    if game.seats == 1 and (asked.opponent is not None or asked.pool):
        raise NotAllowed("In the house game you play the dealer, with no opponent and no pool.")
    just_played = previous and ctx.now < (previous.row.ended_at or 0) + JUST_PLAYED_SECONDS
    if isinstance(asked.opponent, int) and not just_played:
        _require_challengeable(ctx, actor, asked.opponent)
    ai = opponents.find_ai(ctx.models, asked.opponent) if isinstance(asked.opponent, str) else None
    player = wallets.wallet_of(ctx, actor)
    stake = agree_stake(ctx, asked.stake, game, player, ai, settings)
    if asked.pool and not stake:
        raise NotAllowed("Bets on each side are limited to the stake, so a pool needs a stake.")
    match = _create(ctx, actor, asked, stake, settings, previous)
    _seat(ctx, actor, match, player)
    if ai:
        _seat(ctx, actor, match, opponents.open_ai(ctx, actor.server, ai))
    if len(match.seats) == game.seats:
        _start(ctx, actor, match, settings)
    else:
        _count_unanswered(ctx, actor)
        wait = PLAY_AGAIN_SECONDS if previous else settings.challenge_seconds
        enter(ctx, match, Phase.OFFERED, ctx.now + wait)
    return match.id


def exhibit(ctx: Context, actor: Actor, rules: str, first: str, second: str) -> int:
    """Stage a match between two AIs, and open its pool. Return the match's id."""
    settings = _open_for_play(ctx, actor, GAMES[rules])
    if GAMES[rules].seats == 1:
        raise NotAllowed("An exhibition needs a game for two. Choose duel or classic.")
    if matches.exhibition_in(ctx.db, actor.server, actor.channel_id):
        raise NotNow("Two AIs are already playing in this channel. Wait for their result.")
    match = _create(ctx, actor, Challenge(rules, pool=True), 0, settings, None)
    for typed in (first, second):
        ai = opponents.open_ai(ctx, actor.server, opponents.find_ai(ctx.models, typed))
        _seat(ctx, actor, match, ai)
    _start(ctx, actor, match, settings)
    return match.id


def accept(ctx: Context, actor: Actor, match_id: int) -> int:
    match = _offer(ctx, actor, match_id)
    if match.seat_of(actor.user_id):
        raise NotAllowed("You can't accept your own challenge. Wait for an answer, or cancel it.")
    if match.row.invited not in (None, actor.user_id):
        raise NotAllowed("This challenge is for someone else. Make your own with `/challenge`.")
    actor = _at_the_table(actor, match)
    settings = _open_for_play(ctx, actor, match.game)
    _require_free(ctx, actor)
    _seat(ctx, actor, match, wallets.wallet_of(ctx, actor))
    limits.forgive_offer(ctx.db, match.seats[0].user_id or 0)
    match.row.invited = None
    owe(ctx, match, Topic.ACCEPTED)
    _start(ctx, actor, match, settings)
    return match.id


def decline(ctx: Context, actor: Actor, match_id: int) -> int:
    """Turn an offer down. From its challenger, that cancels it."""
    match = _offer(ctx, actor, match_id)
    if match.seat_of(actor.user_id):
        return withdraw(ctx, actor, match_id)
    if match.row.invited != actor.user_id:
        raise NotAllowed("Only the player who was challenged can decline. You can leave it be.")
    cancel(ctx, match, Cancellation.DECLINED)
    return match.id


def withdraw(ctx: Context, actor: Actor, match_id: int) -> int:
    match = _offer(ctx, actor, match_id)
    if not match.seat_of(actor.user_id):
        raise NotAllowed("Only the challenger can cancel. You can leave it to expire.")
    cancel(ctx, match, Cancellation.WITHDRAWN)
    return match.id


def play_again(ctx: Context, actor: Actor, previous_id: int) -> int:
    """Offer another round of the same game and stake, or accept the other player's offer."""
    previous = load(ctx, previous_id)
    if not previous.seat_of(actor.user_id):
        raise NotAllowed("Only this match's players can play again. `/rules` shows how to start.")
    if previous.row.phase != Phase.FINISHED:
        raise NotNow("This match has no result yet. Finish it first.")
    if next_id := matches.next_round(ctx.db, previous_id):
        following = load(ctx, next_id)
        if following.row.phase != Phase.OFFERED:
            raise NotNow("The next round was already dealt. Use the newest Play again button.")
        if following.seat_of(actor.user_id):
            raise NotNow("You have asked for another round. Wait for the other player.")
        return accept(ctx, _at_the_table(actor, previous), next_id)
    asked = Challenge(previous.game.name, str(previous.row.stake) if previous.row.stake else None)
    for rival in previous.seats:
        if rival.ai is None and rival.user_id is None:
            raise NotAllowed("That player has left Upcard. Find another with `/challenge`.")
        if rival.user_id != actor.user_id:
            asked = asked._replace(opponent=rival.ai or rival.user_id)
    return challenge(ctx, _at_the_table(actor, previous), asked, previous)


def _offer(ctx: Context, actor: Actor, match_id: int) -> Match:
    match = load(ctx, match_id, actor.server_id)
    if match.row.phase != Phase.OFFERED:
        raise NotNow("This challenge is no longer open. Make a new one with `/challenge`.")
    return match


def _at_the_table(actor: Actor, match: Match) -> Actor:
    """Place someone who may be answering from a DM in the match's channel."""
    row = match.row
    if actor.server_id is None and (seat := match.seat_of(actor.user_id)):
        actor = actor._replace(name=seat.name)  # A DM knows no nickname.
    return actor._replace(
        server_id=row.server_id, channel_id=row.channel_id, parent_id=row.parent_id
    )


def _open_for_play(ctx: Context, actor: Actor, game: Game) -> Settings:
    settings = settings_of(ctx, actor.server)
    if settings.paused:
        raise NotNow("An admin has paused new matches in this server. Try again later.")
    if game.name not in settings.games:
        others = f"Try {' or '.join(settings.games)}." if settings.games else "Ask an admin."
        raise NotAllowed(f"The {game.name} game is turned off in this server. {others}")
    if settings.channels and not {actor.channel_id, actor.parent_id} & set(settings.channels):
        places = ", ".join(f"<#{channel_id}>" for channel_id in settings.channels)
        raise NotAllowed(f"Matches are not played in this channel. Go to {places}.")
    wallets.require_no_bulk_job(ctx, actor.server)
    return settings


def _require_free(ctx: Context, actor: Actor) -> None:
    if match := seated_match(ctx, actor):
        if match.row.phase == Phase.OFFERED:
            raise NotNow("You already have a challenge open. End it first: `/hand` shows it.")
        raise NotNow("You are already in a match. Finish it first: `/hand` shows it.")


def _require_challengeable(ctx: Context, actor: Actor, user_id: int) -> None:
    if user_id == actor.user_id:
        raise NotAllowed("You can't challenge yourself. Name someone else, or an AI.")
    target = users.find(ctx.db, user_id)
    if target and not target.challenges:
        raise NotAllowed("They have turned challenges off. Leave out the name to invite anyone.")


def _count_unanswered(ctx: Context, actor: Actor) -> None:
    """Limit the challenges that nobody takes up, since each one pings or fills the channel."""
    count, until = limits.count_offer(ctx.db, actor.user_id, ctx.now, UNANSWERED_SECONDS)
    if count > MOST_UNANSWERED:
        raise OverLimit(
            f"{MOST_UNANSWERED} of your challenges went unplayed just now. "
            f"Try again in {span(until - ctx.now)}, or play an AI meanwhile."
        )


def _create(
    ctx: Context,
    actor: Actor,
    asked: Challenge,
    stake: int,
    settings: Settings,
    previous: Match | None,
) -> Match:
    row = MatchRow(
        id=0,
        server_id=actor.server,
        channel_id=actor.channel_id,
        parent_id=actor.parent_id,
        message_id=None,
        rules=asked.rules,
        stake=stake,
        secret=take_secret(ctx, actor.user_id),
        salt=None,
        phase=Phase.OFFERED,
        ending=None,
        invited=asked.opponent if isinstance(asked.opponent, int) else None,
        previous_id=previous.id if previous else None,
        round_number=previous.row.round_number + 1 if previous else 1,
        has_pool=asked.pool,
        max_bet=settings.max_stake,
        allowance=settings.allowance,
        day=ctx.today,
        deadline=ctx.now,
        ended_at=None,
    )
    matches.add(ctx.db, row)
    ctx.log_lines.append(f"match {row.id}: {row.rules} for {stake} in server {row.server_id}")
    return Match(row, [], EVERY_VERSION[asked.rules, 1, False])


def _seat(ctx: Context, actor: Actor, match: Match, player: PlayerRow) -> None:
    earlier = matches.seats(ctx.db, match.row.previous_id) if match.row.previous_id else []
    score = sum(seat.score for seat in earlier if seat.player_id == player.id)
    seat = SeatRow(
        player.user_id, player.ai, player.name, match.id, len(match.seats), player.id, 0, score
    )
    if player.user_id is not None:
        seat.held = match.game.hold(match.row.stake)
        wallets.hold(ctx, player, match.id, seat.held, Reason.STAKE, "deal")
        open_user(ctx, player.user_id)
        users.set_match(ctx.db, player.user_id, match.id)
    elif opponents.is_model(player.ai):
        opponents.count_against_caps(ctx, actor, match.row.server_id)
    matches.add_seat(ctx.db, seat)
    match.seats.append(seat)


def _start(ctx: Context, actor: Actor, match: Match, settings: Settings) -> None:
    """Fix the salt and the settings now that every seat is taken, then open the pool or deal."""
    row = match.row
    row.salt = str(actor.event) if actor.event else secrets.token_hex(8)
    row.max_bet, row.allowance, row.day = settings.max_stake, settings.allowance, ctx.today
    for seat in match.seats:
        model = ctx.models.models.get(seat.ai or "")
        seat.clock_seconds = (
            model.timeout_seconds + MODEL_MARGIN_SECONDS if model else settings.turn_seconds
        )
    if row.has_pool:
        enter(ctx, match, Phase.BETTING, ctx.now + settings.pool_seconds)
    else:
        play.deal(ctx, match, announce_turn=False)
