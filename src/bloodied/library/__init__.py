"""Creatures by name or from a file: the bestiary, the samples and the user's own."""

from bloodied.formats.creature_toml import write_toml
from bloodied.formats.reading import Reading
from bloodied.library.reading import read_bytes, read_creatures, read_file, read_text
from bloodied.library.samples import sample_party
from bloodied.library.shelves import bestiary, creature_names, find_creature, search_creatures

__all__ = [
    "Reading",
    "bestiary",
    "creature_names",
    "find_creature",
    "read_bytes",
    "read_creatures",
    "read_file",
    "read_text",
    "sample_party",
    "search_creatures",
    "write_toml",
]
