"""What a creature may be called on the table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bloodied.combat.creature.creature import Creature
from bloodied.core.errors import Refused, quoted
from bloodied.core.names import fold
from bloodied.core.sheet import Sheet

GROUPS = {"all": ("party", "foes"), "party": ("party",), "foes": ("foes",)}
_COMMANDS = """add load fight next end delay rest light travel night undo redo amend option rules
show log help quit exit bring clear encounters effect effects roll note timer"""
RESERVED = frozenset([*_COMMANDS.split(), *GROUPS])


def check_name(name: str, others: Iterable[Creature]) -> None:
    """Refuse a name that a line couldn't tell from a command, a number or another creature."""
    if name.lower() in RESERVED or not any(letter.isalpha() or not letter.isascii() for letter in name):
        raise Refused(f"A creature can't be called {quoted(name)}: a line would take it for a command or a number.")
    if any(fold(other.name) == fold(name) for other in others):
        raise Refused(f"There is already a {quoted(name)}. Choose another name.")


def namesake(sheet: Sheet, creatures: Iterable[Creature]) -> Creature | None:
    """The character or party member whose newer sheet this would be. A foe's wolf is not the druid's."""
    for each in creatures:
        if fold(each.name) == fold(sheet.name):
            old = each.sheet
            ours = old.side == "party" and (sheet.side == "party" or bool(old.hit_dice or sheet.hit_dice))
            return each if ours or old.role == "character" else None
    return None


def unnumbered(sheet: Sheet) -> Sheet:
    return replace(sheet, name=re.sub(r" [0-9]+$", "", sheet.name))


def numbered(sheets: Sequence[Sheet], taken: Iterable[str] = ()) -> list[str]:
    """Their names on the table. Several of one name, and more of a foe or a monster, are numbered."""
    copies, highest = Counter(fold(sheet.name) for sheet in sheets), Counter[str]()
    for name in map(fold, taken):
        for stem in copies:
            if found := re.fullmatch("([0-9]{0,9})", name.removeprefix(stem)) if name.startswith(stem) else None:
                highest[stem] = max(highest[stem], int(found[1] or 1))
    names = []
    for sheet in sheets:
        stem, one_of_a_kind = fold(sheet.name), sheet.role == "character" and sheet.side == "party"
        if copies[stem] > 1 or (highest[stem] and not one_of_a_kind):
            highest[stem] += 1
            names.append(f"{sheet.name} {highest[stem]}")
        else:
            names.append(sheet.name)
    return names
