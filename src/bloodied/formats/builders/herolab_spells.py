"""The spells that a Hero Lab character can cast in a day. Its file lists more than those."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from bloodied.formats.builders.character import Character
from bloodied.formats.builders.spells import KnownSpell, heading, innate


def add_spells(hero: Element, character: Character) -> None:
    character.spells += [innate(special.get("name", ""), "") for special in hero.iterfind("spelllike/special")]
    careers = {_career(each.get("name", "")): each for each in hero.iterfind("spellclasses/spellclass")}
    caster_levels = {_career(each.get("name", "")): each.get("casterlevel") for each in hero.iterfind("classes/class")}
    rows: dict[tuple[str, str, str], list[Element]] = defaultdict(list)
    for tag, kind in (("spellsmemorized", "Spells Prepared"), ("spellsknown", "Spells Known")):
        for spell in hero.iterfind(f"{tag}/spell"):
            rows[kind, _career(spell.get("class", "")), spell.get("level", "0")].append(spell)
    unprepared = []
    for (kind, career, level), spells in rows.items():
        if (slots := _slots(careers.get(career), level)) == "0":
            continue
        known = kind == "Spells Known" and slots
        # One with no casts left was cast today, while there are slots for it. The rest are from other days' lists.
        spent = [spell for spell in spells if spell.get("castsleft") == "0" and not known]
        held = sum(map(_copies, spells)) - len(spent)
        stale = spent[max(0, int(slots[:3]) - held) :] if slots.isdecimal() else []
        unprepared += [spell.get("name", "") for spell in stale]
        for spell in (spell for spell in spells if spell not in stale):
            under = heading(kind, spell.get("casterlevel") or caster_levels.get(career) or "")
            row, copies = (f"{level} ({slots}/day)", 1) if known else (level, _copies(spell))
            character.spells.append(KnownSpell(under, row, spell.get("name", ""), copies, spell.get("dc", "")))
    if unprepared:
        character.assumed.append(f"no casts of spells with none left and no slot: {'; '.join(unprepared).lower()}")


def _career(name: str) -> str:
    return name.partition(" (")[0]


def _copies(spell: Element) -> int:
    left = spell.get("castsleft", "")
    return max(1, int(left[:2])) if left.isdecimal() else 1


def _slots(career: Element | None, level: str) -> str:
    """Its casts a day of this level, if it says. An oracle is listed with every cure that it will ever know."""
    if career is None:
        return ""
    highest = career.get("maxspelllevel", "")
    if highest.startswith("-") or (len(highest) == 1 and level > highest):
        return "0"
    return next((each.get("maxcasts", "") for each in career.iterfind("spelllevel") if each.get("level") == level), "")
