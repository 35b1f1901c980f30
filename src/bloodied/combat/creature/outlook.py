"""What becomes of a creature that is left to rest: exactly, or by sampling where that would take too long."""

from math import sqrt
from typing import NamedTuple

from bloodied.combat.contract.passage import HORIZON
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.plights import OutOfEffort, Plights
from bloodied.combat.creature.sampling import SampledEnds, Sampler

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


def outlook(creature: Creature, now: Moment, effort_for_exact: float = EFFORT_FOR_EXACT) -> Outlook:
    plights, until = Plights("rest", now, effort_for_exact), now.clock + HORIZON
    try:
        found = SampledEnds(list(plights.futures(creature, now.clock, until, until_fit=True)), runs=0)
    except OutOfEffort:
        plights.effort += EFFORT_FOR_SAMPLING
        found = Sampler(plights).sample(creature, now.clock, until)
    return _summed_up(found, now.clock)


def _summed_up(found: SampledEnds, start: int) -> Outlook:
    dead = sum(end.chance for end in found.ends if end.creature.health.dead)
    living = sorted((end for end in found.ends if not end.creature.health.dead), key=lambda end: end.clock)
    survives = found.runs - dead if found.runs else sum(end.chance for end in living)

    def seconds(share: float) -> int | None:
        left = share * survives
        for clock, creature, chance in living:
            if (left := left - chance) <= 0:
                return clock - start if creature.fit else None
        return None

    death = min(1.0, dead / (found.runs or 1)) if survives else 1.0
    followed = None if found.cut_at is None else found.cut_at - start
    return Outlook(death, seconds(0.5), seconds(0.05), seconds(0.95), found.runs, followed)
