"""Wounds and vigor, from Pathfinder's Ultimate Combat."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from bloodied.combat.contract.build import cure_dice
from bloodied.combat.contract.games import constitution, grow, growth_words, maximum
from bloodied.systems import (
    HOUR,
    Activity,
    Blow,
    Build,
    Chance,
    Condition,
    Hit,
    Options,
    Pool,
    Sheet,
    System,
    figure,
    modifier,
)
from bloodied.systems.parts import recovery


@dataclass(frozen=True)
class WoundsVigorOptions(Options):
    wounds_per_con: int = figure(2, "Wounds for each point of Constitution", 1, 20)
    threshold_percent: int = figure(100, "The wound threshold, in percent of the Con score", 0, 2000)
    strain_dc: int = figure(10, "The DC of the Constitution check to stay conscious on acting while wounded", 0, 100)
    critical_wounds: int = figure(1, "Wounds from a critical, for each multiple", 0, 20)
    con_damage_wounds: int = figure(2, "Wounds lost for each point of Con damage", 0, 20)
    cure_wounds: int = figure(1, "Wounds that a cure restores for each of its dice", 1, 20)
    night_hours: int = figure(8, "Hours of unbroken rest in a night", 1, 23)
    night_wounds: int = figure(1, "Wounds that a night's rest restores")
    day_levels: int = figure(2, "Levels for each wound that 24 hours' rest restores", 1)


class Health(NamedTuple):
    vigor_lost: int = 0
    wounds_lost: int = 0
    temp: int = 0
    fainted: bool = False
    dead: bool = False
    seared: int = 0
    treated: bool = False
    rested: int = 0
    slept: bool = False
    healed_today: bool = False


class VigorOverWounds(Build[Health]):
    fresh = Health()

    def __init__(self, sheet: Sheet, options: WoundsVigorOptions) -> None:
        super().__init__(sheet)
        self.options, self.growth = options, grow(sheet, "vigor", 0)
        self.vigor = maximum(self, "vigor", self.growth.average, growth_words(self.growth))
        score = (sheet.charisma or 10) if sheet.type == "undead" else constitution(sheet) + sheet.drained
        tough = self.level * sheet.has("toughness")
        working = f"{options.wounds_per_con} × {score}" + f" + {tough} Toughness" * bool(tough)
        working += f" − {sheet.drained} drained" * bool(sheet.drained)
        self.flesh = maximum(self, "wounds", max(1, options.wounds_per_con * score + tough - sheet.drained), working)
        self.threshold = 0 if sheet.lifeless else min(self.flesh - 1, score * options.threshold_percent // 100)
        self.working.append(f"wounded at {self.threshold} wounds, and dead at 0")

    def wounded(self, health: Health) -> bool:
        return self.flesh - health.wounds_lost <= self.threshold

    def pools(self, health: Health) -> list[Pool]:
        return [
            Pool("vigor", "Vigor", self.vigor - health.vigor_lost, self.vigor),
            Pool("wounds", "Wounds", self.flesh - health.wounds_lost, self.flesh),
        ]

    def peril(self, health: Health) -> float:
        flesh = health.wounds_lost / self.flesh
        return (
            1 + flesh
            if health.fainted
            else max(flesh, (health.vigor_lost + health.wounds_lost) / (self.vigor + self.flesh))
        )

    def wounds(self, health: Health) -> Iterator[Condition]:
        if self.wounded(health):
            yield Condition("wounded", f"at or below {self.threshold} wounds: acting costs a wound, and a Con check")
            yield Condition("staggered", "wounded")
        if health.fainted:
            yield Condition("unconscious", "fainted from wounds (ruling: until a wound heals)")

    def settle(self, health: Health) -> Health:
        spent = health.wounds_lost >= self.flesh
        return health._replace(
            vigor_lost=min(health.vigor_lost, self.vigor),
            wounds_lost=min(health.wounds_lost, self.flesh),
            fainted=spent or (health.fainted and self.wounded(health)),
            dead=health.dead or (spent and not recovery.regenerating(self.sheet, health)),
        )

    def lose(self, health: Health, vigor: int, wounds: int) -> Health:
        hurt = health._replace(vigor_lost=health.vigor_lost + vigor, wounds_lost=health.wounds_lost + wounds)
        return self.settle(recovery.wake(hurt))

    def hit(self, health: Health, hit: Hit, chance: Chance) -> Health:
        temp = min(health.temp, hit.amount)
        vigor = min(self.vigor - health.vigor_lost, hit.amount - temp)
        wounds = hit.amount - temp - vigor + hit.wounding
        if hit.nonlethal:
            wounds = 0 if temp or vigor else max(1, hit.wounding)
        chance.itemise((temp, "temporary"), (vigor, "vigor"), (wounds, "wounds"))
        return self.lose(
            health._replace(temp=health.temp - temp, seared=recovery.SEARED if hit.searing else health.seared),
            vigor,
            wounds,
        )

    def regain(self, health: Health, vigor: int, wounds: int, why: str, chance: Chance) -> Health:
        vigor, wounds = min(vigor, health.vigor_lost), min(wounds, health.wounds_lost)
        chance.explain("{}:", why)
        chance.itemise((vigor, "vigor back"), (wounds, "wounds back"))
        healed = health._replace(vigor_lost=health.vigor_lost - vigor, wounds_lost=health.wounds_lost - wounds)
        return healed._replace(fainted=health.fainted and not wounds)

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        return self.regain(health, amount, 0, f"{amount} healing, with no dice to turn into wounds", chance)

    def cure(self, health: Health, tier: int, level: int, chance: Chance) -> Health:
        pool = "wounds" if self.wounded(health) or not health.vigor_lost else "vigor"
        return self.cure_pool(health, pool, tier, level, chance)

    def cure_pool(self, health: Health, pool: str, tier: int, level: int, chance: Chance) -> Health:
        if pool == "vigor":
            return self.regain(health, chance.total(cure_dice(tier, level), "cure"), 0, "a cure of vigor", chance)
        return self.regain(health, 0, tier * self.options.cure_wounds, "a cure of wounds, by its dice", chance)

    def treat(self, health: Health, amount: int, chance: Chance) -> Health:
        return self.regain(recovery.treat_once(health, health.wounds_lost), 0, amount, "Treat Deadly Wounds", chance)

    def con_damage(self, health: Health, points: int, chance: Chance) -> Health:
        chance.explain("{} Con damage costs {} wounds", points, points * self.options.con_damage_wounds)
        return self.lose(health, 0, points * self.options.con_damage_wounds)

    def con_drain(self, health: Health, points: int, chance: Chance) -> Health:
        return recovery.wake(health)

    def start_turn(self, health: Health, chance: Chance) -> Health:
        health, rate = recovery.mend(self.sheet, health, chance)
        if not rate or not self.peril(health):
            return health
        return self.regain(health, max(0, rate - health.wounds_lost), rate, "heals by itself", chance)

    def acted(self, health: Health, chance: Chance) -> Health:
        if not self.wounded(health):
            return health
        chance.explain("acting while wounded costs 1 wound")
        health = self.lose(health, 0, 1)
        if health.fainted or self.sheet.has("diehard") or self.sheet.has("ferocity"):
            return health
        bonus = modifier(self.sheet.constitution) + self.stance(health).check
        purpose, dc = "Constitution check to stay conscious", self.options.strain_dc
        return health._replace(fainted=not chance.check(bonus, dc, purpose, one_fails=False, twenty_succeeds=False))

    def next_change(self, health: Health, activity: Activity) -> int | None:
        resting = activity == "rest" and self.peril(health)
        return recovery.until_morning(health, self.options.night_hours * HOUR) if resting else None

    def elapse(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if activity != "rest" or not self.peril(health):
            return recovery.wake(health)
        options = self.options
        health, rest = recovery.sleep(health, seconds, options.night_hours * HOUR)
        if rest:
            wounds = recovery.earned(rest, options.night_wounds, max(1, self.level // options.day_levels))
            health = self.regain(health, self.vigor, wounds, recovery.rest_words(rest), chance)
        return health if self.peril(health) else recovery.wake(health)

    def end_day(self, health: Health, chance: Chance) -> Health:
        return health._replace(treated=False, healed_today=False)


class WoundsVigor(System[WoundsVigorOptions]):
    name = "wounds-vigor"
    summary = "Vigor from hit dice returns overnight; wounds are twice the Con score, and half of them staggers"
    credit = "Paizo, in Ultimate Combat"
    rulings = (
        "One who faints is in no danger, and wakes when a wound heals. Diehard and ferocity spare the check.",
        "`cure 1 wounds` or `cure 1 vigor` is the caster's choice. Left out, a cure goes to wounds if the patient is"
        " wounded or has all its vigor. `heal N` has no dice, so it restores vigor.",
        "Treat Deadly Wounds, fast healing and regeneration restore wounds point for point.",
        "Con drain leaves the threshold where it was.",
        "Undead use Cha for wounds, and constructs count as Con 10. Neither has a threshold.",
    )
    model = WoundsVigorOptions
    builds = VigorOverWounds

    def convert(self, sheet: Sheet) -> VigorOverWounds:
        return VigorOverWounds(sheet, self.options)

    def critical(self, blow: Blow, target: Build[Any], chance: Chance) -> Blow:
        wounds = blow.multiplier * self.options.critical_wounds * isinstance(target, VigorOverWounds)
        if wounds:
            chance.explain("a critical also deals {} wounds", wounds)
        return super().critical(blow._replace(rider=wounds), target, chance)
