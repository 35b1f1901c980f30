"""What a creature does to itself."""

from bloodied.formats.abilities.special import absorbing, makeup, parting, splits, states, veils
from bloodied.formats.abilities.special.entry import PowerReader

READERS: tuple[PowerReader, ...] = (
    splits.split,
    absorbing.magic_immunity,
    absorbing.absorption,
    parting.last_blows,
    makeup.swarmlike,
    makeup.force_field,
    makeup.fighting_on,
    veils.fading,
    states.state,
)
