"""Vitality and wound points, from Unearthed Arcana for 3.5."""

from bloodied.games import DND35
from bloodied.systems.assembled import Assembled
from bloodied.systems.parts import Parts
from bloodied.systems.vitality.damage import StraightToWounds, VitalityOverWounds, WoundShock
from bloodied.systems.vitality.dying import FortitudeSaves
from bloodied.systems.vitality.recovery import HourlyVitality, SplitCures


class Vitality(Assembled):
    name = "vitality"
    summary = "Vitality returns by the hour; wounds are the Con score, and criticals go straight to them"
    credit = "Wizards of the Coast, in Unearthed Arcana"
    game = DND35
    parts = Parts(
        pools=VitalityOverWounds,
        thresholds=WoundShock,
        dying=FortitudeSaves,
        healing=SplitCures,
        rest=HourlyVitality,
        criticals=StraightToWounds,
    )
