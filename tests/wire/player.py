"""A simulated player, who acts only on what the messages show them."""

import asyncio
import random
import time

from tests.loopback.interactions import MODAL
from tests.wire.reading import (
    MOVES,
    READER,
    cards_in,
    contest_of,
    control,
    controls,
    decision_of,
    rows_to_move,
)

PATIENCE_SECONDS = 1.0
FLURRIES, FLURRY = 4, 8
BURST_SECONDS = 0.5
REACTIONS = {"hit": "👊", "stand": "✋"}
WAYS = ("button", "reaction", "word", "command")
# How likely a player is to press each of these buttons, the first time that they see it.
INTEREST = {
    "accept": 0.9,
    "decline": 0.2,
    "bet": 0.7,
    "join": 1,
    "start": 0.5,
    "ready": 0.9,
    "pause": 0.05,
    "table_bet": 0.8,
    "table_deal": 0.3,
    "table_leave": 0.15,
    "hand": 0.2,
    "again": 0.4,
    "review": 0.1,
    "watch_now": 0.5,
    "lobby_again": 0.2,
    "retry_instead": 0.5,
}
INTEREST_WHEN_LEAVING = dict.fromkeys(INTEREST, 0) | {"decline": 1}
# These keep their ids from round to round.
EVERY_ROUND = ("table_bet", "table_leave", "join", "pause")


class Player:
    def __init__(self, crowd, channel, wishes, number, name):
        self.crowd, self.discord, self.channel = crowd, crowd.discord, channel
        self.user = self.discord.add_user(name)
        self._name = f"{number:03}"
        self.dm = self.discord.dm(self.user)
        self.takes_dms = number % 4 != 3
        self.discord.close_channel(self.dm, not self.takes_dms)
        self._wishes = wishes
        self._luck = random.Random(f"{crowd.seed} player {number}")
        self._unread = {}
        self._tried, self._done = set(), set()
        self._newest = None
        self._plans = {}  # For a decision: when it was first seen, and the roll of its habit.
        self._rests_until = self._acted_at = 0.0
        self._later = None  # A button to press after a while: when, its message and its id.
        for place in (channel, self.dm):
            self.discord.on_message(self._notice, place)

    async def play(self):
        while True:
            await asyncio.sleep(self._luck.uniform(0.02, 0.12))
            await self.discord.gateway.connected.wait()
            if await self._read():
                # Some who are in a game wait for it to go on, and do nothing else meanwhile.
                self._rest(3 if self._luck.random() < 0.5 else 1)
            elif self._later and self._later[0] < time.monotonic():
                await self._press_late()
            elif self._has_rested() and self._luck.random() < 0.15:
                await self._look_for_something_to_do()
                self._rest()

    def _rest(self, pauses=1):
        longest = pauses * self.crowd.habits.pause
        self._rests_until = time.monotonic() + self._luck.uniform(0, longest)

    def _has_rested(self):
        return time.monotonic() > self._rests_until or not self.crowd.habits.pause

    def _notice(self, message):
        if message.only_for in (None, self.user) and message.components:
            self._unread[message.id] = message
            if self._is_private(message) and (decision := decision_of(message)):
                self._newest = max(decision, self._newest or decision)

    def _is_private(self, message):
        return message.ephemeral or message.channel == self.dm

    async def _read(self):
        """Act on the oldest message that asks for something. Say whether one did."""
        for message in list(self._unread.values()):
            del self._unread[message.id]
            if message.deleted or message.dismissed_at:
                continue
            if self._asks_for_a_move(message):
                self._unread[message.id] = message
                if await self._move_when_ready(message.snapshot()):
                    return True
                continue
            for verb, _, key in controls(message):
                mark = (message.id, key, verb in EVERY_ROUND and str(cards_in(message.text)))
                if mark not in self._done:
                    self._done.add(mark)
                    if await self._consider(message, verb, key):
                        return True
        return False

    def _asks_for_a_move(self, message):
        decision = decision_of(message)
        if decision is None:
            return self._own_cards(message) and control(message, "table_hit")
        is_mine = self._is_private(message) or f"**{self._name}" in message.text.partition("\n")[0]
        return decision not in self._done and is_mine

    def _own_cards(self, table):
        """Return this player's cards, if a table waits for them."""
        return [row.cards for row in rows_to_move(table.text) if row.name in (self._name, READER)]

    async def _consider(self, message, verb, key):
        if verb == "decline" and await self._looks_away():
            return True
        interest = INTEREST if self.crowd.starts_matches else INTEREST_WHEN_LEAVING
        called = verb in ("hand", "own_hand", "ready") and self.user in message.pings
        if not called and self._luck.random() >= interest.get(verb, 0):
            return False
        habits = self.crowd.habits
        if verb == "again" and habits.pause and self._luck.random() < 0.6:
            self._later = (
                time.monotonic() + self._luck.uniform(1.3, 3.5) * habits.away,
                message,
                key,
            )
            return False
        answer = await self._wait(verb, self.discord.click(self.user, message, key))
        if answer and answer.type == MODAL:
            await self._wait("wager", self.discord.submit_modal(answer, "10"))
        elif called and not answer:
            self._done.discard((message.id, key, False))
            self._unread[message.id] = message
        return True

    async def _looks_away(self):
        """Whoever has done nothing for a while takes as long again to notice something."""
        away = self.crowd.habits.away
        if has_left := time.monotonic() - self._acted_at > away:
            await asyncio.sleep(away)
        return has_left

    async def _move_when_ready(self, message):
        """Move at once, late or never, as habit has it for this decision. Say whether they did."""
        habits, decision = self.crowd.habits, decision_of(message)
        key = decision or str(self._own_cards(message))
        is_new = key not in self._plans
        seen_at, roll = self._plans.setdefault(key, (time.monotonic(), self._luck.random()))
        if is_new and await self._looks_away():
            return True
        if roll < habits.idleness:
            self._rests_until = time.monotonic() + habits.away  # They do nothing else either.
            return False
        if roll >= habits.idleness + habits.lateness:
            await self._move(message)
            return True
        clock = habits.clock / (1 if decision and "-# Round " not in message.text else 2)
        if time.monotonic() < seen_at + 0.72 * clock:
            return False
        # They try once. If that fails, they leave it to the clock.
        self._plans[key] = seen_at, 0
        self._tried.add(decision)
        if self._luck.random() < 0.5:
            await self._move(message)
        else:
            await self._wait("/hand", self.discord.slash(self.user, self.channel, "hand"))
        return True

    async def _move(self, message):
        decision = decision_of(message)
        if decision is None:
            keys = (control(message, f"table_{move}") for move in ("hit", "stand", "double"))
            key = self._luck.choice([*filter(None, keys)])
            await self._wait("shared button", self.discord.click(self.user, message, key))
            return
        move = self.crowd.decide(decision, [v for v, _, _ in controls(message) if v in MOVES])
        way = self._choose_way(message, decision, move)
        self._tried.add(decision)
        if way != "button":
            self.crowd.typed[self.user].append((decision, move, time.monotonic()))
        answer = await self._wait(way, self._send(message, move, way))
        shown = answer and await self._shown(answer)
        same_contest = shown and contest_of(shown) == contest_of(message)
        if same_contest and decision_of(shown) != decision:
            self._done.add(decision)
            self.crowd.confirmed.setdefault(decision, way)

    def _choose_way(self, message, decision, move):
        """Only a button names its decision, so it alone is safe for a second try or an old hand."""
        if decision != self._newest or decision in self._tried or move not in REACTIONS:
            return "button"
        return self._luck.choice(WAYS if message.channel == self.dm else ("button", "command"))

    def _send(self, message, move, way):
        discord, user = self.discord, self.user
        if way == "button":
            return discord.click(user, message, control(message, move))
        if way == "reaction":
            return discord.react(user, message, REACTIONS[move])
        if way == "word":
            return discord.type_dm(user, self._luck.choice((move, move.upper(), f" {move}!")))
        place = self._luck.choice((self.channel, self.dm)) if self.takes_dms else self.channel
        return discord.slash(user, place, move)

    async def _wait_for_a_burst(self):
        """Requests come in bursts, so that some overtake others."""
        if self.crowd.habits.pause:
            await asyncio.sleep(-time.monotonic() % BURST_SECONDS)

    async def _press_late(self):
        (_, message, key), self._later = self._later, None
        await self._wait_for_a_burst()
        is_there = control(message, "again") == key and not (
            message.deleted or message.dismissed_at
        )
        if is_there and self.crowd.starts_matches:
            await self._wait("again", self.discord.click(self.user, message, key))

    async def _look_for_something_to_do(self):
        await self._wait_for_a_burst()
        if self._luck.random() < self.crowd.habits.meddling:
            await self._meddle()
            return
        name, options = self._wish() if self.crowd.starts_matches else ("hand", {})
        answer = await self._wait(
            f"/{name}", self.discord.slash(self.user, self.channel, name, **options)
        )
        shown = answer and name == "hand" and answer.shown
        if shown and not shown.deleted and (key := control(shown, "decline")):
            await self._wait("decline", self.discord.click(self.user, shown, key))

    async def _meddle(self):
        discord, luck = self.discord, self._luck
        if luck.random() < 0.6:
            choice = {
                "hand": luck.choice(("dm", "channel")),
                "cards": luck.choice(("pictures", "text")),
            }
            await self._wait(
                "/preferences", discord.slash(self.user, self.channel, "preferences", **choice)
            )
            return
        # Requests that overtake each other are refused after their answer, by a follow-up.
        for _ in range(FLURRIES):
            name, options = self._wish()
            flurry = [
                discord.slash(self.user, self.channel, name, **options) for _ in range(FLURRY)
            ]
            await self._wait("flurry", asyncio.gather(*flurry))

    def _wish(self):
        others = [p.user for p in self.crowd.players if p.channel == self.channel and p is not self]
        name, options = self._luck.choice(self._wishes)
        other = self._luck.choice(others)
        return name, {key: other if value is ... else value for key, value in options.items()}

    async def _wait(self, action, outcome):
        """Return the answer, or None if it takes too long."""
        self.crowd.actions[action] += 1
        self._acted_at = time.monotonic()
        await asyncio.wait([outcome], timeout=PATIENCE_SECONDS)
        return outcome.result() if outcome.done() else None

    async def _shown(self, answer):
        try:
            return await self.discord.shown(answer, seconds=PATIENCE_SECONDS)
        except TimeoutError:
            return None
