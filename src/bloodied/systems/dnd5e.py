"""The hit points of fifth edition (SRD 5.1): death saves, hit dice and long rests."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from statistics import mode
from typing import Any, NamedTuple

from bloodied.combat.contract.attacks import unconfirmed_roll
from bloodied.combat.contract.games import FIFTH
from bloodied.core.clock import soonest
from bloodied.core.sheet import Attack
from bloodied.systems import (
    HOUR,
    Activity,
    Blow,
    Build,
    Chance,
    Condition,
    Dice,
    Hit,
    Options,
    Pool,
    Refused,
    Sheet,
    System,
    dice,
    figure,
    hit_points,
    modifier,
    parse_dice,
)
from bloodied.systems.parts import recovery


@dataclass(frozen=True)
class FifthOptions(Options):
    death_save_dc: int = figure(10, "A death save of this or more succeeds", 2, 20)
    successes: int = figure(3, "The successes that stabilise", 1, 20)
    failures: int = figure(3, "The failures that kill", 1, 20)
    instant_death_percent: int = figure(100, "Damage past 0 that kills outright, in percent of maximum HP", 1)
    waking_hours: str = figure("1d4", "Hours until the stable regain 1 HP", 1, 100)
    long_rest_hours: int = figure(8, "Hours in a long rest", 1, 23)
    hit_dice_percent: int = figure(50, "The share of hit dice that it restores", 1, 100)


class Health(NamedTuple):
    hp_lost: int = 0
    hit_dice_lost: int = 0
    temp: int = 0
    successes: int = 0
    failures: int = 0
    waking: int = 0  # seconds until it regains 1 HP; set only while stable
    dead: bool = False
    rested: int = 0
    slept: bool = False
    healed_today: bool = False


class DeathSaves(Build[Health]):
    fresh = Health()
    reserve = "hit_dice"
    regeneration_pauses = False

    def __init__(self, sheet: Sheet, options: FifthOptions) -> None:
        super().__init__(sheet)
        self.options, self.hp = options, hit_points(self, FIFTH)
        self.die = mode(sheet.hit_dice + sheet.racial_hit_dice)
        self.working.append("makes death saves at 0 HP" if sheet.role == "character" else "a monster dies at 0 HP")

    def down(self, health: Health) -> bool:
        return health.hp_lost >= self.hp

    def dying(self, health: Health) -> bool:
        return self.down(health) and not health.waking

    def pools(self, health: Health) -> list[Pool]:
        hit_dice = Pool("hit_dice", "Hit dice", self.level - health.hit_dice_lost, self.level)
        return [Pool("hp", "HP", self.hp - health.hp_lost, self.hp), *[hit_dice] * (self.sheet.role == "character")]

    def counters(self, health: Health) -> dict[str, int]:
        return {"temp": health.temp, "successes": health.successes, "failures": health.failures}

    def peril(self, health: Health) -> float:
        return health.hp_lost / self.hp + health.failures / 10

    def wounds(self, health: Health) -> Iterator[Condition]:
        if self.down(health):
            yield Condition("unconscious", "at 0 HP")
            saves = f"{health.successes} successes and {health.failures} failures"
            yield Condition("dying", saves) if self.dying(health) else Condition("stable", "will regain 1 HP in time")

    def settle(self, health: Health) -> Health:
        health = health._replace(
            hp_lost=min(health.hp_lost, self.hp), hit_dice_lost=min(health.hit_dice_lost, self.level)
        )
        if not self.down(health):
            return health._replace(successes=0, failures=0, waking=0)
        slain = self.dying(health) and (self.sheet.role == "monster" or health.failures >= self.options.failures)
        return health._replace(dead=health.dead or slain, failures=min(health.failures, self.options.failures))

    def hit(self, health: Health, hit: Hit, chance: Chance) -> Health:
        total = hit.amount + hit.wounding
        temp = min(health.temp, total)
        hp = min(self.hp - health.hp_lost, total - temp)
        over = total - temp - hp
        chance.itemise((temp, "temporary"), (hp, "HP"), (over, "past 0"))
        after = recovery.wake(health)._replace(temp=health.temp - temp, hp_lost=health.hp_lost + hp)
        if not self.down(after) or total == temp:
            return after
        if hit.nonlethal and not self.down(health):
            return self.steady(after, chance)
        if 100 * over >= self.options.instant_death_percent * self.hp:
            chance.explain("that much past 0 kills outright")
            return after._replace(dead=True)
        if self.down(health):
            chance.explain("damage at 0 HP counts as {}", "two failed saves" if hit.critical else "a failed save")
        return self.settle(after._replace(waking=0, failures=health.failures + self.down(health) * (1 + hit.critical)))

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        chance.itemise((points := min(amount, health.hp_lost), "HP back"))
        return self.settle(health._replace(hp_lost=health.hp_lost - points))

    def steady(self, health: Health, chance: Chance) -> Health:
        hours = chance.total(parse_dice(self.options.waking_hours), "hours until waking")
        return health._replace(successes=0, failures=0, waking=hours * HOUR)

    def stabilize(self, health: Health, chance: Chance) -> Health:
        if not self.dying(health):
            raise Refused("only the dying can be stabilised")
        return self.steady(health, chance)

    def wind(self, health: Health, fighting: bool, chance: Chance) -> Health:
        left = self.level - health.hit_dice_lost if self.sheet.role == "character" else 0
        if fighting or self.down(health) or not health.hp_lost or not left:
            raise Refused("a short rest is for the hurt and awake, with hit dice left, outside a fight")
        bonus = modifier(self.sheet.constitution)
        spent = min(left, ceil(health.hp_lost / max(1, dice(1, self.die, bonus).average)))
        healing = max(0, chance.total(dice(spent, self.die, spent * bonus), "hit dice"))
        return self.heal(health._replace(hit_dice_lost=health.hit_dice_lost + spent), healing, chance)

    def turn(self, health: Health, chance: Chance) -> Health:
        if not self.dying(health):
            return health

        def verdict(face: int) -> str:
            return {1: "two failures", 20: "1 HP"}.get(
                face, "success" if face >= self.options.death_save_dc else "failure"
            )

        match chance.judge(20, verdict, "death save"):
            case "1 HP":
                return self.heal(health, 1, chance)
            case "success" if health.successes + 1 >= self.options.successes:
                return self.steady(health, chance)
            case "success":
                return health._replace(successes=health.successes + 1)
            case result:
                return self.settle(health._replace(failures=health.failures + 1 + (result == "two failures")))

    def can_rest(self, health: Health, activity: Activity) -> bool:
        return activity == "rest" and not self.down(health) and bool(health.hp_lost or health.hit_dice_lost)

    def next_change(self, health: Health, activity: Activity) -> int | None:
        morning = recovery.until_morning(health, self.options.long_rest_hours * HOUR)
        return soonest(
            health.waking if health.waking and activity != "fight" else None,
            morning if self.can_rest(health, activity) else None,
        )

    def elapse(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if health.waking and activity != "fight":
            return (
                health._replace(waking=health.waking - seconds)
                if seconds < health.waking
                else self.heal(health, 1, chance)
            )
        if not self.can_rest(health, activity):
            return recovery.wake(health)
        health, rest = recovery.sleep(health, seconds, self.options.long_rest_hours * HOUR)
        if rest not in ("night", "day"):
            return health
        back = min(health.hit_dice_lost, max(1, self.level * self.options.hit_dice_percent // 100))
        chance.explain("a long rest:")
        chance.itemise((health.hp_lost, "HP back"), (back, "hit dice back"))
        return recovery.wake(health._replace(hp_lost=0, healed_today=True, hit_dice_lost=health.hit_dice_lost - back))

    def end_day(self, health: Health, chance: Chance) -> Health:
        return health._replace(healed_today=False)


class Dnd5e(System[FifthOptions]):
    name = "dnd5e"
    summary = "HP stop at 0 and death saves follow; hit dice heal on a short rest, and a long rest heals all"
    credit = "Wizards of the Coast's System Reference Document 5.1"
    rulings = (
        "Sheets keep their printed HP, AC and attacks: only wounds, dying, criticals and rests change.",
        "`wind` is a short rest. The hour passes for everyone, and the creature spends as many hit dice as would fill"
        " its HP on average, of the size that it has most of.",
        "Only a natural 20 is a critical. Nonlethal damage that drops a creature leaves it stable.",
    )
    model = FifthOptions
    builds = DeathSaves
    game = FIFTH
    first_aid_dc = 10
    wind_takes = HOUR

    def convert(self, sheet: Sheet) -> DeathSaves:
        return DeathSaves(sheet, self.options)

    def actions(self) -> dict[str, str]:
        return super().actions() | {"wind": "Short rest"}

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return unconfirmed_roll(attack, bonus, ac, "critical", chance)

    def critical(self, blow: Blow, target: Build[Any], chance: Chance) -> Blow:
        def twice(roll: Dice) -> Dice:
            return Dice(roll.terms * 2, roll.bonus)

        chance.explain("critical: the dice are rolled twice")
        extras = tuple(extra._replace(damage=twice(extra.damage)) for extra in blow.extras)
        return blow._replace(damage=twice(blow.damage), extras=extras, coup=False)
