"""An item of the `abilities` field, in any of the three ways that people write one."""

import re

from bloodied.core.abilities import Ability
from bloodied.core.errors import Refused
from bloodied.formats.abilities.fifth_spells import typed_spell
from bloodied.formats.abilities.items import as_carried, item
from bloodied.formats.abilities.reading import MAX_TEXT, read_ability, understood, written
from bloodied.formats.abilities.spells import cast, formula_for, has_save
from bloodied.formats.dialect import game_in_use
from bloodied.formats.words import plain, split

_PARAGRAPH = re.compile(r"([^():,;]{1,100}?) \((?:ex|su|sp)\):? (.+)")
_SPELL = re.compile(r"([^()]{1,100}?) ?\(([^()]*)\)")
_BRACKETED = re.compile(r"([^()]{1,100}?) ?\((.{1,2000})\)")
_A_FIGURE = re.compile(r"[0-9]|\bdc\b|^(?:cure|onset|frequency|effect|save)\b")
_FIGURE = re.compile(r"(cl|dc) ?([1-9][0-9]?)(?:st|nd|rd|th)?|([1-9][0-9]?)/(day)|at will")


def typed_ability(words: str) -> Ability:
    """With its own brackets, as a pasted paragraph, or as a core spell with its caster level: "fireball (CL 7, DC 16)".

    The last two come back reworded as the first.
    """
    text = plain(words[: MAX_TEXT + 1])
    if len(text) <= MAX_TEXT and (paragraph := _PARAGRAPH.fullmatch(text)):
        from bloodied.formats.abilities.descriptions.prose import described  # slow to import, and seldom needed

        return described(paragraph[1], paragraph[2], likely="an action")
    try:
        if game_in_use().has_advantage:
            return typed_spell(text) or as_carried(read_ability(words))
        return item(text) or _spell(text) or as_carried(read_ability(words))
    except Refused:
        if ability := _with_asides(text):
            return ability
        raise


def _with_asides(text: str) -> Ability | None:
    """A book's own asides, such as "elves are immune", are only shown. A miswritten figure is no aside."""
    if not (found := _BRACKETED.fullmatch(text)):
        return None
    name, clauses = found[1], [clause.strip() for clause in found[2].split(";" if ";" in found[2] else ",")]
    if name in ("poison", "disease") and not understood(name, clauses[0]) and not _A_FIGURE.search(clauses[0]):
        clauses = clauses[1:]  # its own name, as "filth fever" is
    asides = [clause for clause in clauses if not understood(name, clause)]
    if any(map(_A_FIGURE.search, asides)):
        return None
    ability = written(name, [clause for clause in clauses if clause not in asides], asides)
    return ability if ability.trigger else None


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
