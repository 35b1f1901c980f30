"""An item of the `abilities` field, in any of the three ways that people write one."""

import re

from bloodied.core.abilities import Ability
from bloodied.core.errors import Refused
from bloodied.formats.abilities.reading import MAX_TEXT, read_ability
from bloodied.formats.abilities.spells import cast, formula_for, has_save
from bloodied.formats.words import plain, split

_PARAGRAPH = re.compile(r"([^():,;]{1,100}?) \((?:ex|su|sp)\):? (.+)")
_SPELL = re.compile(r"([^()]{1,100}?) ?\(([^()]*)\)")
_FIGURE = re.compile(r"(cl|dc) ?([1-9][0-9]?)(?:st|nd|rd|th)?|([1-9][0-9]?)/(day)|at will")


def typed_ability(words: str) -> Ability:
    """With its own brackets, as a pasted paragraph, or as a core spell with its caster level: "fireball (CL 7, DC 16)".

    The last two come back reworded as the first.
    """
    text = plain(words[: MAX_TEXT + 1])
    if len(text) <= MAX_TEXT and (paragraph := _PARAGRAPH.fullmatch(text)):
        from bloodied.formats.abilities.prose import described  # slow to import, and seldom needed

        return described(paragraph[1], paragraph[2], likely="an action")
    return _spell(text) or read_ability(words)


def _spell(text: str) -> Ability | None:
    found = _SPELL.fullmatch(text)
    if not found or not formula_for(found[1]):
        return None
    matches = [_FIGURE.fullmatch(phrase) for phrase in split(found[2])]
    figures = {match[1] or match[4]: int(match[2] or match[3] or 0) for match in matches if match}
    if not all(matches) or "cl" not in figures:
        return None
    if has_save(found[1]) and "dc" not in figures:
        raise Refused(f"{found[1]}: it needs a DC, as in '{found[1]} (CL {figures['cl']}, DC 15, 2/day)'.")
    return cast(found[1], figures["cl"], figures.get("dc", 0), figures.get("day", 0))
