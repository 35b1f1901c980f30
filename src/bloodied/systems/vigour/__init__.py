"""Caliburn101's draft for Pathfinder: vigour, wounds and severe wounds, with armour as DR."""

from bloodied.combat.contract.blows import Blow
from bloodied.combat.contract.options import figure
from bloodied.systems.parts import Parts
from bloodied.systems.vigour.combat import ArmourAsReduction, CombatChanges
from bloodied.systems.vigour.pools import PathfindersOrZero, ThreePools, WoundConditions, WoundingSneaks
from bloodied.systems.vigour.recovery import CostlyWounds, SteadyHealing


class Vigour(CombatChanges):
    name = "vigour"
    summary = "Three pools: vigour returns in hours, wounds sicken for days, severe wounds stagger for weeks"
    credit = "Caliburn101, a draft for Pathfinder posted on the Paizo forums"
    parts = Parts(
        pools=ThreePools,
        thresholds=WoundConditions,
        dying=PathfindersOrZero,
        healing=CostlyWounds,
        rest=SteadyHealing,
        criticals=WoundingSneaks,
        armour=ArmourAsReduction,
    )
    own_rulings = (
        "V8: both parts of a fall stop at 200 ft, and the dice overflow from VP as usual.",
        "V18: only creatures with class levels get the dodge bonus.",
        "V19: it rounds down, and penalties aren't multiplied. Natural and ranged attacks keep their damage.",
        "V21: melee only, and multiplied after the shift. Left out, the shift gives the most expected damage.",
        "V22: natural weapons are light.",
    )

    fall_wounding: int = figure(1, "Wounding damage for each 10 ft fallen (V8)", 0, 100)

    def fall(self, feet: int) -> Blow:
        blow = super().fall(feet)
        return blow._replace(wounding=blow.damage.number * self.fall_wounding)
