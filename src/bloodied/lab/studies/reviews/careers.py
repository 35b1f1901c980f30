"""Careers that are played through, fight after fight, so that lasting harm goes along."""

from collections.abc import Sequence
from typing import NamedTuple

from bloodied.lab.estimates import Estimate


class Lived(NamedTuple):
    """One level of many careers."""

    death_each: Sequence[Estimate]  # a living character's chance to die, in each fight
    harm: dict[str, Estimate]  # the share of the living who carry each condition as the level ends
