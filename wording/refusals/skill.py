"""Refusals about hints and daily exhibitions."""

from engine.errors import Refusal
from referee.ai import errors
from referee.players.errors import NoHintHere
from wording.words import translatable

TEMPLATES: dict[type[Refusal], str] = {
    NoHintHere: translatable("Hints are only for matches played for fun. Practise with /train."),
    errors.BadTimeOfDay: translatable("I can't read that time. Write it in UTC, such as 18:30."),
    errors.NeedsTimeOfDay: translatable("Add the time of day, in UTC, such as 18:30."),
    errors.NeedsTwoAis: translatable(
        "This needs at least two AIs that the bot has. Put commas between their names."
    ),
    errors.NotInAThread: translatable("Threads close by themselves. Run this in a channel."),
}
