"""One pool of hit points, as the base games keep it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.build import Build, Pool
from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.combat.contract.games import PATHFINDER, Game, con_damage_cost, constitution, hit_points
from bloodied.combat.contract.options import Options, figure, option
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR, Activity, soonest
from bloodied.core.sheet import Sheet
from bloodied.systems.parts import recovery


@dataclass(frozen=True)
class HitPointOptions(Options):
    massive_damage: bool = option(False, "One big hit calls for a Fortitude save against death")
    massive_damage_at: int = figure(50, "The size of that hit", 1)
    massive_damage_dc: int = figure(15, "The DC of that save", 1, 100)
    night_hours: int = figure(8, "Hours of unbroken rest in a night", 1, 23)
    night_heals: int = figure(1, "HP per level for a night's rest")
    day_heals: int = figure(2, "HP per level, in all, for 24 hours' rest")
    nonlethal_heals: int = figure(1, "Nonlethal damage healed per level each hour")


@dataclass(frozen=True)
class PathfinderOptions(HitPointOptions):
    dying_dc: int = figure(10, "The DC of the Constitution check to stabilise or wake", 0, 100)


class Health(NamedTuple):
    hp_lost: int = 0
    temp: int = 0
    nonlethal: int = 0
    con_damage: int = 0
    stable: bool = False
    awake: bool = False  # though below 0
    dead: bool = False
    seared: int = 0
    treated: bool = False
    rested: int = 0
    slept: bool = False
    healed_today: bool = False
    nonlethal_timer: int = 0
    waking_timer: int = 0


class HitPoints(Build[Health]):
    """Everything but where death lies and how the dying roll, which each game supplies."""

    fresh = Health()
    disabled_to = 0  # the lowest total that is disabled and not dying

    def __init__(self, sheet: Sheet, game: Game, options: HitPointOptions, dead_at: int) -> None:
        super().__init__(sheet)
        self.game, self.options = game, options
        self.regeneration_pauses = sheet.plain or not game.regeneration_is_nonlethal
        self.hp = hit_points(self, game)
        self.dead_at = 0 if sheet.lifeless else dead_at
        self.diehard = game.fights_on_below_zero and sheet.has("diehard")
        self.ferocious = game.fights_on_below_zero and sheet.has("ferocity")
        self.working.append(f"{'destroyed' if sheet.lifeless else 'dead'} at {self.dead_at} HP")

    def rallies(self, health: Health, purpose: str, chance: Chance) -> bool:
        """The roll to stabilise or to wake."""
        return True

    def max_hp(self, health: Health) -> int:
        if not health.con_damage:
            return self.hp
        cost = con_damage_cost(self.sheet, self.game, health.con_damage) * self.level
        return max(min(self.hp, self.level), self.hp - cost)

    def now(self, health: Health) -> int:
        return self.max_hp(health) - health.hp_lost

    def dying(self, health: Health) -> bool:
        return self.now(health) < self.disabled_to and not health.stable and not self.diehard

    def out_cold(self, health: Health) -> bool:
        return health.stable and not (health.awake or self.diehard or self.ferocious)

    def pools(self, health: Health) -> list[Pool]:
        return [Pool("hp", "HP", self.now(health), self.max_hp(health))]

    def counters(self, health: Health) -> dict[str, int]:
        return {"temp": health.temp, "nonlethal": health.nonlethal, "con_damage": health.con_damage}

    def peril(self, health: Health) -> float:
        return 1 - (self.now(health) - health.nonlethal) / self.hp

    def fit(self, health: Health) -> bool:
        return super().fit(health) and not health.con_damage

    def wounds(self, health: Health) -> Iterator[Condition]:
        now = self.now(health)
        if now <= 0:
            yield from recovery.fallen(
                self.sheet,
                f"{now} HP",
                below=now < self.disabled_to,
                stable=health.stable,
                awake=health.awake,
                fights_on=self.game.fights_on_below_zero,
            )
        yield from recovery.nonlethal_conditions(health.nonlethal, now + health.temp)
        if cost := con_damage_cost(self.sheet, self.game, health.con_damage):
            yield Condition("con-damaged", f"{health.con_damage} Con damage", Stance(fort=-cost))

    def settle(self, health: Health) -> Health:
        now = self.now(health)
        deathless = recovery.regenerating(self.sheet, health) and not self.game.regeneration_is_nonlethal
        if now <= self.dead_at and (self.sheet.plain or not deathless):
            return health._replace(dead=True, hp_lost=health.hp_lost if self.dead_at else self.max_hp(health))
        if health.con_damage >= constitution(self.sheet):
            return health._replace(dead=True)
        if health.stable and now >= self.disabled_to:
            health = health._replace(stable=False, awake=False, waking_timer=0)
        return health._replace(nonlethal_timer=0) if health.nonlethal_timer and not health.nonlethal else health

    def hit(self, health: Health, hit: Hit, chance: Chance) -> Health:
        total = hit.amount + hit.wounding
        nonlethal = total if hit.nonlethal else 0
        if self.sheet.regeneration and self.game.regeneration_is_nonlethal and not self.sheet.plain:
            nonlethal = max(nonlethal, total - hit.searing)
        elif hit.searing:
            health = health._replace(seared=recovery.SEARED)
        if nonlethal and self.game.nonlethal_overflows:
            nonlethal = min(nonlethal, max(0, self.max_hp(health) - health.nonlethal))
        temp = min(health.temp, total - nonlethal)
        lethal = total - nonlethal - temp
        chance.itemise((temp, "temporary"), (lethal, "HP"), (nonlethal, "nonlethal"))
        if temp or nonlethal:
            health = health._replace(temp=health.temp - temp, nonlethal=health.nonlethal + nonlethal)
        health = self.lose(recovery.wake(health), lethal)
        if self.is_massive(health, total - nonlethal) and not self.regrows(health, hit):
            survives = self.fortitude(health, self.options.massive_damage_dc, "massive damage", chance)
            return health._replace(dead=not survives)
        return health

    def is_massive(self, health: Health, amount: int) -> bool:
        if not self.options.massive_damage or amount < self.options.massive_damage_at:
            return False
        return not health.dead and not self.sheet.lifeless

    def lose(self, health: Health, points: int) -> Health:
        if points and health.stable:
            health = health._replace(stable=False, awake=False, waking_timer=0)
        return self.settle(health._replace(hp_lost=health.hp_lost + points))

    def regain(self, health: Health, points: int, nonlethal: int, why: str, chance: Chance) -> Health:
        points, nonlethal = min(points, health.hp_lost), min(nonlethal, health.nonlethal)
        chance.explain("{}:", why)
        chance.itemise((points, "HP back"), (nonlethal, "nonlethal gone"))
        health = health._replace(hp_lost=health.hp_lost - points, nonlethal=health.nonlethal - nonlethal)
        return self.settle(health._replace(stable=True) if self.dying(health) else health)

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        return self.regain(health, amount, amount, f"{amount} healing", chance)

    def treat(self, health: Health, amount: int, chance: Chance) -> Health:
        if not self.game.treats_deadly_wounds:
            return super().treat(health, amount, chance)
        return self.regain(recovery.treat_once(health, health.hp_lost), amount, 0, "Treat Deadly Wounds", chance)

    def stabilize(self, health: Health, chance: Chance) -> Health:
        recovery.give_first_aid(self.dying(health), chance)
        return health._replace(stable=True)

    def con_damage(self, health: Health, points: int, chance: Chance) -> Health:
        after = health._replace(con_damage=health.con_damage + points)
        cost = self.max_hp(health) - self.max_hp(after)
        chance.explain("{} Con damage in all: maximum and current HP fall by {}", after.con_damage, cost)
        return self.settle(recovery.wake(after._replace(stable=False, awake=False) if cost else after))

    def con_drain(self, health: Health, points: int, chance: Chance) -> Health:
        hurt = recovery.drain_costs(self.sheet, points)
        return recovery.wake(health._replace(stable=False, awake=False, waking_timer=0) if hurt else health)

    def start_turn(self, health: Health, chance: Chance) -> Health:
        health, rate = recovery.mend(self.sheet, health, chance)
        lethal_rate = self.sheet.fast_healing if self.game.regeneration_is_nonlethal and not self.sheet.plain else rate
        if (lethal_rate and health.hp_lost) or (rate and health.nonlethal):
            nonlethal = min(rate, health.nonlethal)
            health = self.regain(health, min(lethal_rate, rate - nonlethal), nonlethal, "heals by itself", chance)
        if not self.dying(health):
            return health
        if not self.ferocious and self.rallies(health, "stabilise", chance):
            return health._replace(stable=True)
        chance.explain("loses 1 HP")
        return self.lose(health, 1)

    def acted(self, health: Health, chance: Chance) -> Health:
        if self.now(health) > 0 or (self.ferocious and self.dying(health)):
            return health
        chance.explain("acting at {} HP costs 1 HP", self.now(health))
        return self.lose(health, 1)

    def next_change(self, health: Health, activity: Activity) -> int | None:
        night = self.options.night_hours * HOUR
        return soonest(
            recovery.until_morning(health, night) if health.hp_lost and activity == "rest" else None,
            recovery.until_hour(health.nonlethal_timer, health.nonlethal and self.options.nonlethal_heals, activity),
            recovery.until_hour(health.waking_timer, self.out_cold(health), activity),
        )

    def elapse(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        options = self.options
        if self.out_cold(health):
            timer, struck = recovery.hourly(health.waking_timer, seconds, activity)
            health = health._replace(waking_timer=timer, awake=struck and self.rallies(health, "wake", chance))
        if health.nonlethal and options.nonlethal_heals:
            timer, struck = recovery.hourly(health.nonlethal_timer, seconds, activity)
            health = health._replace(nonlethal_timer=timer)
            if struck:
                health = self.regain(health, 0, options.nonlethal_heals * self.level, "an hour", chance)
        if activity != "rest" or not health.hp_lost:
            return recovery.wake(health)
        health, rest = recovery.sleep(health, seconds, options.night_hours * HOUR)
        if points := recovery.earned(rest, options.night_heals, options.day_heals) * self.level:
            health = self.regain(health, points, 0, recovery.rest_words(rest), chance)
        return health if health.hp_lost else recovery.wake(health)

    def end_day(self, health: Health, chance: Chance) -> Health:
        return recovery.heal_constitution(self, health._replace(treated=False, healed_today=False), chance)


class Monster(HitPoints):
    """Hit points alone, and dead at 0."""

    def __init__(self, sheet: Sheet, game: Game) -> None:
        super().__init__(sheet, game, HitPointOptions(), dead_at=0)


class PathfinderHitPoints(HitPoints):
    def __init__(self, sheet: Sheet, options: PathfinderOptions) -> None:
        super().__init__(sheet, PATHFINDER, options, dead_at=-constitution(sheet))
        self.dying_dc = options.dying_dc

    def rallies(self, health: Health, purpose: str, chance: Chance) -> bool:
        points = self.now(health) - health.con_damage // 2
        return recovery.constitution_check(self, health, points, self.dying_dc, purpose, chance)

    def is_massive(self, health: Health, amount: int) -> bool:
        return super().is_massive(health, amount) and 2 * amount >= self.max_hp(health)
