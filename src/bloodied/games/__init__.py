"""The games. Each has its own rules, and its conditions, spells, monsters and characters as data."""

import re

from bloodied.combat.contract.game import Game
from bloodied.core.errors import unknown
from bloodied.games.dnd5e import FIFTH
from bloodied.games.dnd35 import DND35
from bloodied.games.old_school import OLD_SCHOOL
from bloodied.games.pathfinder import PATHFINDER

__all__ = ["DND35", "FIFTH", "GAMES", "OLD_SCHOOL", "PATHFINDER", "game_named"]

GAMES: dict[str, Game] = {game.name: game for game in (OLD_SCHOOL, DND35, PATHFINDER, FIFTH)}
_SPELLINGS = {
    "old-school": ("oldschool", "osr", "bx"),
    "dnd35": ("35", "35e", "dd35"),
    "pathfinder": ("pf", "pf1", "pf1e", "pathfinder1e"),
    "dnd5e": ("5e", "dnd5", "dd5e"),
}


def game_named(name: "str | Game") -> Game:
    """However it is spaced and punctuated: "Old School", "3.5" and "D&D 5e" are all names."""
    if isinstance(name, Game):
        return name
    letters = re.sub(r"[\W_]", "", str(name).lower())
    for known, game in GAMES.items():
        if letters in (known, *_SPELLINGS.get(known, ())):
            return game
    raise unknown("game", str(name), list(GAMES))
