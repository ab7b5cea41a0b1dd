"""Simulated players for every game and format."""

import asyncio
import math
import random
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.wire.player import Player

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
FORMATS = {"single", "series", "table", "arena", "knockout"}


class Habits(NamedTuple):
    """By default, players move at once and never rest."""

    idleness: float = 0  # The share of decisions that are left to the clock.
    lateness: float = 0  # The share that are first touched when their clock is nearly out.
    clock: float = 0  # The seconds in a clock. A table and an arena have half as many.
    pause: float = 0  # The longest that a player rests before looking for something new.
    away: float = math.inf  # After this long without acting, a player is slow to see a hand.
    meddling: float = 0  # How often that is to change preferences, or to use up follow-ups.


def awkward_name(number):
    return f"{number:03}@everyone<@1>`*_~|[a](b)#>\\:-"


class Crowd:
    """Three players for each game, in a channel of their own. One in four has closed DMs."""

    def __init__(self, discord, games, seed, habits=None, servers=(None,)):
        self.discord, self.seed, self.habits = discord, seed, habits or Habits()
        self.starts_matches = True
        self.decided = {}  # The move for each decision that was shown.
        # Moves that name no decision, by user: the one that was meant, the move, and when.
        self.typed = defaultdict(list)
        self.confirmed = {}  # The way in which each confirmed move was made.
        self.actions = Counter()
        self.players = []
        for number, game in enumerate(games):
            channel = discord.add_channel(servers[(seed + number) % len(servers)])
            for seat in range(3 * number, 3 * number + 3):
                self.players.append(Player(self, channel, GAMES[game], seat, awkward_name(seat)))

    async def __aenter__(self):
        self._tasks = [asyncio.create_task(player.play()) for player in self.players]
        return self

    async def __aexit__(self, *_):
        await self.stop()

    def go_home(self):
        """Start nothing more, and finish what is open without delay."""
        self.starts_matches, self.habits = False, Habits()

    async def stop(self):
        for task in self._tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    def decide(self, decision, offered):
        """Choose once for each decision, so that trying again is asking for the same move."""
        move = random.Random(f"{self.seed} {decision}").choice(offered)
        return self.decided.setdefault(decision, "split" if "split" in offered else move)
