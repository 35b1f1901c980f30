"""Sampled figures, each with its 95% interval."""

from math import hypot, sqrt
from typing import NamedTuple

Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    share: bool = False  # a chance, as opposed to a mean

    @property
    def error(self) -> float:
        return (self.high - self.low) / 2

    def json(self) -> dict[str, float]:
        return {"p" if self.share else "mean": self.value, "low": self.low, "high": self.high}

    def figure(self, value: float | None = None) -> str:
        """The value alone, to as many places as its size deserves."""
        value = self.value if value is None else value
        if self.share and value == self.value and 0 < value < 0.00005:
            return "<0.01%"
        if not self.share:
            return f"{value:z.{2 if abs(self.value) < 10 else 1}f}"
        return f"{value:z.{2 if min(abs(self.value), abs(1 - self.value)) < 0.01 else 1}%}"

    def __str__(self) -> str:
        if self.low == self.high:
            return self.figure()
        low, high = (self.figure(end).rstrip("%") for end in (self.low, self.high))
        return f"{self.figure()} ({low}{' to ' if self.low < 0 else '–'}{high})"

    def minus(self, other: "Estimate") -> "Estimate":
        """A difference, by Newcombe's method. Runs that share a seed agree more than it assumes, so it errs wide."""
        gap = self.value - other.value
        down = hypot(self.value - self.low, other.high - other.value)
        up = hypot(self.high - self.value, other.value - other.low)
        return Estimate(gap, gap - down, gap + up, self.share)

    @property
    def sign(self) -> int:
        """0 unless the whole interval lies to one side of zero."""
        return (self.low > 1e-12) - (self.high < -1e-12)


def exact(value: float, share: bool = True) -> Estimate:
    return Estimate(value, value, value, share)


def share(count: float, runs: float) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    if not runs:
        return Estimate(0.0, 0.0, 1.0, True)
    p, weight = count / runs, Z * Z / runs
    middle, half = (p + weight / 2) / (1 + weight), Z * sqrt(p * (1 - p) / runs + weight / (4 * runs)) / (1 + weight)
    return Estimate(p, max(0.0, min(p, middle - half)), min(1.0, max(p, middle + half)), True)


def mean(total: float, squares: float, runs: float, unit: float = 1) -> Estimate:
    if not runs:
        return exact(0.0, share=False)
    average = total / runs
    half = Z * sqrt(max(0.0, squares / runs - average * average) / max(1, runs - 1))
    return Estimate(average / unit, max(0.0, average - half) / unit, (average + half) / unit)


def average(estimates: list[Estimate]) -> Estimate:
    """The mean of independent estimates."""
    number = len(estimates)
    value = sum(each.value for each in estimates) / number
    down = hypot(*(each.value - each.low for each in estimates)) / number
    up = hypot(*(each.high - each.value for each in estimates)) / number
    return Estimate(value, value - down, value + up, estimates[0].share)
