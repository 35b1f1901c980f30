"""The steps of a creature's time outside a fight, each worked out once."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.living import advance, next_stop
from bloodied.core.chance import Chance, outcomes
from bloodied.core.clock import DAY, Activity

# Effort is counted, not timed, so that an answer is the same on any computer. Looking up a known step is 1.
EFFORT_OF_A_STOP = 6
EFFORT_OF_A_STEP = 9
EFFORT_OF_A_ROLL = 3  # or of an effect, a poison or a disease that is on it
EFFORT_OF_A_REBUILD = 15  # more for the step and each roll, if the creature's figures change
MOST_FOR_ONE_STEP = 30_000  # one that goes so many ways would lead to far more


class OutOfEffort(Exception):
    pass


class Leg(NamedTuple):
    """From one time of day to the next stop."""

    stop: int
    rule: Callable[[Chance], int]  # gives the plight at that stop
    any_round: bool  # with nothing on the clock, one round is like any other


class Plights:
    """Numbers each plight, with its times counted from that midnight, so that one day's work serves every day."""

    def __init__(self, activity: Activity, until: int, now: Moment, effort: float = inf) -> None:
        self.activity, self.until, self.effort = activity, until, effort
        self.now = now._replace(fighting=False, turn=None, tick=None)
        self._kept_back = 0.0
        self.creatures: list[Creature] = []
        self.steps: dict[tuple[int, int], tuple[int, dict[int, float]]] = {}
        self._numbers: dict[Creature, int] = {}
        self._timeless: dict[int, bool] = {}
        self._rounds: dict[int, dict[int, float]] = {}

    def spend(self, effort: float) -> None:
        self.effort -= effort
        if self.effort < self._kept_back:
            raise OutOfEffort

    def number(self, creature: Creature, midnight: int) -> int:
        creature = creature.but(status=creature.status.shifted(-midnight)) if midnight else creature
        if (number := self._numbers.setdefault(creature, len(self.creatures))) == len(self.creatures):
            self.creatures.append(creature)
        return number

    def timeless(self, number: int) -> bool:
        if number not in self._timeless:
            status = self.creatures[number].status
            self._timeless[number] = status == status.shifted(1)
        return self._timeless[number]

    def leg(self, number: int, time: int, limit: int = DAY) -> Leg:
        creature = self.creatures[number]
        stop = next_stop(creature, self.activity, time, limit)
        now, ailments = self.now._replace(clock=stop), len(creature.status.effects) + len(creature.status.afflictions)

        def rule(chance: Chance) -> int:
            after = advance(creature, self.activity, time, now._replace(chance=chance))
            rolls, rebuilt = chance.rolls_made, after.build is not creature.build
            self.spend(
                EFFORT_OF_A_STEP + EFFORT_OF_A_ROLL * (rolls + ailments) + EFFORT_OF_A_REBUILD * rebuilt * (1 + rolls)
            )
            return self.number(after, stop - stop % DAY)

        self.spend(EFFORT_OF_A_STOP)
        return Leg(
            stop, rule, stop == time + now.game.round < DAY and stop % now.game.round == 0 and self.timeless(number)
        )

    def step(self, number: int, clock: int) -> tuple[int, dict[int, float]]:
        """The next stop, and the chance of each plight there."""
        time = clock % DAY
        limit = min(DAY, self.until - clock + time)
        if limit < DAY or (number, time) not in self.steps:
            self.steps[number, time] = self._work_out(number, self.leg(number, time, limit))
        stop, ways = self.steps[number, time]
        self.spend(1 + len(ways) / 4)
        return clock - time + stop, ways

    def _work_out(self, number: int, leg: Leg) -> tuple[int, dict[int, float]]:
        if leg.any_round and number in self._rounds:
            return leg.stop, self._rounds[number]
        self._kept_back = max(0, self.effort - MOST_FOR_ONE_STEP)
        try:
            ways = outcomes(leg.rule)
        finally:
            self._kept_back = 0
        if leg.any_round and all(map(self.timeless, ways)):
            self._rounds[number] = ways
        return leg.stop, ways
