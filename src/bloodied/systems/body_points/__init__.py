"""Randall Stukey's body points: hit points are stamina and luck, and body points are flesh."""

from bloodied.games import OLD_SCHOOL
from bloodied.systems.assembled import Assembled
from bloodied.systems.body_points.bleeding import BleedingOut
from bloodied.systems.body_points.damage import Injured, MaximumDamage, StaminaOverBody
from bloodied.systems.body_points.recovery import CureQueue, RestAndStrain
from bloodied.systems.parts import Parts


class BodyPoints(Assembled):
    name = "body-points"
    summary = "Hit points are stamina and return overnight; body points are flesh, and each one missing is −1"
    credit = "Randall Stukey, an optional system in Dungeon Delving Undying Light"
    game = OLD_SCHOOL
    also_in = ("dnd35", "pathfinder", "dnd5e")
    parts = Parts(
        pools=StaminaOverBody,
        thresholds=Injured,
        dying=BleedingOut,
        healing=CureQueue,
        rest=RestAndStrain,
        criticals=MaximumDamage,
    )
