"""Turning an error into a message for the user, and logging the unexpected ones."""

from discord import app_commands

from cogs.render.match import my_hand_button
from cogs.render.personal import daily_button
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords
from cogs.transport.failures import UNDELIVERED, ShownAsFailed
from engine.errors import Refusal, StorageFailed
from referee.core.refusals.chips import (
    DailyIsWaiting,
)
from referee.core.refusals.play import AlreadyPlaying, Repeated
from referee.runtime.tasks import log_failure


def cause(error: BaseException) -> BaseException:
    return error.original if isinstance(error, app_commands.CommandInvokeError) else error


def explanation(words: DiscordWords, error: BaseException) -> Screen | None:
    if isinstance(error, Repeated | ShownAsFailed):
        return None
    if isinstance(error, Refusal):
        return Screen(words.explain(error), _next_step_buttons(words, error))
    if isinstance(error, app_commands.TransformerError):
        return Screen(words.say("That isn't in this server. Pick one from the list."))
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return Screen(words.say("That command has just changed. Type it again."))
    if isinstance(error, UNDELIVERED):
        return Screen(words.say("Discord had a problem. Check /history before you try again."))
    log_failure("A request failed", error)
    if isinstance(error, StorageFailed):
        return Screen(words.say("The bot can't save now, so nothing changed. Try again later."))
    return Screen(
        words.say(
            "Something went wrong on our side. Nothing was lost: /hand shows where you are. "
            "If it happens again, tell the bot's host."
        )
    )


def _next_step_buttons(words: DiscordWords, refusal: Refusal) -> tuple[Button, ...]:
    """Return a button for what the user can do instead, if there is one."""
    if isinstance(refusal, DailyIsWaiting):
        return (daily_button(words),)
    if isinstance(refusal, AlreadyPlaying):
        return (my_hand_button(words),)
    return ()
