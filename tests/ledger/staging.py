"""What stands in for Discord and for a language model, where a test does its own scheduling."""

from data import contests
from referee.contests import clocks
from referee.core import model_list
from referee.matches.build_views import turn
from referee.servers import configuration
from referee.state.contest import load_contest
from referee.state.match import load_match

LANGUAGE_MODEL = "oracle"
# Nothing connects to it: the test answers in the model's place.
MODELS = model_list.ModelList(
    {LANGUAGE_MODEL: model_list.Model(LANGUAGE_MODEL, "http://127.0.0.1", "none")},
    model_list.Caps(*[10**9] * 3),
)


def show_decisions(ctx, contest):
    """Start the clock of everyone in a contest who has a move to make."""
    for entrant in contest.people if contest.is_open else ():
        if entrant.standing.playing:
            match = load_match(ctx, entrant.match_id)
            seat = match.seat_of(entrant)
            if seat.due_at is None and (waiting := turn(ctx, match, seat)):
                clocks.start(ctx, contest.row.server_id, [waiting], ctx.now)


def show_every_decision(ctx):
    for contest_id in contests.all_open(ctx.db):
        show_decisions(ctx, load_contest(ctx, contest_id))


def set_setting(ctx, actor, name, value):
    """Change one setting, for requests that have no keyword arguments."""
    return configuration.change(ctx, actor, **{name: value})
