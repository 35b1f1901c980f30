"""How well a creature sees without light. Its sheet says so, or its block's senses do, or its type does."""

import re
from functools import lru_cache

from bloodied.core.sheet import Sheet

# From the weakest. Blindsense and tremorsense are neither: they find a foe's square, and leave the miss chance.
SIGHTS = DARKVISION, SEE_IN_DARKNESS = "darkvision", "see in darkness"

_IN_ANY_DARK = re.compile(
    r"see in darkness|blindsight|true seeing|(?:life|spirit|thought)sense|darksense|eyes of darkness"
)
_SENSES = re.compile(r"\b(?:senses|special qualities)\b.{0,400}?(?=\b(?:perception|listen|saves|ac:? [0-9])|$)", re.S)
_BORN_TO_IT = frozenset(
    {"aberration", "construct", "dragon", "magical beast", "monstrous humanoid", "outsider", "undead", "vermin"}
    | {"elemental", "dwarf", "orc", "goblinoid"}
)


@lru_cache(maxsize=1024)
def sights(sheet: Sheet) -> tuple[str, ...]:
    """Those of `SIGHTS` that it has, or has the equal of."""
    printed = _SENSES.search(sheet.source.lower())
    known = " ".join((*sheet.special, *(each.name for each in sheet.abilities if not each.trigger)))
    known += " " + " ".join(printed[0].split()) if printed else ""
    if sheet.type == "ooze" or _IN_ANY_DARK.search(known):
        return SIGHTS
    by_birth = not _BORN_TO_IT.isdisjoint((sheet.type, *sheet.subtypes))
    return (DARKVISION,) if by_birth or DARKVISION in known else ()
