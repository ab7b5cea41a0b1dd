"""Runs a crowd's requests through the referee and the model, and compares the two."""

import asyncio
from collections import Counter
from random import Random
from typing import NamedTuple

from data import servers
from data.boards import page
from engine.errors import Refusal
from engine.fairness.verify import verify
from referee.admin import audit, jobs
from referee.admin.imports import read_balances
from referee.contests import records
from referee.core.refusals.play import Repeated, TooManyChallenges
from referee.core.views import ContestRef
from referee.players import boards, stats
from referee.runtime import importing
from referee.runtime.service import Referee
from referee.servers import configuration
from referee.state.contest import Contest
from referee.state.match import Match as LoadedMatch
from tests.ledger.crowd import ADMINS, AIS, MODERATOR_ROLE, SERVERS, USERS, Crowd, Request
from tests.ledger.model import Model
from tests.ledger.scenes import Scenes
from tests.ledger.staging import MODELS, show_decisions
from tests.ledger.wallet_model import DAY, Forbidden
from tests.support.casino import NOON, assert_books_balance

BATCH_SIZES = (1, 1, 2, 4, 8, 12, 16, 24)
RESULTS_KEPT = 30
# These refusals move no chips and follow from no balance, so the model leaves them out.
UNMODELLED = (TooManyChallenges,)

_LIVE = "SELECT id FROM contests INDEXED BY contests_open WHERE ended_at IS NULL"
_PEOPLE = (
    "FROM players INDEXED BY players_by_user CROSS JOIN accounts USING (id)"
    " WHERE user_id IS NOT NULL"
)
# Whatever a request could touch, without the history, which grows with the run.
_LIVE_STATE = (
    f"SELECT * {_PEOPLE}",
    f"SELECT * FROM contests WHERE id IN ({_LIVE})",
    *(f"SELECT * FROM {table} WHERE contest_id IN ({_LIVE})" for table in ("entrants", "bets")),
    "SELECT * FROM seats WHERE match_id IN"
    f" (SELECT match_id FROM entrants WHERE contest_id IN ({_LIVE}))",
    *(f"SELECT * FROM {t}" for t in ("users", "servers", "jobs", "breaks", "erased_wallets")),
    *(
        f"SELECT * FROM {table}"
        for table in ("deadlines", "unanswered_offers", "blocks", "traffic")
    ),
    *(
        f"SELECT max(id) FROM {table}"
        for table in ("matches", "transfers", "accounts", "admin_log")
    ),
)


class Match(NamedTuple):
    id: int
    seats: list
    finished_by: list
    record: dict | None


class Seen(NamedTuple):
    """What the model is told of a contest that a request touched."""

    id: int
    matches: list
    slots: list
    rounds: int
    ended: bool
    record: dict | None


def _observe(ctx, contest):
    show_decisions(ctx, contest)
    matches = [
        Match(
            match.id,
            [match.entrant(seat).ai or match.entrant(seat).user_id for seat in match.seats],
            [seat.finished_by for seat in match.seats],
            records.match_record(ctx, match) if match.row.outcome else None,
        )
        for _, match in sorted(ctx.loaded(LoadedMatch).items())
        if match.contest is contest
    ]
    finished = contest.just_ended and contest.row.phase == "finished"
    return Seen(
        contest.id,
        matches,
        [entrant.standing.slot for entrant in contest.entrants],
        contest.row.rounds,
        contest.just_ended,
        records.contest_record(ctx, contest) if finished and not contest.format.one_match else None,
    )


def _rows(ctx, *queries):
    return [ctx.db.execute(query).fetchall() for query in queries]


def _last_season(ctx, server):
    lines = page(ctx.db, server, "chips", -1, 0, servers.season(ctx.db, server) - 1)
    return {line.user_id: line.score for line in lines}


class Simulation:
    def __init__(self, path, seed):
        self.path, self.seed, self.random = path, seed, Random(seed)
        self.now = NOON
        self.model = Model(lambda: self.now)
        self.crowd = Crowd(self.random, self.model, lambda *query: self.referee.read(*query))
        self.done, self.refused, self.seen = Counter(), Counter(), self.model.seen
        self.actions = 0

    async def run(self, actions, wanted, checkpoints=5):
        """Take this many actions, and up to five times as many until all that is wanted is seen."""
        await self._open()
        try:
            await self._set_the_scene()
            for checkpoint in range(1, checkpoints + 1):
                while self.actions < actions * checkpoint / checkpoints:
                    await self._step()
                self._check_stats()
                assert self.referee.read(audit.check_ledger) == []
            while wanted - set(+self.seen) and self.actions < 5 * actions:
                await self._step()
            await self._wind_down()
        except Exception as error:
            error.add_note(f"Seed {self.seed}, after {self.actions} actions.")
            raise
        finally:
            await self.referee.__aexit__()

    async def _open(self):
        referee = Referee(self.path, MODELS, clock=lambda: self.now)
        self.referee = await referee.__aenter__()

    async def _restart(self):
        await self.referee.__aexit__()
        await self._open()
        self.seen["restart"] += 1

    async def _set_the_scene(self):
        for server in SERVERS:
            admin = self.crowd.actor(ADMINS[0], server, manages=True)
            await self.referee.act(configuration.change, admin, moderator_role=MODERATOR_ROLE)
        for step in Scenes(self.crowd):
            if isinstance(step, Request):
                await self._issue([step])
                await self._finish_jobs()
            else:
                self.now += step

    async def _step(self):
        await self._issue([self.crowd.request() for _ in range(self.crowd.pick(BATCH_SIZES))])
        self.now += self.random.uniform(0, 5)
        chance = self.random.random()
        if chance < 0.01:
            await self._restart()
        elif chance < 0.016:
            self.now += self.random.uniform(0, 2 * DAY)
            self.seen["clock forward"] += 1
        elif chance < 0.024:
            # Going back over midnight has a test of its own.
            self.now -= min(self.random.uniform(0, 100), self.now % DAY)
            self.seen["clock back"] += 1
        elif chance < 0.029 and not self.model.jobs:
            await self._start_job(self.crowd.pick(SERVERS))
        elif chance < 0.06 and not self.model.jobs and (server := self._untried_reset()):
            await self._start_job(server)
        await self._finish_jobs()

    def _untried_reset(self):
        """Find a server that plays for chips in a format which no reset has yet wound up."""
        staked = (one for one in self.model.contests.values() if one.dealt and one.pot)
        return next((one.server for one in staked if not self.seen[f"wound up {one.format}"]), None)

    async def _start_job(self, server):
        actor, balances = self.crowd.actor(ADMINS[0], server, manages=True), None
        if self.seen["import"] < self.seen["season"]:
            balances = {user: self.random.randrange(3000) for user in self.random.sample(USERS, 9)}
            rows = "".join(f"{user},{chips}\n" for user, chips in balances.items())
            file = read_balances(f"user_id,chips\n{rows}".encode(), actor.server)
            job_id = await importing.store(self.referee, actor, file)
        elif self.crowd.pick((True, False)):
            await self._issue([self.crowd.request(), self.crowd.end_season(actor.server)])
            return
        else:
            job_id = await self.referee.act(jobs.propose, actor, "season")
        await self._issue([self.crowd.request(), self.crowd.confirm(actor, job_id, balances)])

    async def _finish_jobs(self):
        if not self.model.jobs:
            return
        while self.referee.read(jobs.any_ready):
            await self.referee.run(jobs.apply_batch)
            if self.random.random() < 0.1:
                await self._restart()
        for server in self.model.ready_jobs():
            if self.model.jobs[server] is None:
                assert self.referee.read(_last_season, server) == self.model.final_standings(server)
            self.seen["friendly outlived a reset"] += bool(self.model.open_in(server))
            self.model.finish_job(server)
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
        for number in list(self.model.finished)[:-RESULTS_KEPT]:
            del self.model.finished[number]
        self._check_balances()

    def _send(self, request):
        def watched(ctx, *args):
            answer = request.action(ctx, *args)
            seen = [_observe(ctx, contest) for contest in list(ctx.loaded(Contest).values())]
            return answer.id if isinstance(answer, ContestRef) else answer, seen

        if request.actor:
            return self.referee.act(watched, request.actor, *request.args)
        return self.referee.run(watched, *request.args)

    def _follow(self, request, answer, touched):
        request.mirror(answer)
        self.done[request.kind] += 1
        if request.actor:
            self.crowd.answered.append(request)
        for seen in touched:
            self.model.follow(seen)
            for record in filter(None, [seen.record, *(match.record for match in seen.matches)]):
                verify(record)
        self.model.end_what_is_over()

    def _follow_refusal(self, request, refusal):
        self.refused[request.kind] += 1
        if request.foreseen and not isinstance(refusal, UNMODELLED):
            try:
                request.mirror(None)
            except Forbidden as rule:
                self.seen[f"refused: {rule}"] += 1
            else:
                raise AssertionError(f"The rules allow {request}") from refusal

    def _check_balances(self):
        wallets, seated, pots = self.referee.read(
            _rows,
            f"SELECT players.server_id, user_id, balance {_PEOPLE}",
            "SELECT id, contest_id FROM users WHERE contest_id",
            "SELECT contests.id, phase, balance FROM contests JOIN accounts ON accounts.id = pot_id"
            f" WHERE contests.id IN ({_LIVE})",
        )
        assert {(server, user): chips for server, user, chips in wallets} == self.model.wallets
        assert dict(seated) == self.model.seated
        assert sorted(pots) == [
            (one.id, one.phase, one.pot) for one in self.model.contests.values()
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
                    assert read(boards.own_line, actor._replace(user_id=line.user_id), by) == line

    async def _wind_down(self):
        """Everyone walks away: the clocks alone must end every contest."""
        for server in SERVERS:  # A pause puts a lobby's start off for as long as it lasts.
            admin = self.crowd.actor(ADMINS[0], server, manages=True)
            await self.referee.act(configuration.change, admin, paused=False)
            self.model.change(server, "paused", False)
        for _ in range(100):
            self.now += 1000
            due = self.crowd.deadlines(self.now)
            await self._issue([Request("expire", *self.crowd.expire(deadline)) for deadline in due])
        assert not self.model.contests
        await self._finish_jobs()
        self._check_stats()
        assert_books_balance(self.referee)
        self.size = self.referee.read(audit.size)
