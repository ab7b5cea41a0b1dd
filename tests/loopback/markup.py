"""The markup in a message that Discord acts on: mentions, emojis and command links."""

import re

CODE = re.compile(r"```.+?```|``.+?``|`[^`]+`", re.DOTALL)
LITERAL = re.compile(rf"\\.|{CODE.pattern}", re.DOTALL)
MENTIONS = {"users": re.compile(r"<@!?(\d+)>"), "roles": re.compile(r"<@&(\d+)>")}
EVERYONE = re.compile("@everyone|@here")
EMOJI = re.compile(r"<a?:\w+:(\d+)>")
COMMAND = re.compile(r"</([-\w' ]+):(\d+)>")


def live(text):
    """Return the text without its code and escaped characters, which are shown as typed."""
    return LITERAL.sub(" ", text)


def pings(text, allowed, *, by_token):
    """Return whom a new message notifies, given its `allowed_mentions`."""
    if "@" not in text:
        return frozenset()
    if allowed is None:
        allowed = {"parse": ["users"] if by_token else ["users", "roles", "everyone"]}
    # A backslash changes how a mention looks, and is not known to stop its ping.
    text, parsed = CODE.sub(" ", text), allowed.get("parse") or ()
    pinged = {"everyone"} if "everyone" in parsed and EVERYONE.search(text) else set()
    for kind, pattern in MENTIONS.items():
        named = set(map(int, pattern.findall(text)))
        pinged |= named if kind in parsed else named & set(map(int, allowed.get(kind) or ()))
    return frozenset(pinged)
