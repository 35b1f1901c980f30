"""What becomes of a creature that is left to rest, exactly."""

from collections.abc import Iterator
from typing import NamedTuple

from bloodied.combat.contract.passage import HORIZON, NEGLIGIBLE, Future, branches
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.living import advance, next_stop
from bloodied.core.chance import outcomes
from bloodied.core.clock import DAY, ROUND, Activity


class Outlook(NamedTuple):
    death_unaided: float
    # Until a survivor is fit: the median, and the span that nine in ten fall within. None is never.
    seconds_to_full: int | None
    soonest: int | None = None
    latest: int | None = None


class _Plights:
    """Numbers each plight, with its times counted from that midnight, so that one day's work serves every day."""

    def __init__(self, activity: Activity, until: int, now: Moment) -> None:
        self.activity, self.until, self.now = activity, until, now
        self.creatures: list[Creature] = []
        self.numbers: dict[Creature, int] = {}
        self.steps: dict[tuple[int, int], tuple[int, dict[int, float]]] = {}
        self.rounds: dict[int, dict[int, float]] = {}

    def number(self, creature: Creature, midnight: int) -> int:
        creature = creature.but(status=creature.status.shifted(-midnight)) if midnight else creature
        if creature not in self.numbers:
            self.numbers[creature] = len(self.creatures)
            self.creatures.append(creature)
        return self.numbers[creature]

    def step(self, number: int, clock: int) -> tuple[int, dict[int, float]]:
        time = clock % DAY
        limit = min(DAY, self.until - clock + time)
        if limit < DAY or (number, time) not in self.steps:
            self.steps[number, time] = self._work_out(number, time, limit)
        stop, ways = self.steps[number, time]
        return clock - time + stop, ways

    def _work_out(self, number: int, time: int, limit: int) -> tuple[int, dict[int, float]]:
        creature, status = self.creatures[number], self.creatures[number].status
        stop = next_stop(creature, self.activity, time, limit)
        # With nothing on the clock, one round is like any other.
        timeless = stop == time + ROUND < DAY and stop % ROUND == 0 and status == status.shifted(1)
        if timeless and number in self.rounds:
            return stop, self.rounds[number]
        now = self.now._replace(clock=stop)
        ways = outcomes(lambda chance: advance(creature, self.activity, time, now._replace(chance=chance)))
        found = {self.number(after, stop - stop % DAY): chance for after, chance in ways.items()}
        if timeless and all(after.status == after.status.shifted(1) for after in ways):
            self.rounds[number] = found
        return stop, found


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
    plights = _Plights(activity, until, now._replace(fighting=False, turn=None, tick=None))
    ended: dict[int, bool] = {}

    def over(number: int) -> bool:
        if number not in ended:
            ended[number] = plights.creatures[number].health.dead or (stop_when_fit and plights.creatures[number].fit)
        return ended[number]

    start = plights.number(creature, now.clock - now.clock % DAY)
    for clock, number, chance in branches(start, now.clock, until, plights.step, over, creature.name, negligible):
        end = plights.creatures[number]
        yield Future(clock, end.but(status=end.status.shifted(clock - clock % DAY)), chance)


def outlook(creature: Creature, now: Moment) -> Outlook:
    ends = list(futures(creature, "rest", now.clock + HORIZON, now, stop_when_fit=True))
    dead = [chance for _, after, chance in ends if after.health.dead]
    living = sorted((end for end in ends if not end.health.health.dead), key=lambda end: end.clock)
    death = min(1.0, sum(dead)) if living else 1.0
    survives = sum(end.chance for end in living)

    def seconds(share: float) -> int | None:
        left = share * survives
        for clock, after, chance in living:
            if (left := left - chance) <= 0:
                return clock - now.clock if after.fit else None
        return None

    return Outlook(death, seconds(0.5), seconds(0.05), seconds(0.95))
