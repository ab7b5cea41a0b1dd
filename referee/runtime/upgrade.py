"""The part of a migration that SQL can't do: rating the matches of a format 1 database."""

import logging

from data import skill as ratings
from engine.errors import Refusal
from referee.core.context import Context
from referee.players import skill
from referee.state.match import load_match

log = logging.getLogger(__name__)

BATCH_SIZE = 10_000


def rate_old_matches(ctx: Context) -> bool:
    """Rate the next batch, oldest first, and say whether any may be left."""
    reached = ratings.rated_up_to(ctx.db)
    if reached is None:
        return False
    batch = ratings.finished_after(ctx.db, reached, BATCH_SIZE)
    for match_id in batch:
        try:
            skill.count_match(ctx, load_match(ctx, match_id))
        except (Refusal, LookupError, ValueError):  # A damaged row must not stop the upgrade.
            log.warning("Match %d can't be replayed, so it may be unrated. Run `audit`", match_id)
        ctx.unload()
    if len(batch) == BATCH_SIZE:
        log.warning("Upgrading the database: matches are rated up to number %d", batch[-1])
    ratings.set_rated_up_to(ctx.db, batch[-1] if batch else None)
    return bool(batch)
