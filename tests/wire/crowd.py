"""Simulated players, who act only on what the messages show them."""

import asyncio
import random
import re
from collections import Counter

from tests.loopback.interactions import MODAL
from tests.wire.reading import MOVES, contest_of, control, controls, decision_of

PATIENCE_SECONDS = 1.0
REACTIONS = {"hit": "👊", "stand": "✋"}
WAYS = ("button", "reaction", "word", "command")
# How likely a player is to press each of these buttons, the first time that they see it.
INTEREST = {
    "accept": 0.9,
    "decline": 0.2,
    "bet": 0.7,
    "join": 1,
    "table_bet": 0.8,
    "hand": 0.2,
    "again": 0.4,
    "review": 0.1,
}
INTEREST_WHEN_LEAVING = dict.fromkeys(INTEREST, 0) | {"decline": 1}
# What the players in a channel ask for. `...` stands for another player there.
GAMES = {
    "duel": [
        ("challenge", {"stake": "20"}),
        ("challenge", {"stake": "100", "opponent": ...}),
        ("challenge", {"stake": "20", "opponent": ..., "pool": True}),
        ("challenge", {"stake": "20", "ai": "perfect"}),
    ],
    "classic": [
        ("challenge", {"rules": "classic", "stake": "20"}),
        ("challenge", {"rules": "classic", "stake": "20", "ai": "steady"}),
    ],
    "house": [
        ("blackjack", {"stake": "10"}),
        ("blackjack", {"stake": "10", "private": True}),
        ("watch", {}),
        ("give", {"player": ..., "amount": "5"}),
    ],
    "series": [
        ("challenge", {"stake": "20", "best_of": 3}),
        ("challenge", {"stake": "20", "best_of": 3, "ai": "basic"}),
        ("challenge", {"stake": "20", "best_of": 3, "rules": "classic"}),
    ],
    "table": [("table", {"stake": "10"})],
    "arena": [("tournament", {"buy_in": "10", "minutes": 3, "starts_in": 1})],
    "knockout": [("tournament", {"format": "knockout", "prize": "50", "starts_in": 1})],
}


def awkward_name(number):
    return f"{number:03}@everyone<@1>`*_~|[a](b)#>\\:-"


class Crowd:
    """Three players for each game, in a channel of their own. One in four has closed DMs."""

    def __init__(self, discord, games, seed, idleness=0.0):
        """`idleness` is the share of decisions that are left to the clock."""
        self.discord, self.seed, self.idleness = discord, seed, idleness
        self.starts_matches = self.makes_moves = True
        self.decided = {}  # The move for each decision that was shown.
        self.confirmed = {}  # The way in which each confirmed move was made.
        self.actions = Counter()
        self.players = []
        for game in games:
            channel = discord.add_channel()
            self.players += [Player(self, channel, game, len(self.players) + n) for n in range(3)]

    async def __aenter__(self):
        self._tasks = [asyncio.create_task(player.play()) for player in self.players]
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    def decide(self, decision, offered):
        """Choose once for each decision, so that trying again is asking for the same move."""
        luck = random.Random(f"{self.seed} {decision}")
        if luck.random() < self.idleness:
            return None
        move = "split" if "split" in offered else luck.choice(offered)
        return self.decided.setdefault(decision, move)


class Player:
    def __init__(self, crowd, channel, game, number):
        self.crowd, self.discord, self.channel = crowd, crowd.discord, channel
        self.user = self.discord.add_user(awkward_name(number))
        self.dm = self.discord.dm(self.user)
        self.takes_dms = number % 4 != 3
        self.discord.close_channel(self.dm, not self.takes_dms)
        self._wishes = GAMES[game]
        self._my_turn = re.compile(rf"(?m)^\*\*{number:03}.*(it's your turn|\*\*to move)")
        self._luck = random.Random(f"{crowd.seed} player {number}")
        self._unread = {}
        self._tried, self._done = set(), set()
        self._newest = None
        for place in (channel, self.dm):
            self.discord.on_message(self._notice, place)

    async def play(self):
        while True:
            await asyncio.sleep(self._luck.uniform(0.02, 0.12))
            await self.discord.gateway.connected.wait()
            if not await self._read() and self._luck.random() < 0.15:
                await self._look_for_something_to_do()

    def _notice(self, message):
        if message.only_for in (None, self.user) and message.components:
            self._unread[message.id] = message
            if self._is_private(message) and (decision := decision_of(message)):
                self._newest = max(decision, self._newest or decision)

    def _is_private(self, message):
        return message.ephemeral or message.channel == self.dm

    async def _read(self):
        """Act on the oldest message that asks for something. Say whether one did."""
        while self._unread:
            message = self._unread.pop(next(iter(self._unread)))
            if message.deleted:
                continue
            if self._asks_for_a_move(message):
                self._unread[message.id] = message
                if self.crowd.makes_moves:
                    await self._move(message.snapshot())
                return True
            for verb, _, key in controls(message):
                # A table's Bet button keeps its id from round to round.
                mark = (message.id, key, verb == "table_bet" and message.edits)
                if mark not in self._done:
                    self._done.add(mark)
                    if await self._consider(message, verb, key):
                        return True
        return False

    def _asks_for_a_move(self, message):
        decision, my_turn = decision_of(message), self._my_turn.search(message.text)
        if decision is None:
            return my_turn and control(message, "table_hit")
        return decision not in self._done and (my_turn or "your turn" not in message.text)

    async def _consider(self, message, verb, key):
        interest = INTEREST if self.crowd.starts_matches else INTEREST_WHEN_LEAVING
        called = verb in ("hand", "own_hand") and self.user in message.pings
        if not called and self._luck.random() >= interest.get(verb, 0):
            return False
        answer = await self._wait(verb, self.discord.click(self.user, message, key))
        if answer and answer.type == MODAL:
            await self._wait("wager", self.discord.submit_modal(answer, "10"))
        elif called and not answer:
            self._done.discard((message.id, key, False))
            self._unread[message.id] = message
        return True

    async def _move(self, message):
        decision = decision_of(message)
        if decision is None:
            key = control(message, self._luck.choice(("table_hit", "table_stand", "table_double")))
            await self._wait("shared button", self.discord.click(self.user, message, key))
            return
        move = self.crowd.decide(decision, [v for v, _, _ in controls(message) if v in MOVES])
        if move is None:
            self._done.add(decision)
            return
        way = self._choose_way(message, decision, move)
        self._tried.add(decision)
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

    async def _look_for_something_to_do(self):
        name, options = self._wish() if self.crowd.starts_matches else ("hand", {})
        answer = await self._wait(
            f"/{name}", self.discord.slash(self.user, self.channel, name, **options)
        )
        shown = answer and name == "hand" and answer.shown
        if shown and not shown.deleted and (key := control(shown, "cancel")):
            await self._wait("cancel", self.discord.click(self.user, shown, key))

    def _wish(self):
        others = [p.user for p in self.crowd.players if p.channel == self.channel and p is not self]
        name, options = self._luck.choice(self._wishes)
        other = self._luck.choice(others)
        return name, {key: other if value is ... else value for key, value in options.items()}

    async def _wait(self, action, outcome):
        """Return the answer, or None if it takes too long."""
        self.crowd.actions[action] += 1
        await asyncio.wait([outcome], timeout=PATIENCE_SECONDS)
        return outcome.result() if outcome.done() else None

    async def _shown(self, answer):
        try:
            return await self.discord.shown(answer, seconds=PATIENCE_SECONDS)
        except TimeoutError:
            return None
