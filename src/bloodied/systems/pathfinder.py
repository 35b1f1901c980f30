"""Pathfinder's hit points (first edition)."""

from bloodied.systems.assembled import Assembled
from bloodied.systems.parts import ConstitutionChecks, HitPoints, MassiveDamage, Nights, Parts, TreatedCures


class PathfinderDying(MassiveDamage, ConstitutionChecks):
    summary = "Disabled at 0; below that a Constitution check each turn, and death at minus the Con score"
    massive_percent = 50


class Pathfinder(Assembled):
    name = "pathfinder"
    summary = "Plain hit points; the dying make Constitution checks, and die at minus their Con score"
    credit = "Paizo's Pathfinder Roleplaying Game Reference Document"
    parts = Parts(pools=HitPoints, dying=PathfinderDying, healing=TreatedCures, rest=Nights)
