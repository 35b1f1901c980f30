"""A creature's AC from its parts, and from its AC the most Dex that its armour allows.

Each function takes creature fields that have been read.
"""

import re
from collections.abc import Mapping
from typing import Any

from bloodied.core.sheet import Sheet, modifier
from bloodied.formats import gear
from bloodied.formats.dialect import game_in_use

AC_PARTS = ("armor", "natural_armor", "shield", "dodge")


def typed_bonus(given: Mapping[str, Any], *stats: str) -> int:
    """What its `bonuses` add to a figure, beyond the parts of AC that have fields of their own."""
    counted = ("natural", "shield", "dodge", *(["armor"] if given.get("armor") else []))
    return sum(each.amount for each in given.get("bonuses", ()) if each.stat in stats and each.type not in counted)


def _without_dex(given: Mapping[str, Any]) -> int:
    size = Sheet("", size=given.get("size", "medium")).size_modifier
    return 10 + size + sum(int(given.get(part, 0)) for part in AC_PARTS) + typed_bonus(given, "ac")


def derived_ac(given: Mapping[str, Any]) -> int:
    dex, cap = modifier(given.get("dex", 10)), given.get("max_dex")
    return _without_dex(given) + (dex if cap is None else min(dex, int(cap)))


def room_for_dex(given: Mapping[str, Any]) -> int:
    """What is left of its AC once every other part is taken out."""
    return int(given["ac"]) - _without_dex(given)


def as_worn(given: Mapping[str, Any], typed: Mapping[str, str]) -> dict[str, Any]:
    """The fields that follow from its `armor` and `shield`, which were `typed` as figures or as names."""
    named = {part: worn for part, words in typed.items() if (worn := gear.named(part, words)) and worn.bonus}
    if not named:
        return {"max_dex": given.get("max_dex", _shown_cap(given))}
    cap = given.get("max_dex")
    if cap is None:
        cap = gear.dex_cap(*named.values()) if "armor" in named or given["shield"] >= 4 else _shown_cap(given)
    found: dict[str, Any] = {**given, "max_dex": cap}
    # 3.5's medium and heavy armours give one less than Pathfinder's.
    heavier = "armor" in named and not re.search("padded|leather|shirt", typed["armor"])
    if heavier and not game_in_use().heavy_armor_lacks and found.get("ac") == derived_ac(found) - 1:
        found["armor"] -= 1
    figures = [f"{part} {found[part]} for {typed[part]}" for part in named]
    figures += [] if cap is None else [f"max_dex {cap}"]
    return found | {"assumed": (*given.get("assumed", ()), ", ".join(figures))}


def _shown_cap(given: Mapping[str, Any]) -> int | None:
    """Armour of no name caps Dex only where the AC shows less of it than the score gives."""
    if not given.get("armor") or "ac" not in given:
        return None
    room = room_for_dex(given)
    return room if 0 <= room < modifier(given.get("dex", 10)) else None
