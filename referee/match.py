"""A match as the referee holds it, secrets and all. It never leaves this package."""

from dataclasses import dataclass

from data import matches, notices, users
from data.matches import MatchRow, SeatRow
from engine.cards import Move
from engine.games import EVERY_VERSION
from engine.games.base import Game, GameState, Result, Sight
from engine.notation import distinct_names
from referee.context import Actor, Context
from referee.errors import NotAllowed, NotFound, NotNow
from referee.terms import Phase, Topic, hand_topic


@dataclass(slots=True, repr=False)
class Match:
    """A match's rows, and its cards as replayed from them."""

    row: MatchRow
    seats: list[SeatRow]
    game: Game
    dealt: GameState | None = None

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def round(self) -> GameState:
        if self.dealt is None:
            raise ValueError(f"Match {self.id} has no cards in play.")
        return self.dealt

    @property
    def is_open(self) -> bool:
        return self.row.ended_at is None

    @property
    def people(self) -> list[SeatRow]:
        return [seat for seat in self.seats if seat.ai is None]

    @property
    def names(self) -> list[str]:
        return distinct_names([seat.name for seat in self.seats])

    def seat_of(self, user_id: int) -> SeatRow | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def sight(self, seat: SeatRow) -> Sight | None:
        playing = self.row.phase == Phase.PLAYING
        return self.game.sight(self.round, seat.number) if playing else None

    def replay(self, ctx: Context) -> None:
        deck = ctx.shuffle(self.row.secret, self.row.salt or "", self.game.decks)
        self.dealt = self.game.replay(deck, [decisions(seat) for seat in self.seats])


def decisions(seat: SeatRow) -> list[Move]:
    return [Move(word) for word in seat.moves.split()]


def step(seat: SeatRow) -> int:
    """Count a seat's moves. The count is per seat, since a shared one would tell of the other's."""
    return len(seat.moves.split())


def load(ctx: Context, match_id: int, server_id: int | None = None) -> Match:
    """Load a match. Given a server, another server's match is as good as missing."""
    row = matches.find(ctx.db, match_id)
    if row is None or server_id not in (None, row.server_id):
        raise NotFound(f"There is no match {match_id} here. `/history` lists yours.")
    match = Match(row, matches.seats(ctx.db, match_id), EVERY_VERSION[row.rules, 1, False])
    if row.phase in (Phase.PLAYING, Phase.FINISHED):
        match.replay(ctx)
    return match


def seated_match(ctx: Context, actor: Actor) -> Match | None:
    """Return the one match that a person sits in."""
    user = users.find(ctx.db, actor.user_id)
    return load(ctx, user.match_id) if user and user.match_id else None


def own_match(ctx: Context, actor: Actor) -> Match:
    if match := seated_match(ctx, actor):
        return match
    raise NotNow("You are not in a match. Start one with `/challenge` in a server.")


def own_seat(match: Match, actor: Actor) -> SeatRow:
    if seat := match.seat_of(actor.user_id):
        return seat
    raise NotAllowed("You are not playing in this match. `/rules` shows how to start one.")


def refunded(result: Result, seat: SeatRow) -> int:
    """Return what a tie gave back to a seat."""
    return 0 if result.halves_of(seat.number) else seat.held


def owe(ctx: Context, match: Match, *topics: str) -> None:
    """Store what has to be told in Discord, so that a restart still tells it."""
    progress = ctx.progress[match.id]
    progress.deadline = match.row.deadline
    if match.row.channel_id is not None:
        for topic in topics:
            progress.notices[topic] = notices.owe(ctx.db, match.id, topic)


def owe_hands(ctx: Context, match: Match, seats: list[SeatRow]) -> None:
    """Have these seats' cards shown: to each in private or, if face up, wherever the table is."""
    if match.game.face_up:
        copies = (hand_topic(seat.number) for seat in match.seats if seat.message_id)
        owe(ctx, match, Topic.TABLE, *copies)
    else:
        owe(ctx, match, *(hand_topic(seat.number) for seat in seats if seat.ai is None))


def enter(ctx: Context, match: Match, phase: Phase, deadline: float | None) -> None:
    """Move a match on to a phase that lasts until the deadline, or with none, end it."""
    row = match.row
    row.phase, row.deadline = phase, deadline
    if deadline is None:
        row.ended_at = ctx.now
        for seat in match.seats:
            seat.deadline = None
            if seat.user_id is not None:
                users.set_match(ctx.db, seat.user_id, None)
    matches.save(ctx.db, row)
    for seat in match.seats:
        matches.save_seat(ctx.db, seat)
    ctx.log_lines.append(f"match {match.id}: {phase}" + (f", {row.ending}" if row.ending else ""))
    owe(ctx, match, Topic.TABLE)
