"""What becomes of a creature that is left to rest: exactly, or by sampling where that would take too long."""

from collections.abc import Callable, Iterator
from functools import cache
from math import sqrt
from typing import NamedTuple

from bloodied.combat.contract.passage import HORIZON, NEGLIGIBLE, Future, branches
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.plights import OutOfEffort, Plights
from bloodied.combat.creature.sampling import SampledEnds, Sampler
from bloodied.core.clock import DAY, Activity

# Each is under a second's work.
EFFORT_FOR_EXACT = 280_000
EFFORT_FOR_SAMPLING = 250_000


class Outlook(NamedTuple):
    death_unaided: float
    # Until a survivor is fit: the median, and the span that nine in ten fall within. None is never.
    seconds_to_full: int | None
    soonest: int | None = None
    latest: int | None = None
    runs: int = 0  # in its sample, unless it is exact
    followed: int | None = None  # seconds, if it couldn't be followed to its end. The figures then go only so far

    @property
    def error(self) -> float:
        """The chance of death is within this of the truth, 19 times in 20."""
        death, runs = self.death_unaided, self.runs
        return max(1.96 * sqrt(death * (1 - death) / runs), 3 / runs) if runs else 0.0


def _is_over(plights: Plights, when_fit: bool) -> Callable[[int], bool]:
    return cache(lambda number: plights.creatures[number].health.dead or (when_fit and plights.creatures[number].fit))


def futures(
    creature: Creature,
    activity: Activity,
    until: int,
    now: Moment,
    *,
    stop_when_fit: bool = False,
    negligible: float = NEGLIGIBLE,
) -> Iterator[Future[Creature]]:
    """Every way that a span from now can end for it, earliest first."""
    plights = Plights(activity, until, now)
    start, over = plights.number(creature, now.clock - now.clock % DAY), _is_over(plights, stop_when_fit)
    for clock, number, chance in branches(start, now.clock, until, plights.step, over, creature.name, negligible):
        end = plights.creatures[number]
        yield Future(clock, end.but(status=end.status.shifted(clock - clock % DAY)), chance)


def outlook(creature: Creature, now: Moment, effort_for_exact: float = EFFORT_FOR_EXACT) -> Outlook:
    until = now.clock + HORIZON
    plights = Plights("rest", until, now, effort_for_exact)
    start, over = plights.number(creature, now.clock - now.clock % DAY), _is_over(plights, when_fit=True)
    try:
        found = SampledEnds(
            list(branches(start, now.clock, until, plights.step, over, creature.name, NEGLIGIBLE)), runs=0
        )
    except OutOfEffort:
        plights.effort += EFFORT_FOR_SAMPLING
        found = Sampler(plights, over).sample(start)
    return _summed_up(found, plights)


def _summed_up(found: SampledEnds, plights: Plights) -> Outlook:
    creatures, start = plights.creatures, plights.now.clock
    dead = sum(end.chance for end in found.ends if creatures[end.health].health.dead)
    living = sorted(end for end in found.ends if not creatures[end.health].health.dead)
    survives = found.runs - dead if found.runs else sum(end.chance for end in living)

    def seconds(share: float) -> int | None:
        left = share * survives
        for clock, number, chance in living:
            if (left := left - chance) <= 0:
                return clock - start if creatures[number].fit else None
        return None

    death = min(1.0, dead / (found.runs or 1)) if survives else 1.0
    followed = None if found.cut_at is None else found.cut_at - start
    return Outlook(death, seconds(0.5), seconds(0.05), seconds(0.95), found.runs, followed)
