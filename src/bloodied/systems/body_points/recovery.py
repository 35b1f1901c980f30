"""Rest, strain, the queue of cures and the second wind (B11 to B15, and B18)."""

from collections.abc import Iterator
from math import ceil
from typing import Any, Literal

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR, MINUTE, Activity
from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused
from bloodied.systems.parts import Health, Part, Reserve, Timer, TreatedCures, fields


class CureQueue(TreatedCures):
    summary = "A cure heals only wounds, a point for each ten minutes of rest; one with no wounds to lose heals at once"
    rulings = (
        "B14: damage or any time not at rest is a break. Cures queue, surplus is dropped, higher tiers count as"
        " cure 2, and heal N queues N BP. Other healing of one or two dice is cure 1, and stronger healing cure 2.",
        "B15: creatures with only HP are cured at once.",
        "Fast healing and regeneration restore BP first, then HP, point for point.",
    )
    reach = "everyone"
    keeps = fields(pending_cure=0)
    shows = ("pending_cure",)
    heals_as_cures = True

    cure_wakes: bool = option(False, "A cure also gives 1 HP at 0 (B14)")
    cure_bp: dict[str, str] = figure({"1": "1d2+1", "2": "3d2+3"}, "Body points from a cure, by tier (B14)")
    cure_minutes: int = figure(10, "Minutes of rest that deliver each of them (B14)", 1)
    cure_hp: dict[str, str] = figure({"1": "1d6+1", "2": "3d6+3"}, "HP from a cure, with no body points (B15)")

    def treatable(self, health: Health) -> tuple[int, int]:
        return self.outer_lost(health), 0

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        if not self.flesh:
            return self.tended(self.mend(health, amount, f"{amount} healing, at once (B15)", chance, amount), chance)
        health = self.settle(health._replace(pending_cure=health.pending_cure + amount))
        words = "{} {} to come, one for each {} minutes of unbroken rest (B14)"
        chance.explain(words, health.pending_cure, self.beneath[0].label, self.cure_minutes)
        if self.cure_wakes and self.outer_lost(health) >= self.outer.max:
            health = self.regain(health, 1, 0, "the cure wakes", chance)
        return self.tended(health, chance)

    def cure(self, health: Health, tier: int, level: int, chance: Chance) -> Health:
        worth = (self.cure_bp if self.flesh else self.cure_hp)[str(min(tier, 2))]
        return self.heal(health, chance.total(parse_dice(worth), "cure"), chance)

    def on_settle(self, health: Health) -> Health:
        if not health.pending_cure:
            return health
        missing = self.flesh_lost(health)
        usable = missing + 1 if missing and getattr(health, "strained", False) else missing  # strain may cost one more
        return health._replace(pending_cure=min(health.pending_cure, usable))

    def on_break(self, health: Health, chance: Chance) -> Health:
        if not health.pending_cure:
            return health
        chance.explain("the rest is broken, and {} BP of cures are forfeit (B14)", health.pending_cure)
        return health._replace(pending_cure=0)

    def must_rest(self, health: Health) -> str:
        return "a cure is taking hold (B14)" if health.pending_cure else super().must_rest(health)

    def cure_wait(self, health: Health) -> int:
        return self.cure_minutes * MINUTE if health.pending_cure else 0

    def cure_takes_hold(self, health: Health, chance: Chance) -> Health:
        health = health._replace(pending_cure=health.pending_cure - 1)
        return self.regain(health, 0, 1, "a cure takes hold (B14)", chance)

    timers = (Timer("cure_timer", cure_wait, cure_takes_hold, needs_rest=True, earns="a cure's next point (B14)"),)


class RestAndStrain(Part):
    summary = "Six hours restore the outer pool, or half with wounds; a day heals wounds, and activity may worsen them"
    rulings = (
        "B11: the wounded regain half of what is missing now, rounded up. A character wakes at 1 HP.",
        "B12: where both fall at one instant, HP come back before BP.",
        "B13: one d100 as each campaign day ends, and it can kill. Only time with BP missing counts. The unconscious"
        " count as light while others move, and a fight doesn't break their rest.",
        "B18: the hour passes as rest for everyone. A second wind that would restore nothing is refused, not spent.",
    )
    reach = "everyone"
    keeps = fields(missing_at_first=0)  # HP, when this rest began
    for_a_day = ("strained", "winded")
    switch, wind_takes = "second_wind", HOUR

    wounded_recovery: Literal["missing", "initial"] = option(
        "missing", "The wounded regain half the HP missing now, or half of those missing when the rest began (B11)"
    )
    second_wind: bool = option(False, "Once a day, an hour's rest and a meal restore some HP (B18)")
    hp_rest_hours: int = figure(6, "Hours of unbroken rest that restore HP (B11)", 1)
    wounded_recovery_percent: int = figure(50, "The share of lost HP that the wounded regain then (B11)", 0, 100)
    bp_rest_hours: int = figure(24, "Hours of unbroken rest that restore body points (B12)", 1)
    bp_rest_least: int = figure(1, "The fewest body points that they restore (B12)")
    strain_percent: int = figure(50, "The chance that a day's strain costs a body point (B13)", 0, 100)
    bed_rest_percent: int = figure(50, "With more than this share of BP missing, only rest is safe (B13)", 0, 100)
    wind_percent: int = figure(20, "The share of maximum HP that a second wind restores (B18)", 0, 100)
    wind_cost: int = figure(2, "HP less for each missing body point (B18)")

    @staticmethod
    def check(options: Any, assembled: type[Part]) -> None:
        if options.second_wind and issubclass(assembled, Reserve):
            raise Refused("B18 gives a second wind, and so do journey's surges. Set second_wind to false.")

    def gives(self, health: Health) -> Iterator[Condition]:
        if health.strained:
            yield Condition("strained", f"{self.strain_percent}% to lose 1 BP as the day ends (B13)")

    def wind(self, health: Health, fighting: bool, chance: Chance) -> Health:
        share = ceil(self.outer.max * self.wind_percent / 100)
        cost = self.wind_cost * self.flesh_lost(health)
        for barred, why in (
            (not self.second_wind, "the option second_wind is off"),
            (not self.hero or self.sheet.plain, "only characters have a second wind"),
            (fighting, "a second wind takes an hour's safe rest, so not in a fight"),
            (self.dropped(health), "the unconscious can't take a second wind"),
            (health.winded, "a second wind comes once a day, and has been used today"),
            (share <= cost or not self.outer_lost(health), "a second wind would restore nothing"),
        ):
            if barred:
                raise Refused(f"{why} (B18)")
        why = f"second wind, {share} − {cost} for missing BP (B18)"
        return self.regain(health._replace(winded=True), share - cost, 0, why, chance)

    def breaks_rest(self, health: Health, activity: Activity) -> bool:
        return activity != "rest" and not (activity == "fight" and self.dropped(health))

    def on_break(self, health: Health, chance: Chance) -> Health:
        return health._replace(missing_at_first=0) if health.missing_at_first else health

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if self.wounded_recovery == "initial" and not health.missing_at_first and self.resting(health, activity):
            return health._replace(missing_at_first=self.outer_lost(health))
        return health

    def stamina_wait(self, health: Health) -> int:
        return self.hp_rest_hours * HOUR if self.outer_lost(health) else 0

    def stamina_returns(self, health: Health, chance: Chance) -> Health:
        points, why = self.outer_lost(health), f"{self.hp_rest_hours} hours' rest"
        if self.flesh_lost(health):
            missing, percent = health.missing_at_first or points, self.wounded_recovery_percent
            points, why = ceil(missing * percent / 100), f"{why} with BP missing gives {percent}% of {missing}"
        return self.regain(health, points, 0, f"{why} (B11)", chance)

    def body_wait(self, health: Health) -> int:
        return self.bp_rest_hours * HOUR if self.flesh_lost(health) or health.strained else 0

    def body_heals(self, health: Health, chance: Chance) -> Health:
        points = max(self.bp_rest_least, self.game.modifier(self.sheet.constitution) - self.sheet.sapped)
        return self.regain(health, 0, points, f"{self.bp_rest_hours} hours' rest (B12)", chance)

    timers = (
        Timer("hp_timer", stamina_wait, stamina_returns, needs_rest=True, earns="regaining HP (B11)"),
        Timer("bp_timer", body_wait, body_heals, needs_rest=True, earns="healing wounds (B12)"),
    )

    def _bedridden(self, health: Health) -> bool:
        return 100 * self.flesh_lost(health) > self.bed_rest_percent * self.flesh

    def must_rest(self, health: Health) -> str:
        return "any activity would strain it (B13)" if self._bedridden(health) else super().must_rest(health)

    def on_stir(self, health: Health, activity: Activity, chance: Chance) -> Health:
        if health.strained or not (missing := self.flesh_lost(health)):
            return health
        activity = "light" if self.dropped(health) else activity
        if activity == "light" and not self._bedridden(health):
            return health
        chance.explain("strained by {} with {} {} missing (B13)", activity, missing, self.beneath[0].label)
        return health._replace(strained=True)

    def on_day_end(self, health: Health, chance: Chance) -> Health:
        if not health.strained:
            return health
        health = health._replace(strained=False)
        if not chance.percent(self.strain_percent, "roll for strain"):
            return self.settle(health)
        chance.explain("the strain costs 1 {} (B13)", self.inner.label)
        return self.lose(health, 1, chance)
