"""Typing in what an importer had to assume. That corrects the sheet, and is no change in the creature."""

import re
from collections.abc import Collection, Iterator

from bloodied.core.abilities import SCORES
from bloodied.core.sheet import Sheet

_SCORE = "|".join(SCORES)
_SCORES = re.compile(rf"((?:(?:{_SCORE}), )*(?:{_SCORE})) 10", re.IGNORECASE)
_SAVES = re.compile(r"only the ability modifier for (.+)")
_DERIVED_AC = re.compile(r"AC (-?[0-9]+), from Dex.*")
_FIELDS = {"fortitude": "fort", "reflex": "ref"}


def guessed_scores(sheet: Sheet) -> set[str]:
    return {
        score for note in sheet.assumed if (found := _SCORES.fullmatch(note)) for score in found[1].lower().split(", ")
    }


def printed_totals(sheet: Sheet) -> set[str]:
    """Those that its source gave, which hold its true scores already. One made from a score of 10 is 0."""
    given = {name for name in ("hp", "fort", "ref", "will", "initiative", "heal_skill") if getattr(sheet, name)}
    if not any(map(_DERIVED_AC.fullmatch, sheet.assumed)):
        given.add("ac")
    return given | {"melee", "ranged", "touch_ac", "flat_footed_ac", "cmb", "cmd", "grapple"}


def still_assumed(sheet: Sheet, named: Collection[str]) -> Iterator[str]:
    """Its notes, less whatever has now been given."""
    for note in sheet.assumed:
        if found := _SCORES.fullmatch(note) or _SAVES.fullmatch(note):
            left = [each for each in found[1].split(", ") if _FIELDS.get(each.lower(), each.lower()) not in named]
            if left:
                yield note.replace(found[1], ", ".join(left))
        elif found := _DERIVED_AC.fullmatch(note):
            if "ac" not in named:
                yield note.replace(found[1], str(sheet.ac), 1)
        elif not (note.startswith("no armour") and sheet.armor):
            yield note
