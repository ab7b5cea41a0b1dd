"""A match as the referee holds it, secrets and all. It never leaves the referee."""

from dataclasses import dataclass

from data import matches
from data.entrants import EntrantRow
from data.matches import MatchRow, SeatRow
from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.fairness.secrets import match_secret
from engine.fairness.shuffle import Shuffle
from engine.formats.base import Format
from engine.games import EVERY_VERSION
from engine.games.base import Game, GameState, Result, Sight
from referee.core.context import Context
from referee.core.refusals.play import NoSuchMatch
from referee.state import contest as contests
from referee.state.contest import Contest

_MOVES = {move.value: move for move in Move}


@dataclass(slots=True, repr=False)
class Match:
    """A match's rows, and its cards as replayed from them under the rules that dealt it."""

    contest: Contest
    row: MatchRow
    seats: list[SeatRow]
    game: Game
    state: GameState
    _result: Result | None = None

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def secret(self) -> bytes:
        return secret_of(self.contest.format, self.contest.row.secret, self.row.number)

    @property
    def is_live(self) -> bool:
        return self.row.outcome is None and self.contest.is_open

    @property
    def for_points(self) -> bool:
        return not self.contest.format.match_stakes

    @property
    def result(self) -> Result:
        if self._result is None:
            self._result = self.game.result(self.state)
        return self._result

    def entrant(self, seat: SeatRow) -> EntrantRow:
        return self.contest.entrant(seat.entrant)

    def seat_of(self, entrant: EntrantRow) -> SeatRow | None:
        return next((seat for seat in self.seats if seat.entrant == entrant.number), None)

    def sight(self, seat: SeatRow) -> Sight | None:
        sight = self.game.sight(self.state, seat.number) if self.is_live else None
        return sight._replace(for_points=True) if sight and self.for_points else sight


def secret_of(format_: Format, contest_secret: bytes, number: int) -> bytes:
    return contest_secret if format_.one_match else match_secret(contest_secret, number)


def finished_by(seat: SeatRow) -> FinishedBy | None:
    return FinishedBy(seat.finished_by) if seat.finished_by else None


def had_stand_in(seat: SeatRow) -> bool:
    why = finished_by(seat)
    return why is not None and why.stood_in


def decisions(moves: str) -> list[Move]:
    return [_MOVES[word] for word in moves.split()]


def replay(shuffle: Shuffle, game: Game, secret: bytes, salt: str, moves: list[str]) -> GameState:
    return game.replay(shuffle(secret, salt, game.decks), [decisions(seat) for seat in moves])


def assemble(ctx: Context, contest: Contest, row: MatchRow, seats: list[SeatRow]) -> Match:
    game = EVERY_VERSION[contest.row.rules, row.version, contest.format.shared_table]
    secret = secret_of(contest.format, contest.row.secret, row.number)
    state = replay(ctx.shuffle, game, secret, row.salt, [seat.moves for seat in seats])
    match = ctx.loaded(Match)[row.id] = Match(contest, row, seats, game, state)
    return match


def load_match(ctx: Context, match_id: int) -> Match:
    if match := ctx.loaded(Match).get(match_id):
        return match
    row = matches.find(ctx.db, match_id)
    if row is None:
        raise NoSuchMatch(match_id)
    return assemble(
        ctx, contests.load_contest(ctx, row.contest_id), row, matches.seats(ctx.db, match_id)
    )


def contest_numbered(ctx: Context, number: int, server_id: int | None) -> Contest:
    """Find the contest with this number, or that dealt the match with it. Nothing is replayed."""
    row = matches.find(ctx.db, number)
    try:
        return contests.load_contest(ctx, row.contest_id if row else number, server_id)
    except NoSuchMatch:
        raise NoSuchMatch(number) from None
