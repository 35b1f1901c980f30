"""PCGen's XML export."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from bloodied.combat.effects.effect import BONUS_TYPES
from bloodied.core.errors import quoted
from bloodied.core.sheet import ENERGIES, Sheet
from bloodied.formats.builders.arms import BuilderWeapon, Hand
from bloodied.formats.builders.character import (
    Character,
    armor_class,
    armor_parts,
    check_size,
    class_levels,
    dex_cap,
    racial_dice,
)
from bloodied.formats.builders.spells import KnownSpell, heading, innate
from bloodied.formats.builders.unreadable import other_game
from bloodied.formats.classes import NPC_CLASSES, RACES, TYPE_DICE
from bloodied.formats.statblocks.d20 import BlockParts
from bloodied.formats.statblocks.maneuvers import with_exceptions
from bloodied.formats.words import FoundEntry, plain, split

_HANDS: dict[str, Hand] = {
    **{"both": "both", "double": "main", "primary": "main", "two-weapons": "main"},
    **{"secondary": "off", "off-hand": "off", "not carried": "left behind"},
}
# The row of a melee weapon's table that goes with each way of holding it, and the rows to try after that.
_ROWS = {"both": ("w1_h2", "w1_h1_p"), "off": ("w2_o", "w1_h1_o")}
_PATHFINDER_MARKS = ("attack/cmb", "feats/feat[name='CMB Output']", "ability_objects/*[name='CMB']")
_MANEUVERS = ("grapple", "trip", "disarm", "sunder", "bullrush", "overrun")
_IN_TOTALS = re.compile(r"Immunities|Spell Resistance|Damage Reduction|.*(?:[Vv]ision|[Ss]enses?|Blindsight)\b")
_ABILITIES = ("ability_objects/*", "special_abilities/ability", "special_attacks/*", "special_qualities/*")


def export_entries(document: Element) -> Iterator[FoundEntry]:
    for hero in document.iter("character"):
        if hero.find("basics") is not None:
            name = _text(hero, "basics/name") or _text(hero, "basics/race")
            yield FoundEntry(quoted(name), partial(_read, hero, name))


def _text(parent: Element, path: str) -> str:
    return " ".join(parent.findtext(path, "").split())


def _read(hero: Element, name: str) -> list[Sheet]:
    check_size(hero)
    character = Character(_parts(hero, name), player=True)
    if "fort" not in character.parts.saves.lower():
        raise other_game("PCGen")
    character.classes = [(_text(each, "name"), _text(each, "level")) for each in hero.iterfind("basics/classes/class")]
    character.feats = [_text(feat, "name") for feat in hero.iterfind("feats/feat") if _text(feat, "hidden") != "T"]
    _take_sides(hero, character)
    _weapons(hero, character)
    _features(hero, character)
    character.spells = list(_spells(hero))
    if not character.spells and any(_casts(level) for level in hero.iterfind("spells/known_spells/class/level")):
        character.assumed.append("no spells, as none is prepared in the file")
    if companions := [name for each in hero.iterfind("companions/*") if (name := _text(each, "name"))]:
        character.assumed.append(f"without {', '.join(companions)}: export each companion by itself")
    return [character.sheet()]


def _take_sides(hero: Element, character: Character) -> None:
    """Few export sheets say whether it is a player's, and those say so of anyone whose type was left alone."""
    kind = _text(hero, "basics/charactertype").lower()
    classes = class_levels(character.classes)
    if kind in ("npc", "monster"):
        character.player = False
    elif not any(re.search("companion|eidolon|familiar|mount", name.lower()) for name, _ in character.classes):
        monstrous = racial_dice(character.parts.hit_dice, character.classes) >= sum(each.level for each in classes)
        heroic = any(each.name not in NPC_CLASSES for each in classes)
        character.player = bool(classes if kind else heroic and (_text(hero, "basics/playername") or not monstrous))
        if not character.player:
            character.assumed.append(f"a foe, as it has {'mostly racial hit dice' if heroic else 'no player class'}")


def _parts(hero: Element, name: str) -> BlockParts:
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
    subtypes = subtypes or RACES.get(plain(text("basics/race")[:100]).partition(" (")[0], "")
    heal = next(
        (_text(each, "skill_mod") for each in hero.iterfind("skills/skill") if _text(each, "name") == "Heal"), ""
    )
    return BlockParts(
        name,
        pathfinder=any(hero.find(path) is not None for path in _PATHFINDER_MARKS),
        cr=text("basics/cr").lstrip("0") if re.fullmatch(r"[0-9/.]+", text("basics/cr")) else "",
        size=text("basics/size/long"),
        type=f"{next((kind for kind in kinds if kind in TYPE_DICE), '')} ({subtypes})",
        alignment=text("basics/alignment/short"),
        gear=", ".join(_text(item, "name") for item in hero.iterfind("equipment/item") if _in_use(item)),
        stated={"max_dex": dex_cap(text("armor_class/max_dex"))},
        hp=text("hit_points/points"),
        hit_dice=text("hit_points/die") or text("basics/hitdice"),
        ac=armor_class(text("armor_class/total"), bonuses),
        touch=text("armor_class/touch"),
        flat_footed=text("armor_class/flat"),
        initiative=text("initiative/total"),
        bab=text("basics/bab") or text("attack/melee/bab"),
        cmb=_maneuvers(hero, "cmb", "total", "attack"),
        cmd=_maneuvers(hero, "cmd", "defense", "defense"),
        grapple=text("attack/grapple/total"),
        saves=_labelled(hero, "saving_throws/saving_throw", "total"),
        scores=_labelled(hero, "abilities/ability", "score").replace("*", "-"),
        skills=f"Heal {heal if heal.startswith('-') else '+' + heal}",
    )


def _maneuvers(hero: Element, label: str, usual: str, ending: str) -> str:
    figures = {name: _text(hero, f"attack/cmb/{name}_{ending}") for name in _MANEUVERS}
    return with_exceptions(label, _text(hero, f"attack/cmb/{usual}"), figures)


def _in_use(item: Element) -> bool:
    return _text(item, "location").lower() == "equipped" or _text(item, "name").startswith("*")


def _labelled(hero: Element, path: str, figure: str) -> str:
    return ", ".join(f"{_text(each, 'name/short')} {_text(each, figure)}" for each in hero.iterfind(path))


def _weapons(hero: Element, character: Character) -> None:
    items = hero.iterfind("equipment/item")
    magic = {_text(item, "name").lstrip("*") for item in items if "MAGIC" in _text(item, "type").upper().split(".")}
    for element in hero.iterfind("weapons/weapon"):
        listed = _listed(element)
        # Its properties are prose, which may name a power only to compare with it.
        powers = [each for each in split(plain(_text(element, "common/special_properties")[:500])) if " " not in each]
        listed = listed._replace(powers=", ".join([*powers, *(["magic"] if listed.name in magic else [])]))
        # A second copy, with a bonus in square brackets, is the same weapon under Power Attack or the like.
        if not re.search(r"\[.*\]$", listed.name):
            character.melee += _in_melee(element, listed)
            character.ranged += _at_range(element, listed)
    for element in hero.iterfind("weapons/naturalattack"):
        text = partial(_text, element)
        if text("tohit"):
            character.melee.append(
                BuilderWeapon(text("name"), text("tohit"), text("damage"), text("threat"), natural=True)
            )
    for element in (*hero.iterfind("weapons/unarmed"), *hero.iterfind("weapons/martialarts")):
        text = partial(_text, element)
        character.melee.append(BuilderWeapon("unarmed strike", text("total"), text("damage"), text("critical")))


def _listed(element: Element) -> BuilderWeapon:
    text = partial(_text, element)
    return BuilderWeapon(
        (text("common/name/short") or text("common/name/long")).lstrip("*"),
        text("common/to_hit/total_hit"),
        text("common/damage"),
        f"{text('common/critical/range')}/x{text('common/critical/multiplier')}",
        _HANDS.get(text("common/hand").lower(), ""),
        "natural" in text("common/category").lower(),
        text("common/type"),
    )


def _in_melee(element: Element, listed: BuilderWeapon) -> Iterator[BuilderWeapon]:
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


def _at_range(element: Element, listed: BuilderWeapon) -> Iterator[BuilderWeapon]:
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
    racial = racial_dice(character.parts.hit_dice, character.classes) > 0
    lists = {"SPECIALATTACK": features.attacks, "DEFENSIVE": features.others}
    if racial:
        lists |= {"AURA": features.auras, "EXTRAORDINARY": features.others, "SUPERNATURAL": features.others}
    for path in _ABILITIES:
        for ability in hero.iterfind(path):
            kinds = _text(ability, "type").upper().split(".")
            if "INTERNAL" in kinds or _text(ability, "category") == "Internal":
                continue
            under = next((under for kind, under in lists.items() if kind in kinds), None)
            shown = _text(ability, "hidden") != "T" and not _IN_TOTALS.match(_text(ability, "name"))
            features.add(_text(ability, "name"), _text(ability, "description"), under if shown else None, racial)
    totals = {energy: _text(hero, f"initiative/resistances/{energy}") for energy in ENERGIES}
    features.resist += [f"{energy} {total}" for energy, total in totals.items() if total.strip("0")]


def _casts(level: Element) -> int:
    """A cleric's are "3+1"."""
    return sum(map(int, re.findall(r"[0-9]{1,2}", level.get("cast", ""))))


def _spells(hero: Element) -> Iterator[KnownSpell]:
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


def _row(level: Element, kind: str, row: str) -> Iterator[KnownSpell]:
    for spell in level.iterfind("spell"):
        times = _text(spell, "times_memorized")
        copies = int(times[:2]) if times.isdecimal() else 1
        yield KnownSpell(
            heading(kind, _text(spell, "casterlevel")), row, _text(spell, "name"), copies, _text(spell, "dc")
        )
