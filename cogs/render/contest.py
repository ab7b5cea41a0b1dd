"""Which screen shows a contest. A public screen is given the public view, and no other."""

from collections.abc import Callable

from cogs.render import challenge, lobby
from cogs.render import match as parts
from cogs.render.formats import SCREENS
from cogs.render.screen import LONGEST_MESSAGE, Screen
from cogs.render.words import DiscordWords, lines
from referee.core.views import Cancellation, ContestView, Phase, PlayerView, Topic
from wording.words import translatable

_CANCELLATIONS: dict[Cancellation | None, str] = {
    Cancellation.RESET: translatable("This was cancelled, because all balances are being reset."),
    Cancellation.TOO_FEW: translatable(
        "The tournament is off: it needs {fewest} players who are ready."
    ),
    Cancellation.NOBODY_PLACED: translatable("Nobody was left to take a place."),
    Cancellation.VOID: translatable("The bot's host called this off, to bring back a backup."),
}


def public_screen(words: DiscordWords, contest: ContestView, topic: Topic, now: float) -> Screen:
    if contest.phase is Phase.CANCELLED:
        return _cancelled(words, contest)
    screens = SCREENS[contest.format.name]
    return fitted(words, lambda words: screens.public(words, contest, topic, now))


def private_screen(words: DiscordWords, view: PlayerView, now: float) -> Screen:
    if view.contest.phase is Phase.CANCELLED:
        return _cancelled(words, view.contest)
    screens = SCREENS[view.contest.format.name]
    return fitted(words, lambda words: screens.private(words, view, now))


def brief_screen(words: DiscordWords, contest: ContestView) -> Screen | None:
    """Give a result in a form that can share a message with others, if it has one."""
    finished = contest.phase is Phase.FINISHED
    return SCREENS[contest.format.name].brief(words, contest) if finished else None


def notice_screens(words: DiscordWords, contest: ContestView, topic: Topic) -> list[Screen]:
    """Draw the posts that are never edited: pings, or a result whose message a rematch took."""
    if topic in (Topic.TABLE, Topic.RESULT):
        return list(filter(None, [brief_screen(words, contest)]))
    if contest.is_over:
        return []
    if topic is Topic.CHECK_IN:
        return lobby.check_in_screens(words, contest) if contest.checking_in else []
    if topic is Topic.OFFER:
        return [challenge.rematch_notice(words, contest)] if contest.invited else []
    return list(filter(None, [challenge.reminder(words, contest)]))


def fitted(words: DiscordWords, draw: Callable[[DiscordWords], Screen]) -> Screen:
    """Write the cards as text where pictures, at 25 characters each, would not fit."""
    screen = draw(words)
    if len(screen.text) > LONGEST_MESSAGE - 100:
        screen = draw(words.without_pictures)
    if len(screen.text) > LONGEST_MESSAGE - 100:  # Then a hand's cards share one code span.
        screen = screen._replace(text=screen.text.replace("` `", " "))
    return screen


def _cancelled(words: DiscordWords, contest: ContestView) -> Screen:
    template = _CANCELLATIONS.get(contest.cancellation, translatable("This was cancelled."))
    why, void = words.say(template, fewest=contest.fewest_ready), contest.void
    if void and void.name is not None:
        why = words.say("**{name:text}** called this off.", name=void.name)
    if void and void.reason:
        why = lines(why, words.say("Reason: {reason:text}", reason=void.reason))
    text = SCREENS[contest.format.name].cancelled(words, contest, why)
    played = any(entrant.standing.played for entrant in contest.entrants)
    buttons = (parts.proof_button(words, contest.id),) if played else ()
    return Screen(lines(text, parts.footer(words, contest)), buttons)
