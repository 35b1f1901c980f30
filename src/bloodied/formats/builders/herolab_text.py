"""An early Hero Lab portfolio: one XML file, whose only totals are in a text stat block for each character."""

import html
import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import Sheet
from bloodied.formats.builders.arms import MATERIAL_RULE, BuilderWeapon
from bloodied.formats.builders.character import Character
from bloodied.formats.builders.herolab import EXPORT
from bloodied.formats.builders.spells import KnownSpell, heading, innate
from bloodied.formats.builders.unreadable import other_game
from bloodied.formats.classes import class_levels
from bloodied.formats.statblocks.blocks import MAX_BLOCK
from bloodied.formats.statblocks.d20 import KINDS, SIZE, BlockParts
from bloodied.formats.weapons import weapon
from bloodied.formats.words import FoundEntry, keyboard, plain, split

MAX_LINE = 4000
MAX_LINES = 300

# It writes Windows' dashes and quotation marks as the control characters of the same number.
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}
_WEAPON = re.compile(r"(.{1,200}?) ([+-][0-9]+(?:/[+-][0-9]+)*(?: x[0-9]+)?(?: touch)?|--?) \((.*)\)", re.I)
_CRITICAL = re.compile(r"(?:/(?:[0-9]+-)?20)?(?:/x[0-9]\S*)?(?= |$)")
_RUNS_ON = re.compile(
    r"[a-z]|(?:Light|Heavy|Hand|Composite|Bastard|Short|Lesser|Greater|Mass|Elven|Dwarven|Orc|Gnome)(?: \(.*)?$"
)
_CASTER = re.compile(r"(Spells (?:Known|Prepared)) \(CL ([0-9]+)")
_SPELL_ROW = re.compile(r"([0-9])(?:st|nd|rd|th)?( \([^()]*\))?[ -]+(.*)")


def old_portfolio_entries(document: Element) -> Iterator[FoundEntry]:
    game = document.find("game")
    folder = "" if game is None else game.get("folder", "")
    if folder not in ("pathfinder", "d20"):
        raise other_game("Hero Lab")
    for hero in document.iterfind("portfolio/hero"):
        text = hero.findtext("statblock", "")
        # With no class, or marked as an NPC, it is no player's.
        player = hero.find("container/pick/field[@menuthing='typNPC']") is None and bool(_classes(_lines(text)))
        for each in (hero, *hero.iterfind(".//*[statblock]")):
            lines = _lines(each.findtext("statblock", ""))
            name = each.get("heroname", "").translate(_WINDOWS).strip()
            if name or not _line(lines, "hp").startswith("0"):
                name = name or next(iter(lines), "").partition("\t")[0].title()
                yield FoundEntry(quoted(name), partial(_read, lines, name, player, folder == "pathfinder"))


def _lines(text: str) -> list[str]:
    """An indented line belongs to the one above."""
    whole = MATERIAL_RULE.sub("", keyboard(html.unescape(text[:MAX_BLOCK]).translate(_WINDOWS)))
    whole = re.sub(r" and\n +", " &&", whole)
    lines = re.sub(r"\n +", " ", whole).split("\n")[:MAX_LINES]
    return [line[:MAX_LINE].strip() for line in lines if line.strip("- ")]


def _line(lines: list[str], label: str) -> str:
    """The words after a label that starts a line or follows a semicolon."""
    found = re.search(rf"(?:^|; )(?:{label}) +([^;\n]*)", "\n".join(lines), re.M)
    return found[1].strip() if found else ""


def _classes(lines: list[str]) -> list[tuple[str, str]]:
    return [(name, str(level)) for name, level in class_levels(plain("".join(lines[1:2])[:300]))]


def _items(text: str) -> list[str]:
    """Names such as "Weapon Focus: Crossbow, Heavy" have commas of their own."""
    items: list[str] = []
    for piece in split(text):
        if items and items[-1][0].isupper() and _RUNS_ON.match(piece):
            items[-1] += f", {piece}"
        else:
            items.append(piece)
    return items


def _read(everything: list[str], name: str, player: bool, pathfinder: bool) -> list[Sheet]:
    end = next((at for at, line in enumerate(everything) if line.upper() == "SPECIAL ABILITIES"), len(everything))
    lines = everything[:end]
    if not _line(lines, "hp"):
        raise Refused(f"The portfolio has no stat block for it. {EXPORT}")
    character = Character(_parts(lines, name, pathfinder), player, _classes(lines), _items(_line(lines, "Feats")))
    character.melee = list(_weapons(_line(lines, "Melee weapon|Melee"), character))
    character.ranged = list(_weapons(_line(lines, "Ranged weapon|Ranged"), character))
    character.assumed.append("each weapon is used by itself, as the file doesn't say which are in hand")
    if not pathfinder:
        character.assumed.append("criticals are 20/x2, as the file doesn't give them")
    _features(lines, everything, character)
    character.spells = list(_spells(lines))
    return [character.sheet()]


def _parts(lines: list[str], name: str, pathfinder: bool) -> BlockParts:
    line = partial(_line, lines)
    kind = re.search(rf"\b{SIZE} ((?:{KINDS}).*)", "\n".join(lines[1:4]), re.I)
    rating = re.search(r"\bCR (\S+)$", lines[0])
    hp, _, dice = line("hp").partition(" ")
    scores = re.sub(r"[0-9]+/(?=[0-9])", "", line("Abilities Str|Str"))  # 16/20 is 20 with its gear
    return BlockParts(
        name,
        pathfinder=pathfinder,
        cr=rating[1] if rating else "",
        size=kind[1] if kind else "",
        type=kind[2] if kind else "",
        alignment=kind.string[: kind.start()].rstrip()[-2:].strip() if kind else "",
        hp=hp,
        hit_dice=dice.strip("()"),
        ac=line("AC"),
        initiative=line("Init"),
        bab=line("Base Atk"),
        cmb=line("CMB"),
        cmd=line("CMD"),
        saves=f"Fort {line('Fort')}",
        scores=f"Str {scores}",
        skills=line("Skills"),
        gear=", ".join(map(line, ("Combat Gear", "Other Gear", "Possessions"))),
    )


def _weapons(text: str, character: Character) -> Iterator[BuilderWeapon]:
    for item in filter(None, re.split(r" &&|(?<=\)) (?:and|or) ", text)):
        if not (found := _WEAPON.fullmatch(item.strip())):
            character.unread.append(item)
            continue
        name, bonuses, damage = found.groups()
        critical = next((each[0] for each in _CRITICAL.finditer(damage) if each[0]), "")
        natural = weapon(plain(name).partition(" (")[0]).grip == "natural"
        yield BuilderWeapon(name, bonuses, damage.replace(critical, "", 1), critical, natural=natural)


def _features(lines: list[str], everything: list[str], character: Character) -> None:
    features = character.features
    for label, under in (
        *((label, features.others) for label in ("Defensive Abilities", "Weakness(?:es)?")),
        *(("Aura", features.auras), ("Special Attacks", features.attacks), ("SQ", None)),
    ):
        for item in _items(_line(lines, label)):
            features.add(item, under=under)
    features.immune.append(_line(lines, "Immune"))
    features.resist.append(_line(lines, "Resist"))
    features.others += [f"{label} {figure}" for label in ("DR", "SR") if (figure := _line(lines, label))]
    for item in next((line for line in lines if line.startswith("hp ")), "").split(";")[1:]:
        features.add(item, under=features.others)
    for line in everything:  # some are only among the descriptions
        if described := re.match(r"([A-Z][^.,]{1,60}?) \((?:Ex|Su)\) (.*)", line):
            features.add(described[1], described[2])


def _spells(lines: list[str]) -> Iterator[KnownSpell]:
    for item in _items(_line(lines, "Spell-Like Abilities")):
        yield innate(item, "")
    under = ""
    for line in lines:
        if caster := _CASTER.search(line):
            under = heading(caster[1], caster[2])
        elif under and (row := _SPELL_ROW.fullmatch(line)):
            slots = row[2] if row[2] and "Known" in under else ""
            for item in _items(row[3]):
                dc = re.search(r"\(DC ([0-9]+)\)", item)
                yield KnownSpell(under, row[1] + slots, item, dc=dc[1] if dc else "")
        else:
            under = ""
