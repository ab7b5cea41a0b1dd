"""Work that discord.py and the collector do by default, and that a busy bot is better without.

discord.py has no public way to leave out its pieces, so tests/cogs/test_tuning.py checks each.
"""

import gc
from contextlib import suppress

import discord
from discord.http import Ratelimit

# By default the objects of clicks in hand grow old, which brings on full collections and stalls.
COLLECTOR_THRESHOLDS = (20_000, 2, 5)

_unused_for_minutes = Ratelimit.is_inactive


def tune(client: discord.Client) -> None:
    gc.freeze()  # Else each full collection walks every module.
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    # Discord echoes every edit of a hand, and nothing here listens for edits.
    client._connection.parsers["MESSAGE_UPDATE"] = lambda _: None
    Ratelimit.is_inactive = _limits_nothing  # type: ignore[method-assign, assignment]


def release(interaction: discord.Interaction) -> None:
    """Part a handled interaction from its response, so that neither waits for the collector."""
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]


def _limits_nothing(bucket: Ratelimit) -> bool:
    """Let a rate limit's bucket go once it has refilled, rather than five minutes later.

    Each DM channel has one, and discord.py looks through them all whenever it adds another.
    """
    in_use = bucket.outgoing or bucket._pending_requests
    return not in_use if bucket.is_expired() else _unused_for_minutes(bucket)
