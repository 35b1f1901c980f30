"""The ways of dying that several systems share. Each is read on the inner pool."""

from collections.abc import Hashable, Iterator

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.conditions import SINGLE, Condition, Stance
from bloodied.combat.contract.hit_dice import constitution
from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR
from bloodied.core.errors import Refused
from bloodied.systems.parts.events import Harm
from bloodied.systems.parts.health import Health, fields
from bloodied.systems.parts.part import Part
from bloodied.systems.parts.timers import Timer


class DeadAtZero(Part):
    summary = "Dead when the last pool reaches 0"
    stops_at_zero = True

    def setup(self) -> None:
        self.dies_at_zero = True
        self.working.append(f"{'destroyed' if self.sheet.lifeless else 'dead'} at 0 {self.inner.label}")

    def gives(self, health: Health) -> Iterator[Condition]:
        if self.at_zero(health):
            yield Condition("unconscious", f"at 0 {self.inner.label}, and alive only while it regenerates")


class PlainDeath(DeadAtZero):
    """For the monsters that a system's own way of dying leaves out."""

    def stabilize(self, health: Health, chance: Chance) -> Health:
        raise Refused("only the dying can be stabilised, and it dies at 0")


class Dying(Part):
    """A way of dying that first aid and any healing can halt."""

    def steadied(self, health: Health, chance: Chance) -> Health:
        raise NotImplementedError

    def tended(self, health: Health, chance: Chance) -> Health:
        return self.steadied(health, chance) if self.dying(health) else health

    def stabilize(self, health: Health, chance: Chance) -> Health:
        if not self.dying(health):
            raise Refused("only the dying can be stabilised")
        chance.explain("first aid stabilises")
        return self.steadied(health, chance)

    def waking_hour(self, health: Health) -> int:
        return HOUR if self.out_cold(health) else 0


class BelowZero(Dying):
    """The base games' way: disabled at 0, and below that a roll each turn to stabilise or else lose a point."""

    rulings = ("The fallen are taken as tended: once stable they heal naturally and lose nothing more.",)
    keeps = fields(stable=False, awake=False)  # awake though below 0
    disabled_to = 0  # the lowest total that is disabled and not dying
    diehard_is = "staggered"
    ferocity_counts = True
    ruling = ""  # added to its reasons

    def death_line(self) -> int:
        raise NotImplementedError

    def rallies(self, health: Health, purpose: str, chance: Chance) -> bool:
        """The roll to stabilise or to wake."""
        raise NotImplementedError

    def setup(self) -> None:
        sheet = self.sheet
        self.death_at = 0 if self.dies_at_zero else self.death_line()
        self.dies_at_zero = self.death_at == 0
        self.diehard, self.ferocious = sheet.has("diehard"), self.ferocity_counts and sheet.has("ferocity")
        self.fights_on_by = "diehard" if self.diehard else "ferocity" if self.ferocious else ""
        fate = "destroyed" if sheet.lifeless else "dead"
        self.working.append(f"{fate} at {self.death_at} {self.inner.label}{self.ruling}")

    def killed(self, health: Health) -> bool:
        return self.left(health) <= self.death_at

    def dying(self, health: Health) -> bool:
        return self.left(health) < self.disabled_to and not health.stable and not self.diehard

    def out_cold(self, health: Health) -> bool:
        return bool(health.stable) and not (health.awake or self.diehard or self.ferocious)

    def gives(self, health: Health) -> Iterator[Condition]:
        if not self.at_zero(health):
            return
        at, below = f"at {self.left(health)} {self.inner.label}{self.ruling}", self.left(health) < self.disabled_to
        if self.diehard:
            yield Condition(self.diehard_is, f"Diehard, {at}", Stance(actions=SINGLE))
            if below:
                yield Condition("stable", "Diehard")
        elif self.ferocious:
            yield Condition("staggered", f"ferocity, {at}", Stance(actions=SINGLE))
            if self.dying(health):
                yield Condition("failing", "ferocity costs a point a round", Stance(in_danger=True))
        elif below:
            yield Condition("disabled" if health.awake else "unconscious", at)
            yield Condition("stable" if health.stable else "dying", at)
        else:
            yield Condition("disabled", at)

    def steadied(self, health: Health, chance: Chance) -> Health:
        return health._replace(stable=True)

    def tries_waking(self, health: Health, chance: Chance) -> Health:
        return health._replace(awake=self.rallies(health, "wake", chance))

    timers = (Timer("waking_timer", Dying.waking_hour, tries_waking),)

    def on_settle(self, health: Health) -> Health:
        if health.stable and self.left(health) >= self.disabled_to:
            return health._replace(stable=False, awake=False)
        return health

    def on_hurt(self, health: Health, harm: Harm, chance: Chance) -> Health:
        return health._replace(stable=False, awake=False) if health.stable and harm.reached else health

    def on_turn(self, health: Health, chance: Chance) -> Health:
        if not self.dying(health):
            return health
        if not self.ferocious and self.rallies(health, "stabilise", chance):
            return health._replace(stable=True)
        chance.explain("loses 1 {}", self.inner.label)
        return self.lose(health, 1, chance)

    def on_act(self, health: Health, chance: Chance) -> Health:
        if not self.at_zero(health) or (self.ferocious and self.dying(health)):
            return health
        chance.explain("acting at {0} {1} costs 1 {1}", self.left(health), self.inner.label)
        return self.lose(health, 1, chance)


class ConstitutionChecks(BelowZero):
    """Pathfinder's roll, d20 + Con modifier + the negative total, and death at minus the Con score."""

    rulings = ("Ferocity and Diehard keep a creature in the fight at exactly 0 too.",)

    dying_dc: int = figure(10, "The DC of the Constitution check to stabilise or wake", 0, 100)

    def death_line(self) -> int:
        return -constitution(self.sheet)

    def rallies(self, health: Health, purpose: str, chance: Chance) -> bool:
        bonus = self.sheet.con_modifier + self.left(health) + self.stance(health).check
        return chance.check(bonus, self.dying_dc, f"Constitution check to {purpose}", one_fails=False)


class MassiveDamage(Part):
    massive_percent = 0  # of its maximum points, which the hit must also reach

    massive_damage: bool = option(False, "One big hit calls for a Fortitude save against death")
    massive_damage_at: int = figure(50, "The size of that hit", 1)
    massive_damage_dc: int = figure(15, "The DC of that save", 1, 100)

    def setup(self) -> None:
        if self.massive_damage:
            self.scratch_limit = self.massive_damage_at

    def is_massive(self, points: int) -> bool:
        big = points >= self.massive_damage_at and 100 * points >= self.massive_percent * self.total
        return big and not self.sheet.lifeless

    def plain_points(self, hit: Hit) -> int:
        massive = self.massive_damage and self.is_massive(hit.amount + hit.wounding)
        return 0 if massive else super().plain_points(hit)

    def sorts_hits_as(self) -> Hashable:
        return self if self.massive_damage else super().sorts_hits_as()

    def on_hurt(self, health: Health, harm: Harm, chance: Chance) -> Health:
        if not self.massive_damage:
            return health
        lethal = harm.reached if harm.hit.nonlethal else harm.hit.amount + harm.hit.wounding
        if not self.is_massive(lethal) or self.slain(health) or self.regrows(health, harm.hit):
            return health
        survives = self.fortitude(health, self.massive_damage_dc, "massive damage", chance)
        return health._replace(dead=not survives)
