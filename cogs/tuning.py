"""Work that discord.py and the collector do by default, and that a busy bot is better without.

discord.py has no public way to leave out either piece, so tests/cogs/test_tuning.py checks both.
"""

import gc

import discord
from discord.http import Ratelimit

# Each click leaves a few dozen objects in cycles. By default they are looked for so often that
# those still in use grow old, and then only a full collection, which stalls clicks, frees them.
COLLECTOR_THRESHOLDS = (5000, 4, 10)

_unused_for_minutes = Ratelimit.is_inactive


def tune(client: discord.Client) -> None:
    gc.freeze()  # Else each full collection walks every module.
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    # Discord echoes every edit of a hand, and nothing here listens for edits.
    client._connection.parsers["MESSAGE_UPDATE"] = lambda _: None
    Ratelimit.is_inactive = _limits_nothing  # type: ignore[method-assign, assignment]


def _limits_nothing(bucket: Ratelimit) -> bool:
    """Let a rate limit's bucket go once it has refilled, rather than five minutes later.

    Each DM channel has one, and discord.py looks through them all whenever it adds another.
    """
    in_use = bucket.outgoing or bucket._pending_requests
    return not in_use if bucket.is_expired() else _unused_for_minutes(bucket)
