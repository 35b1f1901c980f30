"""A builder's feats, special abilities and spells, reworded as a stat block lists them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from bloodied.formats.words import plain

MAX_LIST = 3800  # characters, within what a stat block's list may hold

_ENERGY = r"acid|cold|electricity|fire|sonic"
_KIND = re.compile(r" ?\((?:ex|su|sp|ps)\)")
_REDUCTION = re.compile(r"(?:dr|damage reduction)?[ :(]*([0-9]+ ?/[^()]+)\)?")
_RESISTANCE = re.compile(
    rf"(?:(?:energy |damage )?resist(?:ance)?(?: to|,|:)? )?\(?({_ENERGY})\)?(?: resistance)?(?: \(?([0-9]+)\)?)?"
)
_IMMUNITY = re.compile(r"(?:immunity|immunities|immune)(?: to|,|:| -)? \(?([^()]+)\)?|(.+) immunity")
_SAYS_IMMUNE = re.compile(r"you are immune to (?:all )?([a-z -]{3,30})")
_RATED = re.compile(r"(fast healing|regeneration|spell resistance|sr)[ :(]+([0-9]+)\)?(.*)")
_WITH_DICE = re.compile(r"(?:[a-z]+ (?=channel))?(sneak attack|channel (?:positive |negative )?energy|lay on hands)")
# Most of a character's other qualities, such as Stonecunning, have no part in a fight.
_FIGHTING = re.compile(
    r"(?:orc )?ferocity|(?:improved )?(?:evasion|uncanny dodge)|rage\b|vulnerab|incorporeal|staggered"
)
_PUT_LAST = r"lesser|greater|mass|communal|improved"


class Spell(NamedTuple):
    heading: str  # such as "Spells Prepared (CL 5th)"
    row: str  # such as "2 (4/day)", for a level and its slots, or "3/day"
    name: str
    copies: int = 1
    dc: str = ""


@dataclass
class Features:
    attacks: list[str] = field(default_factory=list)
    auras: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    immune: list[str] = field(default_factory=list)
    resist: list[str] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)

    def add(self, name: str, description: str = "", under: list[str] | None = None) -> None:
        """One that belongs `under` none of the lists is kept only if it is known to matter in a fight."""
        name, told = _KIND.sub("", plain(name[:300])), plain(description[:1500])
        if not self._defence(name, told) and not self._attack(name, told):
            if _FIGHTING.match(name):
                self.others.append(name.partition(" (")[0])
            elif under is not None and name:
                under.append(_one_item(name))

    def _defence(self, name: str, told: str) -> bool:
        if found := _REDUCTION.fullmatch(name):
            self.others.append(f"dr {found[1]}")
        elif (found := _RESISTANCE.fullmatch(name)) and (found[2] or "resist" in name):
            amount = re.search(r"[0-9]+", found[2] or told)
            self.resist.append(f"{found[1]} {amount[0] if amount else ''}")
        elif found := _IMMUNITY.fullmatch(name) or _SAYS_IMMUNE.match(told):
            self.immune.append(found[1] or found[2])
        elif found := _RATED.fullmatch(name):
            self.others.append(f"{found[1].replace('spell resistance', 'sr')} {found[2]}{found[3]}")
        return bool(found)

    def _attack(self, name: str, told: str) -> bool:
        if found := _WITH_DICE.match(name):
            return self._with_dice(found[1], f"{name} {told}")
        if not (found := re.match(r"(poison|disease)(?=:| \(|$)|grab\b|trip(?=:| \(|$)", name)):
            return False
        self.attacks.append(found[0])
        carrier = re.search(r": (\w+)", name)
        where = carrier[1].title() if carrier else "Melee"
        # Most descriptions are the general rule, with none of this creature's figures.
        if found[1] and (course := re.search(r"save \w+ dc [0-9].*", told)):
            spelt = re.sub(r"\brd(s?)\b", r"round\1", course[0].replace("freq ", "frequency "))
            self.paragraphs.append(f"{found[0].title()} (Ex) {where}-injury; {spelt}")
        elif carrier:
            self.paragraphs.append(f"{found[0].title()} (Ex) {where}, {name.partition('(')[2].strip(')')}.")
        return True

    def _with_dice(self, name: str, words: str) -> bool:
        dice, dc = re.search(r"[0-9]+d6", words), re.search(r"\bdc [0-9]+", words)
        daily = re.search(r"([0-9]+)(?:/| times per | times a )day", words)
        if name == "sneak attack":
            self.attacks.append(f"{name} +{dice[0]}" if dice else f"{name} of unstated dice")
        else:
            figures = [found[0] for found in (dice, dc) if found] + ([f"{daily[1]}/day"] if daily else [])
            self.attacks.append(f"{name} ({', '.join(figures)})" if dice else name)
        return True


def _one_item(name: str) -> str:
    """With one pair of brackets at most, and no comma outside them."""
    title, *brackets = re.split(r"[()]", name)
    said = ", ".join(filter(None, map(str.strip, brackets)))
    return re.sub(r"[,;]", "", title).strip() + (f" ({said})" if said else "")


def listed(items: Iterable[str], separator: str = "; ") -> str:
    text = separator.join(dict.fromkeys(filter(None, items)))
    return text if len(text) <= MAX_LIST else text[:MAX_LIST].rpartition(separator)[0]


def feat_list(names: Iterable[str]) -> str:
    """ "Weapon Focus: Crossbow, Heavy" is "weapon focus (heavy crossbow)", and "Toughness +5" is "toughness"."""
    feats = []
    for name in names:
        bare = re.sub(r" \(dc [0-9]+\)| \([0-9]+(?:x|/\w+)\)| [+-][0-9+/d-]+$", "", plain(name[:200]))
        feat, _, choice = re.sub(r" - ", ": ", bare).partition(": ")
        if "proficiency" not in feat:
            feats.append(f"{feat} ({' '.join(reversed(choice.split(', ')))})" if choice else _one_item(feat))
    return listed(feats, ", ")


def spell_lists(spells: Iterable[Spell]) -> str:
    lines = []
    for heading, under in groupby(sorted(spells), lambda spell: spell.heading):
        lines.append(heading)
        for row, same in groupby(under, lambda spell: spell.row):
            lines.append(f"{row}-{', '.join(map(_spell, same))}")
    return " ".join(lines)


def _spell(spell: Spell) -> str:
    name = plain(spell.name[:200])
    copies = re.search(r"\(x([0-9])\)", name)
    degree = re.search(rf"(?:, |\()({_PUT_LAST})\b", name)
    name = re.split(r",| ?\(", name)[0]
    number = int(copies[1]) if copies else spell.copies
    figures = [str(min(number, 9))] if number > 1 else []
    if spell.dc.isdecimal() and int(spell.dc[:3]):
        figures.append(f"DC {spell.dc}")
    return (f"{degree[1]} {name}" if degree else name) + (f" ({', '.join(figures)})" if figures else "")


def innate(name: str, caster_level: str, times: str = "", dc: str = "") -> Spell:
    """A spell-like ability, whose uses are in `times` or else in its name."""
    words = plain(f"{times} {name}")
    daily = re.search(r"^([0-9]{1,2}) |([0-9]{1,2})/day", words)
    row = f"{daily[1] or daily[2]}/day" if daily else "constant" if "constant" in words else "at will"
    return Spell(heading("Spell-Like Abilities", caster_level), row, name, dc=dc)


def heading(kind: str, caster_level: str) -> str:
    return f"{kind} (CL {caster_level})" if caster_level.isdecimal() else kind
