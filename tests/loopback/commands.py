"""The application's registered commands, and the routes that read and replace them."""

from tests.loopback.command_rules import SLASH, USER_MENU, check_commands
from tests.loopback.sizes import GROUP, SUBCOMMAND

COMMANDS = "/applications/{application_id}/commands"
TRANSLATIONS = ("name_localizations", "description_localizations")
DROPPED_WHEN_EMPTY = ("options", "choices", "required", "autocomplete")


class Commands:
    def __init__(self, clock, application_id):
        self.syncs = 0
        self._clock = clock
        self._application_id = str(application_id)
        self._registered = {}  # By type and name.
        self._links = set()  # As of the last sync: the bot cannot know of a wipe.

    def routes(self):
        return {f"GET {COMMANDS}": self._list, f"PUT {COMMANDS}": self._sync}

    @property
    def slash(self):
        return self._of_type(SLASH)

    @property
    def user_menus(self):
        return self._of_type(USER_MENU)

    def links_to(self, name, command_id):
        """Say whether `</name:id>` is a command that can be tapped."""
        return (name, command_id) in self._links

    def wipe(self):
        """Lose every command, as when another program syncs with the same token."""
        self._registered = {}

    def _of_type(self, wanted):
        return {name: it for (kind, name), it in self._registered.items() if kind == wanted}

    def _list(self, call):
        translated = call.query.get("with_localizations") in ("1", "true", "True")
        return [_as_listed(command, translated) for command in self._registered.values()]

    def _sync(self, call):
        check_commands(call.body)
        self.syncs += 1
        known, self._registered = self._registered, {}
        for sent in call.body:
            command = {"type": SLASH, "description": ""} | sent
            key = command["type"], command["name"]
            self._registered[key] = command | {
                "id": known[key]["id"] if key in known else str(self._clock.new_id()),
                "application_id": self._application_id,
                "version": str(self._clock.new_id()),
            }
        self._links = {(name, it["id"]) for it in self.slash.values() for name in _full_names(it)}
        return [_as_listed(command, True) for command in self._registered.values()]


def _full_names(part):
    inner = [it for it in part.get("options") or () if it["type"] in (SUBCOMMAND, GROUP)]
    return [f"{part['name']} {rest}" for it in inner for rest in _full_names(it)] or [part["name"]]


def _as_listed(part, translated):
    """Return a command as Discord gives it back, which is not quite as it was sent."""
    return {
        key: [_as_listed(it, translated) for it in value]
        if key in ("options", "choices")
        else value
        for key, value in part.items()
        if (value or key not in DROPPED_WHEN_EMPTY) and (translated or key not in TRANSLATIONS)
    }
