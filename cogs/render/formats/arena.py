"""An arena's screens: its rounds, and pausing."""

from discord import ButtonStyle

from cogs.render.formats.tournament import Section, TournamentScreens, own_place, time_is_up
from cogs.render.screen import Button
from cogs.render.words import DiscordWords, dotted, lines
from engine.formats.arena import all_rounds, deals_no_more, takes_entries
from engine.formats.base import Status
from referee.core.views import ContestView, MatchView, PlayerView


class ArenaScreens(TournamentScreens):
    """Standings by points."""

    def how_it_works(self, words: DiscordWords, contest: ContestView) -> str:
        return words.say(
            "{rounds} quick duels, about {minutes} minutes. A win is 2 points, a tie is 1.",
            rounds=all_rounds(contest.length),
            minutes=contest.length,
        )

    def what_comes_next(self, words: DiscordWords, view: PlayerView) -> Section:
        contest, own = view.contest, (view.contest.id,)
        standing = dotted(own_place(words, view), self.points(words, view.me))
        if deals_no_more(contest.length, contest.rounds, contest.winding_up):
            return lines(standing, time_is_up(words)), ()
        if view.me.standing.status is Status.IN:
            status = words.say("The next round starts in a moment.")
            if view.me.standing.stage < contest.rounds:
                status = words.say("You have no opponent in this round. The next starts soon.")
            button = Button(words.say("Pause"), "pause", own)
        else:
            status = words.say("You are paused. Press **Play on** to be in the next round.")
            button = Button(words.say("Play on"), "join", own, ButtonStyle.success)
        return lines(standing, status), (button,)

    def score(self, words: DiscordWords, view: PlayerView, match: MatchView) -> str | None:
        return dotted(self.progress(words, view.contest)[0], super().score(words, view, match))

    def progress(self, words: DiscordWords, contest: ContestView) -> Section:
        if contest.winding_up:
            return super().progress(words, contest)
        rounds = all_rounds(contest.length)
        status = words.say("Round {round} of {rounds}", round=contest.rounds, rounds=rounds)
        join = Button(words.say("Join"), "join", (contest.id,), ButtonStyle.success)
        return status, (join,) if takes_entries(contest.length, contest.rounds) else ()
