"""Small rules of dying and recovery that several systems use. Each asks only for the health fields it names."""

from typing import Any, Literal, Protocol, TypeVar

from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import SINGLE, Condition, Stance
from bloodied.core.chance import Chance
from bloodied.core.clock import DAY, HOUR, Activity
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet, modifier


class Sleeper(Health, Protocol):
    @property
    def rested(self) -> int: ...  # unbroken seconds, starting again after each 24 hours
    @property
    def slept(self) -> bool: ...  # those seconds have already paid for a night
    @property
    def healed_today(self) -> bool: ...


class Regenerator(Health, Protocol):
    @property
    def seared(self) -> int: ...  # turns until regeneration is back


class Patient(Health, Protocol):
    @property
    def treated(self) -> bool: ...


class Weakened(Health, Protocol):
    @property
    def con_damage(self) -> int: ...


SEARED = 2  # it misses one turn's healing, and can die until the turn after

S = TypeVar("S", bound=Sleeper)
R = TypeVar("R", bound=Regenerator)
C = TypeVar("C", bound=Weakened)
P = TypeVar("P", bound=Patient)


def wake(health: S) -> S:
    """Break a rest."""
    return health._replace(rested=0, slept=False) if health.rested or health.slept else health


def until_morning(health: Sleeper, night: int) -> int:
    return min(night - health.rested % night, DAY - health.rested)


def sleep(health: S, seconds: int, night: int) -> tuple[S, Literal["", "night", "rest of the day", "day"]]:
    """Rest, and say what that has earned: a night, once a campaign day, or a whole day's rest."""
    rested = health.rested + seconds
    if rested == DAY:
        return wake(health), "rest of the day" if health.slept else "day"
    if seconds and rested % night == 0 and not health.slept and not health.healed_today:
        return health._replace(rested=rested, slept=True, healed_today=True), "night"
    return health._replace(rested=rested), ""


def earned(rest: str, night: int, day: int) -> int:
    """The points for what `sleep` reported, when a day's rest gives `day` in all."""
    return {"": 0, "night": night, "rest of the day": max(0, day - night), "day": day}[rest]


def rest_words(rest: str) -> str:
    return "a night's rest" if rest == "night" else "a day's rest"


def hourly(timer: int, seconds: int, activity: Activity) -> tuple[int, bool]:
    """Move an hour timer on, and say whether it struck. A fight's rounds don't count."""
    timer += 0 if activity == "fight" else seconds
    return timer % HOUR, timer >= HOUR


def until_hour(timer: int, running: object, activity: Activity) -> int | None:
    return HOUR - timer if running and activity != "fight" else None


def regenerating(sheet: Sheet, health: Regenerator) -> bool:
    return bool(sheet.regeneration) and not health.seared


def mend(sheet: Sheet, health: R, chance: Chance) -> tuple[R, int]:
    """The points that fast healing and regeneration give at the start of a turn."""
    if health.seared == SEARED:
        chance.explain("regeneration is off this round")
    health = health._replace(seared=health.seared - 1) if health.seared else health
    return health, sheet.fast_healing + (0 if health.seared else sheet.regeneration)


def heal_constitution(build: Build[C], health: C, chance: Chance, *floored: str) -> C:
    """A day heals a point of Con damage. Pools that stop at 0 and are there stay there, or the damage would heal."""
    if not health.con_damage:
        return health
    chance.explain("1 Con damage heals")
    empty = [pool.name for pool in build.pools(health) if pool.name in floored and not pool.now]
    health = health._replace(con_damage=health.con_damage - 1)
    return build.settle(
        health._replace(**{f"{pool.name}_lost": pool.max for pool in build.pools(health) if pool.name in empty})
    )


def drain_costs(sheet: Sheet, points: int) -> bool:
    """Whether this much Con drain lowers the modifier."""
    return modifier(sheet.constitution) != modifier((sheet.constitution or 0) - points)


def give_first_aid(dying: object, chance: Chance) -> None:
    if not dying:
        raise Refused("only the dying can be stabilised")
    chance.explain("first aid stabilises")


def treat_once(health: P, hurt: int) -> P:
    if health.treated:
        raise Refused("Treat Deadly Wounds works once a day, and has been used today")
    if not hurt:
        raise Refused("there is no wound to treat")
    return health._replace(treated=True)


def constitution_check(build: Build[Any], health: Health, points: int, dc: int, purpose: str, chance: Chance) -> bool:
    """Pathfinder's roll to stabilise or wake: d20 + Con modifier + the negative total."""
    bonus = build.sheet.con_modifier + points + build.stance(health).check
    return chance.check(bonus, dc, f"Constitution check to {purpose}", one_fails=False)


def fallen(sheet: Sheet, at: str, *, below: bool, stable: bool, awake: bool, fights_on: bool) -> list[Condition]:
    """The conditions of a creature at the base games' disabled line, or `below` it."""
    if fights_on and sheet.has("diehard"):
        return [Condition("staggered", f"Diehard, at {at}"), *([Condition("stable", "Diehard")] if below else [])]
    if fights_on and sheet.has("ferocity"):
        return [Condition("staggered", f"ferocity, at {at}", Stance(actions=SINGLE))] + (
            [Condition("failing", "ferocity costs a point a round", Stance(in_danger=True))] * (below and not stable)
        )
    if not below:
        return [Condition("disabled", f"at {at}")]
    state = Condition("stable" if stable else "dying", f"at {at}")
    return [Condition("disabled" if stable and awake else "unconscious", f"at {at}"), state]


def nonlethal_conditions(tally: int, points: int) -> list[Condition]:
    if not tally or tally < points:
        return []
    return [Condition("staggered" if tally == points else "unconscious", f"{tally} nonlethal against {points} HP")]
