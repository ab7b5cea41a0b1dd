"""Matches between AIs through the engine alone, dealt from a seed and a number."""

from collections.abc import Awaitable, Callable, Mapping
from hashlib import sha512

from engine.ai.lookup import move_values
from engine.ai.review import Decision, judge
from engine.cards import Move
from engine.fairness.shuffle import SECRET_BYTES, shuffle
from engine.games.base import Game, GameState, Sight, Strategy


def secret_and_salt(seed: str, number: int) -> tuple[bytes, str]:
    drawn = sha512(f"{seed}:{number}".encode()).digest()
    return drawn[:SECRET_BYTES], drawn[-8:].hex()


def deal(game: Game, seed: str, number: int) -> GameState:
    return game.deal(shuffle(*secret_and_salt(seed, number), game.decks))


async def play_asking(
    game: Game,
    state: GameState,
    strategies: Mapping[int, Strategy],
    ask: Callable[[Sight], Awaitable[Move]],
) -> GameState:
    """Play a match to its end, and ask for the moves of each seat that has no strategy."""
    while True:
        state = game.play_out(state, strategies)
        sight = next(filter(None, (game.sight(state, hand.seat) for hand in state.hands)), None)
        if sight is None:
            return state
        state = game.play(state, sight.hand.seat, await ask(sight))


def judge_answer(sight: Sight, move: Move | None) -> Decision:
    """Judge a move. No move is charged the worst one, so that silence never pays."""
    values = move_values(sight)
    return judge(sight, move or min(values, key=values.__getitem__))
