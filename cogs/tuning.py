"""Patches to discord.py and the garbage collector, for speed and memory.

They touch private parts of discord.py, so tests/cogs/test_tuning.py checks each.
"""

import gc
from contextlib import suppress

import discord
from discord.http import Ratelimit

# With the defaults, objects of requests in progress reach the oldest generation, which causes full
# collections and stalls.
COLLECTOR_THRESHOLDS = (20_000, 2, 5)

_default_is_inactive = Ratelimit.is_inactive


def tune(client: discord.Client) -> None:
    gc.freeze()  # Else each full collection walks every module.
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    # Discord echoes every edit of a hand, and nothing here listens for edits.
    client._connection.parsers["MESSAGE_UPDATE"] = lambda _: None
    Ratelimit.is_inactive = _is_refilled_and_idle  # type: ignore[method-assign, assignment]


def release(interaction: discord.Interaction) -> None:
    """Break the cycle between an interaction and its response, so that both are freed at once."""
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]


def _is_refilled_and_idle(bucket: Ratelimit) -> bool:
    """Let a rate limit's bucket go once it has refilled, rather than five minutes later.

    Each DM channel has one, and discord.py looks through them all whenever it adds another.
    """
    in_use = bucket.outgoing or bucket._pending_requests
    return not in_use if bucket.is_expired() else _default_is_inactive(bucket)
