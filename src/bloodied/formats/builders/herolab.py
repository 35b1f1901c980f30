"""Hero Lab's XML export, which is also what a portfolio holds for each of its characters."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from bloodied.core.abilities import Modifier
from bloodied.core.archives import Archive
from bloodied.core.errors import Refused, quoted
from bloodied.core.files import decoded
from bloodied.core.sheet import Sheet
from bloodied.formats.builders.arms import Hand, Weapon
from bloodied.formats.builders.character import Character, armor_class, armor_parts, check_size
from bloodied.formats.builders.features import Spell, heading, innate
from bloodied.formats.builders.unreadable import other_game
from bloodied.formats.markup import parse_xml
from bloodied.formats.statblocks.d20 import Parts
from bloodied.formats.weapons import weapon
from bloodied.formats.words import Entry, plain, refused

MAX_PORTFOLIO = 40_000_000  # bytes of XML
EXPORT = "In Hero Lab, choose File, Save Custom Output, Generate XML File, and bring that."
_HANDS: dict[str, Hand] = {"bothhands": "both", "mainhand": "main", "offhand": "off"}


def portfolio_entries(archive: Archive) -> Iterator[Entry]:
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


def export_entries(document: Element) -> Iterator[Entry]:
    for character in document.iterfind("public/character"):
        yield from _with_minions(character, character.get("role", "pc") == "pc")


def _with_minions(character: Element, player: bool) -> Iterator[Entry]:
    if character.find("armorclass") is None or character.find("saves/save[@abbr='Fort']") is None:
        raise other_game("Hero Lab")
    name = character.get("name", "").strip()
    # A new portfolio starts with a blank hero, which is often left in it.
    if _value(character, "health", "hitdice") or name.lower() not in ("", "unnamed hero"):
        name = name or _value(character, "race", "name")
        yield Entry(quoted(name), partial(_read, character, name, player))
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
    character.max_dex = _value(hero, "penalties/penalty[@name='Max Dex Bonus']", "value")
    if not character.max_dex and hero.find("armorclass[@fromdexterity]") is None:
        character.max_dex = "none"
    if resistance := re.fullmatch(r"\+?([1-9])", _value(hero, "saves/save", "fromresist")):
        character.bonuses.append(Modifier("save", int(resistance[1]), "resistance"))
    _weapons(hero, character)
    _features(hero, character)
    character.spells = list(_spells(hero))
    if (damage := _value(hero, "health", "damage")).strip("0"):
        character.assumed.append(f"full health, though the file shows {damage} damage")
    if not player and hero.get("relationship") == "ally":
        character.assumed.append("a foe, as it is no player's character")
    return [character.sheet()]


def _parts(hero: Element, name: str) -> Parts:
    value = partial(_value, hero)
    kinds = [*hero.iterfind("types/type[@active='yes']"), *hero.iterfind("types/type")]
    subtypes = ", ".join(each.get("name", "") for each in hero.iterfind("subtypes/subtype"))
    armor = {"armor": value("armorclass", "fromarmor")}
    if hero.find("defenses") is not None:
        pieces = hero.iterfind("defenses/armor[@equipped='yes']")
        armor = armor_parts(armor["armor"], [(piece.get("name", ""), piece.get("ac", "")) for piece in pieces])
    bonuses = {
        part: value("armorclass", f"from{part}") for part in ("shield", "natural", "dodge", "deflect", "dexterity")
    }
    return Parts(
        name,
        pathfinder=hero.find("maneuvers") is not None,
        cr=value("challengerating", "text"),
        size=value("size", "name"),
        type=f"{kinds[0].get('name', '')} ({subtypes})" if kinds else "",
        alignment=value("alignment", "name"),
        gear=", ".join(item.get("name", "") for item in hero.iterfind("magicitems/item")),
        hp=value("health", "hitpoints"),
        hit_dice=value("health", "hitdice"),
        ac=armor_class(value("armorclass", "ac"), armor | bonuses),
        touch=value("armorclass", "touch"),
        flat_footed=value("armorclass", "flatfooted"),
        initiative=value("initiative", "total"),
        bab=value("attack", "baseattack"),
        cmb=value("maneuvers", "cmb"),
        cmd=value("maneuvers", "cmd"),
        saves=", ".join(f"{save.get('abbr')} {save.get('save')}" for save in hero.iterfind("saves/save")),
        scores=", ".join(map(_score, hero.iterfind("attributes/attribute"))),
        skills="Heal " + _signed(value("skills/skill[@name='Heal']", "value")),
    )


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


def _weapon(element: Element) -> Weapon:
    name = element.get("name", "")
    # A race's own attacks can't be bought, and so have no quantity.
    own = element.get("useradded") == "no" and "quantity" not in element.attrib
    natural = own or "Natural" in element.get("categorytext", "") or weapon(plain(name[:200])).grip == "natural"
    return Weapon(
        name,
        element.get("attack", ""),
        element.get("damage", ""),
        element.get("crit", ""),
        _HANDS.get(element.get("equipped", ""), ""),
        natural and not name.lower().startswith(("unarmed", "gauntlet")),
        element.get("typetext", ""),
    )


def _features(hero: Element, character: Character) -> None:
    features = character.features
    lists = {
        **dict.fromkeys(("health", "defensive", "damagereduction", "resistances", "weaknesses"), features.others),
        **{"immunities": features.immune, "auras": features.auras, "attack": features.attacks, "otherspecials": None},
    }
    for tag, under in lists.items():
        for special in hero.iterfind(f"{tag}/special"):
            name = special.get("name") or special.get("shortname", "")
            features.add(name, special.findtext("description", ""), under)


def _spells(hero: Element) -> Iterator[Spell]:
    for special in hero.iterfind("spelllike/special"):
        yield innate(special.get("name", ""), "")
    slots = {
        (career.get("name", "").partition(" (")[0], level.get("level")): level.get("maxcasts")
        for career in hero.iterfind("spellclasses/spellclass")
        for level in career.iterfind("spelllevel")
    }
    for tag, kind in (("spellsmemorized", "Spells Prepared"), ("spellsknown", "Spells Known")):
        for spell in hero.iterfind(f"{tag}/spell"):
            row, left = spell.get("level", "0"), spell.get("castsleft", "")
            if tag == "spellsknown" and (daily := slots.get((spell.get("class", "").partition(" (")[0], row))):
                row, left = f"{row} ({daily}/day)", ""
            copies = int(left[:2]) if left.isdecimal() else 1
            name, dc = spell.get("name", ""), spell.get("dc", "")
            yield Spell(heading(kind, spell.get("casterlevel", "")), row, name, copies, dc)
