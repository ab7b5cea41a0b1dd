"""What the preview of an import says about the file."""

from referee.admin.imports import BalanceFile
from referee.admin.imports.tables import Note, Samples
from referee.runtime.importing import Preview
from wording.words import Words, translatable

_NOTES = {
    Note.OTHER_SERVERS: translatable("Rows of other servers, which are left out: {value}."),
    Note.MAYBE_SERVER: translatable(
        "Check that every row is from this server. These fields don't hold its id, and were not "
        "used: {value:list}."
    ),
    Note.GLOBAL_BANK: translatable(
        "This Red bank is global, so it lists the users of all that bot's servers."
    ),
    Note.ONE_PAGE: translatable("This is one page of {value}. Import the other pages too."),
    Note.EMPTY_FIELDS: translatable("Players with an empty field, which is taken as 0: {value}."),
    Note.FRACTIONS: translatable("Balances with a fraction, which are rounded down: {value}."),
    Note.DEBTS: translatable("Debts, which are set to 0: {value}."),
    Note.POINT_FOR_THOUSANDS: translatable(
        "Larger balances show that `.` marks thousands: `1.500` is 1500."
    ),
    Note.ZEROS: translatable(
        "Ids that end in zeros may have been rounded. These rows are few enough to be chance, "
        "and are taken as written: {value:list}."
    ),
    Note.NAMELESS: translatable(
        "No field is named as a balance, so the numbers beside the ids were taken. "
        "Check that they are balances."
    ),
    Note.LISTS: translatable(
        "These lists hold numbers, which are left out. "
        "Check that they are not balances: {value:list}."
    ),
    Note.WRITE_AHEAD_LOG: translatable(
        "This database keeps its newest changes in a second file. If the old bot was running when "
        "you copied it, stop that bot and copy it again."
    ),
}


def summary(words: Words, preview: Preview) -> list[str]:
    balances, new, changed = preview.file.balances, preview.new_wallets, preview.changed_wallets
    return [
        words.say(
            "Players: {listed} ({new} new, {changed} changed, {same} the same)",
            listed=len(balances),
            new=new,
            changed=changed,
            same=len(balances) - new - changed,
        ),
        words.say(
            "They will have {chips:chips} in all, and have {now} now.",
            chips=sum(balances.values()),
            now=preview.replaced_chips,
        ),
    ]


def describe(words: Words, file: BalanceFile) -> list[str]:
    """Say which fields were read, and what else to know before confirming."""
    user, amounts = file.user_field, file.amount_fields
    if len(amounts) > 1:
        read = words.say(
            "Ids are from “{user:text}”. A balance is the sum of: {amounts:list}.",
            user=user,
            amounts=amounts,
        )
    else:
        read = words.say(
            "Ids are from “{user:text}”, and balances from “{amounts:list}”.",
            user=user,
            amounts=amounts,
        )
    return [read, *(words.say(_NOTES[note], value=value) for note, value in file.notes)]


def fields(words: Words, samples: Samples) -> list[str]:
    """List every numeric field with a few of its values."""
    rows = (f"- {words.text(label)}: {examples(words, each)}" for label, each in samples.items())
    return [words.say("Fields with numbers, and some of their values:"), *rows]


def examples(words: Words, values: list[str]) -> str:
    # Commas would run into those of 1,500.
    return " · ".join(map(words.text, values)) or "–"


def skipped(words: Words, file: BalanceFile) -> list[str]:
    """Give each skipped row with its reason. In JSON, a row is an entry, counted from 1."""
    return [words.explain(reason) for reason in file.skipped]
