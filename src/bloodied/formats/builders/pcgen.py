"""PCGen's XML export."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from bloodied.combat.effects.effect import BONUS_TYPES
from bloodied.core.errors import quoted
from bloodied.core.sheet import ENERGIES, Sheet
from bloodied.formats.builders.arms import Hand, Weapon
from bloodied.formats.builders.character import Character, armor_class, armor_parts, check_size
from bloodied.formats.builders.features import Spell, heading, innate
from bloodied.formats.builders.unreadable import other_game
from bloodied.formats.classes import TYPE_DICE
from bloodied.formats.statblocks.d20 import Parts
from bloodied.formats.words import Entry, split

_HANDS: dict[str, Hand] = {
    **{"both": "both", "double": "main", "primary": "main", "two-weapons": "main"},
    **{"secondary": "off", "off-hand": "off", "not carried": "left behind"},
}
# The row of a melee weapon's table that goes with each way of holding it, and the rows to try after that.
_ROWS = {"both": ("w1_h2", "w1_h1_p"), "off": ("w2_o", "w1_h1_o")}
_ABILITIES = ("ability_objects/*", "special_abilities/ability", "special_attacks/*", "special_qualities/*")


def export_entries(document: Element) -> Iterator[Entry]:
    for hero in document.iter("character"):
        if hero.find("basics") is not None:
            name = _text(hero, "basics/name") or _text(hero, "basics/race")
            yield Entry(quoted(name), partial(_read, hero, name))


def _text(parent: Element, path: str) -> str:
    return " ".join(parent.findtext(path, "").split())


def _read(hero: Element, name: str) -> list[Sheet]:
    check_size(hero)
    player = _text(hero, "basics/charactertype").lower() not in ("npc", "monster")
    character = Character(_parts(hero, name), player)
    if "fort" not in character.parts.saves.lower():
        raise other_game("PCGen")
    character.classes = [(_text(each, "name"), _text(each, "level")) for each in hero.iterfind("basics/classes/class")]
    character.feats = [_text(feat, "name") for feat in hero.iterfind("feats/feat") if _text(feat, "hidden") != "T"]
    character.max_dex = _text(hero, "armor_class/max_dex") or "none"
    _weapons(hero, character)
    _features(hero, character)
    character.spells = list(_spells(hero))
    if not character.spells and any(_casts(level) for level in hero.iterfind("spells/known_spells/class/level")):
        character.assumed.append("no spells, as none is prepared in the file")
    if companions := [_text(each, "name") for each in hero.iterfind("companions/*")]:
        character.assumed.append(f"without {', '.join(companions)}: export each companion by itself")
    return [character.sheet()]


def _parts(hero: Element, name: str) -> Parts:
    text = partial(_text, hero)
    armor = {"armor": text("armor_class/armor_bonus")}
    if hero.find("protection") is not None:
        pieces = [(_text(piece, "name"), _text(piece, "totalac")) for piece in hero.iterfind("protection/armor")]
        # A star marks what is worn.
        armor = armor_parts(armor["armor"], [piece for piece in pieces if piece[0].startswith("*")])
    bonuses = {"shield": "shield_bonus", "natural": "natural", "dodge": "dodge_bonus"}
    bonuses = armor | {part: text(f"armor_class/{tag}") for part, tag in bonuses.items()}
    typed = re.findall(r"([a-z]+) \+([0-9]+)", text("armor_class/listing").lower())
    bonuses |= {kind: amount for kind, amount in typed if kind in BONUS_TYPES and kind not in bonuses}
    kinds = f"{text('basics/race/racetype')}.{text('basics/type')}".lower().split(".")
    subtypes = ", ".join(each.text or "" for each in hero.iterfind("basics/race/racesubtype"))
    heal = next(
        (_text(each, "skill_mod") for each in hero.iterfind("skills/skill") if _text(each, "name") == "Heal"), ""
    )
    return Parts(
        name,
        pathfinder=hero.find("attack/cmb") is not None or hero.find("feats/feat[name='CMB Output']") is not None,
        cr=text("basics/cr").lstrip("0") if re.fullmatch(r"[0-9/.]+", text("basics/cr")) else "",
        size=text("basics/size/long"),
        type=f"{next((kind for kind in kinds if kind in TYPE_DICE), '')} ({subtypes})",
        alignment=text("basics/alignment/short"),
        gear=", ".join(_text(item, "name") for item in hero.iterfind("equipment/item") if _in_use(item)),
        hp=text("hit_points/points"),
        hit_dice=text("hit_points/die") or text("basics/hitdice"),
        ac=armor_class(text("armor_class/total"), bonuses),
        touch=text("armor_class/touch"),
        flat_footed=text("armor_class/flat"),
        initiative=text("initiative/total"),
        bab=text("basics/bab") or text("attack/melee/bab"),
        cmb=text("attack/cmb/total"),
        cmd=text("attack/cmb/defense"),
        saves=_labelled(hero, "saving_throws/saving_throw", "total"),
        scores=_labelled(hero, "abilities/ability", "score").replace("*", "-"),
        skills=f"Heal {heal if heal.startswith('-') else '+' + heal}",
    )


def _in_use(item: Element) -> bool:
    return _text(item, "location").lower() == "equipped" or _text(item, "name").startswith("*")


def _labelled(hero: Element, path: str, figure: str) -> str:
    return ", ".join(f"{_text(each, 'name/short')} {_text(each, figure)}" for each in hero.iterfind(path))


def _weapons(hero: Element, character: Character) -> None:
    for element in hero.iterfind("weapons/weapon"):
        listed = _listed(element)
        # A second copy, with a bonus in square brackets, is the same weapon under Power Attack or the like.
        if not re.search(r"\[.*\]$", listed.name):
            character.melee += _in_melee(element, listed)
            character.ranged += _at_range(element, listed)
    for element in hero.iterfind("weapons/naturalattack"):
        text = partial(_text, element)
        if text("tohit"):
            character.melee.append(Weapon(text("name"), text("tohit"), text("damage"), text("threat"), natural=True))
    for element in (*hero.iterfind("weapons/unarmed"), *hero.iterfind("weapons/martialarts")):
        text = partial(_text, element)
        character.melee.append(Weapon("unarmed strike", text("total"), text("damage"), text("critical")))


def _listed(element: Element) -> Weapon:
    text = partial(_text, element)
    return Weapon(
        (text("common/name/short") or text("common/name/long")).lstrip("*"),
        text("common/to_hit/total_hit"),
        text("common/damage"),
        f"{text('common/critical/range')}/x{text('common/critical/multiplier')}",
        _HANDS.get(text("common/hand").lower(), ""),
        "natural" in text("common/category").lower(),
        text("common/type"),
    )


def _in_melee(element: Element, listed: Weapon) -> Iterator[Weapon]:
    paths = [*(f"melee/{row}" for row in _ROWS.get(listed.hand, ("w1_h1_p", "w1_h2"))), "simple"]
    rows = [(_text(element, f"{path}/to_hit"), _text(element, f"{path}/damage")) for path in paths]
    bonuses, damage = next((row for row in rows if re.search(r"[0-9]", row[0])), ("", ""))
    if not bonuses:
        return
    if listed.hand in ("main", "off"):
        bonuses = listed.bonuses or bonuses  # this total knows what is in the other hand
    # A double weapon gives both its ends at once.
    main, _, other = bonuses.partition(";")
    damages = re.split(r"/(?=[0-9]+d)", damage)
    yield listed._replace(bonuses=main, damage=damages[0], hand="main" if other else listed.hand)
    if other:
        critical = re.sub(r"x[0-9]/", "x", listed.critical)
        yield listed._replace(bonuses=other, damage=damages[-1], critical=critical, hand="off")


def _at_range(element: Element, listed: Weapon) -> Iterator[Weapon]:
    rows = [row for row in element.iterfind("ranges/range") if re.match(r"[1-9]", _text(row, "distance"))]
    if element.find("melee") is None:
        # The first row may be for point-blank range.
        rows = [row for row in rows if _text(row, "to_hit") == listed.bonuses] or rows
        hand: Hand = "main" if listed.hand == "both" else listed.hand
    else:
        hand = "left behind" if listed.hand == "left behind" else ""
    if rows:
        yield listed._replace(
            bonuses=_text(rows[0], "to_hit"), damage=_text(rows[0], "damage"), hand=hand, natural=False
        )


def _features(hero: Element, character: Character) -> None:
    features = character.features
    features.others += [f"dr {each}" for each in split(_text(hero, "hit_points/damage_reduction")[:500])]
    if (resistance := _text(hero, "armor_class/spell_resistance")).strip("0"):
        features.others.append(f"sr {resistance}")
    for path in _ABILITIES:
        for ability in hero.iterfind(path):
            kinds = _text(ability, "type").upper().split(".")
            if "INTERNAL" in kinds or _text(ability, "category") == "Internal":
                continue
            under = features.attacks if "SPECIALATTACK" in kinds else features.others if "DEFENSIVE" in kinds else None
            shown = _text(ability, "hidden") != "T"
            features.add(_text(ability, "name"), _text(ability, "description"), under if shown else None)
    totals = {energy: _text(hero, f"initiative/resistances/{energy}") for energy in ENERGIES}
    features.resist += [f"{energy} {total}" for energy, total in totals.items() if total.strip("0")]


def _casts(level: Element) -> int:
    """A cleric's are "3+1"."""
    return sum(map(int, re.findall(r"[0-9]{1,2}", level.get("cast", ""))))


def _spells(hero: Element) -> Iterator[Spell]:
    for spell in hero.iterfind("spells/spells_innate//spell"):
        yield innate(*(_text(spell, tag) for tag in ("name", "casterlevel", "times_memorized", "dc")))
    # Those who prepare spells have their class's whole list here, and no number known.
    for level in hero.iterfind("spells/known_spells/class/level"):
        if level.get("known", "").strip("0"):
            yield from _row(level, "Spells Known", f"{level.get('number')} ({_casts(level)}/day)")
    books = [
        book for book in hero.iterfind("spells/memorized_spells/spellbook") if book.find("class//spell") is not None
    ]
    for book in ([book for book in books if "prepared" in book.get("name", "").lower()] or books)[:1]:
        for level in book.iterfind("class/level"):
            yield from _row(level, "Spells Prepared", level.get("number", "0"))


def _row(level: Element, kind: str, row: str) -> Iterator[Spell]:
    for spell in level.iterfind("spell"):
        times = _text(spell, "times_memorized")
        copies = int(times[:2]) if times.isdecimal() else 1
        yield Spell(heading(kind, _text(spell, "casterlevel")), row, _text(spell, "name"), copies, _text(spell, "dc"))
