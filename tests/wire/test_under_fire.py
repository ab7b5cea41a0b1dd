"""A crowd plays on while the bot is killed and stopped. `pytest -s` prints the counts."""

import asyncio
import random
import signal
from collections import Counter

from tests.wire.crowd import FORMATS, GAMES, Crowd
from tests.wire.judge import clocks
from tests.wire.judge.evidence import Evidence
from tests.wire.judge.messages import LIVE_VERBS
from tests.wire.judge.timeline import Timeline
from tests.wire.player import WAYS
from tests.wire.reading import controls
from tests.wire.stage import HURRIED, LONG, PATIENCE, SEED, staged, until
from tests.wire.witness import Witness

KILLS = 100 if LONG else 2
STOPS = 4 if LONG else 1  # With each signal.
SETTINGS = {"starting_chips": 10**6, "allowance": 10**6, "turn_seconds": 150}
SETTINGS |= {"challenge_seconds": 100, "pool_seconds": 40}
FINISHED = "SELECT format, count(*) FROM contests WHERE phase = 'finished' GROUP BY 1"
# A message that was posted just before a kill is not among these.
STORED_MESSAGES = """
    SELECT channel_id, message_id FROM messages JOIN contests ON id = messages.group_id
    WHERE user_id = 0
"""


async def test_nothing_is_lost(tmp_path):
    luck = random.Random(SEED)
    async with staged(tmp_path, HURRIED, record=True) as stage:
        bot, crowd = stage.bot, Crowd(stage.discord, GAMES, SEED)
        await stage.open(**SETTINGS)
        endings = [(bot.kill, -signal.SIGKILL)] * KILLS
        endings += [(bot.terminate, 0), (bot.interrupt, 0)] * STOPS
        async with Witness(stage) as witness, Timeline(stage) as timeline, crowd:
            await until(lambda: stage.formats_dealt() == FORMATS, every=0.1)
            for end, status in endings:
                await asyncio.sleep(luck.uniform(0.2 * (not status), 1.8 if LONG else 0.8))
                assert await end() == status
                with stage.halt():
                    # Before a second try or a timeout can hide a loss.
                    assert [*witness.wrong_moves(crowd)] == []
                    await bot.start(PATIENCE)
            crowd.go_home()
            await stage.until_all_is_delivered()
            assert await bot.terminate() == 0
        await check_everything(stage, crowd, witness, timeline)


async def check_everything(stage, crowd, witness, timeline):
    dealt, results = await witness.dealt(), witness.results()
    assert [*witness.wrong_moves(crowd), *witness.leaks(dealt)] == []
    assert [*clocks.check_timeouts(Evidence(stage, timeline, dealt))] == []
    assert [contest for contest, messages in results.items() if not messages] == []
    for channel, message_id in stage.query(STORED_MESSAGES):
        if message := stage.discord.world.channels[channel].messages.get(message_id):
            assert not LIVE_VERBS & {verb for verb, _, _ in controls(message)}, message.text
    status, output = await stage.run("audit")
    assert status == 0, output
    tables = {id_ for (id_,) in stage.query("SELECT id FROM contests WHERE format = 'table'")}
    repeated = sum(messages > 1 for id_, messages in results.items() if id_ not in tables)
    counts = count(stage, crowd) | {"results repeated": repeated}
    print(*(f"\n  {name}: {value}" for name, value in counts.items()))
    stage.check_conduct()
    assert counts["contests"].keys() == FORMATS
    assert crowd.confirmed
    if LONG:
        assert counts["moves confirmed"].keys() == set(WAYS)
        assert all(counts["of which"].values())


def count(stage, crowd):
    def rows(source):
        return stage.query(f"SELECT count(*) FROM {source}")[0][0]

    discord = stage.discord
    matches = "SELECT rules, count(*) FROM matches JOIN contests ON contests.id = contest_id"
    return {
        "contests": dict(stage.query(FINISHED)),
        "matches": dict(stage.query(f"{matches} GROUP BY 1")),
        "of which": {
            "later rounds": rows("contests WHERE phase = 'finished' AND round_number > 1"),
            "exhibitions": rows("contests WHERE phase = 'finished' AND has_pool AND stake = 0"),
            "bets": rows("bets"),
            "doubles": rows("seats WHERE moves LIKE '%double%'"),
            "refused DMs": discord.errors[50007],
        },
        "cancelled": rows("contests WHERE phase = 'cancelled'"),
        "timeouts": rows("seats WHERE finished_by = 'timeout'"),
        "actions": crowd.actions.total(),
        "moves confirmed": dict(Counter(crowd.confirmed.values())),
        "logins and resumes": (discord.gateway.logins, discord.gateway.resumes),
        "counted requests": discord.limits.counted.total(),
        "error replies": dict(discord.errors),
    }
