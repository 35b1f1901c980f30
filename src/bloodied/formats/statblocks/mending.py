"""Words that a paste from a PDF has broken, at the end of a line or after a ligature."""

import re
from functools import cache

from bloodied.core.abilities import SCORES
from bloodied.core.sheet import ENERGIES, SIZES, WEAPON_TAGS
from bloodied.formats.abilities.outcomes import CONDITIONS
from bloodied.formats.abilities.usual import NAMES
from bloodied.formats.classes import CLASSES, TYPE_DICE
from bloodied.formats.weapons import WEAPONS
from bloodied.games import PATHFINDER

# No word ends in "fi" or "fl", so the space after one is a ligature's.
_LIGATURE = re.compile(r"(?<=[Ff][il]) (?=[a-z])")
_BREAK = re.compile(r"\b([A-Za-z]{1,20})(?:-(?: {0,9}\n {0,9}| )|(?<=ff) )([a-z]{1,20})(?![a-z])")
_WORDS = """
ability abilities affecting armor attack base bleed bludgeoning combat consecutive constant critical cunning damage
defense defensive deflection diehard disease dodge drain effect elemental endurance energy evasion ferocity finesse
fortitude frequency healing immune immunity improved incorporeal incubation initial initiative known masterwork melee
mithral moderate natural negates nonlethal offense onset precision prepared ranged reduction reflex regeneration resist
resistance round minute secondary serious shield sneak special statistics stunning swarm tactics toughness trait uncanny
vulnerable vulnerability weakness weaknesses weapon wound power silvered unholy axiomatic anarchic hardness
reach space speed grapple skill feat language environment organization treasure challenge rating quality qualities
footed touch spell level caster consecutive injury inhaled contact ingested succeed saving standard action half
"""


@cache
def _vocabulary() -> frozenset[str]:
    phrases = (*SCORES.values(), *ENERGIES, *SIZES, *WEAPON_TAGS, *CONDITIONS, *NAMES, *CLASSES, *TYPE_DICE, *WEAPONS)
    return frozenset(" ".join((*phrases, *PATHFINDER.spells, _WORDS)).split())


def mended(text: str) -> str:
    """Only the words that the readers look for are joined, since a hyphen at the end of a line may be a real one."""
    return _BREAK.sub(_joined, _LIGATURE.sub("", text))


def _joined(broken: re.Match[str]) -> str:
    word = broken[1] + broken[2]
    return word if {word.lower(), word.lower().removesuffix("s")} & _vocabulary() else broken[0]
