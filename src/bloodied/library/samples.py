"""A game's sample characters, as sheets."""

from functools import cache

from bloodied.combat.contract.game import Game
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import read_fields
from bloodied.games import PATHFINDER


@cache
def sample(name: str, level: int, game: Game = PATHFINDER) -> Sheet:
    if name not in game.careers:
        raise unknown("sample character", name, game.careers)
    if not 1 <= level <= 20:
        raise Refused(f"The sample characters have levels 1 to 20, not {quoted(level)}.")
    return read_fields(game.sample(name, level), game)


def sample_party(level: int, game: Game = PATHFINDER) -> list[Sheet]:
    return [sample(name, level, game) for name in game.careers]
