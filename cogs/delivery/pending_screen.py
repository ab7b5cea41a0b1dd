"""What a slot should show, drawn from stored state as late as possible."""

from cogs.delivery.routes import PRIVATE_PLACES, Need, Place
from cogs.delivery.slots import NO_MESSAGE, TOPICS, Job, Slot
from cogs.render.contest import brief_screen, private_screen, public_screen
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, WordsFactory
from cogs.transport.rate_limits import Priority
from referee.contests import build_views
from referee.core.refusals.play import NotAnEntrant
from referee.core.views import CHANNEL, ContestView, Phase, PlayerView, Turn
from referee.runtime.service import Referee

# A view or a countdown that is older than this is drawn again before it is sent.
FRESH_SECONDS = 0.5


class PendingScreen:
    """Call it for the screen. It raises `NotAnEntrant` if its reader has left or been erased."""

    def __init__(self, referee: Referee, words_factory: WordsFactory, slot: Slot, job: Job) -> None:
        self.drawn_at = referee.clock()
        self._referee = referee
        self._words_factory = words_factory
        self._slot, self._contest_id, self._job = slot, slot.ref.id, job
        self._screen: Screen | None = None
        fresh = self.drawn_at < job.changed_at + FRESH_SECONDS
        self.view = job.view if job.view and fresh else self._load()

    def __call__(self) -> Screen:
        now = self._referee.clock()
        if now > self.drawn_at + FRESH_SECONDS:
            self.view, self._screen = self._load(), None
        if self._screen is None:
            self.drawn_at, self._screen = now, self._draw(now).under(self._job.note)
        return self._screen

    @property
    def contest(self) -> ContestView:
        return self.view.contest if isinstance(self.view, PlayerView) else self.view

    @property
    def words(self) -> DiscordWords:
        view, contest = self.view, self.contest
        if isinstance(view, PlayerView):
            pictures = view.preferences.pictures
            return self._words_factory.words(view.language, contest.currency, pictures)
        return self._words_factory.words(contest.language, contest.currency, contest.pictures)

    @property
    def turns(self) -> list[Turn]:
        """The human players' open decisions that this screen shows."""
        if isinstance(self.view, PlayerView):
            return [self.view.turn] if self.view.turn else []
        return [turn for turn in self.view.turns if turn.user_id]

    @property
    def undelivered(self) -> list[Turn]:
        """The turns whose clock, or last call, starts only once a message is delivered."""
        return [turn for turn in self.turns if turn.deadline is None]

    @property
    def decision(self) -> tuple[int, int, int] | None:
        return next((turn.decision for turn in self.turns), None)

    @property
    def is_final(self) -> bool:
        return self.contest.is_over and not self.contest.rematch

    @property
    def is_news(self) -> bool:
        """Whether the job brings the contest's ending, which the slot has yet to show."""
        contest_id = self.contest.id
        has_ended = any(update.ref.id == contest_id for update in self._job.in_outbox)
        return has_ended and self._slot.ending_shown != contest_id

    @property
    def need(self) -> Need:
        contest, job, place = self.contest, self._job, self._slot.place
        if place in PRIVATE_PLACES:
            dealt = not contest.game.face_up and contest.phase in (Phase.PLAYING, Phase.FINISHED)
            own = dealt and place is Place.DM and (self.is_news or not contest.is_over)
            responsible = job.fallback_after or (contest.private and place is Place.EPHEMERAL)
            return (
                Need.SHOW if own or job.typed or (responsible and self.undelivered) else Need.EDIT
            )
        holds_result = place is Place.RESULT or contest.one_message
        if self.is_news and holds_result:
            return Need.SHOW_SOON
        if holds_result and not contest.game.face_up:
            return Need.EDIT_WHEN_FREE  # A hidden rematch is played in private.
        return Need.EDIT if contest.is_over else Need.SHOW

    @property
    def priority(self) -> Priority:
        is_first_ping = self._slot.message is None and self.contest.invited
        if self.turns or is_first_ping:  # Someone has to act on it.
            return Priority.HAND
        return Priority.TIDYING if self.need is Need.EDIT_WHEN_FREE else Priority.RESULT

    @property
    def changes_often(self) -> bool:
        contest = self.contest
        crowded = contest.format.tournament or contest.phase is Phase.BETTING
        return crowded and self._slot.place is Place.TABLE and not contest.is_over

    @property
    def brief(self) -> Screen | None:
        """The short form of the screen, for a merged post, if it has one."""
        return brief_screen(self.words, self.contest)

    @property
    def purpose(self) -> object:
        """The source of a new message's nonce: the same at each retry and after a restart."""
        slot, replaces = self._slot, (self._slot.message or NO_MESSAGE).id
        return self._contest_id, slot.place, slot.user_id, replaces

    def _draw(self, now: float) -> Screen:
        if isinstance(self.view, PlayerView):
            return private_screen(self.words, self.view, now)
        return public_screen(self.words, self.view, TOPICS[self._slot.place], now)

    def _load(self) -> ContestView | PlayerView:
        if self._slot.user_id == CHANNEL:
            return self._referee.read(build_views.public, self._contest_id)
        if view := self._referee.read(build_views.private, self._contest_id, self._slot.user_id):
            return view
        raise NotAnEntrant
