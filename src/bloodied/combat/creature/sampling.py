"""A sample of a creature's recoveries, for when there are too many to follow them all."""

import heapq
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from bloodied.combat.contract.passage import Future
from bloodied.combat.creature.plights import OutOfEffort, Plights
from bloodied.core.clock import DAY
from bloodied.core.scatter import Scatter, dealt

FEWEST_RUNS, MOST_RUNS = 100, 20_000


class SampledEnds(NamedTuple):
    ends: list[Future[int]]  # with a number of runs for each chance
    runs: int
    cut_at: int | None = None  # the time at which effort ran out with some of them still going


class Sampler:
    """Runs that are in the same plight at the same time go on together, and cost no more than one."""

    def __init__(self, plights: Plights, over: Callable[[int], bool]) -> None:
        self.plights, self.over, self.dice = plights, over, Random(0)
        self._legs: dict[tuple[int, int], tuple[int, int, Scatter[int]]] = {}
        self._rounds: dict[int, tuple[int, Scatter[int]]] = {}
        self._clock = 0

    def sample(self, start: int) -> SampledEnds:
        """As many runs as the effort allows."""
        ends: list[Future[int]] = []
        runs, batch = 0, FEWEST_RUNS
        while batch >= FEWEST_RUNS:
            before, found = self.plights.effort, list[Future[int]]()
            try:
                found.extend(self._follow(start, batch))
            except OutOfEffort:
                return SampledEnds(ends, runs) if runs else SampledEnds(found, batch, self._clock)
            ends, runs = ends + found, runs + batch
            affordable = 0.8 * batch * self.plights.effort / (1 + before - self.plights.effort)
            batch = min(int(affordable), 10 * runs, MOST_RUNS - runs)
        return SampledEnds(ends, runs)

    def _follow(self, start: int, runs: int) -> Iterator[Future[int]]:
        clock, until = self.plights.now.clock, self.plights.until
        waiting, times = {clock: {start: runs}}, [clock]
        while times:
            clock = self._clock = heapq.heappop(times)
            for number, runs in waiting.pop(clock).items():
                if clock >= until or self.over(number):
                    yield Future(clock, number, runs)
                    continue
                seconds, ways, certain = self._step(number, clock % DAY, runs)
                if certain and seconds == DAY and number in ways:
                    yield Future(until, number, runs)  # a day that can change nothing will repeat for ever
                    continue
                if (stop := clock + seconds) not in waiting:
                    waiting[stop] = {}
                    heapq.heappush(times, stop)
                for after, some in ways.items():
                    waiting[stop][after] = waiting[stop].get(after, 0) + some

    def _step(self, number: int, time: int, runs: int) -> tuple[int, dict[int, int], bool]:
        """The seconds to the next stop, how many runs are in each plight there, and whether it must be so."""
        plights = self.plights
        if known := plights.steps.get((number, time)):
            stop, chances = known
            ways, certain, rolls = dealt(runs, chances, self.dice), len(chances) == 1, len(chances) // 8
        else:
            stop, later, scatter = self._legs.get((number, time)) or self._leg(number, time)
            ways = {self._moved(after, later): some for after, some in scatter.deal(runs).items()}
            certain, rolls = scatter.certain, scatter.rolls_met
        plights.spend(3 + 3 * rolls)
        return stop - time, ways, certain

    def _leg(self, number: int, time: int) -> tuple[int, int, Scatter[int]]:
        """With how much later it is than the round that stands in for it."""
        leg = self.plights.leg(number, time)
        first, scatter = time, Scatter(leg.rule, self.dice)
        if leg.any_round:
            first, scatter = self._rounds.setdefault(number, (first, scatter))
        self._legs[number, time] = leg.stop, time - first, scatter
        return self._legs[number, time]

    def _moved(self, number: int, seconds: int) -> int:
        plights = self.plights
        return (
            number if not seconds or plights.timeless(number) else plights.number(plights.creatures[number], -seconds)
        )
