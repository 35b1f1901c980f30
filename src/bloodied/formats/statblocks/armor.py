"""What a printed AC is made of, how much Dex it allows, and which typed bonuses the totals hold already."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from bloodied.combat.effects.effect import BONUS_TYPES
from bloodied.core.abilities import Modifier
from bloodied.core.sheet import modifier
from bloodied.formats import gear
from bloodied.formats.armor_class import AC_PARTS, room_for_dex
from bloodied.formats.fields import read_value

_LISTED = re.compile(r"\( ?([+-][^();]*)")
_PART = re.compile(r"([+-]) ?([0-9]{1,3}) ((?:\+[0-9] )?[a-z][a-z' -]*)")
_WORN = re.compile(r"armou?r|leather|hide|mail|plate|shirt|chain|barding|padded")
_FORCE = re.compile(r"mage armor|inertial armor|bracers|\brobes? of\b")
_TRAINING = re.compile(r"armou?r training \(?\+?([1-5])\b")


class Armor:
    """`line` is the printed AC, `carried` the gear and `prose` the whole block, each in plain words."""

    def __init__(self, line: str, carried: str, prose: str, fields: Mapping[str, Any]) -> None:
        listed = _LISTED.search(line)
        self.listed = listed[1] if listed else ""
        self.carried, self.prose, self.fields = carried, prose, fields
        self.assumed: list[str] = []
        self.parts: Counter[str] = Counter()
        for sign, amount, source in _PART.findall(self.listed):
            if sign == "+":
                self.parts[_kind(source)] += int(amount)
        if not listed:
            self._parts_from_gear()

    def _parts_from_gear(self) -> None:
        """What touch AC leaves out is armour, shield and hide; the gear says how much is which."""
        fields = self.fields
        covered = max(0, fields["ac"] - fields.get("touch_ac", 10 + modifier(fields.get("dex", 10))))
        armor = min(covered, gear.worn_armor(self.carried).bonus)
        shield = min(covered - armor, gear.carried_shield(self.carried).bonus)
        natural = covered - armor - shield
        self.parts.update(armor=armor, shield=shield, natural_armor=natural, dodge=int("dodge" in fields["feats"]))
        if covered:
            self.assumed.append(f"armor {armor}, shield {shield} and natural armor {natural}, from its AC and gear")

    def tell_force_from_worn(self) -> None:
        """Pathfinder prints "+4 armor" for a chain shirt, bracers and mage armor alike."""
        bonus, worn = self.parts["armor"], gear.worn_armor(self.carried).bonus
        spell = bonus == 4 and "mage armor" in self.prose
        if (
            self.listed
            and worn < bonus
            and (spell or re.search(r"bracers of armor|robe of the archmagi", self.carried))
        ):
            self.parts["armor"], self.parts["force"] = worn, bonus

    def figures(self, stated: Mapping[str, Any]) -> dict[str, Any]:
        """`stated` is what the source says outright of its `max_dex` and `bonuses`."""
        parts = {part: read_value(part, self.parts[part]) for part in AC_PARTS}
        bonuses = gear.best_of_each((*self._bonuses(), *stated.get("bonuses", ())))
        return parts | {"bonuses": bonuses, "max_dex": stated.get("max_dex", self._max_dex(parts))}

    def _bonuses(self) -> list[Modifier]:
        """The AC's own parts outrank the gear, which may hold a ring that isn't worn."""
        printed = [
            Modifier("ac", min(100, amount), "armor" if kind == "force" else kind)
            for kind, amount in self.parts.items()
            if amount and kind not in (*AC_PARTS, "dex", "")
        ]
        items = []
        for each in gear.item_bonuses(f"{self.carried}, {self.listed}"):
            if each.type == "natural":
                items.append(each._replace(amount=min(each.amount, self.parts["natural_armor"])))
            elif each.stat != "ac" or not self.listed:
                items.append(each)
        return [each for each in (*printed, *items) if each.amount]

    def _max_dex(self, parts: Mapping[str, int]) -> int | None:
        dex = modifier(self.fields.get("dex", 10))
        shown = self.parts["dex"] if self.listed else room_for_dex({**self.fields, **parts})
        names = f"{self.listed}, {self.carried}"
        armor = gear.worn_armor(names, parts["armor"]) if parts["armor"] else gear.WornGear()
        if armor.max_dex is not None and (training := _TRAINING.search(self.prose)):
            armor = armor._replace(max_dex=armor.max_dex + int(training[1]))
        named = gear.dex_cap(armor, gear.carried_shield(names) if parts["shield"] >= 4 else gear.WornGear())
        if named is not None:
            # A class or an enchantment may allow more than the table does.
            return max(named, min(shown, dex)) if self.listed else named
        return max(0, shown) if shown < dex and dex > 0 and (self.listed or parts["armor"]) else None


def _kind(source: str) -> str:
    """One of a sheet's parts of AC, "dex", "force" for armour that isn't worn, a type of bonus, or nothing."""
    first = source.split()[0]
    if "natural" in source or "amulet" in source:
        return "natural_armor"
    if first.startswith("deflect") or re.search(r"\bring\b(?! of force| mail)|shield of faith", source):
        return "deflection"
    if "shield" in source or "buckler" in source:
        return "shield"
    if _FORCE.search(source):
        return "force"
    if _WORN.search(source):
        return "armor"
    return "dex" if first.startswith("dex") else first if first in BONUS_TYPES and first != "size" else ""
