"""Surges, the second wind and the extended rest (J3, J4 and J8 to J10)."""

from collections.abc import Iterator
from math import ceil
from typing import Literal

from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.combat.contract.hit_dice import maximum, row
from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR
from bloodied.core.errors import Refused
from bloodied.systems.parts import Health, Reserve, SpacedRest, fields


class Surges(SpacedRest, Reserve):
    summary = "Healing or a second wind spends a surge, worth a quarter of the maximum; six hours' rest restores them"
    rulings = (
        "J3: surges go by the first die listed, and are at least 0. A point of Con lost is 1 HP lost.",
        "J8: healing adds to a negative total. With no surges it only stabilises, and with nothing to heal it is"
        " refused. Fast healing and regeneration cost no surge.",
        "J10: a second wind is taken only in a fight, and not while swooned or unhurt.",
    )
    reach = "heroes"
    keeps = fields(surges_lost=0)
    for_a_fight = ("winded", "guarded")
    wind_takes = 0

    heal_from: Literal["current", "zero"] = option("current", "Healing adds to a negative total, or starts at 0 (J8)")
    surges: dict[str, int] = figure(
        {"d4": 6, "d6": 7, "d8": 8, "d10": 9, "d12": 10}, "Surges before the Con modifier, by class die (J3)", 0, 100
    )
    surge_percent: int = figure(25, "A surge's value, as a share of maximum HP (J4)", 1, 100)
    wind_defense: int = figure(2, "The defence bonus from a second wind (J10)", 0, 20)

    def setup(self) -> None:
        first = (*self.sheet.hit_dice, *self.sheet.racial_hit_dice)[0]
        base, bonus = self.surges[row(self.surges, first)], self.sheet.con_modifier
        surges = maximum(self, "surges", max(0, base + bonus), f"{base} for a d{first}, {bonus:+} Con (J3)")
        self.hold("surges", "Surges", surges)
        self.surge_value = ceil(self.total * self.surge_percent / 100)
        self.working.append(f"surge value {self.surge_value}: {self.surge_percent}% of {self.total}, rounded up (J4)")

    def counts(self, health: Health) -> dict[str, int]:
        return {"surge_value": self.surge_value}

    def gives(self, health: Health) -> Iterator[Condition]:
        if health.guarded:
            guard = Stance(defense=self.wind_defense)
            yield Condition("guarded", "second wind, until its next action (J10)", guard)

    def spend_surge(self, health: Health) -> Health | None:
        return health._replace(surges_lost=health.surges_lost + 1) if self.in_reserve(health) else None

    def _surge(self, health: Health, why: str, chance: Chance) -> Health:
        value, below = self.surge_value, max(0, -self.left(health)) if self.heal_from == "zero" else 0
        return self.mend(health, value + below, f"a surge worth {value} {why}", chance, nonlethal=value)

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        if not self.lost(health) and not self.tally(health):
            raise Refused("at full HP, healing would waste a surge (J8)")
        if spent := self.spend_surge(health):
            health = self._surge(spent, "is spent, whatever the healer rolled (J8)", chance)
        else:
            chance.explain("with no surges, healing only stabilises (J8)")
        return self.tended(health, chance)

    def cure(self, health: Health, tier: int, level: int, chance: Chance) -> Health:
        return self.heal(health, 0, chance)

    def wind(self, health: Health, fighting: bool, chance: Chance) -> Health:
        for barred, why in (
            (not fighting, "is taken only in a fight"),
            (self.dropped(health) or not self.stance(health).actions, "takes an action, and it has none"),
            (health.winded, "comes once an encounter, and has been used"),
            (not self.in_reserve(health), "needs a surge"),
            (not self.lost(health) and not self.tally(health), "at full HP would waste a surge"),
        ):
            if barred:
                raise Refused(f"a second wind {why} (J10)")
        spent = health._replace(surges_lost=health.surges_lost + 1, winded=True, guarded=True)
        return self._surge(spent, "gives a second wind (J10)", chance)

    def on_turn(self, health: Health, chance: Chance) -> Health:
        return health._replace(guarded=False) if health.guarded else health

    def on_slept(self, health: Health, chance: Chance) -> Health:
        if health.surges_lost:
            chance.explain("an extended rest restores {} spent surges (J9)", health.surges_lost)
        return health._replace(surges_lost=0)


class ExtendedRest(SpacedRest):
    summary = "Six hours' rest, once in 24 hours, heals 1 point a level"
    rulings = (
        "J9: an extended rest is unbroken, and ends at least 24 hours after the last that counted."
        " It replaces 3.5's natural healing with 1 HP per level.",
    )
    reach = "heroes"

    rest_heals: Literal["level", "full"] = option("level", "An extended rest heals by level, or all HP (J9)")
    rest_hours: int = figure(6, "Hours of unbroken rest in an extended rest (J9)", 1)
    rest_apart_hours: int = figure(24, "The fewest hours from the end of one to the end of the next (J9)")
    rest_hp: int = figure(1, "HP per level that it heals (J9)")

    def setup(self) -> None:
        self.rest_length, self.rests_apart = self.rest_hours * HOUR, self.rest_apart_hours * HOUR

    def on_slept(self, health: Health, chance: Chance) -> Health:
        lost = self.lost(health)
        points = lost if self.rest_heals == "full" else self.rest_hp * self.level
        return self.mend(health, points, "an extended rest (J9)", chance) if lost else health

    def why_no_healing(self, health: Health) -> str:
        return f"{self.why_not_slept(health, 'an extended rest')} (J9)"
