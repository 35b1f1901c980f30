"""Cures and rest, each of which treats the two pools differently."""

from bloodied.combat.contract import nights
from bloodied.combat.contract.build import cure_dice
from bloodied.combat.contract.options import figure
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR
from bloodied.core.dice import Dice
from bloodied.systems.parts import NEEDS_FLESH, Cures, Health, Nightly, Timer


class SplitCures(Cures):
    summary = "A cure's dice heal the outer pool, and its flat bonus heals wounds"
    rulings = ("heal N and fast healing restore wounds first, then vitality.",)
    needs = NEEDS_FLESH

    def cure(self, health: Health, tier: int, level: int, chance: Chance) -> Health:
        roll = cure_dice(tier, level)
        outer = chance.total(Dice(roll.terms), "cure")
        why = f"the dice heal {self.outer.label}, and the bonus wounds"
        return self.tended(self.regain(health, outer, roll.bonus, why, chance), chance)


class HourlyVitality(Nightly):
    summary = "The outer pool heals 1 a level each hour, and wounds 1 a level each night or 2 in a day"

    hour_vitality: int = figure(1, "Vitality healed per level each hour", 1)
    night_wounds: int = figure(1, "Wounds per level for a night's rest")
    day_wounds: int = figure(2, "Wounds per level, in all, for 24 hours' rest")

    def needs_sleep(self, health: Health) -> bool:
        return self.flesh_lost(health) > 0

    def sleep_heals(self, health: Health, rest: nights.Rest, chance: Chance) -> Health:
        points = nights.earned(rest, self.night_wounds, self.day_wounds) * self.level
        return self.regain(health, 0, points, nights.rest_words(rest), chance) if points else health

    def healing_hour(self, health: Health) -> int:
        return HOUR if self.outer_lost(health) else 0

    def hour_heals(self, health: Health, chance: Chance) -> Health:
        return self.regain(health, self.hour_vitality * self.level, 0, "an hour", chance)

    timers = (Timer("hour_timer", healing_hour, hour_heals, earns="the next hour's healing"),)
