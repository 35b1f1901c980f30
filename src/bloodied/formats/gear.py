"""What armour, shields and the common magic items give, from their names in a list of gear."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bloodied.core.abilities import SCORES, Modifier
from bloodied.formats.dialect import game_in_use


class WornGear(NamedTuple):
    bonus: int = 0  # to AC in Pathfinder, with its enhancement
    max_dex: int | None = None


_ARMOR = {
    WornGear(1, None): "haramaki, silken ceremonial armor",
    WornGear(1, 8): "padded, quilted cloth",
    WornGear(2, 6): "leather",
    WornGear(2, 4): "lamellar cuirass",
    WornGear(3, 5): "studded leather",
    WornGear(3, 3): "wooden armor",
    WornGear(4, 4): "chain shirt, mithral shirt, hide",
    WornGear(4, 3): "armored coat, leather lamellar",
    WornGear(5, 4): "do-maru, kikko",
    WornGear(5, 3): "scale mail, scalemail, horn lamellar",
    WornGear(6, 4): "elven chain, rhino hide",
    WornGear(6, 3): "breastplate, breast plate, steel lamellar, mountain pattern armor",
    WornGear(6, 2): "chainmail, chain mail, four-mirror armor",
    WornGear(7, 3): "tatami-do",
    WornGear(7, 1): "banded mail, kusari gusoku",
    WornGear(7, 0): "splint mail, iron lamellar",
    WornGear(8, 2): "o-yoroi",
    WornGear(8, 0): "half-plate, half plate, stone coat",
    WornGear(9, 8): "celestial armor",
    WornGear(9, 1): "full plate, full-plate, fullplate, plate mail, plate armor, dwarven plate",
    WornGear(13, 1): "demon armor",
}
ARMOR = {name: worn for worn, names in _ARMOR.items() for name in names.split(", ")}
_SHIELDS = {"buckler": WornGear(1), "light": WornGear(1), "heavy": WornGear(2), "tower": WornGear(4, 2)}
# These are also what a satchel or a cloak is made of.
_MATERIALS = r"(?:leather|hide|padded)(?= armor| barding| ?[(),;+]|$| and | with )"
_ARMOR_NAME = re.compile(
    rf"\b({'|'.join(sorted(ARMOR.keys() - {'leather', 'hide', 'padded'}, key=len, reverse=True))}|{_MATERIALS})"
)
_SHIELD_NAME = re.compile(r"\b(buckler|(?:light|heavy|tower)(?=(?: [a-z]{1,12}){0,2} shield))")
_PLUS_BEFORE = re.compile(r"\+([0-9]) (?:(?!and |with )[a-z]{1,20} ){0,4}$")
_PLUS_AFTER = re.compile(r"(?:(?: [a-z]{1,12}){0,2} shield| armor| barding)? \+([1-5])\b")
_MITHRAL = re.compile(r"\bmithr[ai]l\b")

_PHYSICAL, _MENTAL = ("str", "dex", "con"), ("int", "wis", "cha")
# Items whose name ends in their bonus, and what that goes to.
_RATED = {
    r"(?<![a-z])ring of protection": (("ac",), "deflection"),
    r"amulet of natural armor": (("ac",), "natural"),
    r"(?:cloak|vest) of resistance": (("save",), "resistance"),
    r"belt of giant(?:'s)? strength": (("str",), "enhancement"),
    r"belt of incredible dexterity|gloves of dexterity": (("dex",), "enhancement"),
    r"belt of mighty constitution|amulet of health": (("con",), "enhancement"),
    r"headband of (?:vast )?intell(?:igence|ect)": (("int",), "enhancement"),
    r"headband of inspired wisdom|periapt of wisdom": (("wis",), "enhancement"),
    r"headband of alluring charisma|cloak of charisma": (("cha",), "enhancement"),
    r"belt of physical perfection": (_PHYSICAL, "enhancement"),
    r"headband of mental superiority": (_MENTAL, "enhancement"),
    r"belt of physical might|headband of mental prowess": ((), "enhancement"),  # the two scores follow in brackets
}
_RATED_ITEMS = [
    (re.compile(rf"(?:\+([1-6]) )?(?:{name})((?:,? ?\+[1-6]\b| ?[(\[][^()\[\]]{{1,60}}[)\]]){{0,2}})"), *gives)
    for name, gives in _RATED.items()
]
_STONES = {"deep red": "dex", "incandescent blue": "wis", "pale blue": "str", "pink rhomboid": "con"}
_STONES |= {"pink and green": "cha", "scarlet and blue": "int"}
_FIXED = {
    "gauntlets of ogre power": [Modifier("str", 2, "enhancement")],
    "stone of good luck|luckstone": [Modifier("save", 1, "luck")],
    "dusty rose prism": [Modifier("ac", 1, "insight")],
    "pale green prism": [Modifier("attack", 1, "competence"), Modifier("save", 1, "competence")],
    **{
        rf"{colour}[a-z ]{{0,10}} ioun|ioun stone[ ,(]+{colour}": [Modifier(score, 2, "enhancement")]
        for colour, score in _STONES.items()
    },
}


def _in_this_game(name: str) -> WornGear:
    worn = ARMOR[name]
    light = worn.bonus <= 3 or "shirt" in name
    return worn if light else worn._replace(bonus=worn.bonus - game_in_use().heavy_armor_lacks)


def worn_armor(gear: str, bonus: int = 0) -> WornGear:
    """The armour named that gives this bonus, or else the first. `gear` is in plain words."""
    every = [
        _as_made(_in_this_game(found[1]), found) for found in _ARMOR_NAME.finditer(gear.replace("armour", "armor"))
    ]
    return min(every, key=lambda worn: worn.bonus != bonus, default=WornGear())


def carried_shield(gear: str) -> WornGear:
    found = _SHIELD_NAME.search(gear)
    return _as_made(_SHIELDS[found[1]], found) if found else WornGear()


def _as_made(usual: WornGear, name: re.Match[str]) -> WornGear:
    """With its enhancement, and the 2 more Dex that mithral allows. Elven chain's figure has those already."""
    before = re.split(r"[,;()]| and | with ", name.string[max(0, name.start() - 100) : name.start()])[-1]
    after = re.split(r"[,;]| and | with ", name.string[name.end() : name.end() + 40])[0]
    plus = _PLUS_BEFORE.search(before) or _PLUS_AFTER.match(after)
    lighter = _MITHRAL.search(f"{before}{name[1]}{after}") and name[1] != "elven chain"
    max_dex = usual.max_dex + 2 if lighter and usual.max_dex is not None else usual.max_dex
    return WornGear(usual.bonus + (int(plus[1]) if plus else 0), max_dex)


def named(part: str, words: str) -> WornGear | None:
    """What a field for the "armor" or the "shield" holds, where it has a name: "+1 chain shirt", "heavy steel (+2)"."""
    if re.fullmatch(r"no|none|no (?:armou?r|shield)|unarmou?red|robes?|clothes|clothing", words):
        return WornGear()
    worn = worn_armor(words) if part == "armor" else carried_shield(words if "shield" in words else f"{words} shield")
    if not worn.bonus:
        return None
    # A figure in brackets or in front is the whole bonus, and so is one that the plain article gives.
    plain = worn_armor(re.sub(r" \+[0-9]+", "", words)).bonus if part == "armor" else None
    total = re.search(rf"\(\+?([0-9]{{1,2}})(?: ac)?\)|^\+?([0-9]{{1,2}}) \(|[a-z] \+({plain})$", words)
    return worn._replace(bonus=int(total[1] or total[2] or total[3])) if total else worn


def dex_cap(*worn: WornGear) -> int | None:
    return min((each.max_dex for each in worn if each.max_dex is not None), default=None)


def item_bonuses(gear: str) -> Iterator[Modifier]:
    gear = re.sub(r"\b(?:cracked|flawed) [a-z ]+|\([a-z ,]*(?:cracked|flawed)\)", "", gear.replace("armour", "armor"))
    for item, stats, kind in _RATED_ITEMS:
        for before, after in item.findall(gear):
            if plus := re.search(r"[1-6]", after + before):
                named = stats or [score for score in SCORES if re.search(rf"\b{score}", after)]
                yield from (Modifier(stat, int(plus[0]), kind) for stat in named)
    for name, bonuses in _FIXED.items():
        if re.search(name, gear):
            yield from bonuses


def best_of_each(bonuses: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Two of one type to one figure don't add up."""
    best: dict[tuple[str, str], Modifier] = {}
    for each in bonuses:
        best[each.stat, each.type] = max(each, best.get((each.stat, each.type), each))
    return tuple(best.values())
