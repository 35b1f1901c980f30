"""A game's sample characters, as sheets."""

from functools import cache

from bloodied.combat.contract.game import Game
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import read_fields
from bloodied.games import PATHFINDER, game_named


@cache
def sample(name: str, level: int, game: Game = PATHFINDER) -> Sheet:
    if name not in game.careers:
        raise unknown("sample character", name, game.careers)
    if not 1 <= level <= game.top_level:
        raise Refused(f"The sample characters have levels 1 to {game.top_level}, not {quoted(level)}.")
    return read_fields(game.sample(name, level), game)


def sample_party(level: int, game: Game | str = PATHFINDER) -> list[Sheet]:
    played = game_named(game)
    return [sample(name, level, played) for name in played.careers]
