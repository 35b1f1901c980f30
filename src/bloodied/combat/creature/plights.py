"""Every way that a creature's time outside a fight can go, with each step worked out once."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from math import inf
from typing import NamedTuple

from bloodied.combat.contract import passage
from bloodied.combat.contract.build import Health
from bloodied.combat.contract.passage import MAX_STEPS
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.living import advance, next_stop
from bloodied.combat.creature.status import UNTOUCHED, Status
from bloodied.core.chance import Chance, Enumerator
from bloodied.core.clock import DAY, Activity
from bloodied.core.errors import Refused

NEGLIGIBLE = 1e-16
# Effort is counted, not timed, so that an answer is the same on any computer. Looking up a known step is 1.
EFFORT_OF_A_STOP = 6
EFFORT_OF_A_STEP = 9
EFFORT_OF_A_ROLL = 3  # or of an effect, a poison or a disease that is on it
EFFORT_OF_A_REBUILD = 15  # more for the step and each roll, if the creature's figures change
MOST_FOR_ONE_STEP = 30_000  # one that goes so many ways would lead to far more


class OutOfEffort(Exception):
    pass


class Future(NamedTuple):
    clock: int
    creature: Creature  # with its times counted from the midnight before
    chance: float


# From a plight, a time of day, the latest stop and a weight: the stop, the weight of each plight there, and whether
# nothing else could have come of it
Spread = Callable[[int, int, int, float], tuple[int, Mapping[int, float], bool]]


class Leg(NamedTuple):
    """From one time of day to the next stop."""

    stop: int
    rule: Callable[[Chance], int]  # gives the plight at that stop
    any_round: bool  # with nothing on the clock, one round is like any other


class Plights:
    """Numbers one creature's plights, with times counted from that midnight, so one day's work serves every day."""

    def __init__(self, activity: Activity, now: Moment, effort: float = inf, negligible: float = NEGLIGIBLE) -> None:
        self.activity, self.effort, self.negligible = activity, effort, negligible
        self.now = now._replace(fighting=False, turn=None, tick=None)
        self._kept_back, self._enumerator = 0.0, Enumerator[int]()
        self.reached = now.clock  # how far the latest span has been followed
        self._is_fit = cache(lambda number: self.creatures[number].fit)
        self.creatures: list[Creature] = []
        self.steps: dict[tuple[int, int, int], tuple[int, dict[int, float]]] = {}
        self._numbers: dict[tuple[Health, Status], int] = {}
        self._timeless: dict[int, bool] = {}
        self._rounds: dict[int, dict[int, float]] = {}

    def spend(self, effort: float) -> None:
        self.effort -= effort
        if self.effort < self._kept_back:
            raise OutOfEffort

    def number(self, creature: Creature, midnight: int) -> int:
        if midnight and creature.status != UNTOUCHED:
            creature = creature.but(status=creature.status.shifted(-midnight))
        number = self._numbers.setdefault((creature.health, creature.status), len(self.creatures))
        if number == len(self.creatures):
            self.creatures.append(creature)
        return number

    def timeless(self, number: int) -> bool:
        if number not in self._timeless:
            status = self.creatures[number].status
            self._timeless[number] = status == UNTOUCHED or status == status.shifted(1)
        return self._timeless[number]

    def leg(self, number: int, time: int, limit: int) -> Leg:
        creature = self.creatures[number]
        stop = next_stop(creature, self.activity, time, limit)
        build, a_round = creature.build, creature.build.game.round
        ailments = len(creature.status.effects) + len(creature.status.afflictions)

        def rule(chance: Chance) -> int:
            if creature.status == UNTOUCHED:  # then its system does all that there is to do
                after = creature.but(health=passage.advance(build, creature.health, self.activity, time, stop, chance))
            else:
                after = advance(creature, self.activity, time, self.now._replace(chance=chance, clock=stop))
            rolls, rebuilt = chance.rolls_made, after.build is not build
            self.spend(
                EFFORT_OF_A_STEP + EFFORT_OF_A_ROLL * (rolls + ailments) + EFFORT_OF_A_REBUILD * rebuilt * (1 + rolls)
            )
            return self.number(after, stop - stop % DAY)

        self.spend(EFFORT_OF_A_STOP)
        return Leg(stop, rule, stop == time + a_round < DAY and stop % a_round == 0 and self.timeless(number))

    def futures(
        self,
        creature: Creature,
        clock: int,
        until: int,
        *,
        until_fit: bool = False,
        spread: Spread | None = None,
        weight: float = 1.0,
    ) -> Iterator[Future]:
        """Every way that the span can end, earliest first. Paths that meet are merged, so the cost stays small."""
        waiting, times = {clock: {self.number(creature, clock - clock % DAY): weight}}, [clock]
        steps, spread = 0, spread or self._exactly
        while times:
            clock = heapq.heappop(times)
            midnight, self.reached = clock - clock % DAY, clock
            for number, weight in waiting.pop(clock).items():
                plight = self.creatures[number]
                if clock == until or plight.health.dead or (until_fit and self._is_fit(number)):
                    yield Future(clock, plight, weight)
                    continue
                if (steps := steps + 1) > MAX_STEPS:
                    raise Refused(f"{plight.name}'s recovery takes over {MAX_STEPS:,} steps to work out, the limit.")
                stop, ways, certain = spread(number, clock - midnight, min(DAY, until - midnight), weight)
                if certain and number in ways and midnight + stop - clock == DAY:
                    yield Future(until, plight, weight)  # a day that changed nothing will repeat for ever
                    continue
                if (later := waiting.get(midnight + stop)) is None:
                    later = waiting[midnight + stop] = {}
                    heapq.heappush(times, midnight + stop)
                for after, some in ways.items():
                    if some > self.negligible:
                        later[after] = later.get(after, 0) + some

    def _exactly(self, number: int, time: int, limit: int, reached: float) -> tuple[int, dict[int, float], bool]:
        if not (known := self.steps.get((number, time, limit))):
            known = self.steps[number, time, limit] = self._work_out(number, self.leg(number, time, limit))
        stop, ways = known
        self.spend(1 + len(ways) / 4)
        return stop, {after: reached * chance for after, chance in ways.items()}, len(ways) == 1

    def _work_out(self, number: int, leg: Leg) -> tuple[int, dict[int, float]]:
        if leg.any_round and number in self._rounds:
            return leg.stop, self._rounds[number]
        self._kept_back = max(0, self.effort - MOST_FOR_ONE_STEP)
        try:
            ways = self._enumerator.outcomes(leg.rule)
        finally:
            self._kept_back = 0
        if leg.any_round and all(map(self.timeless, ways)):
            self._rounds[number] = ways
        return leg.stop, ways
