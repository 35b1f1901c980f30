"""Holds, reprisals and harm to gear."""

from bloodied.formats.abilities.special.entry import PowerReader

READERS: tuple[PowerReader, ...] = ()
