"""What admins see."""

from discord import ButtonStyle

from cogs.render.records import REASONS
from cogs.render.screen import Button, Colour, Screen
from cogs.render.words import chips, count, lines, paragraphs, quoted, signed
from referee.admin import Economy
from referee.importing import Preview
from referee.settings import DEFAULTS, NUMBERS, Settings
from referee.stats import Reason
from wording import imports
from wording.words import ENGLISH

MOST_SKIPPED_SHOWN = 5

_OUTSIDE_PLAY = (
    Reason.START,
    Reason.DAILY,
    Reason.ADMIN,
    Reason.IMPORT,
    Reason.SEASON,
    Reason.ERASURE,
)
_WAITING = "Open challenges are cancelled, and live matches finish first."


def settings_screen(settings: Settings) -> Screen:
    channels = ", ".join(f"<#{channel_id}>" for channel_id in settings.channels)
    return Screen(
        title="Server settings",
        body=paragraphs(
            lines(
                *(
                    f"{label}: **{getattr(settings, name):,}** "
                    f"(default {getattr(DEFAULTS, name):,})"
                    for name, (label, _, _) in NUMBERS.items()
                )
            ),
            lines(
                f"Channels: {channels or '**all**'} (default all)",
                f"Games: **{', '.join(settings.games) or 'none'}** (default all)",
                f"New matches: **{'paused' if settings.paused else 'open'}** (default open)",
            ),
        ),
        footer="Change them with /admin set, channel, game and pause. Live matches keep theirs.",
    )


def economy_screen(economy: Economy) -> Screen:
    flows = economy.flows
    house = sum(total for reason, total in flows.items() if reason not in _OUTSIDE_PLAY)
    problems = lines(*economy.problems)
    return Screen(
        title=f"Economy · season {economy.season}",
        body=paragraphs(
            f"**{chips(economy.in_wallets)}** in {count(economy.wallets, 'wallet')}, "
            f"and {economy.held:,} held in open matches.",
            lines(
                "**Where they came from and went, all seasons**",
                *(
                    f"{REASONS[reason].capitalize()}: {signed(flows[reason])}"
                    for reason in _OUTSIDE_PLAY
                    if reason in flows
                ),
                f"Against the house and its AIs: {signed(house + economy.held)}",
            ),
            economy.waiting_job and f"The {economy.waiting_job} you confirmed is still to finish.",
            f"❌ **The audit fails.** Show this to the bot's host:\n{problems}"
            if problems
            else "✅ The audit is clean: every wallet and match agrees with the ledger.",
        ),
        colour=Colour.LOSS if problems else Colour.FELT,
    )


def season_screen(job_id: int, settings: Settings) -> Screen:
    return Screen(
        title="Start a new season?",
        body=paragraphs(
            f"Every balance in this server becomes **{chips(settings.starting_chips)}**. "
            "Stats and history are kept.",
            f"{_WAITING} To be able to go back, run `/admin export` before you confirm.",
        ),
        colour=Colour.LOSS,
        buttons=_confirmation("Start the season", job_id),
    )


def import_screen(job_id: int, preview: Preview) -> Screen:
    skipped = imports.skipped(ENGLISH, preview.file)
    too_many = len(skipped) > MOST_SKIPPED_SHOWN
    return Screen(
        title="Import these balances?",
        body=paragraphs(
            lines(*preview.summary),
            lines(*map(quoted, imports.describe(ENGLISH, preview.file))),
            lines(
                f"**{count(len(skipped), 'row')} skipped**" if skipped else None,
                *map(quoted, skipped[:MOST_SKIPPED_SHOWN]),
                "The attached file lists them all." if too_many else None,
            ),
            f"Everyone else keeps their chips. {_WAITING}",
        ),
        colour=Colour.WAITING,
        buttons=_confirmation("Import", job_id),
        file=("skipped.txt", lines(*skipped).encode()) if too_many else None,
    )


def _confirmation(label: str, job_id: int) -> tuple[Button, ...]:
    return (
        Button(label, "confirm_job", (job_id,), ButtonStyle.danger),
        Button("Cancel", "abandon_job", (job_id,)),
    )
