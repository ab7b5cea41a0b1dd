"""Seeded matches between AIs, for `watch` and `simulate`."""

import asyncio
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from engine.ai.finishing import FinishedBy
from engine.ai.lookup import hand_key
from engine.ai.review import judge
from engine.ai.strategies import BUILT_IN
from engine.cards import VALUE, Move
from engine.games.base import Game, Result, Sight, Strategy
from referee.ai.models.player import ModelPlayers
from referee.ai.roster import is_model
from referee.ai.seeded import deal, judge_answer, play_asking, secret_and_salt
from referee.core.model_list import ModelList


class FinishedMatch(NamedTuple):
    """A match's result, and how well each AI played it."""

    number: int
    result: Result
    costs: list[float]
    """By seat, what the AI's own mistakes and unusable answers cost, in stakes."""
    finishes: dict[int, tuple[FinishedBy, int]]
    """By seat, what finished a model's hand for it, and after how many moves of its own."""


class AiTable:
    """A game with an AI in each seat."""

    def __init__(
        self, game: Game, ais: Sequence[str], seed: str, functions: Mapping[int, Strategy]
    ) -> None:
        """Seat the AIs. `functions` play the seats that need not be asked as models are."""
        self.tokens = 0
        self.model_moves = {
            seat: 0 for seat, ai in enumerate(ais) if is_model(ai) and seat not in functions
        }
        """By seat, the moves that each model has made itself, in all matches."""
        self.unusable_costs = dict.fromkeys(self.model_moves, 0.0)
        """By seat, what its unusable answers have cost, in the matches that no server failed."""
        self._game = game
        self._ais = ais
        self._seed = seed
        self._costs: list[float] = []
        self._judged: dict[object, tuple[Move, float]] = {}
        self._functions = functions
        self._strategies = {
            seat: self._play_function if seat in functions else self._play_built_in
            for seat in range(len(ais))
            if seat not in self.model_moves
        }

    def play(self, numbers: range) -> Iterator[FinishedMatch]:
        """Play matches in which no seat is a language model."""
        from engine.fairness.bulk_shuffle import shuffle_all  # `watch` can do without NumPy.

        game, strategies, seats = self._game, self._strategies, len(self._ais)
        decks = shuffle_all([secret_and_salt(self._seed, n) for n in numbers], game.decks)
        for number, deck in zip(numbers, decks, strict=True):
            self._costs = [0.0] * seats
            state = game.play_out(game.deal(deck), strategies)
            yield FinishedMatch(number, game.result(state), self._costs, {})

    async def play_with(self, models: ModelPlayers, number: int) -> FinishedMatch:
        """Play a match in which any seat may be a language model."""
        game, before = self._game, dict(self.model_moves)
        self._costs = [0.0] * len(self._ais)
        finishes: dict[int, tuple[FinishedBy, int]] = {}
        unusable: dict[int, float] = {}

        async def ask(sight: Sight) -> Move:
            seat = sight.hand.seat
            if seat not in finishes:
                answer = await models.ask(self._ais[seat], sight)
                choice = answer.choice
                self.tokens += answer.tokens
                if isinstance(choice, Move):
                    self._costs[seat] += judge(sight, choice).cost
                    self.model_moves[seat] += 1
                    return choice
                if not choice.stood_in:
                    unusable[seat] = judge_answer(sight, None).cost
                finishes[seat] = choice, self.model_moves[seat] - before[seat]
            return finishes[seat][0].strategy(sight)

        state = await play_asking(game, deal(game, self._seed, number), self._strategies, ask)
        if not any(finished_by.stood_in for finished_by, _ in finishes.values()):
            for seat, cost in unusable.items():
                self._costs[seat] += cost
                self.unusable_costs[seat] += cost
        return FinishedMatch(number, game.result(state), self._costs, finishes)

    def _play_function(self, sight: Sight) -> Move:
        seat = sight.hand.seat
        move = self._functions[seat](sight)
        self._costs[seat] += judge(sight, move).cost
        return move

    def _play_built_in(self, sight: Sight) -> Move:
        # Neither a move nor its cost depends on suits, so few positions need working out.
        _, hand, upcard, moves, rival, _ = sight
        seat = hand.seat
        rival_state = rival and (rival.total, rival.soft, rival.done)
        position = seat, VALUE[upcard], moves, rival_state, hand_key(hand.cards)
        judged = self._judged.get(position)
        if judged is None:
            decision = judge(sight, BUILT_IN[self._ais[seat]](sight))
            judged = self._judged[position] = decision.move, decision.cost
        self._costs[seat] += judged[1]
        return judged[0]


def new_seed() -> str:
    return secrets.token_hex(4)


@contextmanager
def played_in_turn(
    table: AiTable, models: ModelList, matches: int
) -> Iterator[Iterator[FinishedMatch]]:
    """Give the matches one after another, each played when it is asked for."""
    players = ModelPlayers(models)
    with asyncio.Runner() as runner:
        try:
            yield (runner.run(table.play_with(players, n)) for n in range(1, matches + 1))
        finally:
            runner.run(players.aclose())
