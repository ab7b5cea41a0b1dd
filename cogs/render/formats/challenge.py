"""Which screen shows a single match, or a series, at each point."""

from cogs.render import challenge, hand
from cogs.render import match as parts
from cogs.render.formats.base import FormatScreens
from cogs.render.result import brief_result, result_screen
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, dotted, lines
from referee.core.views import Cancellation, ContestView, MatchView, Phase, PlayerView, Topic
from wording.words import translatable

_UNANSWERED: dict[Cancellation | None, str] = {
    Cancellation.DECLINED: translatable("The challenge from **{player:who}** was declined."),
    Cancellation.WITHDRAWN: translatable("**{player:who}** withdrew the challenge."),
    Cancellation.EXPIRED: translatable(
        "Nobody accepted the challenge from **{player:who}** in time."
    ),
}


class SingleScreens(FormatScreens):
    """The offer, the pool, the play and the result."""

    def public(self, words: DiscordWords, contest: ContestView, topic: Topic, now: float) -> Screen:
        if contest.phase is Phase.OFFERED:
            return challenge.offer_screen(words, contest)
        if contest.phase is Phase.BETTING:
            return challenge.betting_screen(words, contest)
        if contest.phase is Phase.PLAYING:
            return challenge.playing_screen(words, contest, now)
        if topic is Topic.TABLE and not contest.one_message:
            return challenge.closing_screen(words, contest)
        return result_screen(words, contest)

    def private(self, words: DiscordWords, view: PlayerView, now: float) -> Screen:
        contest = view.contest
        if contest.phase is Phase.OFFERED:
            return challenge.offer_screen(words, contest, own=True)
        if contest.phase is Phase.BETTING:
            return challenge.betting_screen(words, contest, own=True)
        if contest.phase is Phase.FINISHED:
            return result_screen(words, contest, view)
        if contest.match and not contest.game.face_up:
            return self.with_hidden_cards(words, view, contest.match, now)
        return challenge.playing_screen(words, contest, now, view.me.number)

    def with_hidden_cards(
        self, words: DiscordWords, view: PlayerView, match: MatchView, now: float
    ) -> Screen:
        rounds = parts.rounds(words, view.contest, view.me.number)
        return hand.hidden_hand_screen(words, view, match, now, rounds)

    def brief(self, words: DiscordWords, contest: ContestView) -> Screen | None:
        return Screen(brief_result(words, contest))

    def cancelled(self, words: DiscordWords, contest: ContestView, why: str) -> str:
        challenger = contest.entrants[0]
        if contest.cancellation is Cancellation.DECLINED and contest.invited:
            why = words.say(
                "{invited:mention} declined the challenge from **{player:who}**.",
                invited=contest.invited,
                player=challenger,
            )
        elif template := _UNANSWERED.get(contest.cancellation):
            why = words.say(template, player=challenger)
        else:
            why = lines(parts.versus(words, contest), why)
        return super().cancelled(words, contest, why) if contest.stake or contest.has_pool else why


class SeriesScreens(SingleScreens):
    """The screens of a single match, plus a score and a pause between the matches."""

    def with_hidden_cards(
        self, words: DiscordWords, view: PlayerView, match: MatchView, now: float
    ) -> Screen:
        refresh, score = (hand.refresh_button(words, view),), hand.pairing_score(words, view, match)
        if not match.result:
            return hand.hidden_hand_screen(words, view, match, now, score, refresh)
        status = lines(
            dotted(score, words.say("The next match is about to start.")),
            hand.forfeit_warning(words, view),
        )
        return hand.between_matches_screen(words, view, status, refresh, lead=False)
