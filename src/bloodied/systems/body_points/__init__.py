"""Randall Stukey's body points: hit points are stamina and luck, and body points are flesh."""

from bloodied.systems.assembled import Assembled
from bloodied.systems.body_points.bleeding import BleedingOut
from bloodied.systems.body_points.damage import Injured, MaximumDamage, StaminaOverBody
from bloodied.systems.body_points.recovery import CureQueue, RestAndStrain
from bloodied.systems.parts import Parts


class BodyPoints(Assembled):
    name = "body-points"
    summary = "Hit points are stamina and return overnight; body points are flesh, and each one missing is −1"
    credit = "Randall Stukey, an optional system in Dungeon Delving Undying Light"
    also_in = ("old-school", "dnd35", "pathfinder", "dnd5e")
    parts = Parts(
        pools=StaminaOverBody,
        thresholds=Injured,
        dying=BleedingOut,
        healing=CureQueue,
        rest=RestAndStrain,
        criticals=MaximumDamage,
    )
