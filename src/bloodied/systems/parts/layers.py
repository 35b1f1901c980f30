"""Pools as layers: damage works inward through them, and healing outward.

The first is the *outer* pool, and any others are *flesh*. Dying is read on the last, the *inner* pool.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from sys import intern
from typing import Any, NamedTuple

from bloodied.combat.contract.build import Build, Pool
from bloodied.core.chance import Chance
from bloodied.core.errors import Refused
from bloodied.systems.parts.health import Health


class Layer(NamedTuple):
    name: str
    label: str
    max: int
    field: str  # of the health, for the points lost. Interned, it is found at once


def _adding(layers: Sequence[Layer]) -> Callable[[Health], int]:
    """A quick way to read the points lost from these pools."""
    if not layers:
        return lambda health: 0
    read: Callable[[Health], Any] = attrgetter(*(layer.field for layer in layers))
    return read if len(layers) == 1 else lambda health: sum(read(health))


class Layered(Build[Health]):
    stops_at_zero = False  # the inner pool does, as the others always do

    def lay(self, *pools: tuple[str, str, int]) -> None:
        """Give it these pools, outermost first: each a name, a label and a maximum."""
        self.layers = tuple(Layer(name, label, most, intern(f"{name}_lost")) for name, label, most in pools)
        self.outer, self.inner, self.beneath = self.layers[0], self.layers[-1], self.layers[1:]
        if self.inner.max < 1:
            raise Refused(f"{self.sheet.name} can't have a maximum of 0 {self.inner.label}: it must be at least 1.")
        self.outer_lost, self.inner_lost = _adding([self.outer]), _adding([self.inner])
        self.flesh_lost, self.lost = _adding(self.beneath), _adding(self.layers)
        self.flesh = sum(layer.max for layer in self.beneath)
        self.total = self.outer.max + self.flesh

    def pools(self, health: Health) -> list[Pool]:
        return [Pool(name, label, most - getattr(health, field), most) for name, label, most, field in self.layers]

    def left(self, health: Health) -> int:
        """The points in the inner pool."""
        return self.inner.max - self.inner_lost(health)

    def tally(self, health: Health) -> int:
        """Nonlethal damage that is counted beside the pools, in the field `nonlethal`."""
        return 0

    def nonlethal_wounds(self, health: Health) -> tuple[int, ...]:
        """How many of each pool's lost points are nonlethal, where the pools remember that."""
        return ()

    def peril(self, health: Health) -> float:
        if not self.flesh:
            return (self.lost(health) + self.tally(health)) / self.total
        if (below := self.inner_lost(health) - self.inner.max) >= 0:
            return 1 + below / self.total
        flesh = self.flesh_lost(health)
        return max((self.outer_lost(health) + flesh) / self.total, flesh / self.flesh)

    def fit(self, health: Health) -> bool:
        return not (health.dead or self.lost(health) or self.peril(health))

    def drain(self, health: Health, amount: int, wounding: int, chance: Chance, *also: tuple[int, str]) -> Health:
        """Take damage from temporary HP and then each pool in turn. Wounding starts at the flesh, if there is any.

        The inner pool takes whatever is left, even past 0. `also` is for the log.
        """
        if not self.flesh:
            amount, wounding = amount + wounding, 0
        changes, told = {}, []
        if health.temp:
            temp = min(health.temp, amount)
            changes["temp"], amount = health.temp - temp, amount - temp
            told.append((temp, "temporary"))
        for _, label, most, field in self.layers:
            lost = getattr(health, field)
            points = amount if amount <= most - lost or field is self.inner.field else most - lost
            changes[field] = lost + points
            told.append((points, label))
            amount, wounding = amount - points + wounding, 0
            if not amount:
                break
        if self.stops_at_zero and (past := changes.get(self.inner.field, 0) - self.inner.max) > 0:
            told[-1:] = (points - past, label), (past, "past 0")
        chance.itemise(*told, *also)
        return health._replace(**changes)

    def restore(self, health: Health, points: Sequence[int], why: str, chance: Chance, nonlethal: int = 0) -> Health:
        """Give back up to so many points of each pool, and take up to `nonlethal` off the tally."""
        changes = {}
        for place, most in enumerate(points):
            if most and (lost := getattr(health, field := self.layers[place].field)):
                changes[field] = lost - most if lost > most else 0
        if gone := nonlethal and min(nonlethal, self.tally(health)):
            changes["nonlethal"] = health.nonlethal - gone
        if chance.is_heard:
            chance.explain("{}:", why)
            healed = (each for each in reversed(self.layers) if each.field in changes)
            told = [(getattr(health, field) - changes[field], f"{label} back") for _, label, _, field in healed]
            chance.itemise(*told, (gone, "nonlethal gone"))
        return self.settle(health._replace(**changes))

    def regain(self, health: Health, outer: int, flesh: int, why: str, chance: Chance, nonlethal: int = 0) -> Health:
        """Restore the outer pool, and the flesh from the inside out. A lone pool takes both amounts."""
        points = [outer if self.flesh else outer + flesh]
        for layer in reversed(self.beneath):
            points.insert(1, flesh)
            flesh = flesh and max(0, flesh - getattr(health, layer.field))
        return self.restore(health, points, why, chance, nonlethal)

    def mend(self, health: Health, points: int, why: str, chance: Chance, nonlethal: int = 0) -> Health:
        """Heal point for point, from the inside out."""
        if not (flesh := min(points, self.flesh_lost(health))):
            return self.restore(health, (points,), why, chance, nonlethal)
        return self.regain(health, points - flesh, flesh, why, chance, nonlethal)
