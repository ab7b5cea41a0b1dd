"""The games, by the names that commands and match records use."""

from engine.games.base import Game
from engine.games.classic import Classic
from engine.games.duel import Duel
from engine.games.house import House, HouseWithoutSurrender, SharedTable

DUEL, CLASSIC, HOUSE, SHARED_TABLE = Duel(), Classic(), House(), SharedTable()
GAMES: dict[str, Game] = {game.name: game for game in (DUEL, CLASSIC, HOUSE)}
"""The rules under which a new match is dealt."""

EVERY_VERSION: dict[tuple[str, int, bool], Game] = {
    (game.name, game.version, game.shared_table): game
    for game in (*GAMES.values(), SHARED_TABLE, HouseWithoutSurrender())
}
"""By name, version, and whether the table was shared."""
