"""The preview of an import."""

from cogs.render.admin.economy import WAITING, confirmation
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, heading, lines, paragraphs
from referee.economy.importing import Preview
from wording import imports
from wording.words import Words

MOST_SKIPPED_SHOWN = 4


def import_screen(words: DiscordWords, job_id: int, preview: Preview) -> Screen:
    count = len(preview.file.skipped)
    first = preview.file._replace(skipped=preview.file.skipped[:MOST_SKIPPED_SHOWN])
    text = paragraphs(
        lines(heading(words.say("Import these balances?")), *imports.summary(words, preview)),
        lines(words.say("Everyone else keeps their balance."), words.say(WAITING)),
        lines(*imports.describe(words, preview.file)),
        lines(
            words.say_count("**{count} row is skipped**", "**{count} rows are skipped**", count)
            if count
            else None,
            *imports.skipped(words, first),
        ),
    )
    screen = Screen(text, confirmation(words, words.say("Import"), job_id))
    if count <= MOST_SKIPPED_SHOWN:
        return screen
    every = lines(*imports.skipped(Words(words.language), preview.file))
    return screen._replace(file=("skipped.txt", every.encode()))
