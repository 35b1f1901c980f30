"""Every reader of a particular kind of special ability, in the order in which they are asked."""

from bloodied.formats.abilities.special import choices, options, selves, surroundings
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower

_READERS = (*selves.READERS, *surroundings.READERS, *options.READERS, *choices.READERS)


def read_power(power: PrintedPower) -> ReadPower | None:
    """None if it is of no kind that has a reader of its own."""
    return next((read for reader in _READERS if (read := reader(power)) is not None), None)
