"""An update as a screen, drawn as late as possible, and what follows once it has been seen."""

from cogs.delivery.slots import Slot
from cogs.render.contest import private_screen, public_screen
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, Vocabulary
from referee.contests import viewing
from referee.matches.moves import start_clocks
from referee.service import Referee
from referee.views import ContestView, PlayerView, Topic, Turn, Update

# A view or a countdown that is older than this is drawn again before it is sent.
FRESH_SECONDS = 0.5
# A countdown that took longer than this to arrive is put right afterwards.
LATE_SECONDS = 2
# Discord shows a message a moment before its answer gets back to us.
RETURN_SECONDS = 0.1


class NoLongerEntered(Exception):
    """A private message's reader has left its contest, or has been erased."""


class Drawing:
    """Call it for the screen."""

    def __init__(
        self, referee: Referee, vocabulary: Vocabulary, slot: Slot, update: Update
    ) -> None:
        self.update = update
        self._referee = referee
        self._vocabulary = vocabulary
        self.note, slot.note = slot.note, ""
        self._screen: Screen | None = None
        self._drawn_at = referee.clock()
        fresh = self._drawn_at < slot.updated_at + FRESH_SECONDS
        self.view = update.view if update.view and fresh else self._load()

    def __call__(self) -> Screen:
        now = self._referee.clock()
        if now > self._drawn_at + FRESH_SECONDS:
            self.view, self._screen = self._load(), None
        if self._screen is None:
            self._drawn_at, view = now, self.view
            if isinstance(view, PlayerView):
                screen = private_screen(self.words, view, now)
            else:
                screen = public_screen(self.words, view, self.update.topic, now)
            self._screen = screen.under(self.note)
        return self._screen

    @property
    def contest(self) -> ContestView:
        return self.view.contest if isinstance(self.view, PlayerView) else self.view

    @property
    def words(self) -> DiscordWords:
        view = self.view
        if isinstance(view, PlayerView):
            currency = view.contest.currency
            return self._vocabulary.words(view.language, currency, view.preferences.pictures)
        return self._vocabulary.words(view.language, view.currency, view.pictures)

    @property
    def public_words(self) -> DiscordWords:
        return self._vocabulary.words(self.contest.language, self.contest.currency, True)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The people's decisions that it shows to those who have to make them."""
        if isinstance(self.view, PlayerView):
            return (self.view.turn,) if self.view.turn else ()
        return tuple(turn for turn in self.view.turns if turn.user_id)

    @property
    def decision(self) -> tuple[int, int] | None:
        """The match and step that it asks about, if any."""
        return next(((turn.match_id, turn.step) for turn in self.turns), None)

    async def start_clocks(self) -> bool:
        """Start the clocks of what it shows. Say whether its countdown is still true."""
        turns = [turn for turn in self.turns if turn.deadline is None]
        if not turns:
            return True
        now, server_id = self._referee.clock(), self.contest.server_id
        shown_at = max(self._drawn_at, now - RETURN_SECONDS) - RETURN_SECONDS / 10
        if now <= self._drawn_at + LATE_SECONDS:
            self._referee.run_soon(start_clocks, server_id, turns, shown_at)
            return True
        await self._referee.run(start_clocks, server_id, turns, shown_at)
        return False

    def _load(self) -> ContestView | PlayerView:
        ref, topic, user_id, *_ = self.update
        if topic is not Topic.HAND:
            return self._referee.read(viewing.public, ref.id)
        if view := self._referee.read(viewing.private, ref.id, user_id):
            return view
        raise NoLongerEntered
