"""Hero Lab's XML export, which is also what a portfolio holds for each of its characters."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from bloodied.core.abilities import Modifier
from bloodied.core.archives import Archive
from bloodied.core.errors import Refused, quoted
from bloodied.core.files import decoded
from bloodied.core.sheet import Sheet, modifier
from bloodied.formats.builders.arms import BuilderWeapon, Hand
from bloodied.formats.builders.character import (
    Character,
    armor_class,
    armor_parts,
    check_size,
    dex_cap,
    racial_dice,
)
from bloodied.formats.builders.herolab_spells import add_spells
from bloodied.formats.builders.unreadable import other_game
from bloodied.formats.markup import parse_xml
from bloodied.formats.statblocks.d20 import BlockParts
from bloodied.formats.statblocks.maneuvers import with_exceptions
from bloodied.formats.weapons import WEAPONS, weapon
from bloodied.formats.words import FoundEntry, plain, refused

MAX_PORTFOLIO = 40_000_000  # bytes of XML
EXPORT = "In Hero Lab, choose File, Save Custom Output, Generate XML File, and bring that."
_HANDS: dict[str, Hand] = {"bothhands": "both", "double": "both", "mainhand": "main", "offhand": "off"}
_DEAR_ANYWAY = re.compile(r"adamantine|mithral|masterwork|pistol|musket|rifle|revolver|shotgun|blunderbuss|pepperbox")
_SAID_TO_BE_MAGIC = re.compile(rf"\+[1-5] (?:[a-z-]+ ){{0,4}}(?:{'|'.join(WEAPONS)})\b")


def portfolio_entries(archive: Archive) -> Iterator[FoundEntry]:
    names = [name for name in archive.sizes if re.search(r"(?:^|[/\\])statblocks_xml[/\\].*\.xml$", name, re.I)]
    if not names:
        raise Refused(f"It is a Hero Lab portfolio that was saved without its stat blocks. {EXPORT}")
    if sum(archive.sizes[name] for name in names) > MAX_PORTFOLIO:
        raise Refused(f"Its stat blocks are past the limit of {MAX_PORTFOLIO // 1_000_000} MB.")
    for name in names:
        try:
            document = parse_xml(decoded(archive.read(name)) or "")
        except Refused as refusal:
            yield refused(quoted(name), str(refusal))
        else:
            yield from export_entries(document)


def export_entries(document: Element) -> Iterator[FoundEntry]:
    for character in document.iterfind("public/character"):
        yield from _with_minions(character, character.get("role", "pc") == "pc")


def _with_minions(character: Element, player: bool) -> Iterator[FoundEntry]:
    if character.find("armorclass") is None or character.find("saves/save[@abbr='Fort']") is None:
        raise other_game("Hero Lab")
    name = character.get("name", "").strip()
    # A new portfolio starts with a blank hero, which is often left in it.
    if _value(character, "health", "hitdice") or name.lower() not in ("", "unnamed hero"):
        name = name or _value(character, "race", "name")
        yield FoundEntry(quoted(name), partial(_read, character, name, player))
    for minion in character.iterfind("minions/character"):
        yield from _with_minions(minion, player)


def _value(parent: Element, path: str, attribute: str) -> str:
    found = parent.find(path)
    return "" if found is None else found.get(attribute, "").strip()


def _read(hero: Element, name: str, player: bool) -> list[Sheet]:
    check_size(hero)
    character = Character(_parts(hero, name), player)
    character.classes = [(each.get("name", ""), each.get("level", "")) for each in hero.iterfind("classes/class")]
    character.feats = [feat.get("name", "") for feat in hero.iterfind("feats/feat")]
    _weapons(hero, character)
    _features(hero, character)
    add_spells(hero, character)
    if "d" not in character.parts.hit_dice and not character.classes and character.parts.hp.strip("0"):
        character.parts.hit_dice = _unstated_dice(character.parts)
        character.assumed.append(f"hit dice {character.parts.hit_dice}, from its hit points and Con")
    if (damage := _value(hero, "health", "damage")).strip("0"):
        character.assumed.append(f"full health, though the file shows {damage} damage")
    if not player and hero.get("relationship") == "ally":
        character.assumed.append("a foe, as it is no player's character")
    return [character.sheet()]


def _parts(hero: Element, name: str) -> BlockParts:
    value = partial(_value, hero)
    armor = {"armor": value("armorclass", "fromarmor")}
    if hero.find("defenses") is not None:
        pieces = hero.iterfind("defenses/armor[@equipped='yes']")
        armor = armor_parts(armor["armor"], [(piece.get("name", ""), piece.get("ac", "")) for piece in pieces])
    bonuses = {
        part: value("armorclass", f"from{part}") for part in ("shield", "natural", "dodge", "deflect", "dexterity")
    }
    return BlockParts(
        name,
        pathfinder=hero.find("maneuvers") is not None,
        cr=value("challengerating", "text"),
        size=value("size", "name"),
        type=_kind(hero),
        alignment=value("alignment", "name"),
        gear=", ".join(item.get("name", "") for item in hero.iterfind("magicitems/item")),
        stated=_stated(hero),
        hp=value("health", "hitpoints"),
        hit_dice=value("health", "hitdice"),
        ac=armor_class(value("armorclass", "ac"), armor | bonuses),
        touch=value("armorclass", "touch"),
        flat_footed=value("armorclass", "flatfooted"),
        initiative=value("initiative", "total"),
        bab=value("attack", "baseattack"),
        cmb=_maneuvers(hero, "cmb"),
        cmd=_maneuvers(hero, "cmd"),
        saves=", ".join(f"{save.get('abbr')} {save.get('save')}" for save in hero.iterfind("saves/save")),
        scores=", ".join(map(_score, hero.iterfind("attributes/attribute"))),
        skills="Heal " + _signed(value("skills/skill[@name='Heal']", "value")),
    )


def _kind(hero: Element) -> str:
    """In 3.5 they are among its qualities, as "Type - Animal" and "Subtype - Dwarf"."""
    qualities = [each.get("name", "").partition(" - ") for each in hero.iterfind("otherspecials/special")]
    elements = (*hero.iterfind("types/type[@active='yes']"), *hero.iterfind("types/type"))
    kinds = [each.get("name", "") for each in elements] + [name for label, _, name in qualities if label == "Type"]
    subtypes = [each.get("name", "") for each in hero.iterfind("subtypes/subtype")]
    subtypes += [name for label, _, name in qualities if label == "Subtype"]
    return f"{kinds[0]} ({', '.join(subtypes)})" if kinds else ""


def _maneuvers(hero: Element, label: str) -> str:
    figures = {each.get("name", ""): each.get(label, "") for each in hero.iterfind("maneuvers/maneuvertype")}
    played = {name: figure for name, figure in figures.items() if name not in ("Feint", "Pull", "Push")}
    return with_exceptions(label, _value(hero, "maneuvers", label), played)


def _stated(hero: Element) -> dict[str, Any]:
    resistance = re.fullmatch(r"\+?([1-9])", _value(hero, "saves/save", "fromresist"))
    return {
        "max_dex": dex_cap(_value(hero, "penalties/penalty[@name='Max Dex Bonus']", "value")),
        "bonuses": [Modifier("save", int(resistance[1]), "resistance")] if resistance else [],
    }


def _unstated_dice(parts: BlockParts) -> str:
    """For a 3.5 mount it gives only what Con adds to them, such as "+4"."""
    hp, bonus, con = (
        int(found[0]) if (found := re.search(pattern, plain(text))) else usual
        for pattern, text, usual in (
            (r"[0-9]{1,3}", parts.hp, 1),
            (r"[+-][0-9]{1,3}", parts.hit_dice, 0),
            (r"(?<=con )[0-9]{1,2}", parts.scores, 10),
        )
    )
    number, spare = divmod(bonus, modifier(con)) if modifier(con) else (0, 0)
    if spare or not 0 < number <= hp - bonus <= 12 * number:
        number = max(1, round((hp - bonus) / 4.5))
    return f"{number}d8{bonus:+}"


def _signed(number: str) -> str:
    return f"+{number}" if number[:1].isdecimal() else number


def _score(attribute: Element) -> str:
    """With gear and spells. The text is "16/20" for such a score, and a dash for none."""
    text = _value(attribute, "attrvalue", "text")
    score = _value(attribute, "attrvalue", "modified") or text.rpartition("/")[2]
    return f"{attribute.get('name', '')[:3]} {'-' if text and not re.search('[0-9]', text) else score}"


def _weapons(hero: Element, character: Character) -> None:
    for element in hero.iterfind("melee/weapon"):
        character.melee.append(held := _weapon(element))
        if flurry := element.get("flurryattack"):
            character.melee.append(held._replace(name=f"{held.name} flurry", bonuses=flurry, hand=""))
        # Its damage is for the hands that it is in, so it serves for a throw only if that is one.
        one_hand = held.hand in ("", "main") and weapon(plain(held.name[:200])).grip != "two-handed"
        if one_hand and (thrown := _value(element, "rangedattack", "attack")):
            character.ranged.append(held._replace(bonuses=thrown, hand=""))
    for element in hero.iterfind("ranged/weapon"):
        held = _weapon(element)
        bonuses = _value(element, "rangedattack", "attack") or held.bonuses
        hand: Hand = "main" if held.hand == "both" else held.hand
        character.ranged.append(held._replace(bonuses=bonuses, hand=hand, natural=False))


def _weapon(element: Element) -> BuilderWeapon:
    name = element.get("name", "")
    # A race's own attacks can't be bought, and so have no quantity.
    own = element.get("useradded") == "no" and "quantity" not in element.attrib
    natural = own or "Natural" in element.get("categorytext", "") or weapon(plain(name[:200])).grip == "natural"
    return BuilderWeapon(
        name,
        element.get("attack", ""),
        element.get("damage", ""),
        element.get("crit", ""),
        _HANDS.get(element.get("equipped", ""), ""),
        natural and not name.lower().startswith(("unarmed", "gauntlet")),
        element.get("typetext", ""),
        ", ".join(_powers(element)),
    )


def _powers(element: Element) -> Iterator[str]:
    """A weapon with a name of its own doesn't show its +1, but only a magic one has powers or such a price."""
    powers = [plain(power.get("name", "")[:100]) for power in element.iterfind("itempower")]
    price, name = _value(element, "cost", "value"), plain(element.get("name", "")[:200])
    dear = re.fullmatch(r"[2-9][0-9]{3}|[0-9]{5,9}", price) and not _DEAR_ANYWAY.search(name)
    yield from powers
    if powers or dear or _SAID_TO_BE_MAGIC.search(plain(element.findtext("description", "")[:100])):
        yield "magic"


def _features(hero: Element, character: Character) -> None:
    features = character.features
    lists = {
        **dict.fromkeys(("health", "defensive", "damagereduction", "resistances", "weaknesses"), features.others),
        **{"immunities": features.immune, "auras": features.auras, "attack": features.attacks, "otherspecials": None},
    }
    racial = racial_dice(character.parts.hit_dice, character.classes) > 0
    for sense in hero.iterfind("senses/special"):
        features.add(sense.get("name", ""))
    for tag, under in lists.items():
        for special in hero.iterfind(f"{tag}/special"):
            name = special.get("name") or special.get("shortname", "")
            quality = features.others if racial and re.search(r"\((?:Ex|Su)\)", special.get("name", "")) else None
            features.add(name, special.findtext("description", ""), quality if under is None else under, racial)
