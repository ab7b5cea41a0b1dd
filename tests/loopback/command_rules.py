"""What Discord demands of command definitions and their translations."""

import re

from tests.loopback.rules import require
from tests.loopback.sizes import GROUP, SUBCOMMAND, at_most, between_one_and

SLASH, USER_MENU, MESSAGE_MENU = 1, 2, 3
MOST_COMMANDS = {SLASH: 100, USER_MENU: 15, MESSAGE_MENU: 15}
LARGEST_INTEGER = 2**53 - 1
NAME = re.compile(r"[-'\w\u0900-\u097f\u0e00-\u0e7f]{1,32}")  # With Devanagari and Thai marks.
LOCALE = re.compile(
    "bg|cs|da|de|el|en-GB|en-US|es-419|es-ES|fi|fr|hi|hr|hu|id|it|ja|ko|lt|nl|no|pl|pt-BR|ro|ru"
    "|sv-SE|th|tr|uk|vi|zh-CN|zh-TW"
)


def check_commands(commands):
    for kind, most in MOST_COMMANDS.items():
        of_kind = [command for command in commands if command.get("type", SLASH) == kind]
        at_most(most, of_kind, f"commands of type {kind}")
        _check_names_differ(of_kind)
        for command in of_kind:
            if kind == SLASH:
                total = _check_part(command, depth=0)
                require(total <= 8000, f"/{command['name']} has length {total}, over 8000")
            else:
                _longest(32, command, "name")
                extras = command.get("description") or command.get("options")
                require(not extras, f"the menu {command['name']} has a description or options")


def check_choices(choices):
    """Check an option's choices or autocomplete suggestions, and return their length."""
    at_most(25, choices, "choices")
    return sum(
        _longest(100, choice, "name") + at_most(100, str(choice["value"]), "choice value")
        for choice in choices
    )


def _translations(part, field):
    return part.get(f"{field}_localizations") or {}


def _longest(limit, part, field):
    """Check a field in every language, and return the length that counts towards the total."""
    translations = _translations(part, field)
    for locale in translations:
        require(LOCALE.fullmatch(locale), f"unknown locale {locale!r}")
    return max(
        between_one_and(limit, text, f"{locale} {field} of {part.get('name')}")
        for locale, text in {"default": part.get(field), **translations}.items()
    )


def _check_names_differ(parts):
    defaults = {part["name"] for part in parts}
    require(len(defaults) == len(parts), "a name is repeated")
    taken = set()
    for part in parts:
        for locale, name in _translations(part, "name").items():
            clashes = (locale, name) in taken or (name in defaults and name != part["name"])
            require(not clashes, f"the {locale} name {name!r} is repeated")
            taken.add((locale, name))


def _check_part(part, depth):
    name, options = part["name"], part.get("options") or []
    for text in (name, *_translations(part, "name").values()):
        require(NAME.fullmatch(text) and text == text.lower(), f"bad name {text!r}")
    if depth:
        deepest = {GROUP: 1, SUBCOMMAND: 2}.get(part["type"], 3)
        require(depth <= deepest, f"{name} is nested too deep")
    at_most(25, options, f"options of {name}")
    _check_names_differ(options)
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"{name} lists an optional option first")
    require(not (part.get("autocomplete") and part.get("choices")), f"{name} mixes in choices")
    for bound in ("min_value", "max_value"):
        require(abs(part.get(bound) or 0) <= LARGEST_INTEGER, f"{bound} of {name} is out of range")
    return (
        _longest(32, part, "name")
        + _longest(100, part, "description")
        + check_choices(part.get("choices") or [])
        + sum(_check_part(option, depth + 1) for option in options)
    )
