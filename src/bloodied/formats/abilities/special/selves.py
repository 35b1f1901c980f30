"""What a creature does to itself."""

from bloodied.formats.abilities.special.entry import PowerReader

READERS: tuple[PowerReader, ...] = ()
