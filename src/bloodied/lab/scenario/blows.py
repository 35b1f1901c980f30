"""What blows come to against a creature's defences, for every fall of their dice."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.build import Build
from bloodied.combat.contract.damage import Totals, roll_totals, split_dice
from bloodied.combat.contract.guards import Guard, guard_against
from bloodied.combat.creature.creature import Moment
from bloodied.core.chance import outcomes, results
from bloodied.core.sheet import Extra

T = TypeVar("T")
Met = tuple[tuple[Guard, tuple[Extra, ...], float], ...]  # each way that a blow can land: its guard, dice and chance


class Defences(Generic[T]):
    """Of one creature, in one armour."""

    def __init__(self, build: Build[Any], now: Moment, result: Callable[[Hit], T]) -> None:
        self.build, self.system, self.result = build, now.system, result
        self._guards: dict[tuple[Blow, tuple[str, ...]], Guard] = {}

    def ways(self, blow: Blow) -> dict[T, float]:
        return self.ways_of(self.met(blow))

    def met(self, blow: Blow) -> Met:
        landings = results(partial(self.system.landed, blow, self.build)).items()
        return tuple([(*self._guard(landed), chance) for landed, chance in landings])

    def ways_of(self, met: Met) -> dict[T, float]:
        return self._summed([(_hits(guard, parts), chance) for guard, parts, chance in met])

    def by_points(self, blow: Blow) -> Callable[[int], dict[T, float]]:
        """For a blow whose dice are rolled already, and have one energy: its `ways`, had they come to any total."""
        guard = self._guard(blow)[0]
        return lambda points: self._summed([(_through(guard, ((blow.energy, points),)), 1.0)])

    def _summed(self, landings: Iterable[tuple[Iterable[tuple[Hit, float]], float]]) -> dict[T, float]:
        found: dict[T, float] = {}
        result = self.result
        for hits, p in landings:
            for hit, q in hits:
                each = result(hit)
                found[each] = found.get(each, 0.0) + p * q
        return found

    def _guard(self, blow: Blow) -> tuple[Guard, tuple[Extra, ...]]:
        rest, parts = split_dice(blow)
        key = rest, tuple([each.energy for each in parts])
        if not (guard := self._guards.get(key)):
            guard = self._guards[key] = _one_of(guard_against(*key, self.build, self.system.game))
        return guard, parts


# Most creatures have no defences, or the same few, so these serve many.


@lru_cache(maxsize=4096)
def _one_of(guard: Guard) -> Guard:
    """The first of those that are equal, which is then known at a glance."""
    return guard


@lru_cache(maxsize=8192)
def _hits(guard: Guard, parts: tuple[Extra, ...]) -> Iterable[tuple[Hit, float]]:
    found: dict[Hit, float] = {}
    for totals, p in _totals(parts):
        for hit, q in _through(guard, totals):
            found[hit] = found.get(hit, 0.0) + p * q
    return found.items()


@lru_cache(maxsize=65536)
def _through(guard: Guard, totals: Totals) -> Iterable[tuple[Hit, float]]:
    return tuple(results(partial(guard.let_through, totals)).items())


@lru_cache(maxsize=1024)
def _totals(parts: tuple[Extra, ...]) -> Iterable[tuple[Totals, float]]:
    return outcomes(partial(roll_totals, parts)).items()
