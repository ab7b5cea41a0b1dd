"""Which screen shows a single match, or a series, at each point."""

from cogs.render import challenge, hand
from cogs.render import match as parts
from cogs.render.formats.base import FormatScreens
from cogs.render.result import brief_result, result_screen
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, lines
from referee.core.views import ContestView, MatchView, Phase, PlayerView, Topic

_FOR_OTHERS = ("accept", "decline", "bet")


class SingleScreens(FormatScreens):
    """The offer, the pool, the play and the result."""

    def public(self, words: DiscordWords, contest: ContestView, topic: Topic, now: float) -> Screen:
        if contest.phase is Phase.OFFERED:
            return challenge.offer_screen(words, contest)
        if contest.phase is Phase.BETTING:
            return challenge.betting_screen(words, contest)
        if contest.phase is Phase.PLAYING:
            return challenge.playing_screen(words, contest, now)
        if topic is Topic.TABLE and not contest.game.banked:  # The result has its own message.
            return challenge.closing_screen(words, contest)
        return result_screen(words, contest)

    def private(self, words: DiscordWords, view: PlayerView, now: float) -> Screen:
        contest = view.contest
        if contest.phase is Phase.FINISHED:
            return hand.own_result_screen(words, view)
        if contest.match and not contest.game.face_up:
            return self.with_hidden_cards(words, view, contest.match, now)
        screen = super().private(words, view, now)
        return Screen(
            screen.text, tuple(one for one in screen.buttons if one.verb not in _FOR_OTHERS)
        )

    def with_hidden_cards(
        self, words: DiscordWords, view: PlayerView, match: MatchView, now: float
    ) -> Screen:
        return hand.hidden_hand_screen(words, view, match, now, parts.rounds(words, view.contest))

    def brief(self, words: DiscordWords, contest: ContestView) -> Screen | None:
        return Screen(brief_result(words, contest))

    def cancelled(self, words: DiscordWords, contest: ContestView, why: str) -> str:
        held = contest.stake or contest.has_pool
        return lines(
            parts.versus(words, contest), super().cancelled(words, contest, why) if held else why
        )


class SeriesScreens(SingleScreens):
    """The screens of a single match, plus a score and a pause between the matches."""

    def with_hidden_cards(
        self, words: DiscordWords, view: PlayerView, match: MatchView, now: float
    ) -> Screen:
        refresh = (hand.refresh_button(words, view),)
        if not match.result:
            score = hand.pairing_score(words, view, match)
            return hand.hidden_hand_screen(words, view, match, now, score, refresh)
        score = parts.scoreline(words, view.contest, of_series=True)
        status = lines(score, words.say("The next match is about to start."))
        return hand.between_matches_screen(words, view, status, refresh)
