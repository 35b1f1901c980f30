"""The monsters behind a review's verdicts, and those that the rule makes most and least dangerous."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bloodied.lab.estimates import Estimate
from bloodied.lab.studies.reviews.results import RISK, Measure, Results

BEHIND_A_VERDICT, MOST_CHANGED = 3, 5


class Danger(NamedTuple):
    """One figure of one encounter."""

    foes: str
    ours: Estimate
    theirs: Estimate

    def __str__(self) -> str:
        return f"{self.foes} ({self.ours.figure()}, against {self.theirs.figure()})"

    def json(self) -> dict[str, Any]:
        return {"foes": self.foes, "rules": self.ours.json(), "against": self.theirs.json()}


def _widest(results: Results, measure: Measure, levels: Sequence[int], way: int) -> Iterator[Danger]:
    """The encounters whose figure goes that way, from the widest gap down."""
    every = (
        each
        for level in levels
        for each in zip(
            results.encounters([level]), *(it.figures(measure, [level]) for it in results.sides), strict=True
        )
    )
    dangers = [Danger(foes, ours, theirs) for foes, ours, theirs in every if ours and theirs]
    dangers.sort(key=lambda each: way * (each.theirs.value - each.ours.value))
    named = set()
    for each in dangers:
        if way * (each.ours.value - each.theirs.value) > 0 and each.foes not in named:
            named.add(each.foes)
            yield each


def behind(results: Results, measure: Measure, levels: Sequence[int], way: int) -> list[Danger]:
    return list(_widest(results, measure, levels, way))[:BEHIND_A_VERDICT]


def most_changed(results: Results, way: int) -> list[Danger]:
    """By the risk of a death or a defeat. Among hundreds some gaps are luck, so the intervals must not even meet."""

    def is_sure(each: Danger) -> bool:
        return each.ours.low > each.theirs.high or each.ours.high < each.theirs.low

    return list(filter(is_sure, _widest(results, RISK, results.levels, way)))[:MOST_CHANGED]
