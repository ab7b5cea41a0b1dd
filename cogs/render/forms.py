"""Forms, and what was typed into them. Like a button, a form is routed by its id."""

from typing import Any, NamedTuple

import discord

from cogs.render.screen import button_id
from wording.words import Words

LONGEST_FORM_LABEL = 45
LONGEST_HINT = 100
LONGEST_ANSWER = 60


class Field(NamedTuple):
    """One line to fill in."""

    name: str
    label: str
    hint: str
    value: str = ""
    example: str = ""
    required: bool = True


def form(title: str, verb: str, numbers: tuple[int, ...], *fields: Field) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title[:LONGEST_FORM_LABEL], custom_id=button_id(verb, numbers))
    for name, label, hint, value, example, required in fields:
        line: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=name,
            default=value or None,
            placeholder=example or None,
            max_length=LONGEST_ANSWER,
            required=required,
        )
        description = hint[:LONGEST_HINT] or None
        modal.add_item(
            discord.ui.Label(
                text=label[:LONGEST_FORM_LABEL], description=description, component=line
            )
        )
    modal.stop()  # Else discord.py keeps it in memory. Its answer is routed by its id.
    return modal


def amount_field(words: Words, label: str, hint: str) -> Field:
    return Field("amount", label, hint, example=words.say("100, 1.5k, 25%"))


def stake_form(words: Words, verb: str, number: int) -> discord.ui.Modal:
    field = amount_field(words, words.say("Stake"), words.say("Leave it empty to play for fun."))
    return form(words.say("Choose a stake"), verb, (number,), field._replace(required=False))


def typed(interaction: discord.Interaction) -> dict[str, str]:
    """Return a submitted form's text, by the fields' names."""
    submitted: Any = interaction.data
    fields = (label["component"] for label in submitted["components"])
    return {field["custom_id"]: str(field.get("value") or "").strip() for field in fields}


def typed_amount(interaction: discord.Interaction) -> str:
    return typed(interaction).get("amount", "")
