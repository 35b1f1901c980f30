"""Cells for a guard against a hit, and for what goes by the hit's weapon or its damage."""

from collections.abc import Callable

from msgspec import Struct

from bloodied.combat.contract.blows import FIGMENT, Blow
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.reprisals import sets_off
from bloodied.core.abilities import Ability
from bloodied.core.sheet import Attack
from bloodied.lab.scenario import castings, steps
from bloodied.lab.simulator.codes import NO, NOTHING, YES
from bloodied.lab.simulator.tables.events import KernelTables, Rule, Tabled
from bloodied.lab.simulator.tables.profiles import Profile


class Guarding(Struct, frozen=True):
    """In the profile of one who has that reaction, it gives its `Parries`."""

    guard: Ability

    def against(self, profile: Profile) -> Rule:
        parries = Parries(profile.tables, profile.creature, self.guard)
        return lambda chance: parries


class Parries(Tabled):
    """Its cells are by swing: given that this has hit, would it have missed one who had put up its guard?"""

    def __init__(self, tables: KernelTables, creature: Creature, guard: Ability) -> None:
        super().__init__(tables)
        self.fighters = creature.fighter, castings.guarded(creature, guard, tables.now).fighter

    def work_out(self, key: int) -> int:
        def hits(blows: dict[Blow | None, float]) -> float:
            return sum(chance for blow, chance in blows.items() if blow and blow != FIGMENT and not blow.critical)

        stroke, now = self.tables.records[key], self.tables.now
        bare, guarded = (hits(steps.blows_of(stroke.swing, stroke.attacker.fighter, it, now)) for it in self.fighters)
        return self.tables.cell({YES: bare - guarded, NO: guarded}) if bare > guarded else NO


class ByStroke(Tabled):
    """Its cells are by swing, and give a reprisal's move if a hit with that sets it off."""

    def __init__(self, tables: KernelTables, reprisal: Ability, move: Callable[[Attack], int]) -> None:
        super().__init__(tables)
        self.reprisal, self.move = reprisal, move

    def work_out(self, key: int) -> int:
        swing = self.tables.records[key].swing
        return self.move(swing.attack) if sets_off(swing.attack, self.reprisal) else NOTHING


class ByDamage(Tabled):
    """Its cells are by 1 more than a hit's damage, and give a move."""

    def __init__(self, tables: KernelTables, move: Callable[[int], int]) -> None:
        super().__init__(tables)
        self.move = move

    def work_out(self, key: int) -> int:
        return self.move(key - 1)
