"""Time outside a fight, for one creature. It jumps from one change to the next, and the idle take no turns."""

import heapq
from collections.abc import Iterator
from typing import Generic, NamedTuple

from bloodied.combat.contract.build import Build, H
from bloodied.core.chance import Chance, outcomes
from bloodied.core.clock import DAY, ROUND, Activity
from bloodied.core.errors import Refused

MAX_STEPS = 400_000
NEGLIGIBLE = 1e-16
HORIZON = 3660 * DAY  # a recovery that takes longer counts as never


def takes_turns(build: Build[H], health: H) -> bool:
    return outcomes(lambda chance: build.start_turn(health, chance)).keys() != {health}


def _wait(build: Build[H], health: H, activity: Activity, otherwise: int) -> int:
    wait = build.next_change(health, activity)
    if wait is not None and wait < 1:
        raise Refused(f"next_change must give None or at least 1 second, not {wait}, for {health}.")
    return wait or otherwise


def next_stop(build: Build[H], health: H, activity: Activity, clock: int, until: int) -> int:
    """The next time, no later than `until`, at which something can happen to the creature."""
    stop = min(until, clock - clock % DAY + DAY)
    stop = min(stop, clock + _wait(build, health, activity, DAY))
    return min(stop, clock - clock % ROUND + ROUND) if takes_turns(build, health) else stop


def advance(build: Build[H], health: H, activity: Activity, clock: int, stop: int, chance: Chance) -> H:
    """Go from `clock` to the next stop. At one instant, time passes, then the turn comes, then the day ends."""
    health = build.elapse(health, stop - clock, activity, chance)
    if stop % ROUND == 0 and not health.dead:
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


class Future(NamedTuple, Generic[H]):
    clock: int
    health: H
    chance: float


def futures(
    build: Build[H], health: H, activity: Activity, clock: int, until: int, *, stop_when_fit: bool = False
) -> Iterator[Future[H]]:
    """Every way that a span can end, earliest first. Paths that meet are merged, so the cost stays small."""
    waiting, times = {clock: {health: 1.0}}, [clock]
    steps = 0
    while times:
        clock = heapq.heappop(times)
        for health, reached in waiting.pop(clock).items():
            if clock == until or health.dead or (stop_when_fit and build.fit(health)):
                yield Future(clock, health, reached)
                continue
            if (steps := steps + 1) > MAX_STEPS:
                raise Refused(f"{build.sheet.name}'s recovery takes over {MAX_STEPS:,} steps to work out, the limit.")
            stop = next_stop(build, health, activity, clock, until)
            if stop not in waiting:
                waiting[stop] = {}
                heapq.heappush(times, stop)
            for after, chance in _step(build, health, activity, clock, stop).items():
                if stop - clock == DAY and after == health and chance == 1:
                    yield Future(until, health, reached)  # a day that changed nothing will repeat for ever
                elif reached * chance > NEGLIGIBLE:
                    waiting[stop][after] = waiting[stop].get(after, 0.0) + reached * chance


def _step(build: Build[H], health: H, activity: Activity, clock: int, stop: int) -> dict[H, float]:
    return outcomes(lambda chance: advance(build, health, activity, clock, stop, chance))


class Outlook(NamedTuple):
    death_unaided: float
    seconds_to_full: int | None  # the median among survivors at rest; None if that is never


def outlook(build: Build[H], health: H, clock: int = 0) -> Outlook:
    ends = list(futures(build, health, "rest", clock, clock + HORIZON, stop_when_fit=True))
    living = sorted((end for end in ends if not end.health.dead), key=lambda end: end.clock)
    death = min(1.0, sum(end.chance for end in ends if end.health.dead)) if living else 1.0
    left = sum(end.chance for end in living) / 2
    for end in living:
        if (left := left - end.chance) <= 0:
            return Outlook(death, end.clock - clock if build.fit(end.health) else None)
    return Outlook(death, None)
