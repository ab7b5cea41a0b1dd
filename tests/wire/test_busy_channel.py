"""Thirty players in one channel, under all of Discord's limits. `pytest -s` prints the waits."""

import asyncio
import random
import time

import pytest

from tests.wire.reading import by_contest, control, decision_of, is_result
from tests.wire.stage import LONG, SEED, side_by_side, staged, until

pytestmark = pytest.mark.skipif(not LONG, reason="It takes two minutes, and needs a quiet machine")

PAIRS, SECONDS = 15, 120
HAND_SECONDS, RESULT_SECONDS = 2, 10
CASES = {
    "rematches with closed DMs": {"dms": False, "rematch": True},
    "rematches with no live token": {"dms": True, "rematch": True},
    "new challenges with closed DMs": {"dms": False, "rematch": False},
}


async def test_hands_and_results_come_in_time(tmp_path):
    await side_by_side({name: measure(tmp_path / name, **case) for name, case in CASES.items()})


async def measure(folder, dms, rematch):
    async with staged(folder, {}) as stage:
        await stage.open()
        await until(lambda: len(stage.discord.emojis.by_name) == 53)
        channel = Channel(stage, dms, rematch)
        await asyncio.gather(*(channel.play(pair) for pair in range(PAIRS)))
        await until(lambda: channel.ended.keys() <= channel.posted.keys())
        results = [channel.posted[number] - at for number, at in channel.ended.items()]
        waits = {"hands": channel.hands, "pings for a hand": channel.pings, "results": results}
        print(f"\n{folder.name}:", *(f"\n  {name}: {summary(of)}" for name, of in waits.items()))
        print(f"  refusals: {dict(stage.discord.refusals)}")
        stage.check_conduct()
        assert max(channel.hands) < HAND_SECONDS
        assert max(results + channel.pings) < RESULT_SECONDS


def summary(waits):
    ordered = sorted(waits) or [0]
    median, p99 = (ordered[int(share * len(ordered))] for share in (0.5, 0.99))
    return f"{len(waits)}, median {median:.2f} s, p99 {p99:.2f} s, longest {ordered[-1]:.2f} s"


class Channel:
    """Pairs who take one to three seconds over each click."""

    def __init__(self, stage, dms, rematch):
        self.hands, self.pings, self.ended, self.posted = [], [], {}, {}
        self._stage, self._discord, self._dms, self._rematch = stage, stage.discord, dms, rematch
        self._luck = random.Random(SEED)
        self._stop_at = time.monotonic() + SECONDS
        self._buttons, self._pinged = {}, {}
        stage.discord.on_message(self._note)

    def _note(self, message):
        reader = message.only_for or self._discord.world.channels[message.channel].recipient
        if decision := decision_of(message):
            self._buttons.setdefault((reader, decision.match), (message, time.monotonic()))
        if reader and (again := control(message, "again")):
            self._buttons[reader, again] = message, time.monotonic()
        for user in message.pings if control(message, "own_hand") else ():
            self._pinged[user] = message, time.monotonic()
        for contest, text in () if reader else by_contest(message.text):
            if is_result(text):
                self.posted.setdefault(contest, time.monotonic())

    async def play(self, pair):
        await asyncio.sleep(pair / 2)
        users = [self._stage.person(dms=self._dms) for _ in range(2)]
        contest = None
        while time.monotonic() < self._stop_at:
            has_results = all((user, f"again:{contest}") in self._buttons for user in users)
            if self._rematch and has_results:
                dealt_at = await self._play_again(users, f"again:{contest}")
            else:
                dealt_at = await self._challenge(*users)
            contest = await until(lambda last=contest: self._dealt(users[1], last))
            moved_at = await asyncio.gather(*(self._stand(one, contest, dealt_at) for one in users))
            self.ended[contest] = max(moved_at)
            await self._think()

    def _dealt(self, user, last):
        contest = self._stage.latest_contest(user)
        return contest != last and contest

    async def _challenge(self, first, second):
        offer = await self._stage.slash(first, self._stage.lobby, "challenge", opponent=second)
        await self._think()
        key = await until(lambda: control(offer, "accept"))
        return (await self._discord.click(second, offer, key)).sent_at

    async def _play_again(self, users, key):
        if self._dms:
            self._discord.expire_tokens(self._stage.lobby)
        for user in users:
            await asyncio.sleep(self._luck.uniform(0, 1))
            answer = await self._discord.click(user, self._buttons[user, key][0], key)
        return answer.sent_at

    async def _stand(self, user, contest, dealt_at):
        """Return when this player was done."""
        if self._stage.phase(contest) == "finished":
            return dealt_at

        def called():
            return self._pinged.get(user, (None, 0))[1] > dealt_at

        await until(lambda: (user, contest) in self._buttons or called())
        if (user, contest) not in self._buttons:
            ping, at = self._pinged[user]
            self.pings.append(at - dealt_at)
            await self._think()
            dealt_at = time.monotonic()
            await self._stage.press(user, ping, "own_hand")
        _, at = self._buttons[user, contest]
        self.hands.append(max(at - dealt_at, 0))
        await self._think()
        hand = await self._stage.hand(user, self._stage.lobby, match=contest)
        return (await self._discord.click(user, hand, control(hand, "stand"))).sent_at

    async def _think(self):
        await asyncio.sleep(self._luck.uniform(1, 3))
