"""What a creature does to itself."""

from bloodied.formats.abilities.special import absorbing, parting, splits, states, veils
from bloodied.formats.abilities.special.entry import PowerReader

READERS: tuple[PowerReader, ...] = (
    splits.split,
    absorbing.magic_immunity,
    absorbing.absorption,
    parting.last_blows,
    veils.fading,
    states.state,
)
