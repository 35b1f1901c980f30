"""The bloodied, wounded and dead lines (J5 to J7)."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from bloodied.combat.contract.conditions import Condition, penalty
from bloodied.core.sheet import Sheet
from bloodied.systems.journey.options import JourneyOptions


class Lines(NamedTuple):
    bloodied: int
    wounded: int
    dead: int


def lines_for(sheet: Sheet, options: JourneyOptions, hp: int) -> Lines:
    return _lines(
        hp,
        options.bloodied_at if sheet.bloodied_at is None else sheet.bloodied_at,
        options.wounded_at if sheet.wounded_at is None else sheet.wounded_at,
        0 if sheet.lifeless else options.dead_at if sheet.dead_at is None else sheet.dead_at,
        options.wounded_rounding == "up",
    )


@lru_cache(maxsize=1024)
def _lines(hp: int, bloodied: int, wounded: int, dead: int, round_up: bool) -> Lines:
    return Lines(hp * bloodied // 100, (ceil if round_up else floor)(hp * wounded / 100), -ceil(hp * abs(dead) / 100))


def lines_words(lines: Lines, options: JourneyOptions) -> str:
    ruling = f"ruling: the wounded line rounds {options.wounded_rounding}"
    return f"bloodied at {lines.bloodied}, wounded at {lines.wounded} (J5, J6; {ruling})"


def crossed(lines: Lines, options: JourneyOptions, now: int) -> Iterator[Condition]:
    if now <= max(lines.bloodied, lines.wounded):
        yield Condition("bloodied", f"at or below {max(lines.bloodied, lines.wounded)} HP (J5)")
    if now <= lines.wounded:
        why = f"at or below {lines.wounded} HP (J5; ruling: it lowers defence too, but not damage or the death roll)"
        yield Condition("wounded", why, penalty(options.wounded_penalty, defense=True)._replace(check=0))
