"""Playing the daily puzzle. A person has one try, wherever they play it."""

from typing import NamedTuple

from data import puzzles
from data.puzzles import PuzzleRow, ScoreRow
from engine.ai.puzzle import LENGTH, questions
from engine.ai.review import Decision, judge
from engine.cards import Move
from engine.games.base import Sight
from referee.core.context import Actor, Context
from referee.core.refusals.play import (
    AlreadyShared,
    ButtonOutdated,
    Paused,
    PuzzleAfterDeletion,
    PuzzleOver,
    WrongChannel,
)
from referee.economy import wallets
from referee.economy.breaks import erased_today
from referee.players import training
from referee.servers.permissions import blocked_until, require_unblocked
from referee.servers.settings import settings_of
from referee.state.match import decisions
from referee.state.user import open_user

RESUME_SECONDS = 3600
"""Yesterday's unfinished puzzle comes before today's if it was touched this recently."""
KEPT_DAYS = 7
BOARD_SIZE = 10


class Puzzle(NamedTuple):
    """A person's puzzle, as far as they have come."""

    day: int
    answers: tuple[Decision, ...]
    is_todays: bool
    server_totals: tuple[tuple[int, int], ...] = ()
    """Once it is finished in a server: how many there got each question right, and answered it."""

    @property
    def question(self) -> Sight | None:
        return questions(self.day)[len(self.answers)] if len(self.answers) < LENGTH else None

    @property
    def score(self) -> int:
        return sum(not answer.cost for answer in self.answers)

    @property
    def cost(self) -> float:
        return round(sum(answer.cost for answer in self.answers), 6)


class PuzzleLine(NamedTuple):
    """One line of a day's board. Those with the same score and cost share a place."""

    place: int
    user_id: int
    name: str
    score: int


def begin(ctx: Context, actor: Actor) -> Puzzle:
    """Start today's puzzle, or go on with one that was begun."""
    _require_open(ctx, actor)
    last = puzzles.find(ctx.db, actor.user_id, ctx.today - 1)
    if last and ctx.now < last.touched_at + RESUME_SECONDS and _of(ctx, last).question:
        return _shown(ctx, actor, last)
    row = puzzles.find(ctx.db, actor.user_id, ctx.today)
    if row is None:
        if erased_today(ctx, actor.user_id):  # Else deleting one's data would give a second try.
            raise PuzzleAfterDeletion(ctx.tomorrow)
        open_user(ctx, actor)  # A restore needs this row to erase them again.
        puzzles.save(ctx.db, row := PuzzleRow(actor.user_id, ctx.today, "", ctx.now))
    return _shown(ctx, actor, row)


def resume(ctx: Context, actor: Actor, day: int) -> Puzzle:
    return _shown(ctx, actor, _begun(ctx, actor, day))


def answer(ctx: Context, actor: Actor, day: int, number: int, move: Move) -> Puzzle:
    """Answer a question. If it has its answer already, that stands."""
    row = _begun(ctx, actor, day)
    puzzle = _of(ctx, row)
    if number < len(puzzle.answers):
        return puzzle
    if number > len(puzzle.answers) or not puzzle.question or move not in puzzle.question.moves:
        raise ButtonOutdated
    row = row._replace(moves=f"{row.moves} {move}".lstrip(), touched_at=ctx.now)
    puzzles.save(ctx.db, row)
    return _shown(ctx, actor, row)


def share(ctx: Context, actor: Actor, day: int) -> None:
    """Allow one public post of a finished puzzle's score in this server."""
    settings = settings_of(ctx, actor.server)
    if not settings.allows_channel(actor):
        raise WrongChannel(settings.channels)
    if resume(ctx, actor, day).question:
        raise ButtonOutdated
    if not puzzles.mark_shared(ctx.db, actor.server, day, wallets.wallet_of(ctx, actor).id):
        raise AlreadyShared


def own(ctx: Context, actor: Actor, day: int) -> Puzzle | None:
    row = puzzles.find(ctx.db, actor.user_id, day)
    return _of(ctx, row) if row else None


def board(ctx: Context, actor: Actor, day: int) -> list[PuzzleLine]:
    """Return the best of a day in this server, and then the actor's line if they are not there."""
    # Blocks are stored by a hash, so they are applied here, to a few more than are shown.
    top = puzzles.best(ctx.db, actor.server, day, 3 * BOARD_SIZE)
    blocked = [row for row in top if blocked_until(ctx, actor.server, row[0])]
    best = [row for row in top if row not in blocked][:BOARD_SIZE]
    merits = [(score, cost) for _, _, score, cost in best]
    lines = [PuzzleLine(merits.index(row[2:]) + 1, *row[:3]) for row in best]
    puzzle, is_listed = own(ctx, actor, day), any(row[0] == actor.user_id for row in best)
    if puzzle and not (puzzle.question or is_listed):
        ahead = puzzles.count_ahead(
            ctx.db, ScoreRow(actor.server, day, 0, puzzle.score, puzzle.cost)
        )
        ahead -= sum((-score, cost) < (-puzzle.score, puzzle.cost) for _, _, score, cost in blocked)
        lines.append(PuzzleLine(ahead + 1, actor.user_id, actor.name, puzzle.score))
    return lines


def _require_open(ctx: Context, actor: Actor) -> None:
    if actor.server_id:
        require_unblocked(ctx, actor)
        if settings_of(ctx, actor.server_id).paused:
            raise Paused


def _begun(ctx: Context, actor: Actor, day: int) -> PuzzleRow:
    _require_open(ctx, actor)
    row = puzzles.find(ctx.db, actor.user_id, day)
    if row is None or day < ctx.today - 1:
        raise PuzzleOver
    return row


def _of(ctx: Context, row: PuzzleRow) -> Puzzle:
    answers = map(judge, questions(row.day), decisions(row.moves))
    return Puzzle(row.day, tuple(answers), row.day == ctx.today)


def _shown(ctx: Context, actor: Actor, row: PuzzleRow) -> Puzzle:
    """Return the puzzle. Once finished, it feeds the board and `/train` wherever it is shown."""
    puzzle = _of(ctx, row)
    if puzzle.question or actor.server_id is None:
        return puzzle
    player_id, right = wallets.wallet_of(ctx, actor).id, [not one.cost for one in puzzle.answers]
    score = ScoreRow(actor.server_id, row.day, player_id, puzzle.score, puzzle.cost)
    if puzzles.add_score(ctx.db, score, right):
        training.note_mistakes(ctx, player_id, puzzle.answers)
    return puzzle._replace(server_totals=tuple(puzzles.totals(ctx.db, actor.server_id, row.day)))
