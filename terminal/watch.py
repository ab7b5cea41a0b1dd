"""`watch`: one match between AIs, told in full."""

import secrets
from argparse import Namespace
from collections.abc import Sequence

from engine.games import GAMES
from engine.games.base import Game
from referee.ai.models.config import ModelList
from referee.runtime.config import HostSettings
from terminal.ai_match import ai_table
from wording.finishing import describe
from wording.transcript import transcript
from wording.words import ENGLISH


def run(options: Namespace, settings: HostSettings) -> int:
    watch(GAMES[options.rules], options.ais, settings.load_models(), options.seed)
    return 0


def watch(game: Game, ais: Sequence[str], models: ModelList, seed: str | None) -> None:
    with ai_table(game, ais, models, seed or secrets.token_hex(8)) as table:
        played = table.play(1)
    print(*transcript(played.result, table.names), sep="\n\n")
    for seat, aid in played.aids.items():
        print(describe(ENGLISH, aid, table.names[seat]))
