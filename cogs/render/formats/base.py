"""The interface that each format's screens implement."""

from abc import ABC, abstractmethod

from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, lines
from referee.core.views import ContestView, PlayerView, Topic


class FormatScreens(ABC):
    """Draws one format's contests. It holds no state."""

    @abstractmethod
    def public(self, words: DiscordWords, contest: ContestView, topic: Topic, now: float) -> Screen:
        """Draw one of the contest's messages in its channel."""

    @abstractmethod
    def private(self, words: DiscordWords, view: PlayerView, now: float) -> Screen:
        """Draw an entrant's own message."""

    def brief(self, words: DiscordWords, contest: ContestView) -> Screen | None:
        """Give a short form of the result, if it may share a message with others."""
        return None

    def cancelled(self, words: DiscordWords, contest: ContestView, why: str) -> str:
        return lines(why, words.say("All stakes and bets were given back."))
