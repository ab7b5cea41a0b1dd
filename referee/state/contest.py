"""A contest as the referee holds it, secret and all. It never leaves the referee."""

from collections.abc import Iterable
from functools import cached_property

from data import contests, entrants, users
from data.contests import CheckIn, ContestRow, Phase
from data.deadlines import Deadline, DeadlineKind
from data.entrants import EntrantRow
from engine.fairness.secrets import Draw
from engine.formats import FORMAT_VERSIONS
from engine.formats.base import ContestState
from engine.formats.tournament import FEWEST_ENTRANTS, FEWEST_FOR_A_REGULAR_PRIZE
from engine.games import GAMES, SHARED_TABLE
from engine.notation import distinct_names
from referee.core.context import Actor, Context
from referee.core.refusals.play import NoSuchMatch, NotAnEntrant, NotPlaying
from referee.core.views import MOST_NETS_LISTED, ContestRef, Topic


class Contest:
    """A contest's rows, read on demand. It notes the rows to save and the messages to redraw."""

    def __init__(self, ctx: Context, row: ContestRow, *, is_new: bool = False) -> None:
        self.row = row
        self.format = FORMAT_VERSIONS[row.format, row.version]
        self.game = SHARED_TABLE if self.format.shared_table else GAMES[row.rules]
        """The rules of its next match. Each match knows the version that dealt it."""
        self.redraw_public = False
        self.redraw_private: set[int] = set()
        self.announcements: list[Topic] = []
        self.just_ended = False
        self._db = ctx.db
        self._entrants: dict[int, EntrantRow] = {}
        self._has_all = is_new
        self._has_current = False
        self._unsaved: set[int] = set()
        self._is_large = self.format.tournament or self.format.shared_table
        """Whether it may have hundreds of entrants, of which a move needs only a few."""
        ctx.loaded(Contest)[row.id] = self

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def is_open(self) -> bool:
        return self.row.ended_at is None

    @property
    def is_challenge(self) -> bool:
        """Whether it is an offer that awaits its answer."""
        return self.is_in(Phase.OFFERED) and not self.format.tournament

    @property
    def is_exhibition(self) -> bool:
        """Whether AIs play it, for people to bet on."""
        return bool(self.row.has_pool) and not self.row.stake

    @property
    def is_checking_in(self) -> bool:
        return self.is_in(Phase.OFFERED) and self.row.check_in in (CheckIn.EARLY, CheckIn.FINAL)

    @property
    def has_regular_prize(self) -> bool:
        """Whether the house pays a prize again and again, which two friends could farm."""
        return bool(self.row.plan_id and self.row.sponsored)

    @property
    def fewest_ready(self) -> int:
        return FEWEST_FOR_A_REGULAR_PRIZE if self.has_regular_prize else FEWEST_ENTRANTS

    @property
    def countdown(self) -> Deadline:
        """Its countdown. An early check-in has a second one, so that the starting time is kept."""
        return Deadline(DeadlineKind.CLOSE, self.id, int(self.row.check_in == CheckIn.EARLY))

    @property
    def reuses_messages(self) -> bool:
        return self.row.group_id != self.row.id

    @property
    def allows_hints(self) -> bool:
        """Whether it is purely for fun: no chips, no pool, and no tournament's prize or title."""
        format_, row = self.format, self.row
        return not (row.stake or row.has_pool or format_.tournament or format_.shared_table)

    @property
    def ref(self) -> ContestRef:
        row = self.row
        if row.private:
            topic = Topic.HAND
        else:
            topic = Topic.RESULT if self.reuses_messages and not row.one_message else Topic.TABLE
        return ContestRef(row.id, row.group_id, row.channel_id, topic, self.game.face_up)

    @property
    def entrants(self) -> list[EntrantRow]:
        if not self._has_all:
            stored = entrants.of_contest(self._db, self.id)
            self._entrants = {row.number: self._entrants.get(row.number, row) for row in stored}
            self._has_all = True
        return list(self._entrants.values())

    @property
    def current(self) -> list[EntrantRow]:
        """Those whom the next round or the screen needs: at an open table, few who have left."""
        if self._has_all or not (self.format.shared_table and self.is_open):
            return self.entrants
        if not self._has_current:
            # Some of the best winners may lose their places in this very transaction.
            most = MOST_NETS_LISTED + SHARED_TABLE.MOST_SEATS
            stored = entrants.current(self._db, self.id, most)
            self._entrants = {row.number: row for row in stored} | self._entrants
            self._has_current = True
        return [self._entrants[number] for number in sorted(self._entrants)]

    @property
    def people(self) -> list[EntrantRow]:
        return [entrant for entrant in self.entrants if entrant.ai is None]

    @cached_property
    def names(self) -> list[str]:
        """The entrants' names, by number, made distinct. Read it only once all have entered."""
        return distinct_names([entrant.name for entrant in self.entrants])

    def entrant(self, number: int) -> EntrantRow:
        if number not in self._entrants:
            if self._is_large:
                self._entrants[number] = entrants.get(self._db, self.id, number)
            else:
                return {entrant.number: entrant for entrant in self.entrants}[number]
        return self._entrants[number]

    def entrant_of(self, user_id: int) -> EntrantRow | None:
        if self._is_large and not self._has_all:
            number = entrants.number_of(self._db, self.row, user_id)
            return None if number is None else self.entrant(number)
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)

    def own_entrant(self, actor: Actor) -> EntrantRow:
        if entrant := self.entrant_of(actor.user_id):
            return entrant
        raise NotAnEntrant

    def add(self, entrant: EntrantRow) -> None:
        entrants.add(self._db, entrant)
        self._entrants[entrant.number] = entrant

    def remove(self, entrant: EntrantRow) -> None:
        entrants.remove(self._db, entrant)
        del self._entrants[entrant.number]
        self._unsaved.discard(entrant.number)
        self.redraw_private.discard(entrant.number)

    def changed(self, entrant: EntrantRow) -> None:
        """Have an entrant's row saved with the contest."""
        self._unsaved.add(entrant.number)

    def save(self) -> None:
        contests.save(self._db, self.row)
        for number in self._unsaved:
            entrants.save(self._db, self._entrants[number])
        self._unsaved.clear()

    def show_to(self, entrants: Iterable[EntrantRow]) -> None:
        """Have these entrants' own cards drawn again: each in private or, face up, on the table."""
        if self.game.face_up and not self.row.private:
            self.redraw_public = True
        else:
            self.redraw_private.update(entrant.number for entrant in entrants if entrant.user_id)

    def show_to_all(self) -> None:
        self.redraw_public = True
        self.show_to(self.current)

    def state(self, ctx: Context, *, everyone: bool = False) -> ContestState:
        row, timings = self.row, ctx.timings
        entrants = self.entrants if everyone else self.current
        return ContestState(
            standings={entrant.number: entrant.standing for entrant in entrants},
            length=row.length,
            draw=Draw(row.secret, row.salt or ""),
            starters=row.starters,
            dealt=row.dealt,
            rounds=row.rounds,
            expired=row.expired,
            winding_up=row.winding_up,
            now=ctx.now,
            pause_seconds=timings.next_hand,
            betting_seconds=timings.table_betting,
            hand_seconds=timings.arena_hand,
        )

    def is_in(self, phase: Phase) -> bool:
        return self.row.phase == phase


def load_contest(ctx: Context, contest_id: int, server_id: int | None = None) -> Contest:
    """Load a contest. With `server_id`, one in another server is treated as missing."""
    contest = ctx.loaded(Contest).get(contest_id)
    if contest is None and (row := contests.find(ctx.db, contest_id)):
        contest = Contest(ctx, row)
    if contest is None or server_id not in (None, contest.row.server_id):
        raise NoSuchMatch(contest_id)
    return contest


def playing_in(ctx: Context, user_id: int) -> Contest | None:
    """Return the one contest that a person plays in."""
    user = users.find(ctx.db, user_id)
    return load_contest(ctx, user.contest_id) if user and user.contest_id else None


def own_contest(ctx: Context, actor: Actor) -> Contest:
    if contest := playing_in(ctx, actor.user_id):
        return contest
    raise NotPlaying


def currently_shown(ctx: Context, contest: Contest) -> Contest:
    """Return the contest that this one's messages show now. A quick rematch takes them over."""
    row = contest.row
    if contest.reuses_messages and row.previous_id and row.salt is None:
        contest = load_contest(ctx, row.previous_id)
    while contest.is_in(Phase.FINISHED) and not contest.just_ended:
        next_id = contests.next_round(ctx.db, contest.id)
        following = load_contest(ctx, next_id) if next_id else None
        if not (following and following.reuses_messages and following.row.salt):
            break
        contest = following
    return contest
