"""A server with a long history, made by playing every match through the referee."""

import random
import sys
from contextlib import suppress
from itertools import count

from benchmarks.harness import in_parallel
from data import puzzles
from data.players import find as find_player
from engine.cards import Move
from engine.errors import Refusal
from referee.contests import challenges, moves
from referee.contests.challenges import Challenge
from referee.core.context import Actor
from referee.economy import wallets
from referee.players.puzzles import KEPT_DAYS
from referee.runtime.service import Referee
from referee.servers import settings

SERVER = 700_000_000_000_000_001
FIRST_USER = 200_000_000_000_000_001
"""The busiest player, who is in one match of every hundred."""

AT_ONCE = 250


async def build(path, players, matches):
    """Make the database, unless an earlier run has. One of an earlier format is upgraded."""
    if path.exists():
        async with Referee(path):
            return
    chance, events = random.Random(players), count(1)
    partial = path.with_suffix(".partial")

    def actor(user):
        return Actor(user, f"Player {user % 10**6}", SERVER, event=next(events))

    def play_one(ctx):
        first, second = (FIRST_USER + n for n in chance.sample(range(1, players), 2))
        _play(ctx, chance, actor, FIRST_USER if chance.random() < 0.01 else first, second)

    print(f"Playing {matches:,} matches into {path}", file=sys.stderr)
    async with Referee(partial) as referee:
        await referee.run(settings.change, SERVER, {"starting_chips": 10**6, "allowance": 10**9})
        await in_parallel(
            lambda number: referee.act(wallets.balance, actor(FIRST_USER + number)),
            range(players),
            AT_ONCE,
        )
        await in_parallel(lambda _: referee.run(play_one), range(matches), AT_ONCE)
    partial.rename(path)


async def add_puzzles(path, solvers):
    """Have this many players finish the puzzle on each day that is kept."""

    def add(ctx):
        for user in range(FIRST_USER + 1, FIRST_USER + solvers):
            player_id = find_player(ctx.db, SERVER, user).id
            for day in range(ctx.today - KEPT_DAYS, ctx.today + 1):
                right = [random.random() < 0.7 for _ in range(5)]
                score = puzzles.ScoreRow(SERVER, day, player_id, sum(right), random.random())
                puzzles.add_score(ctx.db, score, right)
                puzzles.save(ctx.db, puzzles.PuzzleRow(user, day, "stand " * 5, ctx.now))

    async with Referee(path) as referee:
        await referee.run(add)


def _play(ctx, chance, actor, first, second):
    rules, opponent = chance.choice(
        [("duel", second), ("duel", "perfect"), ("classic", "steady"), ("house", None)]
    )
    asked = Challenge(rules, str(chance.randrange(10, 500)), opponent)
    contest_id = challenges.challenge(ctx, actor(first), asked).id
    if opponent == second:
        challenges.accept(ctx, actor(second), contest_id)
    for user in (first, second) if opponent == second else (first,):
        for move in [Move.HIT] * chance.randrange(2) + [Move.STAND]:
            with suppress(Refusal):  # The hand may be over already.
                moves.command(ctx, actor(user), move)
