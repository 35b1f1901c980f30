"""A sample of a creature's recoveries, for when there are too many to follow them all."""

from random import Random
from typing import NamedTuple

from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.plights import Future, OutOfEffort, Plights
from bloodied.core.scatter import Scatter, dealt

FEWEST_RUNS, MOST_RUNS = 100, 20_000


class SampledEnds(NamedTuple):
    ends: list[Future]  # with a number of runs for each chance
    runs: int
    cut_at: int | None = None  # the time at which effort ran out with some of them still going


class Sampler:
    """Runs that are in the same plight at the same time go on together, and cost no more than one."""

    def __init__(self, plights: Plights) -> None:
        self.plights, self.dice = plights, Random(0)
        self._legs: dict[tuple[int, int, int], tuple[int, int, Scatter[int]]] = {}
        self._rounds: dict[int, tuple[int, Scatter[int]]] = {}

    def sample(self, creature: Creature, clock: int, until: int) -> SampledEnds:
        """As many runs as the effort allows, each until it is fit."""
        ends: list[Future] = []
        runs, batch = 0, FEWEST_RUNS
        while batch >= FEWEST_RUNS:
            before, found = self.plights.effort, list[Future]()
            try:
                found.extend(
                    self.plights.futures(creature, clock, until, until_fit=True, spread=self._deal, weight=batch)
                )
            except OutOfEffort:
                return SampledEnds(ends, runs) if runs else SampledEnds(found, batch, self.plights.reached)
            ends, runs = ends + found, runs + batch
            affordable = 0.8 * batch * self.plights.effort / (1 + before - self.plights.effort)
            batch = min(int(affordable), 10 * runs, MOST_RUNS - runs)
        return SampledEnds(ends, runs)

    def _deal(self, number: int, time: int, limit: int, weight: float) -> tuple[int, dict[int, int], bool]:
        plights, runs = self.plights, int(weight)
        if known := plights.steps.get((number, time, limit)):
            stop, chances = known
            ways, certain, rolls = dealt(runs, chances, self.dice), len(chances) == 1, len(chances) // 8
        else:
            stop, later, scatter = self._legs.get((number, time, limit)) or self._leg(number, time, limit)
            ways = {self._moved(after, later): some for after, some in scatter.deal(runs).items()}
            certain, rolls = scatter.certain, scatter.rolls_met
        plights.spend(3 + 3 * rolls)
        return stop, ways, certain

    def _leg(self, number: int, time: int, limit: int) -> tuple[int, int, Scatter[int]]:
        """With how much later it is than the round that stands in for it."""
        leg = self.plights.leg(number, time, limit)
        first, scatter = time, Scatter(leg.rule, self.dice)
        if leg.any_round:
            first, scatter = self._rounds.setdefault(number, (first, scatter))
        self._legs[number, time, limit] = leg.stop, time - first, scatter
        return self._legs[number, time, limit]

    def _moved(self, number: int, seconds: int) -> int:
        plights = self.plights
        return (
            number if not seconds or plights.timeless(number) else plights.number(plights.creatures[number], -seconds)
        )
