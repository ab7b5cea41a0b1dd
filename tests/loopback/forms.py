"""Fill in commands, menus and modals as the Discord app would, refusing what it would not send."""

from collections import defaultdict

from tests.loopback import payloads
from tests.loopback.command_rules import SLASH, USER_MENU
from tests.loopback.sizes import (
    GROUP,
    LABEL,
    RADIO_GROUP,
    ROLE_SELECT,
    ROW,
    SELECT,
    SUBCOMMAND,
    TEXT_INPUT,
    walk,
)

STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE, NUMBER, ATTACHMENT = 3, 4, 5, 6, 7, 8, 10, 11
PLAIN_TYPES = {STRING: str, INTEGER: int, BOOLEAN: bool, NUMBER: int | float}


class Impossible(Exception):
    """The test asked for something that no user could do."""


def menu_data(world, channel, name, target):
    guild = world.guilds.get(world.channels[channel].guild)
    command = _offered(world.commands.user_menus, name, guild)
    resolved = defaultdict(dict)
    target_id = _value(world, {"type": USER}, target, resolved, guild)
    return {
        "id": command["id"],
        "name": name,
        "type": USER_MENU,
        "target_id": target_id,
        "resolved": resolved,
    }


def command_data(world, channel, name, values, focused=None):
    first, *rest = name.split()
    guild = world.guilds.get(world.channels[channel].guild)
    command = _offered(world.commands.slash, first, guild)
    data = {"id": command["id"], "name": first, "type": SLASH}
    declared, innermost = _options(command), data
    for word in rest:
        if word not in declared:
            raise Impossible(f"/{name} does not exist; there are {sorted(declared)}")
        innermost["options"] = [{"name": word, "type": declared[word]["type"]}]
        declared, innermost = _options(declared[word]), innermost["options"][0]
    _check_names(name, declared, values, focused)
    resolved = defaultdict(dict)
    innermost["options"] = [
        {"name": key, "type": declared[key]["type"]}
        | (
            {"value": str(value), "focused": True}
            if key == focused
            else {"value": _value(world, declared[key], value, resolved, guild)}
        )
        for key, value in values.items()
    ]
    return data | {"resolved": resolved}


def _offered(commands, name, guild):
    if name not in commands:
        raise Impossible(f"{name} is not registered; there are {sorted(commands)}")
    command = commands[name]
    usual_contexts = [0, 1] if command.get("dm_permission", True) else [0]
    if (0 if guild else 1) not in (command.get("contexts") or usual_contexts):
        raise Impossible(f"{name} is not offered in this kind of channel")
    return command


def _options(part):
    return {option["name"]: option for option in part.get("options") or ()}


def _check_names(name, declared, values, focused):
    if any(option["type"] in (SUBCOMMAND, GROUP) for option in declared.values()):
        raise Impossible(f"/{name} needs one of {sorted(declared)}")
    if unknown := values.keys() - declared.keys():
        raise Impossible(f"/{name} has no {sorted(unknown)}; it has {sorted(declared)}")
    required = {key for key, option in declared.items() if option.get("required")}
    if focused is None and (missing := required - values.keys()):
        raise Impossible(f"/{name} needs {sorted(missing)}")
    if focused and not declared[focused].get("autocomplete"):
        raise Impossible(f"{focused} of /{name} has no autocomplete")


def _value(world, option, value, resolved, guild):
    kind = option["type"]
    if kind in PLAIN_TYPES:
        if not _accepts(option, value):
            raise Impossible(f"{value!r} does not fit {option}")
        return value
    if kind == USER:
        resolved["users"][value] = payloads.user(world.users[value])
        if guild and guild.has(value):
            member = payloads.member_with_permissions(guild, world.users[value])
            resolved["members"][value] = member
    elif kind == ROLE:
        resolved["roles"][value] = payloads.role(guild.roles[value])
    elif kind == CHANNEL:
        resolved["channels"][value] = payloads.channel(world, world.channels[value])
    elif kind == ATTACHMENT:
        file, value = value, world.new_id()
        world.attachments[value] = file
        resolved["attachments"][value] = payloads.attachment(world, value, file)
    else:
        raise Impossible(f"options of type {kind} are not simulated")
    return str(value)


def _accepts(option, value):
    if not isinstance(value, PLAIN_TYPES[option["type"]]):
        return False
    if option.get("choices"):
        return any(choice["value"] == value for choice in option["choices"])
    if option["type"] == STRING:
        return option.get("min_length", 1) <= len(value) <= option.get("max_length", 6000)
    return option.get("min_value", value) <= value <= option.get("max_value", value)


def select_data(world, channel, menu, choices):
    """Choose options by their labels, or roles or channels by their ids."""
    counted = (
        menu.get("min_values", 1) <= len({*choices}) == len(choices) <= menu.get("max_values", 1)
    )
    guild = world.guilds.get(world.channels[channel].guild)
    if not (counted and {*choices} <= _choices(world, guild, menu)):
        raise Impossible(f"{choices} can't be chosen in {menu}")
    data = {"custom_id": menu["custom_id"], "component_type": menu["type"]}
    if menu["type"] == SELECT:
        return data | {"values": [it["value"] for it in menu["options"] if it["label"] in choices]}
    option, resolved = {"type": ROLE if menu["type"] == ROLE_SELECT else CHANNEL}, defaultdict(dict)
    values = [_value(world, option, choice, resolved, guild) for choice in choices]
    return data | {"values": values} | ({"resolved": resolved} if values else {})


def _choices(world, guild, menu):
    if menu["type"] == SELECT:
        return {option["label"] for option in menu["options"]}
    if guild is None:
        return set()
    if menu["type"] == ROLE_SELECT:
        return guild.roles.keys() - {guild.id}  # @everyone is not listed.
    kinds = menu.get("channel_types")
    return {
        channel.id
        for channel in guild.channels.values()
        if not kinds or payloads.channel(world, channel)["type"] in kinds
    }


def preselected(menu):
    """Return what a menu shows as chosen: labels, or the ids of roles or channels."""
    labels = [option["label"] for option in menu.get("options", ()) if option.get("default")]
    return labels or [int(value["id"]) for value in menu.get("default_values") or ()]


def modal_data(modal, texts, named):
    """Fill a modal's inputs in order, or by their custom ids. The others keep their default."""
    holders = [part for part in modal["components"] if part["type"] in (ROW, LABEL)]
    if len(texts) > len(holders):
        raise Impossible(f"the modal has {len(holders)} inputs, not {len(texts)}")
    fields = [[*walk([holder])][1] for holder in holders]
    names = [field["custom_id"] for field in fields]
    if unknown := named.keys() - names:
        raise Impossible(f"the modal has no {sorted(unknown)}; it has {names}")
    typed, components = dict(zip(names, texts, strict=False)) | named, []
    for holder, field in zip(holders, fields, strict=True):
        filled = {"type": field["type"], "custom_id": field["custom_id"]}
        filled |= _filled(field, typed.get(field["custom_id"], _default(field)))
        inside = {"components": [filled]} if holder["type"] == ROW else {"component": filled}
        components.append({"type": holder["type"], **inside})
    return {"custom_id": modal["custom_id"], "components": components}


def _default(field):
    chosen = (option["value"] for option in field.get("options", ()) if option.get("default"))
    return field.get("value") or next(chosen, "")


def _filled(field, text):
    """Type the text, or choose the option that has it as its label or value."""
    if not text and field.get("required", True):
        raise Impossible(f"{field} must be filled in")
    if field["type"] == TEXT_INPUT:
        if text and not field.get("min_length", 0) <= len(text) <= field.get("max_length", 4000):
            raise Impossible(f"{text!r} does not fit {field}")
        return {"value": text}
    if field["type"] not in (SELECT, RADIO_GROUP):
        raise Impossible(f"inputs of type {field['type']} are not simulated")
    values = [it["value"] for it in field["options"] if text in (it["label"], it["value"])]
    if text and not values:
        raise Impossible(f"{text!r} is not an option of {field}")
    return {"values": values} if field["type"] == SELECT else {"value": next(iter(values), None)}
