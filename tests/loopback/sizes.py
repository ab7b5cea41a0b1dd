"""Discord's size limits, checked by hand because its schema misses several."""

from tests.loopback.rules import Rejected, require

MIB = 1024 * 1024
COMPONENTS_V2 = 1 << 15
ROW, BUTTON, SELECT, TEXT_INPUT, SECTION, TEXT_DISPLAY = 1, 2, 3, 4, 9, 10
ROLE_SELECT, CHANNEL_SELECT, LABEL, RADIO_GROUP = 6, 8, 18, 21
LISTED = {ROLE_SELECT: "role", CHANNEL_SELECT: "channel"}  # The menus that Discord fills itself.
INPUTS = {SELECT, TEXT_INPUT, 5, *LISTED, 7, 19, RADIO_GROUP, 22, 23}  # What a label may hold.
SUBCOMMAND, GROUP = 1, 2


def at_most(limit, value, name):
    size = len(value or ())
    require(size <= limit, f"{name} has length {size}, over {limit}")
    return size


def between_one_and(limit, value, name):
    require(value, f"{name} is empty")
    return at_most(limit, value, name)


def walk(components):
    """Yield every component, nested ones included."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[key] for key in ("component", "accessory") if key in component)


def embed_texts(embed):
    """Yield (name, text, limit) for every text of an embed, in reading order."""
    yield "embed author", (embed.get("author") or {}).get("name"), 256
    yield "embed title", embed.get("title"), 256
    yield "embed description", embed.get("description"), 4096
    for field in embed.get("fields") or ():
        yield "field name", field.get("name"), 256
        yield "field value", field.get("value"), 1024
    yield "embed footer", (embed.get("footer") or {}).get("text"), 2048


def check_uploads(files):
    sizes = [len(file.data) for file in files]
    if max(sizes, default=0) > 10 * MIB or sum(sizes) > 25 * MIB:
        raise Rejected(413, 40005, "Request entity too large", "size")


def check_message(message):
    """Check a message as it would stand after the request, since an edit sends only a part."""
    if not (message.content.strip() or message.embeds or message.components or message.files):
        raise Rejected(400, 50006, "Cannot send an empty message", "empty")
    at_most(2000, message.content, "content")
    at_most(10, message.files, "attachments")
    _check_embeds(message.embeds)
    _check_components(message.components)
    if message.flags & COMPONENTS_V2:
        require(not (message.content or message.embeds), "V2 components exclude content and embeds")
        parts = list(walk(message.components))
        at_most(40, parts, "V2 components")
        at_most(4000, "".join(part.get("content", "") for part in parts), "V2 text")
    else:
        at_most(5, message.components, "rows")
        require(all(row["type"] == ROW for row in message.components), "component outside a row")


def _check_embeds(embeds):
    at_most(10, embeds, "embeds")
    total = 0
    for embed in embeds:
        at_most(25, embed.get("fields"), "embed fields")
        total += sum(at_most(limit, text, name) for name, text, limit in embed_texts(embed))
    require(total <= 6000, f"embeds have length {total}, over 6000")


def _check_components(components):
    custom_ids = []
    for part in walk(components):
        if "custom_id" in part:
            between_one_and(100, part["custom_id"], "custom_id")
            custom_ids.append(part["custom_id"])
        at_most(25, part.get("options"), "select options")
        if part["type"] == ROW:
            only_buttons = all(child["type"] == BUTTON for child in part["components"])
            between_one_and(5 if only_buttons else 1, part["components"], "row")
        elif part["type"] == BUTTON:
            at_most(80, part.get("label"), "button label")
            require(part.get("label") or part.get("emoji"), "button has no label or emoji")
        elif part["type"] == SELECT:
            _check_select(part)
        elif part["type"] in LISTED:
            _check_listed_select(part)
        elif part["type"] == SECTION:
            between_one_and(3, part["components"], "section")
            require("accessory" in part, "section has no accessory")
    require(len(set(custom_ids)) == len(custom_ids), "custom_id is repeated")


def _check_select(select):
    options = select.get("options")
    count = between_one_and(25, options, "select options")
    at_most(150, select.get("placeholder"), "select placeholder")
    for option in options:
        between_one_and(100, option.get("label"), "option label")
        between_one_and(100, option.get("value"), "option value")
        at_most(100, option.get("description"), "option description")
    require(len({option["value"] for option in options}) == count, "option value is repeated")
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    require(least <= most <= count, "select takes more values than it has options")
    at_most(most, [option for option in options if option.get("default")], "default options")


def _check_listed_select(select):
    at_most(150, select.get("placeholder"), "select placeholder")
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    require(0 <= least <= most and 1 <= most <= 25, f"select takes {least} to {most} values")
    defaults, kind = select.get("default_values") or (), LISTED[select["type"]]
    require(not defaults or least <= len(defaults) <= most, f"{len(defaults)} default values")
    require(all(one.get("type") == kind for one in defaults), f"a default value is no {kind}")
    require(len({one["id"] for one in defaults}) == len(defaults), "default value is repeated")


def check_modal(modal):
    between_one_and(45, modal.get("title"), "modal title")
    between_one_and(100, modal.get("custom_id"), "custom_id")
    between_one_and(5, modal.get("components"), "modal components")
    _check_components(modal["components"])
    for part in modal["components"]:
        require(part["type"] in (ROW, LABEL, TEXT_DISPLAY), "input outside a label")
        if part["type"] == LABEL:
            between_one_and(45, part.get("label"), "label")
            at_most(100, part.get("description"), "label description")
            field = part.get("component") or {}
            require(field.get("type") in INPUTS, "label holds no input")
            require(not field.get("label"), "input in a label has a label of its own")
    for part in walk(modal["components"]):
        if part["type"] == TEXT_INPUT:
            at_most(45, part.get("label"), "input label")
            at_most(100, part.get("placeholder"), "input placeholder")
            at_most(part.get("max_length") or 4000, part.get("value"), "input value")
