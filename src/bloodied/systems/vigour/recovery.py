"""Magic closes wounds at three points each, and each pool heals at a pace of its own (V14 to V16)."""

from collections.abc import Iterator
from math import lcm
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
    resting: int  # progress a second
    active: int
    point: int  # the progress that earns a point


def pace(name: str, level: int, rest_hours: int, active_hours: int) -> Pace:
    hours = lcm(rest_hours or 1, active_hours or 1)
    resting, active = (level * hours // each if each else 0 for each in (rest_hours, active_hours))
    return Pace(f"{name}_progress", resting, active, hours * HOUR)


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
        resting, active = self.rest_hours, self.active_hours
        # Other systems' pools take the paces in order.
        named = zip(self.layers, ("vp", "wp", "swp"), strict=False)
        self.paces = [(layer.field, pace(name, self.level, resting[name], active[name])) for layer, name in named]
        self.hourly = pace("nonlethal", self.level, 1, 1) if self.nonlethal_healing == "hourly" else None

    def _healing(self, health: Health, activity: Activity) -> Iterator[tuple[Pace, int, int]]:
        """Each pace that is at work, with its present rate and the points that it could heal."""
        resting = self.resting(health, activity)
        for field, speed in self.paces:
            if (lost := getattr(health, field)) and (rate := speed.resting if resting else speed.active):
                yield speed, rate, lost
        if self.hourly and (lost := sum(self.nonlethal_wounds(health))):
            yield self.hourly, self.hourly.resting, lost

    def on_settle(self, health: Health) -> Health:
        for field, speed in self.paces:
            if (progress := getattr(health, speed.field)) and (progress >= speed.point or not getattr(health, field)):
                health = health._replace(**{speed.field: progress % speed.point if getattr(health, field) else 0})
        if health.nonlethal_progress and not any(self.nonlethal_wounds(health)):
            return health._replace(nonlethal_progress=0)
        return health

    def waits(self, health: Health, activity: Activity) -> int | None:
        if activity == "fight":
            return None
        # Points are paid together when a pool fills, unless one of them may change what happens next.
        fallen = self.left(health) <= 0 or self.dropped(health)
        singly = fallen or (self.hourly and any(self.nonlethal_wounds(health)))
        return self._until(health, activity, singly=bool(singly))

    def _until(self, health: Health, activity: Activity, *, singly: bool) -> int | None:
        waits = [
            -((getattr(health, speed.field) - (1 if singly else lost) * speed.point) // rate)
            for speed, rate, lost in self._healing(health, activity)
        ]
        return min(waits, default=None)

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if activity == "fight":
            return health
        paid, progress = {}, {}
        for speed, rate, _ in self._healing(health, activity):
            paid[speed], progress[speed.field] = divmod(getattr(health, speed.field) + seconds * rate, speed.point)
        health = health._replace(**progress)
        if not any(paid.values()):
            return health
        points = [paid.get(speed, 0) for _, speed in self.paces]
        if self.hourly and (spare := paid.get(self.hourly, 0)):
            for place, lost in reversed(list(enumerate(self.nonlethal_wounds(health)))):
                points[place] += min(spare, lost)
                spare -= min(spare, lost)
        why = "natural healing at rest (V16)" if activity == "rest" else "natural healing while active (V16)"
        return self.restore(health, points, why, chance)

    def why_no_healing(self, health: Health) -> str:
        wait = self._until(health, "rest", singly=True)
        return f"its next point takes {span_words(wait)} more rest (V16)" if wait else super().why_no_healing(health)
