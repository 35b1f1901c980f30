"""Rest, strain, the queue of cures and the second wind (B11 to B15, and B18)."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Literal

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.options import Options, figure, option
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR, MINUTE, Activity, soonest, span_words
from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused
from bloodied.systems.parts.healing import Reserve, TreatedCures
from bloodied.systems.parts.health import Health, fields
from bloodied.systems.parts.part import Part


@dataclass(frozen=True)
class CureOptions(Options):
    cure_wakes: bool = option(False, "A cure also gives 1 HP at 0 (B14)")
    cure_bp: dict[str, str] = figure({"1": "1d2+1", "2": "3d2+3"}, "Body points from a cure, by tier (B14)")
    cure_minutes: int = figure(10, "Minutes of rest that deliver each of them (B14)", 1)
    cure_hp: dict[str, str] = figure({"1": "1d6+1", "2": "3d6+3"}, "HP from a cure, with no body points (B15)")


class CureQueue(TreatedCures):
    summary = "A cure heals only wounds, a point for each ten minutes of rest; one with no wounds to lose heals at once"
    rulings = (
        "B14: damage or any time not at rest is a break. Cures queue, surplus is dropped, higher tiers count as"
        " cure 2, and heal N queues N BP.",
        "B15: creatures with only HP are cured at once.",
        "Fast healing and regeneration restore BP first, then HP, point for point.",
    )
    reach = "everyone"
    options: CureOptions
    keeps = fields(pending_cure=0, cure_timer=0)

    def counts(self, health: Health) -> dict[str, int]:
        return {"pending_cure": health.pending_cure}

    def treatable(self, health: Health) -> tuple[int, int]:
        return self.outer_lost(health), 0

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        if not self.flesh:
            return self.tended(self.mend(health, amount, f"{amount} healing, at once (B15)", chance, amount), chance)
        health = self.settle(health._replace(pending_cure=health.pending_cure + amount))
        words = "{} {} to come, one for each {} minutes of unbroken rest (B14)"
        chance.explain(words, health.pending_cure, self.beneath[0].label, self.options.cure_minutes)
        if self.options.cure_wakes and self.outer_lost(health) >= self.outer.max:
            health = self.regain(health, 1, 0, "the cure wakes", chance)
        return self.tended(health, chance)

    def cure(self, health: Health, tier: int, level: int, chance: Chance) -> Health:
        worth = (self.options.cure_bp if self.flesh else self.options.cure_hp)[str(min(tier, 2))]
        return self.heal(health, chance.total(parse_dice(worth), "cure"), chance)

    def on_settle(self, health: Health) -> Health:
        if not health.pending_cure and not health.cure_timer:
            return health
        missing = self.flesh_lost(health)
        usable = missing + 1 if missing and getattr(health, "strained", False) else missing  # strain may cost one more
        pending = min(health.pending_cure, usable)
        return health._replace(pending_cure=pending, cure_timer=health.cure_timer if pending else 0)

    def on_break(self, health: Health, chance: Chance) -> Health:
        if not health.pending_cure:
            return health
        chance.explain("the rest is broken, and {} BP of cures are forfeit (B14)", health.pending_cure)
        return health._replace(pending_cure=0, cure_timer=0)

    def waits(self, health: Health, activity: Activity) -> int | None:
        working = health.pending_cure and self.resting(health, activity)
        return self.options.cure_minutes * MINUTE - health.cure_timer if working else None

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if not health.pending_cure or not self.resting(health, activity):
            return health
        if health.cure_timer + seconds < self.options.cure_minutes * MINUTE:
            return health._replace(cure_timer=health.cure_timer + seconds)
        health = health._replace(cure_timer=0, pending_cure=health.pending_cure - 1)
        return self.regain(health, 0, 1, "a cure takes hold (B14)", chance)


@dataclass(frozen=True)
class RestOptions(Options):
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
    options: RestOptions
    keeps = fields(
        hp_timer=0,  # both count unbroken rest
        bp_timer=0,
        missing_at_first=0,  # HP, when this rest began
        strained=False,
        winded=False,
    )
    wind_takes = HOUR

    @classmethod
    def clash(cls, assembled: type[Part], options: RestOptions) -> str:
        if options.second_wind and issubclass(assembled, Reserve):
            return "has a second wind (B18), and so do journey's surges. Set second_wind to false"
        return ""

    @staticmethod
    def commands(options: RestOptions) -> dict[str, str]:
        return {} if options.second_wind else {"wind": ""}

    def gives(self, health: Health) -> Iterator[Condition]:
        if health.strained:
            yield Condition("strained", f"{self.options.strain_percent}% to lose 1 BP as the day ends (B13)")

    def wind(self, health: Health, fighting: bool, chance: Chance) -> Health:
        share = ceil(self.outer.max * self.options.wind_percent / 100)
        cost = self.options.wind_cost * self.flesh_lost(health)
        for barred, why in (
            (not self.options.second_wind, "the option second_wind is off"),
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

    def _wounded(self, health: Health) -> bool:
        return self.flesh_lost(health) > 0 or health.strained

    def on_break(self, health: Health, chance: Chance) -> Health:
        if health.hp_timer or health.bp_timer or health.missing_at_first:
            return health._replace(hp_timer=0, bp_timer=0, missing_at_first=0)
        return health

    def on_settle(self, health: Health) -> Health:
        if (health.hp_timer or health.missing_at_first) and not self.outer_lost(health):
            health = health._replace(hp_timer=0, missing_at_first=0)
        return health._replace(bp_timer=0) if health.bp_timer and not self._wounded(health) else health

    def waits(self, health: Health, activity: Activity) -> int | None:
        if not self.resting(health, activity):
            return None
        return soonest(
            self.options.hp_rest_hours * HOUR - health.hp_timer if self.outer_lost(health) else None,
            self.options.bp_rest_hours * HOUR - health.bp_timer if self._wounded(health) else None,
        )

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if not self.resting(health, activity):
            return health
        return self._rest_body(self._rest_stamina(health, seconds, chance), seconds, chance)

    def on_stir(self, health: Health, activity: Activity, chance: Chance) -> Health:
        if health.strained or not (missing := self.flesh_lost(health)):
            return health
        activity = "light" if self.dropped(health) else activity
        if activity == "light" and 100 * missing <= self.options.bed_rest_percent * self.flesh:
            return health
        chance.explain("strained by {} with {} {} missing (B13)", activity, missing, self.beneath[0].label)
        return health._replace(strained=True)

    def _rest_stamina(self, health: Health, seconds: int, chance: Chance) -> Health:
        options, points = self.options, self.outer_lost(health)
        if not points:
            return health
        missing = (health.missing_at_first or points) if options.wounded_recovery == "initial" else 0
        if health.hp_timer + seconds < options.hp_rest_hours * HOUR:
            return health._replace(hp_timer=health.hp_timer + seconds, missing_at_first=missing)
        why = f"{options.hp_rest_hours} hours' rest"
        if self.flesh_lost(health):
            why += f" with BP missing gives {options.wounded_recovery_percent}% of {missing or points}"
            points = ceil((missing or points) * options.wounded_recovery_percent / 100)
        return self.regain(health._replace(hp_timer=0, missing_at_first=missing), points, 0, f"{why} (B11)", chance)

    def _rest_body(self, health: Health, seconds: int, chance: Chance) -> Health:
        options = self.options
        if not self._wounded(health):
            return health
        if health.bp_timer + seconds < options.bp_rest_hours * HOUR:
            return health._replace(bp_timer=health.bp_timer + seconds)
        points = max(options.bp_rest_least, self.sheet.con_modifier)
        return self.regain(health._replace(bp_timer=0), 0, points, f"{options.bp_rest_hours} hours' rest (B12)", chance)

    def on_day_end(self, health: Health, chance: Chance) -> Health:
        if health.strained and chance.percent(self.options.strain_percent, "roll for strain"):
            chance.explain("the strain costs 1 {} (B13)", self.inner.label)
            health = self.lose(health._replace(strained=False), 1, chance)
        return (
            self.settle(health._replace(strained=False, winded=False)) if health.strained or health.winded else health
        )

    def why_no_healing(self, health: Health) -> str:
        options = self.options
        if self.outer_lost(health):
            hours, so_far, rule = options.hp_rest_hours, health.hp_timer, f"{self.outer.label} (B11)"
        elif self.flesh_lost(health):
            hours, so_far, rule = options.bp_rest_hours, health.bp_timer, f"{self.inner.label} (B12)"
        else:
            return super().why_no_healing(health)
        return f"it has rested {span_words(so_far)} of the {hours} unbroken hours that restore {rule}"
