"""Pathfinder's hit points (first edition)."""

from dataclasses import dataclass

from bloodied.systems.assembled import Assembled
from bloodied.systems.parts.assembly import Parts
from bloodied.systems.parts.dying import CheckOptions, ConstitutionChecks, MassiveDamage, MassiveOptions
from bloodied.systems.parts.healing import TreatedCures
from bloodied.systems.parts.hit_points import HitPoints
from bloodied.systems.parts.rest import Nights


@dataclass(frozen=True)
class DyingOptions(CheckOptions, MassiveOptions):
    pass


class PathfinderDying(MassiveDamage, ConstitutionChecks):
    summary = "Disabled at 0; below that a Constitution check each turn, and death at minus the Con score"
    options: DyingOptions
    massive_percent = 50


class Pathfinder(Assembled):
    name = "pathfinder"
    summary = "Plain hit points; the dying make Constitution checks, and die at minus their Con score"
    credit = "Paizo's Pathfinder Roleplaying Game Reference Document"
    parts = Parts(pools=HitPoints, dying=PathfinderDying, healing=TreatedCures, rest=Nights)
