"""Which screen shows a contest. A public screen is given the public view, and no other."""

from collections.abc import Callable

from cogs.render import challenge, hand, table, tournament
from cogs.render import match as parts
from cogs.render.result import brief_result, result_screen
from cogs.render.screen import LONGEST_MESSAGE, Screen
from cogs.render.words import DiscordWords, lines
from referee.core.views import Cancellation, ContestView, Phase, PlayerView, Topic
from wording.words import translatable

_CANCELLATIONS = {
    Cancellation.DECLINED: translatable("The challenge was declined."),
    Cancellation.WITHDRAWN: translatable("This was cancelled."),
    Cancellation.EXPIRED: translatable("Nobody accepted the challenge in time."),
    Cancellation.RESET: translatable("This was cancelled, because all balances are being reset."),
    Cancellation.TOO_FEW: translatable(
        "The tournament is off: it needs two players who are ready."
    ),
    Cancellation.NOBODY_PLACED: translatable("Nobody was left to take a place."),
    Cancellation.VOID: translatable("The bot's host called this off, to bring back a backup."),
}


def public_screen(words: DiscordWords, contest: ContestView, topic: Topic, now: float) -> Screen:
    return _fitted(words, lambda words: _public(words, contest, topic, now))


def private_screen(words: DiscordWords, view: PlayerView, now: float) -> Screen:
    return _fitted(words, lambda words: _private(words, view, now))


def notice_screens(words: DiscordWords, contest: ContestView, topic: Topic) -> list[Screen]:
    """Give what is said once and never edited: a ping, or a result that a rematch overtook."""
    if topic in (Topic.TABLE, Topic.RESULT):
        return [Screen(brief_result(words, contest))]
    if contest.is_over:
        return []
    if topic is Topic.CHECK_IN:
        return tournament.check_in_screens(words, contest) if contest.checking_in else []
    if topic is Topic.OFFER:
        return [challenge.rematch_notice(words, contest)] if contest.invited else []
    return list(filter(None, [challenge.reminder(words, contest)]))


def _fitted(words: DiscordWords, draw: Callable[[DiscordWords], Screen]) -> Screen:
    """Write the cards as text where pictures, at 25 characters each, would not fit."""
    screen = draw(words)
    if len(screen.text) > LONGEST_MESSAGE - 100:
        screen = draw(words.without_pictures)
    if len(screen.text) > LONGEST_MESSAGE - 100:  # Then a hand's cards share one code span.
        screen = screen._replace(text=screen.text.replace("` `", " "))
    return screen


def _public(words: DiscordWords, contest: ContestView, topic: Topic, now: float) -> Screen:
    if contest.phase is Phase.CANCELLED:
        return _cancelled(words, contest)
    if contest.format.shared_table:
        return table.table_screen(words, contest, now)
    if contest.format.tournament:
        if contest.phase is Phase.OFFERED:
            return tournament.lobby_screen(words, contest)
        draw = tournament.podium_screen if topic is Topic.RESULT else tournament.standings_screen
        return draw(words, contest)
    if contest.phase is Phase.PLAYING:
        return challenge.playing_screen(words, contest, now)
    if contest.phase is Phase.FINISHED:
        has_own_message = topic is Topic.TABLE and not contest.game.banked
        return (challenge.closing_screen if has_own_message else result_screen)(words, contest)
    draw = challenge.offer_screen if contest.phase is Phase.OFFERED else challenge.betting_screen
    return draw(words, contest)


def _private(words: DiscordWords, view: PlayerView, now: float) -> Screen:
    contest, match = view.contest, view.contest.match
    pair = not (contest.format.tournament or contest.format.shared_table)
    if contest.phase is Phase.FINISHED and pair:
        return hand.own_result_screen(words, view)
    if match and not contest.game.face_up and not match.result:
        return hand.hidden_hand_screen(words, view, match, now)
    if contest.phase is not Phase.CANCELLED and (
        contest.format.tournament or (match and not contest.game.face_up)
    ):
        return hand.between_matches_screen(words, view)
    screen = _public(words, contest, Topic.HAND, now)
    useless = ("accept", "decline", "bet")  # To those who play in it.
    return Screen(screen.text, tuple(one for one in screen.buttons if one.verb not in useless))


def _cancelled(words: DiscordWords, contest: ContestView) -> Screen:
    why, void = words.say(_CANCELLATIONS[contest.cancellation or Cancellation.VOID]), contest.void
    if void and void.name is not None:
        why = words.say("**{name:text}** called this off.", name=void.name)
    pair = not (contest.format.tournament or contest.format.shared_table)
    held = contest.stake or contest.has_pool or contest.prize or not pair
    played = any(entrant.standing.played for entrant in contest.entrants)
    refund = words.say("All stakes and bets were given back.")
    if played and contest.format.shared_table:
        refund = words.say("Open bets were given back. Finished rounds stand.")
        refund = lines(refund, table.totals(words, contest))
    text = lines(
        parts.versus(words, contest) if pair else None,
        why,
        words.say("Reason: {reason:text}", reason=void.reason) if void and void.reason else None,
        refund if held else None,
        parts.footer(words, contest),
    )
    return Screen(text, (parts.proof_button(words, contest.id),) if played else ())
