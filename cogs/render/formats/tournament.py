"""What the tournament formats' screens share: the standings, the podium and one's own place."""

from abc import abstractmethod
from math import inf

from discord import ButtonStyle

from cogs.render import hand, lobby
from cogs.render import match as parts
from cogs.render.formats.base import FormatScreens
from cogs.render.screen import Button, Screen
from cogs.render.words import MEDALS, DiscordWords, dotted, heading, lines, small
from engine.formats.base import Status
from referee.core.views import ContestView, Entrant, MatchView, Phase, PlayerView, Topic

MOST_LINES = 10


Section = tuple[str, tuple[Button, ...]]
"""Some lines of a message, and the buttons that go with them."""


class TournamentScreens(FormatScreens):
    """A format must say how it works and what its players wait for, and may change the rest."""

    @abstractmethod
    def how_it_works(self, words: DiscordWords, contest: ContestView) -> str: ...

    @abstractmethod
    def what_comes_next(self, words: DiscordWords, view: PlayerView) -> Section:
        """Draw the status of a player who is still in the tournament, but between hands."""

    def news(self, words: DiscordWords, view: PlayerView) -> str | None:
        """Say what has become of a player, if that matters more than their last match."""
        if view.me.standing.excluded:
            return words.say("**You are out:** you were blocked, or you left the server.")
        return None

    def score(self, words: DiscordWords, view: PlayerView, match: MatchView) -> str | None:
        """Give the small print under a hand in play."""
        return point_count(words, view.me)

    def points(self, words: DiscordWords, entrant: Entrant) -> str | None:
        if entrant.standing.status is Status.LEFT and entrant.place is None:
            return words.say("withdrawn")
        return point_count(words, entrant)

    def progress(self, words: DiscordWords, contest: ContestView) -> Section:
        """Draw the tournament's progress, for its public message."""
        return (time_is_up(words) if contest.winding_up else ""), ()

    def standings(self, words: DiscordWords, contest: ContestView) -> str:
        places = contest.format.places({one.number: one.standing for one in contest.entrants})
        ranked = sorted(contest.entrants, key=lambda entrant: places.get(entrant.number, inf))
        listed = [
            dotted(
                f"**{places.get(entrant.number, '–')}**",
                words.who(entrant),
                self.points(words, entrant),
                words.say("paused")
                if entrant.standing.status is Status.PAUSED and not contest.is_over
                else None,
            )
            for entrant in ranked[:MOST_LINES]
        ]
        return lines(*listed, and_more(words, len(ranked) - MOST_LINES))

    def public(self, words: DiscordWords, contest: ContestView, topic: Topic, now: float) -> Screen:
        if contest.phase is Phase.OFFERED:
            return lobby.lobby_screen(words, contest, self.how_it_works(words, contest))
        if topic is Topic.RESULT:
            return self._podium(words, contest)
        over: Section = words.say("The tournament is over."), ()
        status, buttons = over if contest.is_over else self.progress(words, contest)
        text = lines(
            lobby.title(words, contest),
            status,
            self.standings(words, contest),
            parts.footer(words, contest, lobby.money(words, contest)),
        )
        my_place = Button(words.say("My place"), "hand", (contest.id,), ButtonStyle.primary)
        return Screen(text, (my_place, *buttons, parts.proof_button(words, contest.id)))

    def private(self, words: DiscordWords, view: PlayerView, now: float) -> Screen:
        contest, match, refresh = view.contest, view.contest.match, hand.refresh_button(words, view)
        if match and not match.result:
            score = self.score(words, view, match)
            return hand.hidden_hand_screen(words, view, match, now, score, (refresh,))
        news = self.news(words, view)
        if contest.phase is Phase.OFFERED:
            status, buttons = lobby.own_status(words, view)
        elif contest.is_over:
            title = words.say("The tournament is over.")
            title = words.say("You win the tournament!") if view.me.place == 1 else title
            result = dotted(own_place(words, view), _prize(words, contest, view.me))
            status, buttons, news = lines(news, result), (), heading(title)
        elif view.me.standing.status in (Status.OUT, Status.LEFT):
            status, buttons = words.say("Thanks for playing!"), ()
        else:
            status, buttons = self.what_comes_next(words, view)
            buttons = (refresh, *buttons)
        return hand.between_matches_screen(
            words, view, lines(news, status), buttons, lead=bool(news)
        )

    def _podium(self, words: DiscordWords, contest: ContestView) -> Screen:
        ranked = sorted(contest.entrants, key=lambda entrant: entrant.place or inf)
        first = [entrant for entrant in ranked if entrant.place == 1]
        if len(first) == 1:
            title = words.say("{winner:who} wins the tournament!", winner=first[0])
        else:
            title = words.say("{count} players share first place.", count=len(first))
        podium = [entrant for entrant in ranked if (entrant.place or 0) in MEDALS]
        listed = [
            dotted(
                f"{MEDALS[entrant.place or 0]} **{words.who(entrant)}**",
                self.points(words, entrant),
                _prize(words, contest, entrant),
            )
            for entrant in podium[:MOST_LINES]
        ]
        more = and_more(words, len(podium) - MOST_LINES)
        text = lines(heading(title), *listed, more, parts.footer(words, contest))
        again = Button(words.say("Again"), "lobby_again", (contest.id, 0), ButtonStyle.success)
        return Screen(text, (again, parts.proof_button(words, contest.id)))


def point_count(words: DiscordWords, entrant: Entrant) -> str:
    return words.say_count("{count} point", "{count} points", entrant.standing.points)


def time_is_up(words: DiscordWords) -> str:
    return words.say("Time is up. The last duels are finishing.")


def own_place(words: DiscordWords, view: PlayerView) -> str | None:
    if view.rank and view.rank.place:
        return words.say("Place **{place}** of {entrants}", **view.rank._asdict())
    return None


def and_more(words: DiscordWords, unlisted: int) -> str | None:
    return small(words.say("and {count} more", count=unlisted)) if unlisted > 0 else None


def _prize(words: DiscordWords, contest: ContestView, entrant: Entrant) -> str | None:
    won = entrant.net + contest.stake
    if won and entrant.place is None:
        return words.say("You were never dealt in, so your entry was given back.")
    return words.say("prize: **{prize:chips}**", prize=won) if won else None
