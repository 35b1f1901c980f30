"""Dice expressions: sums of NdM terms and numbers."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bloodied.core.errors import Refused, quoted

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_LENGTH = 200
MAX_SPREAD = 2000  # the most totals that exact odds will list for one roll

MINUS_SIGNS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–\u2014−", "-"))
_PART = re.compile(r" *(\+ *-|[+-]|) *(?:([0-9]*)d([0-9]+|%)|([0-9]+)) *")


class Term(NamedTuple):
    """NdM. A negative number of dice is subtracted."""

    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


@lru_cache(maxsize=1024)
def _bounds(terms: tuple[Term, ...]) -> tuple[int, int]:
    ends = [(number, number * sides) for number, sides in terms]
    return sum(map(min, ends)), sum(map(max, ends))


class Dice(NamedTuple):
    terms: tuple[Term, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        parts = [*map(str, self.terms), *([str(self.bonus)] if self.bonus or not self.terms else [])]
        return "+".join(parts).replace("+-", "-")

    @property
    def number(self) -> int:
        """How many dice are added."""
        return sum(max(0, number) for number, _ in self.terms)

    @property
    def minimum(self) -> int:
        return self.bonus + _bounds(self.terms)[0]

    @property
    def maximum(self) -> int:
        return self.bonus + _bounds(self.terms)[1]

    @property
    def average(self) -> float:
        return self.bonus + sum(_bounds(self.terms)) / 2

    def plus(self, other: "Dice | int") -> "Dice":
        if isinstance(other, int):
            return Dice(self.terms, self.bonus + other) if other else self
        return Dice(self.terms + other.terms, self.bonus + other.bonus)

    def times(self, multiple: int) -> "Dice":
        """The dice and the bonus rolled again for each multiple."""
        return self if multiple == 1 else Dice(self.terms * multiple, self.bonus * multiple)


NOUGHT = Dice()


@lru_cache(maxsize=1024)
def dice(number: int, sides: int, bonus: int = 0) -> Dice:
    return Dice((Term(number, sides),) if number else (), bonus)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Read the whole of `text`, or refuse it."""
    plain = text.translate(MINUS_SIGNS).lower().strip()
    if len(plain) > MAX_LENGTH:
        raise Refused(f"Dice may be at most {MAX_LENGTH} characters long.")
    terms, bonus, at = [], 0, 0
    while at < len(plain) or not at:
        part = _PART.match(plain, at)
        if not part or (at and not part[1]):
            raise Refused(f"{quoted(text)} is not a number or dice such as 2d6+3.")
        sign = -1 if "-" in part[1] else 1
        if part[4]:
            bonus += sign * int(part[4])
        else:
            terms.append(Term(sign * int(part[2] or 1), 100 if part[3] == "%" else int(part[3])))
        at = part.end()
    if not all(number and 1 <= sides <= MAX_SIDES for number, sides in terms):
        raise Refused(f"{quoted(text)} is impossible: roll at least one die, of 1 to {MAX_SIDES} sides.")
    if sum(abs(number) for number, _ in terms) > MAX_DICE or abs(bonus) > MAX_NUMBER:
        raise Refused(f"{quoted(text)} is past the limit of {MAX_DICE} dice and {MAX_NUMBER:,} points.")
    return Dice(tuple(terms), bonus)


@lru_cache(maxsize=1024)
def distribution(roll: Dice) -> tuple[tuple[int, float], ...]:
    """Each total with its chance, lowest first."""
    if roll.maximum - roll.minimum > MAX_SPREAD:
        raise Refused(f"{roll} has more than {MAX_SPREAD} possible totals, the limit for odds and simulations.")
    ways = [1]
    for number, sides in roll.terms:
        for _ in range(abs(number)):
            # One more die is a moving sum, as wide as the die.
            sums = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
            ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    everything = sum(ways)
    return tuple((total, way / everything) for total, way in enumerate(ways, roll.minimum))
