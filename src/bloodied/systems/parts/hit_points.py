"""One pool of hit points with a tally of nonlethal damage beside it, as the base games keep them."""

from collections.abc import Iterator

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.hit_dice import hit_points
from bloodied.combat.contract.options import figure
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR
from bloodied.games import DND35, OLD_SCHOOL
from bloodied.systems.parts.health import Health, fields
from bloodied.systems.parts.part import Part
from bloodied.systems.parts.timers import Timer


class HitPoints(Part):
    summary = "Hit points, with a tally of nonlethal damage that turns lethal past their maximum"
    keeps = fields(hp_lost=0, nonlethal=0)
    shows = ("nonlethal",)

    nonlethal_heals: int = figure(1, "Nonlethal damage healed per level each hour")

    def setup(self) -> None:
        self.lay(("hp", "HP", self.maximum_hp()))
        self.regeneration_pauses = self.sheet.plain or self.home.regeneration != "nonlethal"

    def maximum_hp(self) -> int:
        return hit_points(self, self.game)

    def tally(self, health: Health) -> int:
        points: int = health.nonlethal
        return points

    def nonlethal_conditions(self, health: Health) -> Iterator[Condition]:
        if health.nonlethal and health.nonlethal >= (points := self.left(health) + health.temp):
            name = "staggered" if health.nonlethal <= points + self.nonlethal_slack else "unconscious"
            yield Condition(name, f"{health.nonlethal} nonlethal against {points} HP")

    def take(self, health: Health, hit: Hit, chance: Chance) -> Health:
        total = hit.amount + hit.wounding
        nonlethal = total if hit.nonlethal else 0
        if self.sheet.regeneration and not self.regeneration_pauses:
            nonlethal = max(nonlethal, total - hit.searing)
        if not nonlethal:
            return self.drain(health, total, 0, chance)
        if self.home.nonlethal == "overflows":
            nonlethal = min(nonlethal, max(0, self.total - health.nonlethal))
        health = health._replace(nonlethal=health.nonlethal + nonlethal)
        return self.drain(health, total - nonlethal, 0, chance, (nonlethal, "nonlethal"))

    def easing_hour(self, health: Health) -> int:
        return HOUR if health.nonlethal and self.nonlethal_heals else 0

    def eases(self, health: Health, chance: Chance) -> Health:
        points = health.nonlethal if self.game.nonlethal == "subdues" else self.nonlethal_heals * self.level
        return self.mend(health, 0, "an hour", chance, points)

    timers = (Timer("nonlethal_timer", easing_hour, eases, earns="healing nonlethal damage"),)


class HitPoints35(HitPoints):
    summary = "Hit points, with a tally of nonlethal damage; regeneration turns damage nonlethal"
    home = DND35


class SubdualPoints(HitPoints):
    summary = "Hit points, with a tally of subdual damage that makes a creature surrender"
    rulings = ("Subdual damage is all gone after an hour outside a fight.",)
    home = OLD_SCHOOL

    def nonlethal_conditions(self, health: Health) -> Iterator[Condition]:
        if health.nonlethal and health.nonlethal >= (points := self.left(health) + health.temp):
            yield Condition("subdued", f"{health.nonlethal} subdual against {points} HP; the intelligent surrender")
