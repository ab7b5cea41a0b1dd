"""Seeded matches between AIs, through the engine alone."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from hashlib import sha512
from typing import NamedTuple

from engine.ai.finishing import FinishedBy
from engine.ai.strategies import BUILT_IN
from engine.cards import Move
from engine.errors import Refusal
from engine.fairness.shuffle import SECRET_BYTES, shuffle
from engine.games.base import Game, Result, Sight, Strategy
from engine.notation import distinct_names
from referee.ai.models.config import ModelList
from referee.ai.models.player import ModelPlayers
from referee.ai.roster import find_ai, is_model


class Played(NamedTuple):
    """A finished match, and what it was dealt from."""

    secret: bytes
    salt: str
    result: Result
    aids: dict[int, FinishedBy]
    """By seat, for each model that did not finish its own hand."""


class AiTable:
    """A game with an AI in each seat."""

    def __init__(
        self, game: Game, ais: list[str], seed: str, runner: asyncio.Runner, models: ModelPlayers
    ) -> None:
        self.names = distinct_names(ais)
        self.has_model = any(map(is_model, ais))
        self._game = game
        self._seed = seed
        self._runner = runner
        self._models = models
        self._number = 0
        self._aids: dict[int, FinishedBy] = {}
        self._strategies: dict[int, Strategy] = {
            seat: partial(self._ask, ai) if is_model(ai) else BUILT_IN[ai].play
            for seat, ai in enumerate(ais)
        }

    def play(self, number: int) -> Played:
        drawn = sha512(f"{self._seed}:{number}".encode(errors="replace")).digest()
        secret, salt = drawn[:SECRET_BYTES], drawn[-8:].hex()
        self._number, self._aids, game = number, {}, self._game
        state = game.play_out(game.deal(shuffle(secret, salt, game.decks)), self._strategies)
        return Played(secret, salt, game.result(state), self._aids)

    def _ask(self, model: str, sight: Sight) -> Move:
        seat = sight.hand.seat
        if seat not in self._aids:
            answer = self._runner.run(self._models.ask(model, sight)).choice
            if isinstance(answer, Move):
                return answer
            self._aids[seat] = answer
        return self._aids[seat].strategy(sight)


@contextmanager
def ai_table(game: Game, typed: Sequence[str], models: ModelList, seed: str) -> Iterator[AiTable]:
    if len(typed) != game.seats:
        wanted = "one AI" if game.seats == 1 else "two AIs"
        raise Refusal(f"The {game.name} game takes {wanted}. Name exactly that many.")
    ais = [find_ai(models, name) for name in typed]
    players = ModelPlayers(models if any(map(is_model, ais)) else ModelList())
    with asyncio.Runner() as runner:
        try:
            yield AiTable(game, ais, seed, runner, players)
        finally:
            runner.run(players.close())
