"""Magic closes wounds at three points each, and each pool heals at a pace of its own (V14 to V16)."""

from math import lcm
from operator import attrgetter
from sys import intern
from typing import Literal, NamedTuple

from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR, Activity, span_words
from bloodied.systems.parts import Health, Part, TreatedFlesh, fields


class CostlyWounds(TreatedFlesh):
    summary = "Magic closes wounds first, at 3 points each, and then heals the outer pool point for point"
    rulings = (
        "V14: while wounds remain, healing too small to close one is lost. Any magic stabilises.",
        "V15: treatment heals point for point, and surplus is lost.",
        "Fast healing and regeneration heal point for point, SWP first.",
    )

    remainder: Literal["lost", "vp"] = option("lost", "What becomes of healing too small to close a wound (V14)")
    magic_cost: int = figure(3, "Points of magical healing that close one wound (V14)", 1, 100)

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        cost, wounds = self.magic_cost, self.flesh_lost(health)
        closed = min(amount // cost, wounds)
        left, ruling = amount - closed * cost, ""
        if left and closed < wounds and self.remainder == "lost":
            left, ruling = 0, f"; ruling: the odd {left} is lost"
        why = f"{amount} healing, at {cost} a wound (V14{ruling})"
        return self.tended(self.regain(health, left, closed, why, chance, nonlethal=amount), chance)


class Pace(NamedTuple):
    """Natural healing in whole numbers, so that it accrues exactly."""

    field: str  # of the health, for the progress so far
    place: int  # of its pool
    resting: int  # progress a second
    active: int
    point: int  # the progress that earns a point

    def seconds(self, health: Health, points: int, rate: int) -> int:
        """Until it has earned so many."""
        progress: int = getattr(health, self.field)
        return -((progress - points * self.point) // rate)


def pace(name: str, place: int, level: int, rest_hours: int, active_hours: int) -> Pace:
    hours = lcm(rest_hours or 1, active_hours or 1)
    resting, active = (level * hours // each if each else 0 for each in (rest_hours, active_hours))
    return Pace(intern(f"{name}_progress"), place, resting, active, hours * HOUR)


class SteadyHealing(Part):
    summary = "For each level, rest heals 1 of the outer pool an hour, 1 wound a day and 1 severe wound a week"
    rulings = (
        "V16: light activity is active. The pools heal side by side, and progress carries over until a pool is full.",
    )
    keeps = fields(vp_progress=0, wp_progress=0, swp_progress=0, nonlethal_progress=0)

    nonlethal_healing: Literal["pool", "hourly"] = option(
        "pool", "Nonlethal wounds heal as their pool does, or 1 per level an hour (V16)"
    )
    rest_hours: dict[str, int] = figure(
        {"vp": 1, "wp": 24, "swp": 168}, "Hours at rest to heal 1 point per level; 0 is never (V16)", 0, 10_000
    )
    active_hours: dict[str, int] = figure(
        {"vp": 4, "wp": 168, "swp": 0}, "Hours of activity to heal 1 point per level; 0 is never (V16)", 0, 10_000
    )

    def setup(self) -> None:
        # Other systems' pools take the paces in order.
        self.paced = [
            (pace(name, place, self.level, self.rest_hours[name], self.active_hours[name]), self.layers[place].field)
            for place, name in enumerate(("vp", "wp", "swp")[: len(self.layers)])
        ]
        self.progress = attrgetter(*(name for name, _ in SteadyHealing.keeps))
        self.hourly = pace("nonlethal", -1, self.level, 1, 1) if self.nonlethal_healing == "hourly" else None

    def _healing(self, health: Health, activity: Activity) -> list[tuple[Pace, int, int]]:
        """Each pace that is at work, with its present rate and the points that it could heal."""
        if activity == "fight":
            return []
        resting, found = self.resting(health, activity), []
        for speed, pool in self.paced:
            if (lost := getattr(health, pool)) and (rate := speed.resting if resting else speed.active):
                found.append((speed, rate, lost))
        if self.hourly and (lost := sum(self.nonlethal_wounds(health))):
            found.append((self.hourly, self.hourly.resting, lost))
        return found

    def on_settle(self, health: Health) -> Health:
        if not any(self.progress(health)):
            return health
        for speed, pool in self.paced:
            progress = getattr(health, speed.field)
            if progress and not getattr(health, pool):
                health = health._replace(**{speed.field: 0})
            elif progress >= speed.point:  # an option has shortened it
                health = health._replace(**{speed.field: progress % speed.point})
        if health.nonlethal_progress and not any(self.nonlethal_wounds(health)):
            return health._replace(nonlethal_progress=0)
        return health

    def waits(self, health: Health, activity: Activity) -> int | None:
        """Points are paid together when a pool fills, unless one of them may change what happens next."""
        if not (healing := self._healing(health, activity)):
            return None
        waits = []
        singly = any(self.nonlethal_wounds(health))
        for speed, rate, lost in healing:
            layer = self.layers[speed.place]
            if singly and layer is not self.outer:
                lost = 1
            elif lost >= layer.max and (layer is self.inner or (self.left(health) > 0 and self.dropped(health))):
                lost -= layer.max - 1  # to the point that gets it up again
            waits.append(speed.seconds(health, lost, rate))
        return min(waits)

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        points, progress = [0] * len(self.layers), {}
        for speed, rate, _ in self._healing(health, activity):
            paid, progress[speed.field] = divmod(getattr(health, speed.field) + seconds * rate, speed.point)
            if speed is not self.hourly:
                points[speed.place] = paid
                continue
            for place, lost in reversed(list(enumerate(self.nonlethal_wounds(health)))):
                points[place] += min(paid, lost)
                paid -= min(paid, lost)
        health = health._replace(**progress)
        why = "natural healing at rest (V16)" if activity == "rest" else "natural healing while active (V16)"
        return self.restore(health, points, why, chance) if any(points) else health

    def why_no_healing(self, health: Health) -> str:
        if waits := [speed.seconds(health, 1, rate) for speed, rate, _ in self._healing(health, "rest")]:
            return f"its next point takes {span_words(min(waits))} more rest (V16)"
        return super().why_no_healing(health)
