"""Time outside a fight, for one creature. It jumps from one change to the next, and the idle take no turns."""

from functools import partial

from bloodied.combat.contract.build import Build, H
from bloodied.core.chance import Chance, results
from bloodied.core.clock import DAY, Activity
from bloodied.core.errors import Refused

MAX_STEPS = 400_000
HORIZON = 3660 * DAY  # a recovery that takes longer counts as never


def takes_turns(build: Build[H], health: H) -> bool:
    return results(partial(build.start_turn, health)).keys() != {health}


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


def live_through(
    build: Build[H], health: H, activity: Activity, clock: int, until: int, chance: Chance, *, until_fit: bool = False
) -> tuple[H, int]:
    """With the time at which it stopped."""
    while clock < until and not health.dead and not (until_fit and build.fit(health)):
        stop = next_stop(build, health, activity, clock, until)
        health, clock = advance(build, health, activity, clock, stop, chance), stop
    return health, clock


def fight_on(build: Build[H], health: H, seconds: int, chance: Chance) -> H:
    """Some seconds of a fight, stopping for any timer that runs out within them."""
    while seconds and not health.dead:
        step = min(seconds, _wait(build, health, "fight", seconds))
        health, seconds = build.elapse(health, step, "fight", chance), seconds - step
    return health
