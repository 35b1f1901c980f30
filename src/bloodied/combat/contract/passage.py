"""Time outside a fight, for one creature. It jumps from one change to the next, and the idle take no turns."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from bloodied.combat.contract.build import Build, H
from bloodied.core.chance import Chance, outcomes
from bloodied.core.clock import DAY, Activity
from bloodied.core.errors import Refused

S = TypeVar("S")
MAX_STEPS = 400_000
NEGLIGIBLE = 1e-16
HORIZON = 3660 * DAY  # a recovery that takes longer counts as never


def takes_turns(build: Build[H], health: H) -> bool:
    return outcomes(partial(build.start_turn, health)).keys() != {health}


def _wait(build: Build[H], health: H, activity: Activity, otherwise: int) -> int:
    wait = build.next_change(health, activity)
    if wait is not None and wait < 1:
        raise Refused(f"next_change must give None or at least 1 second, not {wait}, for {health}.")
    return wait or otherwise


def next_stop(build: Build[H], health: H, activity: Activity, clock: int, until: int) -> int:
    """The next time, no later than `until`, at which something can happen to the creature."""
    stop = min(until, clock - clock % DAY + DAY)
    stop = min(stop, clock + _wait(build, health, build.spends(activity), DAY))
    return min(stop, clock - clock % build.game.round + build.game.round) if takes_turns(build, health) else stop


def advance(build: Build[H], health: H, activity: Activity, clock: int, stop: int, chance: Chance) -> H:
    """Go from `clock` to the next stop. At one instant, time passes, then the turn comes, then the day ends."""
    health = build.elapse(health, stop - clock, build.spends(activity), chance)
    if stop % build.game.round == 0 and not health.dead:
        health = build.start_turn(health, chance)
    return build.end_day(health, chance) if stop % DAY == 0 and not health.dead else health


def live_through(build: Build[H], health: H, activity: Activity, clock: int, until: int, chance: Chance) -> H:
    while clock < until and not health.dead:
        stop = next_stop(build, health, activity, clock, until)
        health, clock = advance(build, health, activity, clock, stop, chance), stop
    return health


def fight_on(build: Build[H], health: H, seconds: int, chance: Chance) -> H:
    """Some seconds of a fight, stopping for any timer that runs out within them."""
    while seconds and not health.dead:
        step = min(seconds, _wait(build, health, "fight", seconds))
        health, seconds = build.elapse(health, step, "fight", chance), seconds - step
    return health


class Future(NamedTuple, Generic[S]):
    clock: int
    health: S
    chance: float


Step = Callable[[S, int], tuple[int, Mapping[S, float]]]  # from a state and a time: the next stop, and what it brings


def branches(
    start: S, clock: int, until: int, step: Step[S], over: Callable[[S], bool], who: str, negligible: float
) -> Iterator[Future[S]]:
    """Every way that a span can end, earliest first. Paths that meet are merged, so the cost stays small."""
    waiting, times = {clock: {start: 1.0}}, [clock]
    steps = 0
    while times:
        clock = heapq.heappop(times)
        for state, reached in waiting.pop(clock).items():
            if clock == until or over(state):
                yield Future(clock, state, reached)
                continue
            if (steps := steps + 1) > MAX_STEPS:
                raise Refused(f"{who}'s recovery takes over {MAX_STEPS:,} steps to work out, the limit.")
            stop, ways = step(state, clock)
            if stop not in waiting:
                waiting[stop] = {}
                heapq.heappush(times, stop)
            for after, chance in ways.items():
                if stop - clock == DAY and after == state and chance == 1:
                    yield Future(until, state, reached)  # a day that changed nothing will repeat for ever
                elif reached * chance > negligible:
                    waiting[stop][after] = waiting[stop].get(after, 0.0) + reached * chance


class Passage(Generic[H]):
    """One creature's time at one activity. Every day is alike, so each step is worked out once."""

    def __init__(self, build: Build[H], activity: Activity, negligible: float = NEGLIGIBLE) -> None:
        self.build, self.activity, self.negligible = build, activity, negligible
        self.steps: dict[tuple[H, int, int], tuple[int, dict[H, float]]] = {}

    def futures(self, health: H, clock: int, until: int, *, stop_when_fit: bool = False) -> Iterator[Future[H]]:
        """The branches of a health alone."""

        def step(health: H, clock: int) -> tuple[int, dict[H, float]]:
            midnight = clock - clock % DAY
            key = health, clock - midnight, min(DAY, until - midnight)
            if not (known := self.steps.get(key)):
                known = self.steps[key] = self._step(*key)
            return midnight + known[0], known[1]

        def over(health: H) -> bool:
            return health.dead or (stop_when_fit and self.build.fit(health))

        return branches(health, clock, until, step, over, self.build.sheet.name, self.negligible)

    def _step(self, health: H, clock: int, until: int) -> tuple[int, dict[H, float]]:
        stop = next_stop(self.build, health, self.activity, clock, until)
        return stop, outcomes(partial(advance, self.build, health, self.activity, clock, stop))
