"""What stands in for Discord and for a language model, where a test does its own scheduling."""

from data import contests
from referee.ai.models import config
from referee.contests.contest import load
from referee.matches import clocks
from referee.matches.match import of_contest
from referee.matches.viewing import turn

LANGUAGE_MODEL = "oracle"
# Nothing connects to it: the test answers in the model's place.
MODELS = config.ModelList(
    {LANGUAGE_MODEL: config.Model(LANGUAGE_MODEL, "http://127.0.0.1", "none")},
    config.Caps(*[10**9] * 3),
)


def show_decisions(ctx, contest):
    """Start the clock of everyone in a contest who has a move to make."""
    for entrant in contest.people if contest.is_open else ():
        if entrant.standing.playing:
            match = of_contest(ctx, contest, entrant.match_id)
            seat = match.seat_of(entrant)
            if seat.due_at is None and (waiting := turn(ctx, match, seat)):
                clocks.start(ctx, contest.row.server_id, [waiting], ctx.now)


def show_every_decision(ctx):
    for contest_id in contests.all_open(ctx.db):
        show_decisions(ctx, load(ctx, contest_id))
