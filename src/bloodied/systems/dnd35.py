"""The hit points of D&D 3.5."""

from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.games import DND35
from bloodied.systems.assembled import Assembled
from bloodied.systems.parts import BelowZero, Cures, Health, HitPoints35, MassiveDamage, Nights, Parts


class PercentDying(MassiveDamage, BelowZero):
    summary = "Disabled at 0; below that a 10% chance each turn to stabilise, and death at −10 or by massive damage"
    rulings = ("Diehard keeps a creature in the fight at exactly 0 too.",)
    diehard_is = "disabled"
    ferocity_counts = False

    massive_damage: bool = option(True, "One big hit calls for a Fortitude save against death")
    dead_at: int = figure(-10, "The total at which a creature dies", -1000, 0)
    rally_percent: int = figure(10, "The chance to stabilise each round, and to wake each hour", 0, 100)

    def death_line(self) -> int:
        return self.dead_at

    def rallies(self, health: Health, purpose: str, chance: Chance) -> bool:
        return chance.percent(self.rally_percent, f"roll to {purpose}")


class Dnd35(Assembled):
    name = "dnd35"
    summary = "Plain hit points; the dying stabilise on 10%, and die at −10"
    credit = "Wizards of the Coast's 3.5 System Reference Document"
    game = DND35
    parts = Parts(pools=HitPoints35, dying=PercentDying, healing=Cures, rest=Nights)
