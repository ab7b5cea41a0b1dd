"""Why a balance file, or one row of it, can't be used."""

from engine.errors import Refusal
from referee.economy.imports import errors
from wording.words import translatable

TEMPLATES: dict[type[Refusal], str] = {
    errors.EmptyFile: translatable("The file is empty. Check that it is the right one."),
    errors.NotATable: translatable(
        "That file is not a table or JSON. Export the user ids and balances as CSV first."
    ),
    errors.BadWorkbook: translatable(
        "That workbook is damaged, locked or too large, or it is another kind of archive. "
        "Save the sheet with the balances as CSV, and import that."
    ),
    errors.BadDatabase: translatable(
        "That database is damaged or too large. Stop the old bot and copy it again, or export "
        "the table with the balances as CSV."
    ),
    errors.UploadGone: translatable(
        "I no longer have that file, so nothing was changed. Upload it again with /admin import."
    ),
    errors.NoUserIds: translatable(
        "No Discord user ids with balances were found in that file. Check that it is the right "
        "one. It needs an id of 17 to 19 digits and an amount for each player."
    ),
    errors.JsonTooComplex: translatable(
        "That JSON is too large or too deeply nested. Export only the user ids and balances."
    ),
    errors.FileTooLarge: translatable(
        "The file is over the limit of {limit} MiB. Import it in smaller parts."
    ),
    errors.TooManyRows: translatable("The file has over {limit} rows. Import it in smaller parts."),
    errors.TooManyCells: translatable(
        "The file has too many cells. Keep only the columns with ids and balances."
    ),
    errors.TooManyChips: translatable(
        "The balances add up to more than {limit}. Make the largest ones smaller."
    ),
    errors.NoAmounts: translatable(
        "None of these fields holds numbers: {names:list}. Check that it is the right file."
    ),
    errors.ChoiceNeeded: translatable(
        "These fields may or may not be chips: {names:list}. Nothing is imported until you "
        "choose which fields to add up."
    ),
    errors.NoSuchField: translatable(
        "The file has no field with numbers by this name: {names:list}. Choose from those listed."
    ),
    errors.SeveralUsers: translatable(
        "More than one field could be the user id: {names:list}. Delete all but one."
    ),
    errors.RepeatedKey: translatable(
        "The JSON has the same name twice in one place: {names:list}. Keep one and try again."
    ),
    errors.OtherServersOnly: translatable(
        "The file has no balances for this server, only for: {names:list}. To bring them here, "
        "put this server's id in place of one of those."
    ),
    errors.BrokenJson: translatable(
        "The JSON is broken at line {row:id}, column {value:text}. "
        "Get a fresh copy from the bot that wrote it."
    ),
    errors.EndlessRow: translatable(
        "Row {row:id} is far too long, or has a quotation mark that is never closed. "
        "Mend that row and try again."
    ),
    errors.ExtraCells: translatable(
        "Row {row:id}: “{value:text}” has too many cells. Put quotes around a value such as 1,500."
    ),
    errors.NotAServerId: translatable(
        "Row {row:id}: “{value:text}” isn't a whole server id. If the row belongs here, write "
        "this server's id there, as text."
    ),
    errors.NotAUserId: translatable(
        "Row {row:id}: “{value:text}” isn't a Discord user id, which has 17 to 19 digits."
    ),
    errors.RoundedId: translatable(
        "Row {row:id}: the id “{value:text}” seems to be saved as a number, which loses digits. "
        "Copy it again as text, between `<@` and `>`."
    ),
    errors.RepeatedId: translatable(
        "Row {row:id}: the id {value:text} is listed more than once. Keep one row for it."
    ),
    errors.MissingBalance: translatable("Row {row:id}: user {value:text} has no balance."),
    errors.NotABalance: translatable(
        "Row {row:id}: “{value:text}” isn't an amount. Write a number, such as 1500."
    ),
    errors.AmbiguousBalance: translatable(
        "Row {row:id}: “{value:text}” is ambiguous, since its mark could mean thousands or "
        "decimals. Write the digits alone, such as 1500."
    ),
    errors.RoundedBalance: translatable(
        "Row {row:id}: “{value:text}” hides its last digits. Write it out in full."
    ),
    errors.BalanceTooLarge: translatable(
        "Row {row:id}: user {value:text} has more chips than a wallet can hold."
    ),
}
