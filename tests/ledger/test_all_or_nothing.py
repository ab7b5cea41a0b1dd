"""Every action fails at each of its SQL statements in turn, and must leave all or nothing.

The short run takes every fourth statement, and the kinds of fault in rotation. `UPCARD_LONG=1`
tries each kind at every statement.
"""

import asyncio
import os
import secrets
import sqlite3
from contextlib import closing
from functools import partial
from itertools import compress, count
from random import Random

import pytest

from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.errors import StorageFailed
from referee.admin import blocks, jobs, moderation, privacy, undo
from referee.contests import challenges, moves, pools, rematches, tables, tournaments
from referee.contests.challenges import Challenge
from referee.contests.moves import DecisionId
from referee.contests.tournaments import TournamentTerms
from referee.core.views import Topic
from referee.economy import wallets
from referee.players import preferences
from referee.runtime import model_turns, outbox, scheduler
from tests.ledger.faulty import Fault, FaultyConnection, everything, writer_of
from tests.ledger.staging import LANGUAGE_MODEL, MODELS, set_setting, show_every_decision
from tests.support import decks
from tests.support.casino import ADMIN, ANN, BO, CY, DI, Casino, assert_books_balance

LONG = os.environ.get("UPCARD_LONG") == "1"
BYSTANDERS = (100_000_000_000_000_098, 100_000_000_000_000_099)
LATER = 3600
EXPIRE = (None, scheduler.expire_all)

# Each story is a deck, its steps, and the balances that it ends on. A step is who acts, the action
# and its arguments, or else the seconds that pass.
STORIES = {
    "a duel with a pool": (
        decks.EXAMPLE,
        [
            (ANN, challenges.challenge, Challenge("duel", "100", BO, pool=True)),
            (BO, challenges.accept, 1),
            (CY, pools.bet, 1, 0, "30"),
            (DI, pools.bet, 1, 1, "20"),
            LATER,
            EXPIRE,
            (None, outbox.remember_message, 1, Topic.HAND, ANN, 77),
            (ANN, moves.react, 77, Move.HIT),
            (ANN, moves.command, Move.STAND),
            (BO, moves.press, DecisionId(1, 1, 0), Move.HIT),
            (ANN, rematches.play_again, 1),
            (BO, rematches.play_again, 1),
            (ADMIN, moderation.void, 2),
        ],
        {ANN: 900, BO: 1100, CY: 980, DI: 1020},
    ),
    "a shared win on the clock": (
        decks.classic("K♠ Q♠", "10♥ 9♥", "K♦ 6♠", "9♣"),
        [
            (ADMIN, set_setting, "allowance", 60),
            (ANN, challenges.challenge, Challenge("classic", "100")),
            (BO, challenges.accept, 1),
            (ANN, moves.command, Move.STAND),
            LATER,
            EXPIRE,
        ],
        {ANN: 1060, BO: 1060},
    ),
    "a split and a double": (
        decks.house("8♠ 8♥", "K♦ 7♠", "3♣ K♣ 9♦"),
        [
            (ANN, challenges.challenge, Challenge("house", "100")),
            (ANN, moves.command, Move.SPLIT),
            (ANN, moves.command, Move.DOUBLE),
            (ANN, moves.command, Move.STAND),
        ],
        {ANN: 1300},
    ),
    "AIs": (
        decks.FIRST_WINS,
        [
            (CY, challenges.exhibit, "duel", "basic", "steady"),
            (CY, pools.bet, 1, 0, "30"),
            LATER,
            EXPIRE,
            (ANN, challenges.challenge, Challenge("duel", "100", LANGUAGE_MODEL)),
            (ANN, moves.command, Move.STAND),
            (None, model_turns.answer_for_model, DecisionId(2, 1, 0), FinishedBy.STAND_IN),
        ],
        {ANN: 1100, CY: 1030},
    ),
    "a series": (
        decks.FIRST_WINS,
        [
            (ANN, challenges.challenge, Challenge("duel", "100", "steady", best_of=3)),
            (ANN, moves.command, Move.STAND),
            3,
            EXPIRE,
            (ANN, moves.command, Move.STAND),
        ],
        {ANN: 1100},
    ),
    "a shared table": (
        decks.shoe("K♦ 7♠", "6♠ 5♠ K♠", "K♥ 6♥"),
        [
            (ANN, tables.open_table, "100"),
            (BO, tables.bet, 1, "25"),
            (CY, tables.bet, 1),
            (CY, tables.leave, 1),
            (ANN, tables.deal_now, 1),
            (ANN, moves.press_shared, 1, Move.DOUBLE),
            (BO, moves.command, Move.SURRENDER),
            (BO, tables.bet, 1),
            (ADMIN, moderation.void, 1),
        ],
        {ANN: 1200, BO: 987, CY: 1000},
    ),
    "an arena": (
        decks.duel("A♠ K♠", "A♥ K♥"),
        [
            (ANN, tournaments.open_lobby, TournamentTerms("arena", "100", "50", minutes=3)),
            (ANN, tournaments.join, 1),
            (BO, tournaments.join, 1),
            (ANN, tournaments.start_now, 1),
            (BO, tournaments.ready, 1),
            (CY, tournaments.join, 1),
            (CY, tournaments.pause, 1),
            3,
            EXPIRE,
            (ADMIN, jobs.propose, "season"),
            (ADMIN, jobs.confirm, 1),
        ],
        {ANN: 975, BO: 1025, CY: 1000},
    ),
    "a knock-out": (
        decks.TIED,
        [
            (
                ADMIN,
                tournaments.open_lobby,
                TournamentTerms("knockout", "100", "50", sponsored=True),
            ),
            *((user, tournaments.join, 1) for user in (ANN, BO, CY, DI)),
            (CY, tournaments.leave, 1),
            LATER,
            EXPIRE,
            *((user, tournaments.ready, 1) for user in (ANN, BO)),
            60,
            EXPIRE,
            (ADMIN, blocks.block, BO, "Bo", None, "cheating"),
            (BO, moves.command, Move.STAND),
            (ANN, moves.command, Move.STAND),
        ],
        {ANN: 1150, BO: 900, CY: 1000, DI: 1000},
    ),
    "offers that come to nothing": (
        decks.TIED,
        [
            (ANN, challenges.challenge, Challenge("duel", "100", BO)),
            (BO, challenges.decline, 1),
            (ANN, challenges.challenge, Challenge("duel", "100")),
            (ANN, challenges.decline, 2),
            (ANN, challenges.challenge, Challenge("duel", "100")),
            (ANN, privacy.take_break, 60),
            (BO, challenges.challenge, Challenge("duel", "100")),
            LATER,
            EXPIRE,
        ],
        {ANN: 1000, BO: 1000},
    ),
    "wallets": (
        decks.TIED,
        [
            (ANN, wallets.claim_daily),
            (ANN, wallets.give, BO, "Bo", "200"),
            (ADMIN, partial(moderation.adjust, take=False), CY, "Cy", "70", "a prize"),
            (ADMIN, partial(moderation.adjust, take=True), ANN, "Ann", "5", "a fine"),
            (BO, partial(preferences.set_preferences, hand_by_dm=False)),
            (CY, challenges.challenge, Challenge("duel", "100", BO)),
            (BO, privacy.erase),
            (BO, wallets.balance),
        ],
        {ANN: 1295, BO: 0, CY: 1070},
    ),
    "an undo and a block": (
        decks.TIED,
        [
            (ANN, wallets.give, BO, "Bo", "200"),
            (BO, challenges.challenge, Challenge("duel", "1100")),
            (ADMIN, undo.undo, 3),
            (ADMIN, blocks.block, BO, "Bo", None, "a spare account"),
        ],
        {ANN: 900, BO: 1100},
    ),
    "a season and an import": (
        decks.TIED,
        [
            (ANN, wallets.claim_daily),
            (BO, challenges.challenge, Challenge("duel", "100")),
            (ADMIN, jobs.propose, "season"),
            (ADMIN, jobs.confirm, 1),
            *[(None, jobs.apply_batch)] * 2,
            (ADMIN, jobs.propose, "import"),
            (None, jobs.add_batch, 2, 1, [(BO, 7), (CY, 8)]),
            (ADMIN, jobs.confirm, 2),
            *[(None, jobs.apply_batch)] * 2,
        ],
        {ANN: 1000, BO: 7, CY: 8},
    ),
}


def faults(random):
    for position in count(1) if LONG else count(random.randint(1, 4), 4):
        for fault in Fault if LONG else [list(Fault)[position % len(Fault)]]:
            yield fault, position


class Trial:
    """Runs one batch of requests again and again from the same state."""

    def __init__(self, casino, writer, random):
        self.casino, self.writer, self.random = casino, writer, random
        self.announced = []
        casino.referee.listeners[:] = [self.announced.append]

    async def fail_everywhere(self, requests):
        """Return the statements that failed, and leave the whole batch committed."""
        self._seed, self._clean, failed_at = self.random.random(), {}, []
        with closing(sqlite3.connect(":memory:")) as self._saved:
            self.writer.backup(self._saved)
            attempts = faults(self.random)
            while await self._fail(requests, *next(attempts)):
                failed_at.append(self.writer.failed_at)
        return failed_at

    async def _fail(self, requests, fault, position):
        self._rewind()
        self.writer.arm(fault, position)
        answers = await self._send(requests)
        self.writer.disarm()
        if self.writer.failed_at is None:
            assert not any(isinstance(answer, Exception) for answer in answers), answers
            return False
        where = f"{fault} at statement {position}: {self.writer.failed_at}"
        left = everything(self.casino), list(self.announced)
        lost = [isinstance(answer, Exception) for answer in answers]
        if self.writer.failed_at.startswith("PRAGMA wal_checkpoint"):  # It follows the commit.
            assert not any(lost), where
        else:
            assert {type(error) for error in compress(answers, lost)} == {StorageFailed}, where
        retried = await self._send(compress(requests, lost))
        assert not any(isinstance(answer, Exception) for answer in retried), where
        assert left == await self._without_faults(requests, tuple(not gone for gone in lost)), where
        return True

    async def _without_faults(self, requests, kept):
        if kept not in self._clean:
            self._rewind()
            await self._send(compress(requests, kept))
            self._clean[kept] = everything(self.casino), list(self.announced)
        return self._clean[kept]

    async def _send(self, requests):
        return await asyncio.gather(*(send() for send in requests), return_exceptions=True)

    def _rewind(self):
        self._saved.backup(self.writer)
        self.random.seed(self._seed)
        self.announced.clear()


def request(casino, user, action, *args):
    if user is None:
        return partial(casino.referee.run, action, *args)
    return partial(casino.referee.act, action, casino.actor(user), *args)


@pytest.mark.parametrize("shared", [False, True] if LONG else [True])
@pytest.mark.parametrize("story", STORIES)
async def test_a_failure_at_any_statement_leaves_all_or_nothing(
    tmp_path, monkeypatch, story, shared
):
    deck, steps, balances = STORIES[story]
    random = Random(story)
    monkeypatch.setattr(secrets, "token_bytes", random.randbytes)
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=FaultyConnection))
    casino = Casino(tmp_path / "upcard.db", MODELS)
    casino.stacker = lambda *_: deck
    await casino.open()
    try:
        trial = Trial(casino, await writer_of(casino), random)
        trial.writer.execute("PRAGMA synchronous = OFF")  # No power is cut here.
        for user in BYSTANDERS:
            await casino.act(user, preferences.set_preferences)
        failed_at = []
        for number, step in enumerate(steps):
            await casino.referee.run(show_every_decision)
            if isinstance(step, int):
                casino.now += step
                continue
            batch = [request(casino, *step)]
            if shared:
                first, last = (
                    request(casino, None, outbox.remember_dm_channel, user, number)
                    for user in BYSTANDERS
                )
                batch = [first, *batch, last]
            failed_at += await trial.fail_everywhere(batch)
        print(f"{len(failed_at)} faults")
        assert {"SAVEPOINT", "RELEASE", "INSERT", "UPDATE"} < {sql.split()[0] for sql in failed_at}
        assert await casino.balances(*balances) == list(balances.values())
        assert_books_balance(casino.referee)
    finally:
        await casino.close()
