"""Meeting more encounters at the levels where the chance of a death by wounds is still in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import ceil
from typing import TypeVar

from bloodied.core.errors import Refused
from bloodied.lab.reports.words import merged
from bloodied.lab.studies.reviews.method import HIGH, draw_levels
from bloodied.lab.studies.reviews.results import Results, Side, of_fights
from bloodied.lab.studies.reviews.trials import DAY_FIGHTS, Level, Sample, measure_more

WIDEST = 0.15  # that an interval is to be, at any one level below the last tier
MOST_ENCOUNTERS, MOST_BATCHES = 240, 5  # at a level
Found = TypeVar("Found", bound=Results)
Player = Callable[[Sequence[Callable[[], Level]]], Sequence[Level]]


def _wanted(results: Results, tier: Sequence[int]) -> int:
    """How many more each of its levels is to meet. All get the same, so that they count alike in the tier's figures."""
    deaths = (side.pooled(of_fights("wound_death"), [level]) for side in results.sides for level in tier)
    width, met = max(each.high - each.low for each in deaths if each), len(results.encounters(tier[:1]))
    if tier[0] >= HIGH or width <= WIDEST:
        return 0
    # Where a few encounters make it wide, it narrows faster than by the square root of their number.
    more = max(2, ceil(met * ((width / WIDEST) ** 1.5 - 1) / DAY_FIGHTS)) * DAY_FIGHTS
    return min(more, MOST_ENCOUNTERS - met) // DAY_FIGHTS * DAY_FIGHTS


def _with_more(level: Level, more: Level) -> Level:
    return level._replace(
        usual=Sample([*level.usual.fights, *more.usual.fights], [*level.usual.days, *more.usual.days]),
        not_modelled=merged([level.not_modelled, more.not_modelled]),
        decisive=merged([level.decisive, more.decisive]),
    )


def _extended(side: Side, more: Sequence[Level]) -> Side:
    added = {each.level: each for each in more}
    return replace(side, levels=[_with_more(it, added[it.level]) if it.level in added else it for it in side.levels])


def narrowed(results: Found, play: Player) -> Found:
    """A number of encounters that the user has chosen stands."""
    systems = [side.rules for side in results.sides]
    for batch, tier in product(range(1, 1 + MOST_BATCHES), [] if results.method.encounters else results.tiers):
        if not (number := _wanted(results, tier)):
            continue
        method = results.method._replace(encounters=number, batch=batch)
        try:
            draws = draw_levels(method, tier, systems)
        except Refused:  # the user's few foes made the first batch only by luck
            continue
        done = play([partial(measure_more, rules, it, method) for it in draws.by_level.values() for rules in systems])
        ours, theirs = _extended(results.ours, done[::2]), _extended(results.theirs, done[1::2])
        results = replace(results, ours=ours, theirs=theirs, draws=results.draws.with_more(draws))
    return results
