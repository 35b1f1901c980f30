"""Pathfinder's hit points (first edition)."""

from bloodied.core.sheet import Sheet
from bloodied.systems.parts.hit_points import PathfinderHitPoints, PathfinderOptions
from bloodied.systems.system import System


class Pathfinder(System[PathfinderOptions]):
    name = "pathfinder"
    summary = "Plain hit points; the dying make Constitution checks, and die at minus their Con score"
    credit = "Paizo's Pathfinder Roleplaying Game Reference Document"
    rulings = (
        "The fallen are taken as tended: once stable they heal naturally and lose nothing more.",
        "Ferocity and Diehard keep a creature in the fight at exactly 0 HP too.",
    )
    model = PathfinderOptions
    builds = PathfinderHitPoints

    def convert(self, sheet: Sheet) -> PathfinderHitPoints:
        return PathfinderHitPoints(sheet, self.options)
