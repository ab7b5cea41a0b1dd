"""The economy's summary, and the screens that confirm or schedule a new season."""

from discord import ButtonStyle

from cogs.render.admin.settings import SEASON_PERIODS
from cogs.render.history import REASONS
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs
from referee.admin.audit import ChipSupply
from referee.admin.seasons import Period, next_end
from referee.servers.settings import Settings
from wording.words import translatable

WAITING = translatable(
    "Whatever has a stake ends first, with the hand in play. What is undecided is refunded."
)


def economy_screen(words: DiscordWords, economy: ChipSupply) -> Screen:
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


def season_screen(words: DiscordWords, job_id: int, settings: Settings, channel_id: int) -> Screen:
    text = lines(
        heading(words.say("Start a new season?")),
        words.say(
            "Every balance in this server becomes **{start:chips}**. Stats and history are kept.",
            start=settings.starting_chips,
        ),
        words.say(
            "The boards are archived and start again. The podium goes to {where:channels}.",
            where=[channel_id],
        ),
        words.say(WAITING),
        words.say("To be able to go back, run /admin export before you confirm."),
    )
    return Screen(text, confirmation(words, words.say("Start the season"), job_id))


def schedule_screen(
    words: DiscordWords, settings: Settings, period: Period, channel_id: int, now: float
) -> Screen:
    text = lines(
        heading(words.say("Have seasons end by themselves?")),
        words.say(
            "**Every balance in this server becomes {start:chips}** {period}, first on "
            "{first:date}. That includes imported balances.",
            start=settings.starting_chips,
            period=words.say(SEASON_PERIODS[period]),
            first=next_end(period, now),
        ),
        words.say(
            "The boards are archived and start again. The podium goes to {where:channels}.",
            where=[channel_id],
        ),
    )
    numbers = list(Period).index(period), channel_id
    confirm = Button(words.say("Schedule it"), "confirm_seasons", numbers, ButtonStyle.danger)
    return Screen(text, (confirm, Button(words.say("Cancel"), "unchanged")))


def confirmation(words: DiscordWords, label: str, job_id: int) -> tuple[Button, ...]:
    return (
        Button(label, "confirm_job", (job_id,), ButtonStyle.danger),
        Button(words.say("Cancel"), "abandon_job", (job_id,)),
    )
