"""A refusal to play, with a button for each nearest thing that is allowed."""

from discord import ButtonStyle

from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords
from engine.errors import Refusal
from referee.core.refusals.chips import (
    AllowanceUsedUp,
    DailyIsWaiting,
    NewAccount,
    NotEnoughChips,
    OnABreak,
    OverAllowance,
)
from referee.core.refusals.play import ChallengeStillOpen, DeletedToday, OpponentCantPay

REMEDIABLE = (
    ChallengeStillOpen,
    NotEnoughChips,
    OverAllowance,
    OpponentCantPay,
    NewAccount,
    OnABreak,
    DeletedToday,
)


def remedy_screen(
    words: DiscordWords, refusal: Refusal, request_id: int, *, any_stake: bool, in_server: bool
) -> Screen:
    """`any_stake` is whether the player chose the stake, and so could choose another."""
    request, buttons = (request_id,), []
    if isinstance(refusal, ChallengeStillOpen):
        instead = words.say("Withdraw it and go on")
        return Screen(
            words.explain(refusal),
            (Button(instead, "retry_instead", request, ButtonStyle.success),),
        )
    if isinstance(refusal, DailyIsWaiting):
        buttons.append(Button(words.say("Daily bonus"), "daily_for", request))
    if any_stake:
        if stake := _largest_allowed(refusal):
            label = words.say("Play for {stake}", stake=stake)
            buttons.append(Button(label, "retry_for", (*request, stake)))
        buttons.append(Button(words.say("Play for fun"), "retry_for", (*request, 0)))
    elif in_server:
        buttons.append(Button(words.say("Duel an AI for fun"), "play_ai"))
    first = [button._replace(style=ButtonStyle.success) for button in buttons[:1]]
    return Screen(words.explain(refusal), (*first, *buttons[1:]))


def _largest_allowed(refusal: Refusal) -> int:
    if isinstance(refusal, OverAllowance) and not isinstance(refusal, AllowanceUsedUp):
        return refusal.largest
    return refusal.affordable if isinstance(refusal, NotEnoughChips) else 0
