"""A builder's spells, reworded as a stat block lists them."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from bloodied.formats.words import plain

INNATE = "Spell-Like Abilities"
_PUT_LAST = r"lesser|greater|mass|communal|improved"


class KnownSpell(NamedTuple):
    heading: str  # such as "Spells Prepared (CL 5th)"
    row: str  # such as "2 (4/day)", for a level and its slots, or "3/day"
    name: str
    copies: int = 1
    dc: str = ""


def spell_lists(spells: Iterable[KnownSpell]) -> str:
    lines = []
    for heading, under in groupby(sorted(spells), lambda spell: spell.heading):
        lines.append(heading)
        for row, same in groupby(under, lambda spell: spell.row):
            lines.append(f"{row}-{', '.join(map(_spell, same))}")
    return " ".join(lines)


def _spell(spell: KnownSpell) -> str:
    name = plain(spell.name[:200])
    copies = re.search(r"\(x([0-9])\)", name)
    degree = re.search(rf"(?:, |\()({_PUT_LAST})\b", name)
    name = re.split(r",| ?\(", name)[0]
    number = int(copies[1]) if copies else spell.copies
    figures = [str(min(number, 9))] if number > 1 else []
    if spell.dc.isdecimal() and int(spell.dc[:3]):
        figures.append(f"DC {spell.dc}")
    return (f"{degree[1]} {name}" if degree else name) + (f" ({', '.join(figures)})" if figures else "")


def innate(name: str, caster_level: str, times: str = "", dc: str = "") -> KnownSpell:
    """A spell-like ability, whose uses are in `times` or else in its name."""
    words = plain(f"{times} {name}")
    daily = re.search(r"^([0-9]{1,2}) |([0-9]{1,2})/day", words)
    row = f"{daily[1] or daily[2]}/day" if daily else "constant" if "constant" in words else "at will"
    return KnownSpell(heading(INNATE, caster_level), row, name, dc=dc)


def heading(kind: str, caster_level: str) -> str:
    return f"{kind} (CL {caster_level})" if caster_level.isdecimal() else kind
