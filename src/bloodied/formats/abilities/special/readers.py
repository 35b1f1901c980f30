"""Every reader of a particular kind of special ability, in the order in which they are asked."""

from bloodied.formats.abilities.special import (
    absorbing,
    choices,
    makeup,
    options,
    parting,
    splits,
    states,
    surroundings,
    universal,
    veils,
)
from bloodied.formats.abilities.special.entry import PowerReader, PrintedPower, ReadPower

_READERS: tuple[PowerReader, ...] = (
    splits.split,
    absorbing.magic_immunity,
    absorbing.absorption,
    parting.last_blows,
    makeup.swarmlike,
    makeup.force_field,
    makeup.fighting_on,
    veils.fading,
    states.state,
    *universal.READERS,
    surroundings.described_summoning,
    surroundings.lasting_cloud,
    options.with_options,
    choices.with_a_choice,
)


def read_power(power: PrintedPower) -> ReadPower | None:
    """None if it is of no kind that has a reader of its own."""
    return next((read for reader in _READERS if (read := reader(power)) is not None), None)
