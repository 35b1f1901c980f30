"""Wounds, dying and recovery for d20 tables that don't play with plain hit points."""

from typing import TYPE_CHECKING

from bloodied.core.lazily import importer

if TYPE_CHECKING:
    from bloodied.core.errors import Refused as Refused
    from bloodied.library import find_creature as find_creature
    from bloodied.library import read_file as read_file
    from bloodied.library import read_text as read_text
    from bloodied.library import sample_party as sample_party
    from bloodied.systems import load_rules as load_rules
    from bloodied.table.campaign import Campaign as Campaign
    from bloodied.table.campaign import Conflict as Conflict
    from bloodied.table.rolls import RollNeeded as RollNeeded

# Each name is imported when first used, so that the tracker never waits for the lab's libraries.
_HOMES = {
    "core.errors": ("Refused",),
    "library": ("find_creature", "read_file", "read_text", "sample_party"),
    "systems": ("load_rules",),
    "table.campaign": ("Campaign", "Conflict"),
    "table.rolls": ("RollNeeded",),
}
__all__ = [name for names in _HOMES.values() for name in names]
__getattr__ = importer(__name__, _HOMES)
