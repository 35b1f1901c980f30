"""The games. Each has its own rules, and its conditions, spells, monsters and characters as data."""

from bloodied.games.dnd5e import FIFTH
from bloodied.games.dnd35 import DND35
from bloodied.games.pathfinder import PATHFINDER

__all__ = ["DND35", "FIFTH", "PATHFINDER"]
