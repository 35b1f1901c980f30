"""Moved."""

from bloodied.formats.abilities.hold_needs import need_of_a_hold
from bloodied.formats.abilities.hold_trifles import trifle_of_a_hold

__all__ = ["need_of_a_hold", "trifle_of_a_hold"]
