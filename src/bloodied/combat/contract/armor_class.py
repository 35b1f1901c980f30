"""The parts of a printed AC, and what it holds that the sheet doesn't list."""

from dataclasses import replace
from typing import Any

from bloodied.core.sheet import Sheet, modifier

_COVERS = ("armor", "shield", "natural")  # the types of bonus that a touch ignores


def dex_to_ac(sheet: Sheet) -> int:
    dex = modifier(sheet.dexterity)
    return dex if sheet.max_dex is None else min(dex, sheet.max_dex)


def covering(sheet: Sheet) -> int:
    """What a touch ignores. Bracers and worn armour overlap."""
    listed = zip(_COVERS, (sheet.armor, sheet.shield, sheet.natural_armor), strict=True)
    typed = {each.type: each.amount for each in sorted(sheet.bonuses) if each.stat == "ac"}
    return sum(max(points, typed.get(kind, 0)) for kind, points in listed)


def _unexplained(sheet: Sheet) -> int:
    """The points of AC that might be armour, and that no part of the sheet accounts for."""
    touch = sheet.touch_ac
    if touch is None:
        others = sum(each.amount for each in sheet.bonuses if each.stat == "ac" and each.type not in _COVERS)
        touch = 10 + dex_to_ac(sheet) + sheet.dodge + sheet.size_modifier + others
    return sheet.ac - touch - covering(sheet)


def itemised(old: Sheet, new: Sheet) -> Sheet:
    """`old`, with those parts of its AC that `new` is the first to name. A bare AC already holds what is worn."""
    old = replace(old, bonuses=new.bonuses)
    if new.armor and not old.armor and _unexplained(old) > 0:
        old = replace(old, max_dex=new.max_dex)
    for part in ("armor", "shield", "natural_armor"):
        if not getattr(old, part):
            held: dict[str, Any] = {part: max(0, min(getattr(new, part), _unexplained(old)))}
            old = replace(old, **held)
    return old
