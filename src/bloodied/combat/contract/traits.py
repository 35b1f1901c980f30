"""What a creature's type and subtypes give it, whether or not its sheet spells that out."""

import re

from bloodied.core.sheet import Sheet

_UNSHAKEN = ("poison", "sleep", "paralysis", "stunning")
_SHAPELESS = ("critical hits", "precision damage")
_LIFELESS = (
    *(*_UNSHAKEN, "fatigue", "exhaustion", "disease", "bleed"),
    *("mind-affecting", "death effects", "energy drain", "ability drain"),
)
IMMUNITIES = {
    "undead": _LIFELESS,
    "construct": (*_LIFELESS, "necromancy"),
    "plant": (*_UNSHAKEN, "mind-affecting"),
    "dragon": ("sleep", "paralysis"),
    "ooze": (*_UNSHAKEN, *_SHAPELESS, "flanking", "trip", "gaze", "illusion"),
    "elemental": (*_UNSHAKEN, *_SHAPELESS, "flanking", "bleed"),
    "swarm": (*_SHAPELESS, "flanking", "trip", "grab"),
    "incorporeal": (*_SHAPELESS, "trip", "grab"),
    "amorphous": _SHAPELESS,
    "all-around vision": ("flanking",),
}


def immunities(sheet: Sheet) -> set[str]:
    immune = set(sheet.immune)
    for trait in (sheet.type, *sheet.subtypes, *sheet.special):
        immune.update(IMMUNITIES.get(trait, ()))
    if sheet.intelligence is None or "mind-affecting" in immune:
        immune.update(("mind-affecting", "fear"))
    return immune


def figure_after(words: str, sheet: Sheet) -> int | None:
    """The 4 of "channel resistance +4", where `words` is a pattern with # in the figure's place."""
    pattern = words.replace("#", r"\+?(-?[0-9]+)")
    return next((int(found[1]) for each in sheet.special if (found := re.fullmatch(pattern, each))), None)


def sees_through(sheet: Sheet, *senses: str) -> bool:
    """Whether it has one of these senses, or needs no eyes."""
    known = (*sheet.special, *(each.name for each in sheet.abilities))
    return sheet.type == "ooze" or any(each.startswith(("blindsight", *senses)) for each in known)
