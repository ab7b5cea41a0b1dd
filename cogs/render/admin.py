"""What admins see."""

from discord import ButtonStyle

from cogs.render.history import REASONS
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from referee.economy.audit import Economy
from referee.economy.importing import Preview
from referee.servers.settings import DEFAULTS, Settings
from wording import imports, names
from wording.words import Words, translatable

MOST_SKIPPED_SHOWN = 4

SETTINGS = {
    "starting_chips": translatable("Starting chips"),
    "daily_chips": translatable("Daily chips"),
    "allowance": translatable("Daily allowance"),
    "min_stake": translatable("Smallest stake"),
    "max_stake": translatable("Largest stake"),
    "turn_seconds": translatable("Seconds per decision"),
    "challenge_seconds": translatable("Seconds to accept a challenge"),
    "pool_seconds": translatable("Seconds of pool betting"),
}
_WAITING = translatable("Open challenges are cancelled, and games in play finish first.")


def settings_screen(words: DiscordWords, settings: Settings) -> Screen:
    numbers = (
        words.say(
            "{label}: **{value}** (default {default})",
            label=words.say(label),
            value=getattr(settings, name),
            default=getattr(DEFAULTS, name),
        )
        for name, label in SETTINGS.items()
    )
    off = ", ".join(names.game(words, rules) for rules in settings.games_off)
    text = paragraphs(
        lines(heading(words.say("Server settings")), *numbers),
        lines(
            words.say("Channels: {listed:channels}", listed=settings.channels)
            if settings.channels
            else words.say("Channels: **all**"),
            words.say("Games turned off: **{off}**", off=off)
            if off
            else words.say("Games: **all**"),
            words.say("New games are **paused**.") if settings.paused else None,
            small(words.say("Change them with /admin set, /admin channel and /admin game.")),
        ),
    )
    return Screen(text)


def economy_screen(words: DiscordWords, economy: Economy) -> Screen:
    flows = (
        f"{words.signed(economy.flows[reason])} {words.say(label)}"
        for reason, label in REASONS.items()
        if reason in economy.flows
    )
    if economy.unaccounted:
        checked = words.say(
            "❌ **The total is off by {extra:signed}.** Ask the bot's host to run `audit`.",
            extra=economy.unaccounted,
        )
    else:
        checked = words.say("✅ The total is exactly what came in, less what went out.")
    text = paragraphs(
        lines(
            heading(dotted(words.say("Economy"), words.say("season {n}", n=economy.season))),
            words.say_count(
                "**{total:chips}** in {count} wallet, and {held} in open games.",
                "**{total:chips}** in {count} wallets, and {held} in open games.",
                economy.wallets,
                total=economy.in_wallets,
                held=economy.held,
            ),
        ),
        lines(words.say("**What came in and went out, in all seasons**"), *flows),
        words.say("The season or import that you confirmed is still waiting.")
        if economy.waiting_job
        else None,
        checked,
    )
    return Screen(text)


def season_screen(words: DiscordWords, job_id: int, settings: Settings) -> Screen:
    text = lines(
        heading(words.say("Start a new season?")),
        words.say(
            "Every balance in this server becomes **{start:chips}**. Stats and history are kept.",
            start=settings.starting_chips,
        ),
        words.say(_WAITING),
        words.say("To be able to go back, run /admin export before you confirm."),
    )
    return Screen(text, _confirmation(words, words.say("Start the season"), job_id))


def import_screen(words: DiscordWords, job_id: int, preview: Preview) -> Screen:
    count = len(preview.file.skipped)
    first = preview.file._replace(skipped=preview.file.skipped[:MOST_SKIPPED_SHOWN])
    text = paragraphs(
        lines(heading(words.say("Import these balances?")), *imports.summary(words, preview)),
        lines(words.say("Everyone else keeps their balance."), words.say(_WAITING)),
        lines(*imports.describe(words, preview.file)),
        lines(
            words.say_count("**{count} row is skipped**", "**{count} rows are skipped**", count)
            if count
            else None,
            *imports.skipped(words, first),
        ),
    )
    screen = Screen(text, _confirmation(words, words.say("Import"), job_id))
    if count <= MOST_SKIPPED_SHOWN:
        return screen
    every = lines(*imports.skipped(Words(words.language), preview.file))
    return screen._replace(file=("skipped.txt", every.encode()))


def _confirmation(words: DiscordWords, label: str, job_id: int) -> tuple[Button, ...]:
    return (
        Button(label, "confirm_job", (job_id,), ButtonStyle.danger),
        Button(words.say("Cancel"), "abandon_job", (job_id,)),
    )
