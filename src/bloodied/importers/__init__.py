"""Creatures from fields, stat blocks, spreadsheets and the bestiary, each read into a Sheet."""

from bloodied.importers.library import bestiary, creature_names, find_creature, search_creatures
from bloodied.importers.reading import Reading, read_bytes, read_creatures, read_file, read_text, write_toml
from bloodied.importers.samples import sample_party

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
