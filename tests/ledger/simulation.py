"""Runs a crowd's requests through the referee and the model, and compares the two."""

import asyncio
from collections import Counter
from functools import lru_cache
from random import Random

from engine.errors import Refusal
from engine.fairness.shuffle import shuffle
from engine.fairness.verify import verify
from referee import audit, bulk, importing, play, stats, viewing
from referee.ai.models import config
from referee.economy.imports import read_balances
from referee.errors import Repeated
from referee.players import boards
from referee.service import Referee
from tests.ledger.crowd import AIS, LANGUAGE_MODEL, SERVERS, USERS, Crowd, Request
from tests.ledger.model import DAY, Forbidden, Model
from tests.support.casino import NOON

# Nothing connects to it: the crowd answers in the model's place.
MODELS = config.ModelList(
    {LANGUAGE_MODEL: config.Model(LANGUAGE_MODEL, "http://127.0.0.1", "none")},
    config.Caps(*[config.MAX_CAP] * 3),
)
BATCH_SIZES = (1, 1, 2, 4, 8, 12, 16, 24)
RESULTS_KEPT = 30

_LIVE = "SELECT id FROM matches WHERE deadline IS NOT NULL"
_PEOPLE = "FROM players INDEXED BY players_by_user WHERE user_id IS NOT NULL"
# Whatever a request could touch, without the history, which grows with the run.
_LIVE_STATE = (
    f"SELECT * {_PEOPLE}",
    f"SELECT * FROM matches WHERE id IN ({_LIVE})",
    *(f"SELECT * FROM {table} WHERE match_id IN ({_LIVE})" for table in ("seats", "bets")),
    *(f"SELECT * FROM {t}" for t in ("users", "servers", "jobs", "breaks", "erased_wallets")),
    *(f"SELECT max(id) FROM {t}" for t in ("matches", "transfers", "notices", "players")),
    "SELECT * FROM unanswered_offers",
)


def _rows(ctx, *queries):
    return [ctx.db.execute(query).fetchall() for query in queries]


class Simulation:
    def __init__(self, path, seed):
        self.path, self.seed, self.random = path, seed, Random(seed)
        self.now = NOON
        self.model = Model(lambda: self.now)
        self.crowd = Crowd(self.random, self.model, lambda *query: self.referee.read(*query))
        self.done, self.refused, self.seen = Counter(), Counter(), self.model.seen
        self.actions = 0
        self._deck = lru_cache(128)(lambda salt, decks: shuffle(seed.to_bytes(32), salt, decks))

    def shuffle(self, _secret, salt, decks):
        return self._deck(salt, decks)

    async def run(self, actions, checkpoints=5):
        await self._open()
        try:
            for checkpoint in range(1, checkpoints + 1):
                while self.actions < actions * checkpoint / checkpoints:
                    await self._step()
                self._check_stats()
                assert self.referee.read(audit.check_ledger).problems == []
            await self._wind_down()
        except Exception as error:
            error.add_note(f"Seed {self.seed}, after {self.actions} actions.")
            raise
        finally:
            await self.referee.__aexit__()

    async def _open(self):
        referee = Referee(self.path, MODELS, clock=lambda: self.now, shuffle=self.shuffle)
        self.referee = await referee.__aenter__()

    async def _restart(self):
        await self.referee.__aexit__()
        await self._open()
        self.seen["restart"] += 1

    async def _step(self):
        await self._issue([self.crowd.request() for _ in range(self.crowd.pick(BATCH_SIZES))])
        self.now += self.random.uniform(0, 5)
        chance = self.random.random()
        if chance < 0.01:
            await self._restart()
        elif chance < 0.025:
            self.now += self.random.uniform(0, DAY)
            self.seen["clock forward"] += 1
        elif chance < 0.035:
            # Going back over midnight has a test of its own.
            self.now -= min(self.random.uniform(0, 100), self.now % DAY)
            self.seen["clock back"] += 1
        elif chance < 0.045 and not self.model.jobs:
            await self._start_job()
        if self.model.jobs:
            await self._finish_jobs()

    async def _start_job(self):
        actor, balances = self.crowd.actor(manages=True), None
        if self.seen["import"] < self.seen["season"]:
            balances = {user: self.random.randrange(3000) for user in self.random.sample(USERS, 9)}
            rows = "".join(f"{user},{chips}\n" for user, chips in balances.items())
            file = read_balances(f"user_id,chips\n{rows}".encode(), actor.server)
            job_id = await importing.store(self.referee, actor, file)
        else:
            job_id = await self.referee.act(bulk.propose, actor, "season")
        await self._issue([self.crowd.request(), self.crowd.confirm(actor, job_id, balances)])

    async def _finish_jobs(self):
        while self.referee.read(bulk.any_ready):
            await self.referee.run(bulk.apply_batch)
            if self.random.random() < 0.1:
                await self._restart()
        self.model.finish_jobs()
        self._check_balances()

    async def _issue(self, requests):
        """Send requests together, so that they share a commit, then follow them in order."""
        before = self.referee.read(_rows, *_LIVE_STATE) if len(requests) == 1 else None
        answers = await asyncio.gather(*map(self._send, requests), return_exceptions=True)
        for request, answer in zip(requests, answers, strict=True):
            self.actions += 1
            if isinstance(answer, Refusal | Repeated):
                self._follow_refusal(request, answer)
                assert before is None or before == self.referee.read(_rows, *_LIVE_STATE)
            elif isinstance(answer, Exception):
                raise answer
            else:
                self._follow(request, *answer)
        for match_id in list(self.model.finished)[:-RESULTS_KEPT]:
            del self.model.finished[match_id]
        self._check_balances()

    def _send(self, request):
        def watched(ctx, *args):
            answer = request.action(ctx, *args)
            ended = [match_id for match_id, now in ctx.progress.items() if now.deadline is None]
            return answer, [viewing.table(ctx, match_id).reveal for match_id in ended]

        if request.actor:
            return self.referee.act(watched, request.actor, *request.args)
        return self.referee.run(watched, *request.args)

    def _follow(self, request, answer, reveals):
        request.mirror(answer)
        self.done[request.kind] += 1
        if request.actor:
            self.crowd.answered.append(request)
        for reveal in filter(None, reveals):
            verify(reveal.record, self.shuffle)
            aids = [seat.aid for seat in reveal.seats]
            self.seen.update(f"aid {aid}" for aid in aids if aid)
            stood_in = [seat for seat, aid in enumerate(aids) if aid == "stand_in"]
            self.model.settle(reveal.record, stood_in)

    def _follow_refusal(self, request, refusal):
        self.refused[request.kind] += 1
        # The limit on unanswered challenges moves no chips, so the model leaves it out.
        if request.foreseen and "went unplayed" not in str(refusal):
            try:
                request.mirror(None)
            except Forbidden as rule:
                self.seen[f"refused: {rule}"] += 1
            else:
                raise AssertionError(f"The rules allow {request}") from refusal

    def _check_balances(self):
        wallets, seats, tables = self.referee.read(
            _rows,
            f"SELECT server_id, user_id, balance {_PEOPLE}",
            "SELECT user_id, match_id FROM seats JOIN players ON players.id = player_id"
            f" WHERE match_id IN ({_LIVE}) AND ai IS NULL",
            "SELECT id, phase, escrow FROM matches WHERE deadline IS NOT NULL",
        )
        assert {(server, user): chips for server, user, chips in wallets} == self.model.wallets
        assert sorted(seats) == sorted(self.model.seated.items())
        assert sorted(tables) == [
            (match_id, table.phase, sum(chips.total() for chips in (table.held, *table.bets)))
            for match_id, table in self.model.tables.items()
        ]

    def _check_stats(self):
        read, recount = self.referee.read, self.model.recount
        for server in SERVERS:
            actor = self.crowd.actor(server=server)
            balances = {user: n for (at, user), n in self.model.wallets.items() if at == server}
            everyone = [*balances, *(ai for ai in AIS if (server, ai) in recount.careers)]
            for who in everyone:
                for rival in everyone:
                    recount.check_profile(
                        server, who, rival, read(stats.profile, actor, who, rival)
                    )
            for by, scores in recount.boards(server, balances).items():
                board = read(boards.leaderboard, actor, by, len(USERS), 0)
                assert {line.user_id: line.score for line in board} == scores
                assert [line.score for line in board] == sorted(scores.values(), reverse=True)
                for line in board:
                    assert (
                        read(stats.own_standing, actor._replace(user_id=line.user_id), by) == line
                    )

    async def _wind_down(self):
        """Everyone walks away: the clocks alone must end every match."""
        for _ in range(4):
            self.now += 1000
            await self._issue([self._expiry(match_id) for match_id in self.model.tables])
        assert not self.model.tables
        await self._finish_jobs()
        self._check_stats()
        self.audit = self.referee.read(audit.check_ledger)
        assert self.audit.problems == []
        assert self.referee.read(audit.check_results, 0, self.actions)[1] == []

    def _expiry(self, match_id):
        return Request(
            "expire", None, play.expire, (match_id,), lambda _: self.model.expire(match_id)
        )
