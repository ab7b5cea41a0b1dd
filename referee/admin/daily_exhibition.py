"""A daily exhibition's terms, and working through the pairings of the AIs chosen for it."""

import re
from itertools import combinations
from typing import Any, NamedTuple

from engine.ai.strategies import BUILT_IN
from engine.errors import Refusal
from engine.games import GAMES
from referee.ai import roster, usage
from referee.contests import admission, challenges
from referee.core.context import Actor, Context
from referee.core.refusals.admin import BadTimeOfDay, NeedsTimeOfDay, NeedsTwoAis

Terms = dict[str, Any]
"""The `rules`, `best_of` and `ais`, and which `pairing` of those is next."""

_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9])|h)?(?:([ap])\.?m\.?)?(?:utc)?")


class Request(NamedTuple):
    """What a moderator asks for, as typed."""

    time: str | None
    ais: str | None
    rules: str
    best_of: int


def read_time(text: str | None) -> int:
    """Read a time of day as the seconds after midnight.

    >>> [read_time(text) / 3600 for text in ("18:30", "6.30 PM", "1830", "18h", "12am", "9 UTC")]
    [18.5, 18.5, 18.5, 18.0, 0.0, 9.0]
    """
    if text is None:
        raise NeedsTimeOfDay
    found = _TIME.fullmatch("".join(text.casefold().split()))
    if found is None:
        raise BadTimeOfDay
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour not in (range(1, 13) if half else range(24)):
        raise BadTimeOfDay
    return 3600 * (hour % 12 + 12 * (half == "p") if half else hour) + 60 * minute


def terms_of(ctx: Context, asked: Request) -> Terms:
    typed = filter(str.strip, re.split("[,;]", asked.ais)) if asked.ais else BUILT_IN
    ais = list(dict.fromkeys(roster.find_ai(ctx.models, name) for name in typed))
    if len(ais) < 2:
        raise NeedsTwoAis
    return {"rules": asked.rules, "best_of": asked.best_of, "pairing": 0, "ais": ais}


def start(ctx: Context, host: Actor, terms: Terms) -> Terms:
    """Stage the next pair's series, and return the terms for the one after it."""
    pairing, pair = _next_pair(ctx, host, terms)
    challenges.exhibit(ctx, host, terms["rules"], *pair, terms["best_of"])
    return terms | {"pairing": pairing + 1}


def preview(ctx: Context, host: Actor, terms: Terms) -> tuple[str, str] | Refusal:
    try:
        return _next_pair(ctx, host, terms)[1]
    except Refusal as obstacle:
        return obstacle


def _next_pair(ctx: Context, host: Actor, terms: Terms) -> tuple[int, tuple[str, str]]:
    """Find the next pair that can play, skipping models that are unlisted or over a daily cap."""
    pairs = list(combinations(terms["ais"], 2))
    admission.open_for_play(ctx, host, GAMES[terms["rules"]])
    on_offer = {name.casefold() for name in roster.names(ctx.models)}
    obstacle: Refusal = NeedsTwoAis()
    for step in range(len(pairs)):
        pairing = (terms["pairing"] + step) % len(pairs)
        if on_offer.issuperset(map(str.casefold, pairs[pairing])):
            try:
                usage.require_room(ctx, host, pairs[pairing], matches=terms["best_of"] // 2 + 1)
            except Refusal as capped:
                obstacle = capped
            else:
                return pairing, pairs[pairing]
    raise obstacle
