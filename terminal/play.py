"""`play`: rounds against an AI or the house, on the referee and ledger that Discord uses."""

import asyncio
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, aclosing, suppress
from pathlib import Path

from engine.ai.strategies import DEFAULT_AI
from engine.cards import Move
from engine.errors import HostError, IllegalMove
from engine.games import GAMES
from engine.notation import read_move
from referee.ai.models.player import ModelPlayers
from referee.ai.models.question import prompt
from referee.contests import build_views, challenges, moves, records, rematches
from referee.contests.challenges import Challenge
from referee.core.context import Actor
from referee.core.refusals.chips import DailyIsWaiting, NotEnoughChips
from referee.core.refusals.play import NotPlaying
from referee.core.timings import Timings
from referee.core.views import ContestView, MatchView, PlayerView, Turn
from referee.economy import wallets
from referee.runtime import model_turns, scheduler
from referee.runtime.config import HostSettings
from referee.runtime.service import Referee
from terminal.ais import with_functions
from terminal.files import require_writable, write_record
from wording import finishing, names
from wording.transcript import transcript
from wording.words import ENGLISH

# No Discord server or user has these ids, so the terminal's chips mix with nobody's.
PLAYER = Actor(user_id=1, name="Player", server_id=0)
# No pause between a series' matches: the next is dealt as soon as the last has been printed.
TIMINGS = Timings(next_hand=1e-6)


def run(options: Namespace, settings: HostSettings) -> int:
    game, models = GAMES[options.rules], with_functions(settings, filter(None, [options.ai]))
    rival = options.ai or (None if game.banked else DEFAULT_AI)
    asked = Challenge(game.name, options.stake, rival, best_of=options.best_of)
    require_writable(options.record)
    # The loop runs only between prompts, so that Ctrl-C at a prompt stops the program at once.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            referee = Referee(settings.terminal_database, models, timings=TIMINGS)
            runner.run(stack.enter_async_context(referee))
            players = runner.run(stack.enter_async_context(aclosing(ModelPlayers(models))))
            _TerminalGame(runner, referee, players, options.record).play(asked)
        finally:
            runner.run(stack.aclose())
    return 0


class _TerminalGame:
    def __init__(
        self, runner: asyncio.Runner, referee: Referee, models: ModelPlayers, record: Path | None
    ) -> None:
        self._runner = runner
        self._referee = referee
        self._models = models
        self._record = record
        self._input_ended = False

    def play(self, asked: Challenge) -> None:
        previous_id = None
        with suppress(NotPlaying):
            unfinished = self._referee.read(build_views.locate, PLAYER)
            print("Your last match was not finished. It goes on first.")
            self._play_round(unfinished.id)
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
                return (await self._referee.act(challenges.challenge, PLAYER, asked)).id
            return (await self._referee.act(rematches.play_again, PLAYER, previous_id)).id

        try:
            with suppress(DailyIsWaiting):
                return await start()
            paid, _ = await self._referee.act(wallets.claim_daily, PLAYER)
            print(f"You are short of chips, so you collect today's {paid:,}.")
            return await start()
        except NotEnoughChips as refusal:
            raise HostError(
                f"Your {refusal.balance:,} chips don't cover that stake. "
                "Lower --stake, or leave it out for a friendly."
            ) from None

    def _play_round(self, contest_id: int) -> None:
        view, last_shown = self._view(contest_id), None
        _introduce(view.contest, self._referee.read(records.proof, PLAYER, contest_id).commitment)
        while True:
            contest, match = view.contest, view.contest.match
            for finished in self._referee.read(records.finished_after, contest_id, last_shown):
                last_shown = finished.id
                _show_match(finished)
            if match and match.result and not contest.format.one_match:
                print(
                    f"Score: {_score(contest, [one.standing.points for one in contest.entrants])}"
                )
            if contest.is_over:
                break
            move = self._ask_move(view.turn) if view.turn else None
            self._runner.run(self._advance(move))
            view = self._view(contest_id)
        record = self._referee.read(records.proof, PLAYER, contest_id).record or {}
        _show_outcome(view)
        print(f"Secret: {record.get('secret')}\nSalt: {record.get('salt')}")
        write_record(self._record, record)

    def _view(self, contest_id: int) -> PlayerView:
        if view := self._referee.read(build_views.private, contest_id, PLAYER.user_id):
            return view
        raise NotPlaying

    async def _advance(self, move: Move | None) -> None:
        """Make the player's move or, when they have none, the model's or the next deal."""
        if move is not None:
            try:
                await self._referee.act(moves.command, PLAYER, move)
            except IllegalMove as refusal:
                print(ENGLISH.explain(refusal))
            except NotEnoughChips:
                print(f"You don't have the chips to {move}. Choose another move.")
        elif seats := self._referee.read(model_turns.waiting):
            await model_turns.play_seat(self._referee, self._models, *seats[0])
        else:
            await self._referee.run(scheduler.expire_all)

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


def _score(contest: ContestView, points: list[int]) -> str:
    return ", ".join(f"{one.name} {won}" for one, won in zip(contest.entrants, points, strict=True))


def _introduce(contest: ContestView, commitment: str) -> None:
    players = " vs ".join(entrant.name for entrant in contest.entrants)
    stake = ENGLISH.chips(contest.stake) if contest.stake else "a friendly"
    series = "" if contest.format.one_match else f", best of {contest.length}"
    print(f"\n{names.game(ENGLISH, contest.game.name)}: {players}, {stake}{series}")
    print(f"Shuffle commitment: {commitment}")


def _show_match(match: MatchView) -> None:
    if match.result:
        players = [seat.entrant.name for seat in match.seats]
        print("\n" + "\n\n".join(transcript(match.result, players, match.own_moves)), end="\n\n")
    for seat in match.seats:
        if seat.finished_by:
            print(finishing.describe(ENGLISH, seat.finished_by, seat.entrant.name))


def _show_outcome(view: PlayerView) -> None:
    contest, me = view.contest, view.me
    if not contest.format.one_match:
        print("You win the series." if me.place == 1 else "You lose the series.")
    if contest.stake:
        change = f"{me.net:+,}" if me.net else "your stake is returned"
        print(f"Chips: {change}. You have {me.balance:,}.")
    if contest.round_number > 1:
        scores = _score(contest, [entrant.score for entrant in contest.entrants])
        print(f"Rounds won, of {contest.round_number}: {scores}")
