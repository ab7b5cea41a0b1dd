"""The preview of an import, and the question of which fields to add up."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.render.admin.economy import WAITING, confirmation
from cogs.render.admin.settings import setting_line
from cogs.render.screen import LONGEST_MESSAGE, MOST_OPTIONS, Button, Menu, Option, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs
from referee.admin.imports.errors import ChoiceNeeded
from referee.admin.imports.tables import Samples
from referee.runtime.importing import Preview
from wording import imports
from wording.words import Words

MOST_SKIPPED_SHOWN = 4


def choice_screen(words: DiscordWords, upload_id: int, question: ChoiceNeeded) -> Screen:
    top = lines(heading(words.say("Which fields are the balance?")), words.explain(question))
    listed = lines(*imports.fields(words, question.samples))
    everything = imports.fields(Words(words.language), question.samples)
    screen = _fitted(words, top, listed, everything, question.samples, abridged=False)
    return screen._replace(menus=(_menu(words, upload_id, question.samples, ()),))


def import_screen(words: DiscordWords, upload_id: int, job_id: int, preview: Preview) -> Screen:
    file, plain, count = preview.file, Words(words.language), len(preview.file.skipped)
    limits = dotted(*(setting_line(words, *raised) for raised in preview.limits.items()))
    offer = words.say("These balances are large for this server's limits. You can raise them to:")
    top = paragraphs(
        lines(heading(words.say("Import these balances?")), *imports.summary(words, preview)),
        lines(words.say("Everyone else keeps their balance."), words.say(WAITING)),
        lines(offer, limits) if limits else None,
        lines(*imports.describe(words, file)),
        words.say_count("**{count} row is skipped**", "**{count} rows are skipped**", count)
        if count
        else None,
    )
    first = imports.skipped(words, file._replace(skipped=file.skipped[:MOST_SKIPPED_SHOWN]))
    listed = lines(*first, "\n" + lines(*imports.fields(words, file.samples)))
    everything = [
        *imports.describe(plain, file),
        *imports.fields(plain, file.samples),
        *imports.skipped(plain, file),
    ]
    screen = _fitted(words, top, listed, everything, file.samples, abridged=count > len(first))
    menu = _menu(words, upload_id, file.samples, file.amount_fields)
    label = words.say("Import, and raise the limits")
    scaled = (Button(label, "confirm_scaled", (job_id, preview.scale), ButtonStyle.danger, row=1),)
    return screen._replace(
        buttons=(*confirmation(words, words.say("Import"), job_id), *(scaled if limits else ())),
        menus=(menu,) * (len(file.samples) > 1),
    )


def _fitted(
    words: Words, top: str, listed: str, everything: list[str], samples: Samples, *, abridged: bool
) -> Screen:
    """Attach everything as a file, if the message can't hold it all."""
    too_many = len(samples) > MOST_OPTIONS and words.say(
        "The menu holds the first {most} fields. To choose another, remove some from the file.",
        most=MOST_OPTIONS,
    )
    text = lines(top, listed, too_many or None)
    if len(text) > LONGEST_MESSAGE:
        see_file = words.say("The attached file lists the fields and any skipped rows.")
        text, abridged = lines(top, see_file, too_many or None), True
    return Screen(text, file=("preview.txt", lines(*everything).encode()) if abridged else None)


def _menu(words: Words, upload_id: int, samples: Samples, chosen: Sequence[str]) -> Menu:
    plain, hint = Words(words.language), words.say("Choose the fields to add up")
    options = tuple(
        Option(label, label, imports.examples(plain, each)) for label, each in samples.items()
    )
    return Menu(hint, "import_fields", (upload_id,), options, tuple(chosen), most=len(options))
