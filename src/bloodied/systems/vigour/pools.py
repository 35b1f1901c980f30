"""Vigour, wounds and severe wounds: damage, dying and recovery (V1 to V16)."""

from collections.abc import Iterator
from math import lcm
from typing import NamedTuple

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.build import Build, Pool
from bloodied.combat.contract.conditions import Condition, penalty
from bloodied.combat.contract.games import PATHFINDER, constitution, grow, growth_words, hardiness, maximum, row
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR, Activity, soonest
from bloodied.core.dice import parse_dice
from bloodied.core.sheet import Sheet
from bloodied.systems.parts import recovery
from bloodied.systems.vigour.options import VigourOptions

POOLS = ("vp", "wp", "swp")


class Health(NamedTuple):
    vp_lost: int = 0
    wp_lost: int = 0
    swp_lost: int = 0
    temp: int = 0
    wp_nonlethal: int = 0  # how many of the lost points are
    swp_nonlethal: int = 0
    stable: bool = False
    awake: bool = False  # though below 0
    dead: bool = False
    seared: int = 0
    treated: bool = False
    vp_progress: int = 0  # towards the next point of natural healing
    wp_progress: int = 0
    swp_progress: int = 0
    nonlethal_progress: int = 0
    waking_timer: int = 0


class Pace(NamedTuple):
    """Natural healing in whole numbers, so that it accrues exactly: progress a second, and progress a point."""

    resting: int
    active: int
    point: int

    def rate(self, activity: Activity) -> int:
        return 0 if activity == "fight" else self.resting if activity == "rest" else self.active


def pace(level: int, rest_hours: int, active_hours: int) -> Pace:
    hours = lcm(rest_hours or 1, active_hours or 1)
    return Pace(
        rest_hours and level * hours // rest_hours, active_hours and level * hours // active_hours, hours * HOUR
    )


class ThreePools(Build[Health]):
    fresh = Health()

    def __init__(self, sheet: Sheet, options: VigourOptions) -> None:
        super().__init__(sheet)
        self.options = options
        table = options.vp_a_level
        self.growth = grow(
            sheet, "vp", hardiness(sheet, PATHFINDER), lambda sides: parse_dice(table[row(table, sides)])
        )
        tough = sheet.has("toughness") * max(0, self.level - 3 * (options.toughness == "beyond-third"))
        working = f"{growth_words(self.growth)} (V1)" + f", + {tough} Toughness (V3)" * bool(tough)
        self.vp = maximum(self, "vp", self.growth.average + tough, working)
        self.wp, self.swp = self._flesh("wp", options.wp_a_level), self._flesh("swp", options.swp_a_level)
        for sides in sorted({*sheet.hit_dice, *sheet.racial_hit_dice}):
            if f"d{sides}" not in table:
                self.working.append(f"ruling: a d{sides} counts as a {row(table, sides)} (V1)")
        self.dead_at = 0 if sheet.lifeless or options.death == "zero" else -constitution(sheet)
        self.working.append(f"dead at {self.dead_at} SWP, whatever VP remain (ruling: the draft has no rule for death)")
        self.paces = {pool: pace(self.level, options.rest_hours[pool], options.active_hours[pool]) for pool in POOLS}
        if options.nonlethal_healing == "hourly":
            self.paces["nonlethal"] = pace(self.level, 1, 1)
        self.diehard, self.ferocious = sheet.has("diehard"), sheet.has("ferocity")

    def _flesh(self, pool: str, table: dict[str, int]) -> int:
        sheet, options = self.sheet, self.options
        parts = {
            "from hit dice (V1)": sum(table[row(table, sides)] for sides in sheet.hit_dice + sheet.racial_hit_dice),
            "for size (V2)": options.size_points * max(0, sheet.steps_above_medium) * len(sheet.racial_hit_dice),
            "Toughness (V3)": options.toughness_points * sheet.has("toughness"),
        }
        return maximum(self, pool, sum(parts.values()), " + ".join(f"{n} {why}" for why, n in parts.items() if n))

    def dying(self, health: Health) -> bool:
        return health.swp_lost > self.swp and not health.stable and not self.diehard

    def out_cold(self, health: Health) -> bool:
        return health.stable and not (health.awake or self.diehard or self.ferocious)

    def pools(self, health: Health) -> list[Pool]:
        return [
            Pool("vp", "VP", self.vp - health.vp_lost, self.vp),
            Pool("wp", "WP", self.wp - health.wp_lost, self.wp),
            Pool("swp", "SWP", self.swp - health.swp_lost, self.swp),
        ]

    def counters(self, health: Health) -> dict[str, int]:
        return {
            "temp": health.temp,
            "threshold": self.vp - health.vp_lost + health.temp + (self.sheet.constitution or 0),
            "nonlethal": health.wp_nonlethal + health.swp_nonlethal,
        }

    def peril(self, health: Health) -> float:
        wounds = health.wp_lost + health.swp_lost
        if health.swp_lost >= self.swp:
            return 1 + (health.swp_lost - self.swp) / (self.vp + self.wp + self.swp)
        return max((health.vp_lost + wounds) / (self.vp + self.wp + self.swp), wounds / (self.wp + self.swp))

    def wounds(self, health: Health) -> Iterator[Condition]:
        if self.sheet.lifeless:
            return
        lethal_swp, nonlethal = health.swp_lost > health.swp_nonlethal, health.wp_nonlethal + health.swp_nonlethal
        if lethal_swp or health.wp_lost > health.wp_nonlethal:
            points = self.options.sickened_penalty
            yield Condition(
                "sickened", "lethal wounds, until healed (V6, V7)", penalty(points)._replace(damage=-points)
            )
        if lethal_swp:
            yield Condition("staggered", "lethal severe wounds, until healed (V6, V7)")
        if nonlethal:
            yield Condition("fatigued", "nonlethal wounds, until healed (V6, V7)")
        if health.swp_nonlethal:
            yield Condition("stunned", "nonlethal severe wounds, until healed (V6, V7)")
        swp = self.swp - health.swp_lost
        if swp == 0 and nonlethal:
            yield Condition("unconscious", "at 0 SWP with nonlethal points (ruling)")
        elif swp <= 0:
            at = f"{swp} SWP (ruling: Pathfinder's dying, read on SWP)"
            yield from recovery.fallen(
                self.sheet, at, below=swp < 0, stable=health.stable, awake=health.awake, fights_on=True
            )

    def killed(self, health: Health) -> bool:
        swp = self.swp - health.swp_lost
        knocked_out = swp == 0 and (health.wp_nonlethal or health.swp_nonlethal)
        return swp <= self.dead_at and not knocked_out and not recovery.regenerating(self.sheet, health)

    def settle(self, health: Health) -> Health:
        vp, wp, swp = min(health.vp_lost, self.vp), min(health.wp_lost, self.wp), health.swp_lost
        wp_nonlethal, swp_nonlethal = min(health.wp_nonlethal, wp), min(health.swp_nonlethal, swp)
        stable = health.stable and swp > self.swp
        health = Health(
            *(vp, wp, swp, health.temp, wp_nonlethal, swp_nonlethal),
            *(stable, health.awake and stable, health.dead, health.seared, health.treated),
            vp and health.vp_progress % self.paces["vp"].point,
            wp and health.wp_progress % self.paces["wp"].point,
            swp and health.swp_progress % self.paces["swp"].point,
            (wp_nonlethal or swp_nonlethal) and health.nonlethal_progress,
            health.waking_timer if stable else 0,
        )
        return health._replace(dead=True) if self.killed(health) else health

    def hit(self, health: Health, hit: Hit, chance: Chance) -> Health:
        if hit.searing:
            health = health._replace(seared=recovery.SEARED)
        vp_lost, wp_lost, swp_lost, temp, wp_nonlethal, swp_nonlethal = health[:6]
        from_temp = temp and min(temp, hit.amount)
        from_vp = min(self.vp - vp_lost, hit.amount - from_temp)
        deep = hit.amount - from_temp - from_vp + hit.wounding
        from_wp = deep and min(self.wp - wp_lost, deep)
        from_swp = deep - from_wp and min(max(0, self.swp - swp_lost), deep - from_wp)
        if hit.nonlethal:
            wp_nonlethal, swp_nonlethal = wp_nonlethal + from_wp, swp_nonlethal + from_swp
        past = deep - from_wp - from_swp
        if turned := past and min(past, wp_nonlethal + swp_nonlethal):
            wp_nonlethal, swp_nonlethal = max(0, wp_nonlethal - turned), swp_nonlethal - max(0, turned - wp_nonlethal)
        from_swp += past - turned
        if hit.wounding:
            chance.explain("{} wounding, which skips VP (V5):", hit.wounding)
        chance.itemise(
            (from_temp, "temporary"), (from_vp, "VP"), (from_wp, "WP"), (from_swp, "SWP"), (turned, "turned lethal")
        )
        pools = (vp_lost + from_vp, wp_lost + from_wp, swp_lost + from_swp, temp - from_temp)
        nonlethal = (wp_nonlethal, swp_nonlethal)
        health = Health._make(pools + nonlethal + health[6:])
        if health.swp_lost < self.swp:
            return health
        if from_swp and health.stable:
            return self.settle(health._replace(stable=False))
        return health._replace(dead=True) if self.killed(health) else health

    def poison_dc(self, before: Health, after: Health, dc: int, chance: Chance) -> int:
        for pool, hurt in (
            ("swp", (before.swp_lost, before.swp_nonlethal) != (after.swp_lost, after.swp_nonlethal)),
            ("wp", (before.wp_lost, before.wp_nonlethal) != (after.wp_lost, after.wp_nonlethal)),
        ):
            if hurt:
                chance.explain(
                    "poison DC {} + {} for reaching {} (V13)", dc, self.options.poison_dc[pool], pool.upper()
                )
                return dc + self.options.poison_dc[pool]
        return dc

    def regain(self, health: Health, vp: int, wp: int, swp: int, why: str, chance: Chance) -> Health:
        vp, wp, swp = min(vp, health.vp_lost), min(wp, health.wp_lost), min(swp, health.swp_lost)
        chance.explain("{}:", why)
        chance.itemise((swp, "SWP back"), (wp, "WP back"), (vp, "VP back"))
        pools = (health.vp_lost - vp, health.wp_lost - wp, health.swp_lost - swp, health.temp)
        nonlethal = (max(0, health.wp_nonlethal - wp), max(0, health.swp_nonlethal - swp))
        return self.settle(Health._make(pools + nonlethal + health[6:]))

    def close_wounds(self, health: Health, wounds: int, vp: int, why: str, chance: Chance) -> Health:
        """Healing from outside: severe wounds first, and it stabilises."""
        health = health._replace(stable=True) if self.dying(health) else health
        return self.regain(health, vp, max(0, wounds - health.swp_lost), wounds, why, chance)

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        cost, open_wounds = self.options.magic_cost, health.wp_lost + health.swp_lost
        closed = min(amount // cost, open_wounds)
        left = amount - closed * cost
        why = f"{amount} healing, at {cost} a wound (V14)"
        if left and closed < open_wounds and self.options.remainder == "lost":
            left, why = 0, f"{amount} healing, at {cost} a wound (V14; ruling: the odd {left} is lost)"
        return self.close_wounds(health, closed, left, why, chance)

    def treat(self, health: Health, amount: int, chance: Chance) -> Health:
        health = recovery.treat_once(health, health.wp_lost + health.swp_lost)
        return self.close_wounds(health, amount, 0, "Treat Deadly Wounds (V15)", chance)

    def stabilize(self, health: Health, chance: Chance) -> Health:
        recovery.give_first_aid(self.dying(health), chance)
        return health._replace(stable=True)

    def con_damage(self, health: Health, points: int, chance: Chance) -> Health:
        chance.explain("Con loss wounds point for point (V9)")
        return self.hit(health, Hit(0, wounding=points), chance)

    def con_drain(self, health: Health, points: int, chance: Chance) -> Health:
        return self.con_damage(health, points, chance)

    def rallies(self, health: Health, purpose: str, chance: Chance) -> bool:
        points = self.swp - health.swp_lost
        return recovery.constitution_check(self, health, points, self.options.dying_dc, purpose, chance)

    def worsen(self, health: Health, why: str, chance: Chance) -> Health:
        chance.explain("{} costs 1 SWP", why)
        return self.settle(health._replace(swp_lost=health.swp_lost + 1, stable=False))

    def start_turn(self, health: Health, chance: Chance) -> Health:
        health, rate = recovery.mend(self.sheet, health, chance)
        wounds = health.wp_lost + health.swp_lost
        if rate and (wounds or health.vp_lost):
            health = self.close_wounds(health, rate, max(0, rate - wounds), "heals by itself", chance)
        if not self.dying(health):
            return health
        if not self.ferocious and self.rallies(health, "stabilise", chance):
            return health._replace(stable=True)
        return self.worsen(health, "a round below 0", chance)

    def acted(self, health: Health, chance: Chance) -> Health:
        if health.swp_lost < self.swp or (self.ferocious and self.dying(health)):
            return health
        return self.worsen(health, "acting with no SWP", chance)

    def _healing(self, health: Health, activity: Activity) -> Iterator[tuple[str, int, int, Pace]]:
        """Each thing that is healing naturally: its name, points lost, progress and pace."""
        lost = (*health[:3], health.wp_nonlethal + health.swp_nonlethal)
        progress = (health.vp_progress, health.wp_progress, health.swp_progress, health.nonlethal_progress)
        for (name, speed), points, so_far in zip(self.paces.items(), lost, progress, strict=False):
            if points and speed.rate(activity):
                yield name, points, so_far, speed

    def next_change(self, health: Health, activity: Activity) -> int | None:
        # Two rates can work on one nonlethal point, so then the points are paid one at a time.
        singly = "nonlethal" in self.paces and (health.wp_nonlethal or health.swp_nonlethal)
        waits = [
            -((progress - (1 if singly else lost) * speed.point) // speed.rate(activity))
            for _, lost, progress, speed in self._healing(health, activity)
        ]
        return soonest(*waits, recovery.until_hour(health.waking_timer, self.out_cold(health), activity))

    def elapse(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if activity == "fight":
            return health
        paid, progress = dict.fromkeys((*POOLS, "nonlethal"), 0), {}
        for name, _, so_far, speed in self._healing(health, activity):
            paid[name], progress[f"{name}_progress"] = divmod(so_far + seconds * speed.rate(activity), speed.point)
        health = health._replace(**progress)  # type: ignore[arg-type]
        if any(paid.values()):
            swp = min(paid["nonlethal"], health.swp_nonlethal)
            wp = min(paid["nonlethal"] - swp, health.wp_nonlethal)
            why = "natural healing at rest (V16)" if activity == "rest" else "natural healing while active (V16)"
            health = self.regain(health, paid["vp"], paid["wp"] + wp, paid["swp"] + swp, why, chance)
        if not self.out_cold(health):
            return health
        timer, struck = recovery.hourly(health.waking_timer, seconds, activity)
        return health._replace(waking_timer=timer, awake=struck and self.rallies(health, "wake", chance))

    def end_day(self, health: Health, chance: Chance) -> Health:
        return health._replace(treated=False) if health.treated else health
