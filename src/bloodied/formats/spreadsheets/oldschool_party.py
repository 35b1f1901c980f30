"""A party sheet of the old-school game: seven classes, THAC0, either kind of AC, and one save or five."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from bloodied.core.abilities import SCORES
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import Sheet
from bloodied.formats import values
from bloodied.formats.dialect import game_in_use
from bloodied.formats.fields import read_fields, split_count
from bloodied.formats.old_school import figures
from bloodied.formats.old_school.sheets import own_field
from bloodied.formats.spreadsheets import habits
from bloodied.formats.spreadsheets.cells import checked
from bloodied.formats.spreadsheets.party import (
    CAREER,
    HP_LEFT,
    JOBS,
    MODIFIER,
    PROSE,
    RACE,
    column_named,
    heading_key,
    only_a_modifier,
    without_twins,
)
from bloodied.formats.words import NOTHING, plain
from bloodied.games import OLD_SCHOOL
from bloodied.games.old_school.tables import CLASSES, SAVES, modifier

WEAPON, DAMAGE = "weapon", "weapon damage"
_SAVE = "save vs "
_SAVE_HEADINGS = {
    "death": "d|death(?:ray)?(?:or|and)?(?:poison)?|poison(?:or)?(?:death)?",
    "wands": "w|(?:magic)?wands?",
    "paralysis": "p|(?:para|petrif)[a-z]*",
    "breath": "b|(?:dragon)?breath[a-z]*",
    "spells": "s|spells?(?:rods?|staves)*|rods?[a-z]*spells?",
}
_HEADINGS = {
    **{
        "ascendingac": "aac",
        "acascending": "aac",
        "descendingac": "dac",
        "acdescending": "dac",
        "tohit": "attack_bonus",
    },
    **{"thac0ab": "thac0", "weapon": WEAPON, "damage": DAMAGE, "dmg": DAMAGE, "al": "alignment", "attack": "melee"},
    "attacks": "melee",
}
_SLIPS = ("class", "level", "thac0", "saves", "morale", "melee", "ranged", "shield", "armor")
_LEVEL = re.compile(r"(?:\b(?:level|lvl|lv)\.? ?)?([0-9]{1,3})(?:st|nd|rd|th)?(?:[ -]?level\b)?")
_WITH_MODIFIER = re.compile(r"([0-9]{1,2}) ?[(/, ] ?([+-]?[0-9])\)?")
_NORMAL_HUMAN = {"hit_dice": "1/2", "thac0": "20", "saves": "NH", "role": "character"}


def recognises(header: Sequence[str]) -> bool:
    """By the game being played, or else by a column that only this game has."""
    columns = set(_columns(header))
    telling = columns & {"thac0", "aac", "dac", f"{_SAVE}wands"} and not columns & {"fort", "ref", "will", "game"}
    return bool(telling) or (game_in_use() is OLD_SCHOOL and "game" not in columns)


def _columns(header: Sequence[str]) -> list[str]:
    keys = [re.sub(r"^(?:save|sv)(?:vs|versus)?(?=[a-z]{4}|[dwpb]$)|(?<=.)save$", "", heading_key(it)) for it in header]
    saves = [next((name for name, form in _SAVE_HEADINGS.items() if re.fullmatch(form, key)), "") for key in keys]
    # "Spells" is the fifth save only beside the other four, and a second such column lists spells.
    if len(set(saves) - {""}) < len(SAVES) - 1:
        saves = [""] * len(saves)
    elif saves.count("spells") > 1 and "breath" in saves:
        fifth = min(
            (at for at, it in enumerate(saves) if it == "spells"), key=lambda at: abs(at - saves.index("breath"))
        )
        saves = ["" if it == "spells" and at != fifth else it for at, it in enumerate(saves)]
    return [_SAVE + save if save else _column(heading) for save, heading in zip(saves, header, strict=True)]


def _column(heading: str) -> str:
    shared = column_named(heading)
    return shared if shared == CAREER else _HEADINGS.get(heading_key(heading)) or own_field(heading) or shared


class OldSchoolParty:
    def __init__(self, header: Sequence[str], named: int) -> None:
        self.header = header
        self.columns = without_twins(header, ["name" if at == named else it for at, it in enumerate(_columns(header))])
        for heading, column in zip(header, self.columns, strict=True):
            if not column and get_close_matches(plain(heading), _SLIPS, cutoff=0.8):
                raise unknown("column", heading, _SLIPS)

    def read(self, row: Sequence[str]) -> list[Sheet]:
        given: dict[str, str] = {}
        career, unread = [], []
        for column, heading, cell in zip(self.columns, self.header, row, strict=False):
            if "\n" in cell and column and column not in PROSE:
                raise Refused("A cell runs over several lines. Is a quotation mark left open?")
            if plain(cell) in NOTHING:
                continue
            if column == CAREER:
                career.append(checked(heading, cell, fraction=True))
            elif column and not (column == "role" and plain(cell) in JOBS):
                given[column] = checked(heading, cell, column == "hit_dice" or (column == "hp" and "/" in cell))
            elif heading:
                unread.append(f"{heading}: {cell[:300]}")
        race = plain(given.pop(RACE, ""))
        derived = _career(career, race, given, unread)
        assumed = [*habits.hit_points(given, given.pop(HP_LEFT, "")), *_weapon(given, unread)]
        _scores(given)
        _saves(given)
        if career and "xp" in given:  # what it has earned, and not what it is worth
            unread.append(f"XP: {given.pop('xp')}")
        notes = {
            "unread": [*values.notes(given.pop("unread", ())), *unread],
            "assumed": [*values.notes(given.pop("assumed", ())), *assumed],
        }
        count, fields = split_count(derived | given | notes)
        sheet = read_fields(fields, OLD_SCHOOL)
        _agree(given, sheet)
        return [replace(sheet, assumed=(*sheet.assumed, *_lacking(sheet, given))) if career else sheet] * count


def _career(cells: list[str], race: str, given: dict[str, str], unread: list[str]) -> dict[str, object]:
    """Takes the hit dice out of `given`, unless they are all that there is to go by."""
    usual: dict[str, object] = {"subtypes": race} if race in ("human", "dwarf", "elf", "halfling") else {}
    if not cells:
        return usual
    said = plain(" ".join(cells))
    levels = set(map(int, _LEVEL.findall(said)))
    name = " ".join(re.sub(r"[(),]|\bhuman\b(?<!normal human)", " ", _LEVEL.sub(" ", said)).split())
    if len(levels) > 1 or re.search(r"[0-9][.,/][0-9]|(?<!\w)-[0-9]", said):
        raise Refused(f"{quoted(said)} is not one class and level, such as Cleric 4. This game has no multiclassing.")
    if levels == {0} or name in ("normal human", "normal man", "nh", "nm"):
        return usual | _NORMAL_HUMAN
    if (kin := name.partition(" "))[0] in ("dwarf", "elf", "halfling") and kin[2]:  # as in Swords & Wizardry
        usual, name = {"subtypes": kin[0]}, kin[2]
    name = name or (race if race in CLASSES else "")
    if not levels:
        raise Refused(f"{quoted(name)} needs a level.")
    level, dice = levels.pop(), plain(given.get("hit_dice", ""))
    if die := re.fullmatch(r"1?(d[0-9]{1,2})", dice):
        given["hit_dice"] = dice = f"{level}{die[1]}"
    elif (count := re.match(r"[0-9]+", dice)) and int(count[0]) not in (level, min(level, 9)):
        raise Refused(f"It is level {level}, but its hit dice are {quoted(dice)}. Make them agree.")
    try:
        known = figures.career(name)
    except Refused:
        known = ""
    if known:  # its die goes first, so that the level has the last word on how many there are
        return usual | {"hit_dice": given.pop("hit_dice", ""), "class": known, "level": level}
    if "d" not in dice or not given.keys() & {"thac0", "attack_bonus"}:
        what = f"{quoted(name)} is none of the seven classes" if name else f"It is level {level}, but has no class"
        raise Refused(f"{what}. Give one of {', '.join(CLASSES)}, or else its hit dice, such as d8, THAC0 and saves.")
    unread += [f"class: {name}"] if name else []
    return usual


def _weapon(given: dict[str, str], unread: list[str]) -> list[str]:
    """Columns for a weapon and its damage make one attack."""
    weapon, damage = given.pop(WEAPON, ""), given.pop(DAMAGE, "")
    if not (weapon or damage):
        return []
    line = weapon if re.search(r"[0-9]d[0-9]", weapon) else f"{weapon or 'weapon'} ({damage or '1d6'})"
    if (kind := "ranged" if re.search(r"bow\b|sling", plain(weapon)) else "melee") in given:
        unread.append(f"weapon: {line}")
        return []
    given[kind] = re.sub(r"^([A-Za-z -]+?) (\+[1-5])\b", r"\2 \1", line)  # "sword +1" is a magic sword
    return [] if damage or line == weapon else [f"1d6 damage for its {weapon}"]


def _scores(given: dict[str, str]) -> None:
    for score in SCORES:
        if (bonus := given.pop(score + MODIFIER, "")) and score not in given:
            raise only_a_modifier(score, bonus)
        cell = plain(given.get(score, ""))
        if both := _WITH_MODIFIER.fullmatch(cell):
            if modifier(int(both[1])) != int(both[2]):
                raise Refused(f"{score}: {both[1]} gives {modifier(int(both[1])):+} here. Give the score alone.")
            given[score] = both[1]
        elif re.fullmatch(r"[+-] ?[0-9]+|[012]", cell):
            raise only_a_modifier(score, cell)


def _saves(given: dict[str, str]) -> None:
    five = [given.pop(_SAVE + name, "") for name in SAVES]
    if any(five) and not all(five):
        raise Refused(f"It has no save against {SAVES[five.index('')]}. Give all five, or none.")
    if all(five):
        given["saves"] = " ".join(five)


def _agree(given: dict[str, str], sheet: Sheet) -> None:
    """Where a row gives one figure in two ways."""
    for fields, figure in ((("ac", "aac", "dac"), "ac"), (("thac0", "attack_bonus"), "bab")):
        filled = {field: given[field] for field in fields if field in given}
        for field, cell in filled.items() if len(filled) > 1 else ():
            if getattr(read_fields({"name": "x", "hp": 1, field: cell}, OLD_SCHOOL), figure) != getattr(sheet, figure):
                raise Refused(f"Its {' and '.join(f'{it} {filled[it]}' for it in filled)} disagree. Give just one.")


def _lacking(sheet: Sheet, given: dict[str, str]) -> list[str]:
    notes = [f"{', '.join(scores)} 10"] if (scores := [it.title() for it in SCORES if it not in given]) else []
    if not given.keys() & {"ac", "aac", "dac"}:
        notes.append(f"AC {OLD_SCHOOL.ac_words(sheet.ac)}, from Dex and armour")
    return notes
