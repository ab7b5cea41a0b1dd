import asyncio

from engine.ai.finishing import FinishedBy
from engine.games import DUEL
from referee.ai.exam.candidate import Candidate
from referee.ai.exam.deals import Deals
from referee.ai.exam.exam_run import ExamRun
from referee.ai.exam.log import ExamLog
from referee.ai.models.player import RetryPolicy
from tests.referee.ai.models.server import Held, ModelServer, error, hang


def sit(server, at_once, **settings):
    candidate = Candidate("Model", server.model(**settings), RetryPolicy(3, 0.001))
    run = ExamRun(Deals(DUEL, "1", 10), candidate, ExamLog())
    return run, asyncio.create_task(run.run(at_once, lambda: None))


async def test_requests_run_several_at_a_time_and_no_more():
    held = Held("stand")
    async with ModelServer(held) as server:
        run, task = sit(server, at_once=3)
        async with asyncio.timeout(10):
            while len(server.questions) < 3:
                await held.asked.wait()
                held.asked.clear()
        await asyncio.sleep(0.05)
        assert len(server.questions) == 3
        held.release.set()
        await task
    assert len(run.result.hands) == 10


async def test_no_new_request_is_sent_while_a_rate_limit_lasts():
    held = Held("stand")
    async with ModelServer(error(429, {"Retry-After": "60"}), held, "stand") as server:
        run, task = sit(server, at_once=2)
        await held.asked.wait()
        await asyncio.sleep(0.1)
        held.release.set()
        await asyncio.sleep(0.1)
        run.stop()
        await asyncio.wait_for(task, 10)
    assert (len(server.questions), run.result.failure) == (2, None)


async def test_a_model_that_stays_slow_stops_with_nothing_charged():
    async with ModelServer(hang) as server:
        run, task = sit(server, at_once=1, timeout_seconds=0.05)
        await task
    assert (run.result.failure.kind, run.result.cost) == (FinishedBy.SLOW, None)


async def test_hands_after_an_unfinished_one_do_not_count():
    async with ModelServer(hang, "stand") as server:
        run, task = sit(server, at_once=2)
        async with asyncio.timeout(10):
            while len(run.result.by_number) < 9:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])
    assert len(run.result.hands) < 3
