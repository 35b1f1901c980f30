"""Old-school blocks and one-liners: Basic Fantasy, Old-School Essentials, Swords & Wizardry, Halberds & Helmets."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import Sheet
from bloodied.formats import values
from bloodied.formats.fields import make_sheet, read_value
from bloodied.formats.statblocks.oldschool_attacks import read_routine
from bloodied.formats.statblocks.oldschool_riders import SAVE_DC, read_riders
from bloodied.formats.words import NOTHING, flat, masked, name_above, plain

_AC = r"(?:AC|Armou?r\s{1,3}Class)\b[:.]?\s{0,40}"
_HD = r"(?:HD|Hit\s{1,3}Dice)\b[:.]?\s{0,40}(?=[0-9<])"
_PAIR = re.compile(rf"\b{_AC}(?:(?!{_AC})[\s\S]){{1,250}}?\b{_HD}|\b{_HD}(?:(?!{_HD})[\s\S]){{1,250}}?\b{_AC}", re.I)
_LABELS = {
    "ac": r"ac|armou?r class",
    "aac": r"aac",
    "hd": r"hd|hit dice",
    "hp": r"(?:hp|hit points)(?=:? [0-9])",
    "attacks": r"no\.? of attacks|# ?att?|attacks?(?=:| [0-9])|att|atk|atks",
    "damage": r"damage(?=:)|dam|dmg|(?<=[,;] )d(?= [0-9])",
    "thac0": r"thac0|thaco",
    "bonus": r"attack bonus|ab(?=:? \+)",
    "save": r"save as|saving throws?|saves?(?! vs)|sv",
    "special": r"special(?=:)|(?<=; )special",
    "cr": r"challenge level/xp|cl/xp|hde/xp",
    "end": r"xp",
    "other": r"movement|move|mv|morale|ml|alignment|al|no\.? appearing|number appearing|na|treasure type|treasure|tt",
}
_LABEL = re.compile(
    "(?<![a-z])(?:" + "|".join(f"(?P<{name}>{form})" for name, form in _LABELS.items()) + r")(?![a-z/])[:.]?"
)
_HIT_DICE = re.compile(
    r"(?:(?P<part>1/[248]|0?\.5|< ?1)|(?P<points>[0-9]{1,2}(?:d[0-9]{1,2}|-[0-9])?(?= ?(?:hp|hit p))|1d[23]\b)"
    r"|(?P<whole>[0-9]{1,3})(?:d(?P<sides>[0-9]{1,2}))?(?: ?(?P<plus>[+-] ?[0-9]{1,3}))?)(?P<rest>.*)"
)
_POINTS = re.compile(r"([0-9]{1,4}(?:d[0-9]{1,2})?) ?(?:hp|hit points?)|hp ([0-9]{1,4})")
_DUAL = re.compile(r"(-?[0-9]{1,2})(?: ?([\[(/]) ?(-?[0-9]{1,2})[\])]?)?(.*)")
# Halberds & Helmets has no labels between AC and MV: "14 1d4/1d4/1d6 + hug F2".
_TERSE = re.compile(r"([0-9]{1,2}(?: \([^()]*\))?) (?![\[(/])(.*?)(?: ?\b([a-z]{1,2}[0-9]{1,2}|nm))?")
_WARDS = {"(m)": "hit only by magic weapons", "(s)": "hit only by silver or magic weapons"}


def starts(text: str) -> Iterator[tuple[int, str]]:
    for pair in _PAIR.finditer(text):
        at, name = name_above(text, pair.start())
        for _ in range(8):  # some books put a description between the name and the figures
            if not (name.endswith(".") or len(name) > 60 or (name[:1].islower() and text[at - 1 : at] == "\n")):
                break
            higher = name_above(text, at)
            if not higher[1] or re.search(r"[0-9]|:", higher[1]) or "\n" not in text[at : pair.start()]:
                break
            at, name = higher
        yield at, name.strip(". ")


def read(name: str, block: str) -> Sheet:
    pair = _PAIR.search(block)
    # The figures run to the first empty line after the last label; what follows is description.
    paragraphs = [plain(flat(part)) for part in re.split(r"\n[ \t]*\n", block[pair.start() if pair else 0 :])]
    text = " ".join(takewhile(_LABEL.match, filter(None, paragraphs)))
    if re.search(r"\bfort [+-][0-9]", text):
        raise Refused("It is a 3.5 block in a form that Bloodied doesn't read. Paste the full table.")
    rows, notes_after = _rows(text)
    fields: dict[str, Any] = {"name": read_value("name", name), "unread": [], "assumed": ["ability scores 10"]}
    if "attacks" not in rows and "damage" not in rows and (terse := _TERSE.fullmatch(rows.get("ac", ""))):
        rows |= {"ac": terse[1], "damage": terse[2], "save": terse[3] or ""}
    level = _hit_dice(rows, fields)
    _armor_class(rows, fields)
    _attack_bonus(rows, level, fields)
    _save(rows.get("save", ""), level, fields)
    routine = read_routine(rows.get("attacks", ""), rows.get("damage", ""), fields["bab"])
    specials, unread = values.words(rows.get("special", "")), [*notes_after, *routine.unread]
    riders = read_riders(routine.attacks, [*specials, *unread], f"{rows.get('attacks')} {rows.get('damage')}")
    fields["unread"] += [note for note in unread if note in riders.notes]
    fields["special"] = values.words([*fields.get("special", ()), *(each for each in specials if each in riders.notes)])
    fields["assumed"] += riders.assumed
    if rating := re.match(r"[0-9]{1,2}(?=/)", rows.get("cr", "")):
        fields["cr"] = read_value("cr", rating[0])
    return make_sheet(fields | {"attacks": riders.attacks, "abilities": riders.abilities})


def _rows(text: str) -> tuple[dict[str, str], list[str]]:
    """Each label's value, and the notes that follow a one-liner's XP."""
    rows: dict[str, str] = {}
    notes: list[str] = []
    if ended := re.search(r"(?<!/)\bxp [0-9,]+; (?!special)(.+)", text):
        text, notes = text[: ended.start()], ended[1].split("; ")
    mask = masked(text)  # the "save" of "poison (+1 save)" is no label
    labels = [label for label in _LABEL.finditer(text) if not (label["save"] and mask[label.start()] == "_")]
    for label, end in zip(labels, [*(later.start() for later in labels[1:]), len(text)], strict=False):
        rows.setdefault(label.lastgroup or "", text[label.end() : end].strip(" ,;."))
    return rows, notes


def _average(dice: str) -> int:
    low, dash, high = dice.partition("-")
    return max(1, (int(low) + int(high)) // 2 if dash else int(parse_dice(dice).average))


def _hit_dice(rows: dict[str, str], fields: dict[str, Any]) -> int:
    """Gives the number of whole dice: 0 for less than one."""
    found = _HIT_DICE.fullmatch(rows.get("hd", ""))
    if not found or re.match(r"[0-9]|[./,][0-9]", found["rest"]):
        raise Refused(f"Can't understand the hit dice {quoted(rows.get('hd', ''))}. Write them like 4, 4+1 or 1/2.")
    level, sides, plus = (
        int(found["whole"] or 0),
        int(found["sides"] or 8),
        int((found["plus"] or "0").replace(" ", "")),
    )
    if level and plus < -1:  # "3-7" is a range of sizes
        plus, fields["unread"] = 0, [*fields["unread"], f"hd {found[0]}"]
    elif re.match(r" ?(?:to|or) |,? ?[0-9]", found["rest"]):
        fields["unread"].append(f"hd {found[0]}")
    fields["racial_hit_dice"] = read_value("racial_hit_dice", f"{level or 1}d{sides}")
    given = _POINTS.search(found["rest"])
    printed = re.match(r"[0-9]{1,4}(?:d[0-9]{1,2})?", rows.get("hp", ""))
    points = printed[0] if printed else (given[1] or given[2]) if given else found["points"]
    hp = _average(points) if points else max(1, level * (sides + 1) // 2 + plus) if level else 2
    fields["hp"] = read_value("hp", hp)
    if not (points and points.isdigit()):
        fields["assumed"].append(f"hp {hp}, the average")
    return level


def _armor_class(rows: dict[str, str], fields: dict[str, Any]) -> None:
    text = rows.get("aac") or rows.get("ac", "")
    found = _DUAL.fullmatch(text)
    if not found:
        if not re.search(r"always|no hit roll|none", text):
            raise Refused(f"Can't understand the armour class {quoted(text)}. Write it like 14, 5 or 5 [14].")
        fields["ac"] = 0
        fields["assumed"].append(f"ac 0, for {quoted(text)}")
        return
    first, second = int(found[1]), int(found[3] or found[1])
    if found[3] and (found[2] == "[" or (first + second in (19, 20) and min(first, second) < 10)):
        first = max(first, second)
    elif first < 10 and "aac" not in rows:
        fields["assumed"].append(f"ac {19 - first}, reading {first} as descending")
        first = 19 - first
    fields["ac"] = read_value("ac", first)
    fields["special"] = [ward for mark, ward in _WARDS.items() if mark in found[4]]
    if (rest := re.sub(r"\([ms]\)|\(see below\)", "", found[4]).strip(" *")) not in NOTHING:
        fields["unread"].append(f"ac {found[1]} {rest}")


def _attack_bonus(rows: dict[str, str], level: int, fields: dict[str, Any]) -> None:
    printed = re.search(r"[\[(]\+([0-9]{1,2})[\])]", rows.get("thac0", "") + rows.get("hd", ""))
    if printed := printed or re.match(r"\+?([0-9]{1,2})", rows.get("bonus", "")):
        fields["bab"] = int(printed[1])
    elif thac0 := re.match(r"[0-9]{1,2}", rows.get("thac0", "")):
        fields["bab"] = max(0, 19 - int(thac0[0]))
    else:
        fields["bab"] = min(level, 15)
        fields["assumed"].append(f"attack bonus +{fields['bab']}, from hit dice")


def _save(text: str, level: int, fields: dict[str, Any]) -> None:
    """One number, or the first of five (against death and poison), or else a fighter's of the level named."""
    if printed := re.match(r"([0-9]{1,2})\b|d ?([0-9]{1,2}),? w ?[0-9]", text):
        save = read_value("save", printed[1] or printed[2])
    else:
        named = re.match(r"[a-z -]{1,20}:? ?([0-9]{1,2})", text)
        level = int(named[1]) if named else 0 if text.startswith(("n", "0")) else level
        save = max(2, 12 - 2 * ((level - 1) // 3))
        fields["assumed"].append(f"save {save}, as a fighter of level {level}")
    fields |= {"save": save} | dict.fromkeys(("fort", "ref", "will"), SAVE_DC - save)
    fields["assumed"].append(f"fort, ref and will {SAVE_DC - save:+}, to match that save against DC {SAVE_DC}")
