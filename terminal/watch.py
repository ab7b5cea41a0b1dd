"""`watch`: one match between AIs, told in full."""

from argparse import Namespace

from engine.ai.strategies import STAND_IN
from engine.games import GAMES
from engine.notation import distinct_names
from referee.runtime.config import HostSettings
from terminal.ai_match import AiTable, new_seed, played_in_turn
from terminal.ais import seat_ais
from wording.finishing import describe
from wording.transcript import transcript
from wording.words import ENGLISH


def run(options: Namespace, settings: HostSettings) -> int:
    game = GAMES[options.rules]
    ais, models = seat_ais(game, settings, options.ais)
    table = AiTable(game, ais, options.seed or new_seed(), {})
    with played_in_turn(table, models, 1) as matches:
        played = next(matches)
    names, notes = list(distinct_names(ais)), []
    for seat, (finished_by, own_moves) in played.finishes.items():
        name = names[seat]
        # Something else finished the model's hand, so the transcript names that too.
        helper = STAND_IN if finished_by.stood_in else "default"
        names[seat] = f"{name} + {helper}" if own_moves else f"{helper} for {name}"
        own = ENGLISH.say_count("only the first move", "only the first {count} moves", own_moves)
        notes.append(describe(ENGLISH, finished_by, name))
        notes.append(
            f"{name} chose {own if own_moves else 'no move'}, so the result is not its own."
        )
    print(*transcript(played.result, names), sep="\n\n")
    for note in notes:
        print(note)
    return 0
