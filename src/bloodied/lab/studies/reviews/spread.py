"""Figures over a draw of encounters, with intervals that cover the draw as well as the dice."""

from collections.abc import Container, Iterable, Sequence
from itertools import accumulate
from math import copysign, hypot, sqrt
from statistics import fmean, variance
from typing import NamedTuple

from bloodied.lab.estimates import Estimate, Z, average

SURE = 3.3  # standard errors. A review makes dozens of comparisons, so 95% would give a false finding in most
NOTICEABLE = 0.05  # a smaller relative difference isn't worth a sentence, however sure
FEWEST = 4  # encounters that can show a difference
FEW, FEW_IN = 3, 20  # "a few" encounters are three, or one in twenty if that is more


def _student(samples: int) -> float:
    """The multiple of a standard error that gives 95%, by the Cornish-Fisher series for Student's t."""
    freedom = samples - 1
    return Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


def _gamma(mean: float, spread: float, deviate: float) -> float:
    """A quantile of the gamma distribution with this mean and variance, by Wilson and Hilferty's cube."""
    if mean <= 0:
        return 0.0
    ninth = spread / (9 * mean**2)
    return mean * max(0.0, 1 - ninth + deviate * sqrt(ninth)) ** 3


def _skewed_ends(values: Sequence[float]) -> tuple[float, float]:
    """A few encounters cause most deaths, so the upper end allows for one more as bad as the worst drawn."""
    mean, spread, deviate = fmean(values), variance(values) / len(values), _student(len(values))
    unseen = (max(values) - mean) / len(values)
    return _gamma(mean, spread, -deviate), _gamma(mean + unseen, spread + unseen**2, deviate)


def across(figures: Iterable[Estimate | None]) -> Estimate | None:
    """The mean of one figure from each encounter that has it."""
    if not (known := [figure for figure in figures if figure]):
        return None
    dice, values = average(known), [figure.value for figure in known]
    if len(known) == 1:
        return dice
    if dice.share and dice.value > 0.5:
        least, most = _skewed_ends([max(0.0, 1 - value) for value in values])
        low, high = 1 - most, 1 - least
    else:
        low, high = _skewed_ends(values)
    low, high = max(0.0, min(low, dice.low)), max(high, dice.high)
    return dice._replace(low=low, high=min(high, 1.0 if dice.share else max(figure.high for figure in known)))


def _heaviest(values: Sequence[float]) -> list[int]:
    """The places of the fewest that make over half of the sum. None unless they are only a few."""
    few = min(len(values) // 4, max(FEW, len(values) // FEW_IN))
    worst = sorted(range(len(values)), key=values.__getitem__, reverse=True)[:few]
    totals = accumulate(values[place] for place in worst)
    return next((worst[:number] for number, total in enumerate(totals, 1) if total > sum(values) / 2), [])


class Contrast(NamedTuple):
    """One figure under two sets of rules, encounter by encounter."""

    pairs: Sequence[tuple[Estimate, Estimate]]  # ours and theirs

    @property
    def ours(self) -> Estimate:
        return average([ours for ours, _ in self.pairs])

    @property
    def theirs(self) -> Estimate:
        return average([theirs for _, theirs in self.pairs])

    def share_going(self, way: int) -> float:
        """The share of encounters in which ours is higher (1) or lower (-1)."""
        return sum(way * (ours.value - theirs.value) > 1e-12 for ours, theirs in self.pairs) / len(self.pairs)

    def way(self, sure: float = SURE) -> int:
        """1 if ours is steadily higher, -1 if lower, else 0. By relative gaps, so that no one encounter decides."""
        gaps, noises = [], []
        for ours, theirs in self.pairs:
            if larger := max(ours.value, theirs.value):
                gaps.append((ours.value - theirs.value) / larger)
                noises.append((hypot(ours.error, theirs.error) / Z / larger) ** 2)
        if len(gaps) < FEWEST or abs(gap := fmean(gaps)) < NOTICEABLE:
            return 0
        # Many rough gaps convince if few have the other sign. A few sharp ones convince if they are alike.
        by_signs = sqrt(sum(each**2 for each in gaps)) / len(gaps)
        by_likeness = sqrt(max(variance(gaps), fmean(noises)) / len(gaps)) * _student(len(gaps)) / Z
        if abs(gap) < sure * min(by_signs, by_likeness):
            return 0
        return 1 if gap > 0 else -1

    def outweighs(self, way: int) -> bool:
        """Whether the average goes against that way."""
        return way * self.change.value < 0

    def without(self, places: Container[int]) -> "Contrast":
        return Contrast([pair for place, pair in enumerate(self.pairs) if place not in places])

    def carriers(self) -> list[int]:
        """The few encounters that make over half of either average."""
        found = (_heaviest([each.value for each in side]) for side in zip(*self.pairs, strict=True))
        return min(filter(None, found), key=len, default=[])

    def wideners(self) -> list[int]:
        """The few encounters that make over half of the gap between the averages."""
        way = copysign(1, self.change.value)
        return _heaviest([max(0.0, way * (ours.value - theirs.value)) for ours, theirs in self.pairs])

    @property
    def change(self) -> Estimate:
        """Ours less theirs."""
        gaps = [ours.value - theirs.value for ours, theirs in self.pairs]
        if len(gaps) == 1:
            return self.ours.minus(self.theirs)
        half = _student(len(gaps)) * sqrt(variance(gaps) / len(gaps))
        return Estimate(fmean(gaps), fmean(gaps) - half, fmean(gaps) + half, self.ours.share)


def contrast(ours: Iterable[Estimate | None], theirs: Iterable[Estimate | None]) -> Contrast:
    """It stops at the shorter, and leaves out an encounter that lacks either figure."""
    return Contrast([(mine, other) for mine, other in zip(ours, theirs, strict=False) if mine and other])
