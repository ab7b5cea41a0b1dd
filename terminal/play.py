"""`play`: rounds against an AI or the house, on the referee and ledger that Discord uses."""

import asyncio
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from engine.ai.strategies import DEFAULT_AI
from engine.cards import Move
from engine.errors import IllegalMove
from engine.games import GAMES
from engine.games.base import Game
from engine.notation import read_move
from referee import play as moves
from referee import seating, viewing, wallets
from referee.ai.models.config import ModelList
from referee.ai.models.question import prompt
from referee.context import Actor
from referee.errors import NotEnoughChips, NotNow
from referee.model_turns import ModelPlayers
from referee.runtime.config import HostSettings
from referee.seating import Challenge
from referee.service import Referee
from referee.views import SeatView, Turn
from wording.transcript import transcript

# No Discord server or user has these ids, so the terminal's chips mix with nobody's.
PLAYER = Actor(user_id=1, name="Player", server_id=0)


def run(options: Namespace, settings: HostSettings) -> int:
    path, game = options.db or settings.terminal_database, GAMES[options.rules]
    play(path, settings.load_models(), game, options.ai, options.stake)
    return 0


def play(path: Path, models: ModelList, game: Game, ai: str | None, stake: str | None) -> None:
    asked = Challenge(game.name, stake, ai or (DEFAULT_AI if game.seats > 1 else None))
    # The loop runs only between prompts, so that Ctrl-C at a prompt stops the program at once.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            referee = runner.run(stack.enter_async_context(Referee(path, models)))
            players = ModelPlayers(models)
            stack.push_async_callback(players.close)
            _Table(runner, referee, players).play(asked)
        finally:
            runner.run(stack.aclose())


class _Table:
    def __init__(self, runner: asyncio.Runner, referee: Referee, models: ModelPlayers) -> None:
        self._runner = runner
        self._referee = referee
        self._models = models
        self._input_ended = False

    def play(self, asked: Challenge) -> None:
        previous_id = None
        with suppress(NotNow):
            unfinished = self._referee.read(viewing.hand, PLAYER)
            print("Your last match was not finished. It goes on first.")
            self._play_round(unfinished.table.id)
            if not self._wants_more():
                return
        while True:
            previous_id = self._runner.run(self._start(asked, previous_id))
            self._play_round(previous_id)
            if not self._wants_more():
                return

    async def _start(self, asked: Challenge, previous_id: int | None) -> int:
        async def start() -> int:
            if previous_id is None:
                return await self._referee.act(seating.challenge, PLAYER, asked)
            return await self._referee.act(seating.play_again, PLAYER, previous_id)

        with suppress(NotEnoughChips):
            return await start()
        with suppress(NotNow):
            paid, _ = await self._referee.act(wallets.claim_daily, PLAYER)
            print(f"You are short of chips, so you collect today's {paid:,}.")
        try:
            return await start()
        except NotEnoughChips:
            wallet = await self._referee.act(wallets.balance, PLAYER)
            raise NotEnoughChips(
                f"Your {wallet.balance:,} chips don't cover that stake. "
                "Lower --stake, or leave it out for a friendly."
            ) from None

    def _play_round(self, match_id: int) -> None:
        view = self._referee.read(viewing.hand, PLAYER, match_id)
        table = view.table
        stake = f"{table.stake:,} chips" if table.stake else "a friendly"
        print(f"\n{table.game.title}: {' vs '.join(table.names)}, {stake}")
        print(f"Shuffle commitment: {table.commitment}")
        while not view.table.is_over:
            move = self._ask_move(view.turn) if view.turn else None
            view = self._runner.run(self._advance(view, move))
        _show_result(view)

    async def _advance(self, view: SeatView, move: Move | None) -> SeatView:
        """Make the player's move or, when they have none, let the model make its own."""
        if move is None:
            await self._models.play_seat(self._referee, view.table.id, 1 - view.seat)
        else:
            try:
                await self._referee.act(moves.command, PLAYER, move)
            except IllegalMove as refusal:
                print(refusal)
            except NotEnoughChips:
                print(f"You don't have the chips to {move}. Choose another move.")
        return self._referee.read(viewing.hand, PLAYER, view.table.id)

    def _ask_move(self, turn: Turn) -> Move:
        print(f"\n{prompt(turn.sight)}")
        while (line := self._read()) is not None:
            if line in ("q", "quit", "exit"):
                self._input_ended = True
            elif move := read_move(line):
                return move
            else:
                print(f"Type {' or '.join(turn.sight.moves)}, or quit to stand and stop.")
        return Move.STAND

    def _wants_more(self) -> bool:
        if not self._input_ended:
            print("\nPlay again? [Y/n]")
        while (line := self._read()) is not None:
            if line in ("", "y", "yes"):
                return True
            if line in ("n", "no", "q", "quit", "exit"):
                break
            print("Type y or n.")
        return False

    def _read(self) -> str | None:
        """Return the next line, or None from the end of input on."""
        if not self._input_ended:
            try:
                return input("> " if sys.stdin.isatty() else "").strip("\ufeff \t\r").casefold()
            except EOFError:
                self._input_ended = True
        return None


def _show_result(view: SeatView) -> None:
    table = view.table
    if table.reveal is None:
        return
    print("\n" + "\n\n".join(transcript(table.reveal.result, table.names)), end="\n\n")
    for name, seat in zip(table.names, table.reveal.seats, strict=True):
        if seat.aid:
            print(seat.aid.describe(name))
    own = table.reveal.seats[view.seat]
    if table.stake:
        change = f"{own.refunded:,} refunded" if own.refunded else f"{own.net:+,}"
        print(f"Chips: {change}. You have {own.balance:,}.")
    if table.round_number > 1:
        scores = ", ".join(f"{player.name} {player.score}" for player in table.players)
        print(f"Rounds won, of {table.round_number}: {scores}")
    print(f"Secret: {table.reveal.record['secret']}\nSalt: {table.reveal.record['salt']}")
