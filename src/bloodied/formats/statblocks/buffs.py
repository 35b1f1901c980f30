"""The rage and spells that a block's printed figures already count."""

import re
from collections.abc import Iterable

from bloodied.combat.effects.catalogue import known_as
from bloodied.games import PATHFINDER

_WITHOUT = re.compile(
    r"base statistics:? (?:without|when not|when|if not) (?:under the effects of )?(.{1,300}?),? "
    r"(?:the|his|her|its|their) (?:[^ ,]+ ){0,3}statistics are"
)
_ALREADY_CAST = re.compile(r"([a-z' ]{3,40}) \(already cast\)")
_RAGE = r"\b(?:rage|raging|calm)\b"
_RAGING = re.compile(rf"-2 rag(?:e|ing)\b|base statistics:? [^.;]{{0,80}}{_RAGE}")
_ORIGIN = re.compile(r" from (?:his|her|its|their|an?|the) .*")  # "haste from her boots of speed"
_WARDS = ("resist-energy", "protection-from-energy", "stoneskin")  # another casting counts nothing twice


def printed_buffs(prose: str) -> list[str]:
    """Their names as the block gives them, with "rage" first. `prose` is the whole block in plain words."""
    names = ["rage"] if _RAGING.search(prose) else []
    if without := _WITHOUT.search(prose):
        items = re.split(r",? and |, ", re.sub(r" ?\([^()]*\)", "", without[1]))
        names += [_ORIGIN.sub("", item) for item in items if not re.search(_RAGE, item)]
    names += [name.strip().removeprefix("extended ") for name in _ALREADY_CAST.findall(prose)]
    return list(dict.fromkeys(filter(None, names)))[:20]


def counted_effects(buffs: Iterable[str]) -> list[str]:
    """As items of `special`, which keep the table from putting each on a second time: "already hasted"."""
    effects = (known_as(buff, PATHFINDER.catalogue) for buff in buffs)
    return [f"already {effect}" for effect in effects if effect in PATHFINDER.catalogue and effect not in _WARDS]
