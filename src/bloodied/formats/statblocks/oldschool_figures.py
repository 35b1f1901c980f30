"""The figures of an old-school block, each from its label's words to a creature field."""

import re
from typing import Any

from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused, quoted
from bloodied.formats.words import NOTHING
from bloodied.games.old_school.tables import monster_thac0

Rows = dict[str, str]

_HIT_DICE = re.compile(
    r"(?:(?P<part>1/[248]|0?\.5|< ?1)|(?P<points>[0-9]{1,2}(?:d[0-9]{1,2}|-[0-9])?(?= ?(?:hp|hit p))|1d[23]\b)"
    r"|(?P<whole>[0-9]{1,3})(?:d(?P<sides>[0-9]{1,2}))?\**(?: ?(?P<plus>[+-] ?[0-9]{1,3}))?)(?P<rest>.*)"
)
_POINTS = re.compile(r"([0-9]{1,4}(?:d[0-9]{1,2})?) ?(?:hp|hit points?)(?P<each> per)?|hp ([0-9]{1,4})")
_DUAL = re.compile(r"(-?[0-9]{1,2})(?: ?([\[(/]) ?(-?[0-9]{1,2})[\])]?)?(.*)")
_SIZES = re.compile(r"[0-9]{1,2}\**(?: to | or | / )[0-9]")
_LARGER = re.compile(r"(?<=[0-9\]*])(?: / | to )-?[0-9](?:[0-9d+]|,(?=[0-9]))*(?: \[[+-]?[0-9]{1,2}\])?")
_WARDS = {"(m)": ["magic"], "(s)": ["silver", "magic"]}
_WARDS |= {"‡": _WARDS["(m)"], "†": _WARDS["(s)"]}  # as Basic Fantasy's earlier editions mark them
_FIVE = re.compile(r"[,; ]*".join(rf"{letter}[a-z]*:? ?([0-9]{{1,2}})" for letter in "dwpbs"))
_SAVES_AS = re.compile(r"(?:([a-z])[a-z -]{0,20}):? ?([0-9]{1,2})\b(.*)")
_CLASSES = {"f": "fighter", "c": "cleric", "m": "magic-user", "t": "thief", "d": "dwarf", "e": "elf", "h": "halfling"}
_NUMBER = r"[0-9]{1,3}(?:d[0-9]{1,3}(?:\+[0-9]{1,2})?|-[0-9]{1,3})?(?: ?x ?[0-9]{1,3})?"


def read_figures(rows: Rows) -> tuple[dict[str, Any], int, int]:
    """The fields, hit dice and attack bonus. Of several sizes of one monster, `rows` is left with the smallest."""
    fields: dict[str, Any] = {"unread": [], "assumed": []}
    if _SIZES.match(rows.get("hd", "")):
        fields["assumed"].append(
            f"the smallest of its sizes, {rows['hd'].partition(' (')[0].replace('*', '')} hit dice"
        )
        rows |= {label: _LARGER.sub("", words) for label, words in rows.items()}
    level, plus = _hit_dice(rows, fields)
    descending = _armor_class(rows, fields)
    bonus = _attack_bonus(rows, level, plus, descending, fields)
    _saves(rows.get("save", ""), level, fields)
    _morale(rows.get("morale", ""), fields)
    _rewards(rows, fields)
    _ways(rows, fields)
    return fields, max(1, level), bonus


def _average(dice: str) -> int:
    low, dash, high = dice.partition("-")
    return max(1, (int(low) + int(high)) // 2 if dash else int(parse_dice(dice).average))


def _hit_dice(rows: Rows, fields: dict[str, Any]) -> tuple[int, int]:
    """Gives the number of whole dice, which is 0 for less than one, and their bonus."""
    found = _HIT_DICE.fullmatch(rows.get("hd", ""))
    if not found or re.match(r"[0-9]|[./,][0-9]", found["rest"]):
        raise Refused(f"Can't understand the hit dice {quoted(rows.get('hd', ''))}. Write them like 4, 4+1 or 1/2.")
    level, sides, plus = (
        int(found["whole"] or 0),
        int(found["sides"] or 8),
        int((found["plus"] or "0").replace(" ", "")),
    )
    if level and plus < -1:  # "3-7" is a range of sizes
        fields["assumed"].append(f"the smallest of its sizes, {level}{plus} hit dice")
        plus = 0
    elif re.match(r" ?(?:to|or) |,? ?[0-9]", found["rest"]):
        fields["unread"].append(f"hd {found[0]}")
    stars = "*" * min(5, found[0].count("*"))
    dice = f"{level}{f'{plus:+}' if plus else ''}" if level else "1/2"
    fields |= {"hd": dice + stars} if sides == 8 or not level else {"racial_hit_dice": f"{level}d{sides}"}
    given = _POINTS.search(found["rest"])
    printed = re.match(r"[0-9]{1,4}(?:d[0-9]{1,2})?", rows.get("hp", ""))
    points = printed[0] if printed else (given[1] or given[3]) if given else found["points"]
    fields["hp"] = _average(points) if points else max(1, level * (sides + 1) // 2 + plus) if level else 2
    if given and given["each"] and not printed:
        fields["hp"] *= max(1, level)
    if not (points and points.isdigit()):
        fields["assumed"].append(f"hp {fields['hp']}, the average")
    return level, plus


def _armor_class(rows: Rows, fields: dict[str, Any]) -> bool:
    """Gives whether the block has only a descending figure."""
    text = rows.get("aac") or rows.get("ac", "")
    found = _DUAL.fullmatch(text)
    if not found:
        if not re.search(r"always|no hit roll|none", text):
            raise Refused(f"Can't understand the armour class {quoted(text)}. Write it like 14, 5 or 5 [14].")
        fields["aac"] = 0
        fields["assumed"].append(f"ascending AC 0, for {quoted(text)}")
        return False
    first, second = int(found[1]), int(found[3] or found[1])
    descending = False
    if found[3] and found[2] == "[" and first + second == 19 and first == 10:
        first = second  # "10 [9]" is the one pair in which the ascending figure is the lower
    elif found[3] and (found[2] == "[" or (first + second in (19, 20) and min(first, second) < 10)):
        first = max(first, second)
    elif first < 10 and "aac" not in rows:
        descending, first = True, 19 - first
    fields["aac"] = first
    for mark, means in _WARDS.items():
        if mark in found[4]:
            fields["only_harmed_by"] = means
    rest = re.sub(r"\([ms]\)|[†‡]|\(see below\)", "", found[4]).strip(" *")
    if re.match(r"\(only ", rest):
        rows["special"] = f"{rest.strip('()')}; {rows.get('special', '')}"
    elif re.search(r"[0-9]", rest):
        fields["assumed"].append(f"the first AC of {text}")
    elif rest not in NOTHING:
        fields["unread"].append(f"ac {found[1]} {rest}")
    return descending


def _attack_bonus(rows: Rows, level: int, plus: int, descending: bool, fields: dict[str, Any]) -> int:
    printed = re.search(r"[\[(]([+-][0-9]{1,2}|0)[\])]", rows.get("thac0", "") + rows.get("hd", ""))
    if printed := printed or re.match(r"([+-]?[0-9]{1,2})", rows.get("bonus", "")):
        bonus = int(printed[1])
    elif thac0 := re.search(r"[0-9]{1,2}", rows.get("thac0", "")):
        bonus = 19 - int(thac0[0])
    else:
        # The books that print only a descending AC use the attack matrix. The others give +1 a die.
        bonus = 19 - monster_thac0(max(1, level), plus) if descending else min(level, 15)
        fields["assumed"].append(f"THAC0 {19 - bonus} [{bonus:+}], from hit dice")
    fields["attack_bonus"] = bonus
    return bonus


def _saves(text: str, level: int, fields: dict[str, Any]) -> None:
    """One number, or five, or those of a class and level."""
    if five := _FIVE.match(text):
        fields["saves"] = " ".join(map("".join, zip("DWPBS", five.groups(), strict=True)))
    elif re.match(r"n(?:ormal|[hm]\b)|0|f(?:ighter)?:? ?0", text):
        fields["saves"] = "NH"
    elif one := re.match(r"[0-9]{1,2}\b", text):
        fields["save"] = int(one[0])
    elif (named := _SAVES_AS.match(text)) and named[1] in _CLASSES and "entry" not in text:
        fields["saves"] = f"{_CLASSES[named[1]]} {named[2]}"
        if (rest := named[3].strip(" ()")) and rest != "as hit dice":
            fields["unread"].append(f"saves: {rest}")
    else:
        fields["assumed"].append("the saves that go with its hit dice")


def _morale(text: str, fields: dict[str, Any]) -> None:
    if (found := re.match(r"([0-9]{1,2})\b(.*)", text)) and 2 <= int(found[1]) <= 12:
        fields["morale"] = int(found[1])
        if re.search(r"[0-9]", found[2]):
            fields["assumed"].append(f"the first morale of {text}")
    elif text not in NOTHING:
        fields["assumed"].append(f"no morale checks, for {quoted(text)}")


def _rewards(rows: Rows, fields: dict[str, Any]) -> None:
    points = rows.get("cr", "").partition("/")[2]
    if xp := re.match(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,7}", rows.get("xp") or points.strip()):
        fields["xp"] = xp[0]


def _ways(rows: Rows, fields: dict[str, Any]) -> None:
    """Its alignment, and how many are met: in a dungeon, and then in a lair or the wilds."""
    creeds = re.findall(r"\b(?:law|neutral|chao|[lnc]\b)", text := rows.get("alignment", ""))
    if len(creeds) == 1 and "any" not in text:
        fields["alignment"] = {"l": "lawful", "n": "neutral", "c": "chaotic"}[creeds[0][0]]
    text = re.sub(r"\(see below\)", "", rows.get("appearing", "")).strip()
    places = dict(re.findall(rf"(wild|lair) ({_NUMBER})", text))
    if (first := re.match(rf"({_NUMBER})(?: ?\(({_NUMBER})\))?", text)) or places:
        second = (first and first[2]) or places.get("wild") or places.get("lair")
        fields["appearing"] = f"{first[1] if first else 0}{f' ({second})' if second else ''}"
