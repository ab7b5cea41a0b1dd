"""Why a balance file, or one row of it, can't be used."""

from dataclasses import dataclass

from engine.errors import Refusal


@dataclass
class BadImport(Refusal):
    """A file that can't be imported.

    Pass fields by position: an exception is unpickled from its positional arguments alone.
    """


@dataclass
class PastLimit(BadImport):
    limit: int


@dataclass
class Unclear(BadImport):
    names: list[str]


@dataclass
class ChoiceNeeded(Unclear):
    samples: dict[str, list[str]]
    sentence = (
        "These fields may or may not be balances: {names:list}. Nothing is imported until you "
        "choose which fields to add up."
    )


@dataclass
class BadRow(BadImport):
    """A row that is skipped. It fails the whole import only if no other row can be used."""

    row: int
    value: str


class EmptyFile(BadImport):
    sentence = "The file is empty. Check that it is the right one."


class NotATable(BadImport):
    sentence = "That file is not a table or JSON. Export the user ids and balances as CSV first."


class BadWorkbook(BadImport):
    sentence = (
        "That workbook is damaged, locked or too large, or it is another kind of archive. "
        "Save the sheet with the balances as CSV, and import that."
    )


class BadDatabase(BadImport):
    sentence = (
        "That database is damaged or too large. Stop the old bot and copy it again, or export "
        "the table with the balances as CSV."
    )


class UploadGone(BadImport):
    sentence = (
        "I no longer have that file, so nothing was changed. Upload it again with /admin import."
    )


class NoUserIds(BadImport):
    sentence = (
        "No Discord user ids with balances were found in that file. Check that it is the right "
        "one. It needs an id of 17 to 19 digits and an amount for each player."
    )


class JsonTooComplex(BadImport):
    sentence = "That JSON is too large or too deeply nested. Export only the user ids and balances."


class FileTooLarge(PastLimit):
    sentence = "The file is over the limit of {limit} MiB. Import it in smaller parts."


class TooManyRows(PastLimit):
    sentence = "The file has over {limit} rows. Import it in smaller parts."


class TooManyCells(BadImport):
    sentence = "The file has too many cells. Keep only the columns with ids and balances."


class TooManyChips(PastLimit):
    sentence = "The balances add up to more than {limit}. Make the largest ones smaller."


class NoAmounts(Unclear):
    sentence = "None of these fields holds numbers: {names:list}. Check that it is the right file."


class NoMoneyField(ChoiceNeeded):
    sentence = (
        "None of these fields looks like a balance: {names:list}. Check that it is the right file, "
        "or choose which fields to add up."
    )


class NoSuchField(ChoiceNeeded):
    sentence = (
        "The file has no field with numbers by this name: {names:list}. Choose from those listed."
    )


class SeveralUsers(Unclear):
    sentence = "More than one field could be the user id: {names:list}. Delete all but one."


class RepeatedKey(Unclear):
    sentence = (
        "The JSON has the same name twice in one place: {names:list}. Keep one and try again."
    )


class OtherServersOnly(Unclear):
    sentence = (
        "The file has no balances for this server, only for: {names:list}. To bring them here, "
        "put this server's id in place of one of those."
    )


class BrokenJson(BadRow):
    sentence = (
        "The JSON is broken at line {row:id}, column {value:text}. "
        "Get a fresh copy from the bot that wrote it."
    )


class EndlessRow(BadRow):
    sentence = (
        "Row {row:id} is far too long, or has a quotation mark that is never closed. "
        "Mend that row and try again."
    )


class ExtraCells(BadRow):
    sentence = (
        "Row {row:id}: “{value:text}” has too many cells. Put quotes around a value such as 1,500."
    )


class NotAServerId(BadRow):
    sentence = (
        "Row {row:id}: “{value:text}” isn't a whole server id. If the row belongs here, write "
        "this server's id there, as text."
    )


class NotAUserId(BadRow):
    sentence = "Row {row:id}: “{value:text}” isn't a Discord user id, which has 17 to 19 digits."


class RoundedId(BadRow):
    sentence = (
        "Row {row:id}: the id “{value:text}” seems to be saved as a number, which loses digits. "
        "Copy it again as text, between `<@` and `>`."
    )


class RepeatedId(BadRow):
    sentence = "Row {row:id}: the id {value:text} is listed more than once. Keep one row for it."


class MissingBalance(BadRow):
    sentence = "Row {row:id}: user {value:text} has no balance."


class NotABalance(BadRow):
    sentence = "Row {row:id}: “{value:text}” isn't an amount. Write a number, such as 1500."


class AmbiguousBalance(BadRow):
    sentence = (
        "Row {row:id}: “{value:text}” is ambiguous, since its mark could mean thousands or "
        "decimals. Write the digits alone, such as 1500."
    )


class RoundedBalance(BadRow):
    sentence = "Row {row:id}: “{value:text}” hides its last digits. Write it out in full."


class BalanceTooLarge(BadRow):
    sentence = "Row {row:id}: user {value:text} has more than a wallet can hold."
