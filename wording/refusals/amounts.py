"""Why a typed amount can't be used."""

from engine import amounts
from engine.errors import Refusal
from wording.words import translatable

TEMPLATES: dict[type[Refusal], str] = {
    amounts.NotAnAmount: translatable(
        "That isn't an amount. Type a whole number, such as `250`, `1,500` or `1.5k`, "
        "or `half`, `25%` or `all`."
    ),
    amounts.NotACount: translatable(
        "That isn't an amount. Type a whole number, such as `250`, `1,500` or `1.5k`."
    ),
    amounts.AmountTooLong: translatable(
        "That is too long for an amount. Type a whole number, such as `250`."
    ),
    amounts.AmbiguousAmount: translatable(
        "That amount is ambiguous: its `{mark}` could mark thousands or decimals. "
        "Type the digits alone, such as `1500`."
    ),
    amounts.NegativeAmount: translatable(
        "An amount can't be negative. Type a whole number, such as `250`."
    ),
    amounts.ZeroAmount: translatable("That comes to zero chips. Name an amount of 1 or more."),
    amounts.FractionalAmount: translatable(
        "Chips don't come in fractions. Type a whole number, such as `250`."
    ),
    amounts.AmountTooLarge: translatable(
        "That is over the limit of {limit}. Name a smaller amount."
    ),
    amounts.ShareTooLarge: translatable("That is more than all your chips. Use `100%` or less."),
    amounts.ShareWithoutWallet: translatable(
        "There is no wallet to take a share of here. Type a whole number, such as `250`."
    ),
}
