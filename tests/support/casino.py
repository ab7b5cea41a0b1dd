"""The referee on a real SQLite file, with a clock that tests move."""

from contextlib import asynccontextmanager
from itertools import count
from math import inf

from engine.cards import Move
from referee.admin import audit, download
from referee.contests import build_views, challenges, clocks, moves
from referee.contests.challenges import Challenge
from referee.core.context import Actor
from referee.core.timings import Timings
from referee.economy import wallets
from referee.runtime.background import Background
from referee.runtime.service import Referee
from tests.support.decks import Stacker

SERVER, CHANNEL = 900_000_000_000_000_001, 800_000_000_000_000_001
ANN, BO, CY, DI, ADMIN = range(100_000_000_000_000_001, 100_000_000_000_000_006)
NOON = 1_800_014_400.0


def assert_books_balance(referee):
    assert referee.read(audit.check_ledger) == referee.read(audit.check_totals) == []
    assert referee.read(audit.check_results, 0, 2**62) == []


class Casino:
    """Stands in for Discord by showing every decision at once, which starts its clock."""

    # A jump of the test's clock is time in which people could play, and no outage.
    TIMINGS = Timings(commit_sharing=0, gift_gap=0, pulse=10**9, short_outage=inf, grace=0)

    def __init__(self, path, models=None, timings=TIMINGS):
        self.path, self.models, self.timings = path, models, timings
        self.now = NOON
        self.stacker = Stacker()
        self.events = count(1)
        self.shows_hands = True

    async def open(self):
        self.referee = Referee(
            self.path,
            self.models,
            clock=lambda: self.now,
            shuffle=self.stacker,
            timings=self.timings,
        )
        await self.referee.__aenter__()
        self.referee.listeners.append(self._show)
        self.background = Background(self.referee)
        self.background.start()
        await self.wait(0)
        return self

    def _show(self, effects):
        for ref, topic, user_id, *_ in effects.updates if self.shows_hands else ():
            if topic == "hand":
                view = self.referee.read(build_views.private, ref.id, user_id)
                contest, turns = view.contest, [view.turn] if view.turn else []
            else:
                contest = self.table(ref.id)
                turns = [turn for turn in contest.turns if turn.user_id]
            if turns:
                self.referee.run_soon(clocks.start, contest.server_id, turns, self.now)

    async def close(self):
        await self.background.stop()
        await self.referee.__aexit__()

    async def restart(self):
        await self.close()
        await self.open()

    def actor(self, user, server=SERVER):
        name = {ANN: "Ann", BO: "Bo", CY: "Cy"}.get(user, f"User {user % 1000}")
        return Actor(user, name, server, CHANNEL, None, next(self.events), user == ADMIN)

    def act(self, user, action, *args, **kwargs):
        return self.referee.act(action, self.actor(user), *args, **kwargs)

    def read(self, user, query, *args):
        return self.referee.read(query, self.actor(user), *args)

    def table(self, contest_id):
        return self.referee.read(build_views.public, contest_id)

    def hand(self, user, contest_id):
        return self.referee.read(build_views.private, contest_id, user)

    async def balances(self, *users):
        return [(await self.act(user, wallets.balance)).balance for user in users]

    async def challenge(self, user, opponent=None, stake="100", rules="duel", **terms):
        asked = Challenge(rules, stake, opponent, **terms)
        return (await self.act(user, challenges.challenge, asked)).id

    async def deal(self, deck, opponent=BO, stake="100", rules="duel", user=ANN, **terms):
        self.stacker.waiting.append(deck)
        rival = None if rules == "house" else opponent
        contest_id = await self.challenge(user, rival, stake, rules, **terms)
        if self.table(contest_id).phase == "offered":
            await self.act(opponent, challenges.accept, contest_id)
        return contest_id

    async def move(self, user, words):
        for word in words.split():
            await self.act(user, moves.command, Move(word))

    async def stand_off(self, deck, **terms):
        """Play a whole duel in which Ann and Bo both stand."""
        contest_id = await self.deal(deck, **terms)
        await self.move(ANN, "stand")
        await self.move(BO, "stand")
        return contest_id

    async def wait(self, seconds):
        """Let time pass, with a stop for each last call, from which the rest of a clock counts."""
        until = self.now + seconds
        while True:
            await self.referee.run(lambda ctx: None)  # What was shown, was shown before the wait.
            self.now = max(self.now, min(self.referee.read(_next_last_call) or inf, until))
            await self.background.scheduler.expire_due()
            if self.now == until:
                return


def _next_last_call(ctx):
    return ctx.db.execute(
        "SELECT min(due_at) FROM deadlines JOIN seats ON match_id = subject_id AND number = detail"
        " WHERE kind = 'decision' AND NOT last_call"
    ).fetchone()[0]


@asynccontextmanager
async def running_casino(path, now=NOON, first_event=1):
    casino = Casino(path)
    casino.now, casino.events = now, count(first_event)
    await casino.open()
    try:
        yield casino
        assert_books_balance(casino.referee)
    finally:
        await casino.close()


def downloaded(ctx, actor):
    """A person's download, as text."""
    return b"".join(download.as_json(ctx, actor.user_id)).decode()
