"""Whom a creature can trip or grab."""

import re

from bloodied.combat.contract.fighter import Fighter
from bloodied.core.chance import Chance
from bloodied.core.sheet import SIZES, Sheet


def _largest(sheet: Sheet, name: str, grabs_up_to: int) -> int:
    """The size that it can take on, as a place in SIZES."""
    texts = " ".join((*sheet.special, *(each.text.lower() for each in sheet.abilities)))
    stated = re.search(rf"\bgrab \((?:not modelled: )?(?:up to )?({'|'.join(SIZES)}|any)\b", texts)
    if name == "grab" and stated:
        return len(SIZES) if stated[1] == "any" else SIZES.index(stated[1])
    return SIZES.index(sheet.size) + (1 if name == "trip" else grabs_up_to)


def foregone(attacker: Fighter, target: Fighter, name: str, grabs_up_to: int, chance: Chance) -> bool | None:
    """The result of a manoeuvre that needs no check. `grabs_up_to` is in sizes above its own."""
    sheet, other = attacker.build.sheet, target.build.sheet
    if name != "escape" and (sheet.has("swarm") or sheet.has("incorporeal")):
        return False
    if name != "escape" and SIZES.index(other.size) > _largest(sheet, name, grabs_up_to):
        chance.explain("{} is too big for its {}", other.name, name)
        return False
    if target.stance.helpless:
        chance.explain("{} is helpless, so the {} needs no check", other.name, name)
        return True
    return None
