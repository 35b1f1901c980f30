"""Whom an ability works on, in the words of its brackets: "living", "not elf", "4 hit dice or fewer"."""

import re
from collections.abc import Collection, Iterable

from bloodied.core.senses import SIGHTS, sights
from bloodied.core.sheet import SIZES, Sheet

TYPES = (
    *("aberration", "animal", "construct", "dragon", "fey", "monstrous humanoid", "humanoid", "magical beast", "ooze"),
    *("outsider", "plant", "undead", "vermin"),
    *("beast", "celestial", "fiend", "monstrosity"),
)
SUBTYPES = (
    *("air", "aquatic", "cold", "dwarf", "earth", "elemental", "elf", "fire", "giant", "gnome", "goblinoid"),
    *("halfling", "human", "incorporeal", "orc", "reptilian", "shapechanger", "swarm", "water"),
    *("enchanted", "snake", "demon", "devil"),
)
ALIGNMENTS = {"good": "G", "evil": "E", "lawful": "L", "chaotic": "C"}
CONDITIONS = (
    *("blinded", "deafened", "exhausted", "fatigued", "frightened", "grappled", "paralyzed", "petrified", "prone"),
    *("entangled", "unconscious", "shaken", "sickened", "slowed", "staggered", "nauseated", "stunned"),
    *("helpless", "pinned", "asleep"),
)
RELATIONS = ("ally", "foe", "smaller", "fewer hit dice")  # to its user

_OTHERS = ("living", "mindless", "stench", "person", "caster", "poison-proof", *SIGHTS)
_BLOODLESS = ("plant", "ooze", "elemental")
_MEASURE = r"([0-9]{1,4}|[0-9]{1,2}\+[0-9]) (hit dice|hp|int) or (fewer|less|more)"
_WORDS = "|".join((*TYPES, *SUBTYPES, *ALIGNMENTS, *CONDITIONS, *RELATIONS, *_OTHERS))
_ONE = rf"(?:{re.sub('[(]', '(?:', _MEASURE)}|below (?:{'|'.join(SIZES)})|(?:{_WORDS})s?)\b"
WHOM = rf"{_ONE}(?: or {_ONE})*"
_CHOICE = re.compile(r" or (?!fewer\b(?! hit)|less|more)")


def limit_of(words: str, *, barred: bool = False) -> str:
    """One limit, as it is kept: choices joined by "or", perhaps after "not"."""
    choices = (re.sub("(?<!s)s$", "", each) if each[0].isalpha() else each for each in _CHOICE.split(words))
    return ("not " if barred else "") + " or ".join(choices)


def for_user(limit: str, user: Sheet) -> str:
    """With what depends on its user worked out."""
    meanings = {
        "ally": user.side,
        "foe": "foes" if user.side == "party" else "party",
        "smaller": f"below {user.size}",
        "fewer hit dice": f"{hit_dice(user) - 1} hit dice or fewer",
    }
    return re.sub(rf"\b(?:{'|'.join(RELATIONS)})\b", lambda word: meanings[word[0]], limit)


def hit_dice(sheet: Sheet) -> int:
    """With none on its sheet, each 5 hit points count as one."""
    return -(-(sheet.hp or sheet.maximum("hp") or 1) // 5) if sheet.plain else sheet.level


def counts_points(limit: str) -> bool:
    return " hp or " in limit


def unmet(limits: Iterable[str], sheet: Sheet, conditions: Collection[str], points: int | None) -> str:
    """The first limit that a creature doesn't meet. With no `points`, those on hit points are passed over."""
    for limit in limits:
        if points is None and counts_points(limit):
            continue
        choices = _CHOICE.split(limit.removeprefix("not "))
        if any(each in conditions or _is(each, sheet, points or 0) for each in choices) == limit.startswith("not "):
            return limit
    return ""


def _is(what: str, sheet: Sheet, points: int) -> bool:
    if measure := re.fullmatch(_MEASURE, what):
        if "+" in measure[1]:  # old-school hit dice, where 4+1 is more than 4+0
            bound, own_dice = tuple(map(int, measure[1].split("+"))), (hit_dice(sheet), sheet.hd_bonus)
            return own_dice >= bound if measure[3] == "more" else own_dice <= bound
        has = {"hit dice": hit_dice(sheet), "hp": points, "int": sheet.intelligence or 0}[measure[2]]
        return has >= int(measure[1]) if measure[3] == "more" else has <= int(measure[1])
    if what.startswith("below "):
        return SIZES.index(sheet.size) < SIZES.index(what.removeprefix("below "))
    if what == "living":
        return not sheet.lifeless
    if what == "person":
        return _is("humanoid", sheet, points) and (sheet.role == "character" or _is("4+1 hit dice or fewer", sheet, 0))
    if what == "caster":
        own_spells = any(each.caster_level and not each.is_consumable for each in sheet.abilities)
        return bool(own_spells or sheet.spells or sheet.cures or sheet.slots or sheet.class_group == "arcane")
    if what == "poison-proof":
        return sheet.lifeless or "poison" in sheet.immune or any(_is(each, sheet, 0) for each in _BLOODLESS)
    if what in SIGHTS:
        return what in sights(sheet)
    if what == "mindless":
        return sheet.intelligence is None
    if what in ALIGNMENTS and ALIGNMENTS[what] in sheet.alignment:
        return True
    own = (each.name for each in sheet.abilities)
    return what in (sheet.type or "humanoid", sheet.side, *sheet.subtypes, *sheet.special, *own)


def assumed(limits: Iterable[str], sheet: Sheet) -> list[str]:
    """What these limits ask that the sheet doesn't say, and what stands in for it."""
    asked = {choice for limit in limits for choice in _CHOICE.split(limit.removeprefix("not "))}
    asked |= {"humanoid"} if "person" in asked else set()
    guesses = {
        "no type, so it is taken as a humanoid": not sheet.type and sheet.role == "monster" and "humanoid" in asked,
        "no alignment, so it is taken as neutral": not sheet.alignment and not asked.isdisjoint(ALIGNMENTS),
        "no hit dice, so each 5 HP count as one": sheet.plain and any("hit dice" in each for each in asked),
        "no subtype, so it is taken as no elf": sheet.role == "character" and not sheet.subtypes and "elf" in asked,
    }
    return [f"its sheet gives {guess}" for guess, needed in guesses.items() if needed]
