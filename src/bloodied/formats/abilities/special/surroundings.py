"""Darkness, clouds and summoned kin."""

from bloodied.formats.abilities.special.entry import PowerReader

READERS: tuple[PowerReader, ...] = ()
