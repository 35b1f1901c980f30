"""A builder's feats and special abilities, reworded as a stat block lists them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bloodied.core.abilities import Ability
from bloodied.core.sheet import ENERGIES
from bloodied.formats.abilities.descriptions.prose import shown
from bloodied.formats.abilities.usual import NAMES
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
    r"(?:orc )?ferocity|(?:improved )?(?:evasion|uncanny dodge)|rage\b|vulnerab|incorporeal|staggered|turn undead"
    r"|all-around vision|blindsight|see invisibility|true seeing"
)
_TURNING = re.compile(r"(?:channel|turn) resistance(?: \(?\+?([0-9]+)\)?)?")
_AMOUNT_TOLD = re.compile(r"\b(?:at|add|has|heals?|regains?|regenerates?) \+?([0-9]{1,3})\b")
_OWN_FIGURES = re.compile(r"\bdc(?: is)? [0-9]+\b(?! ?\+)|[0-9]d[0-9]+\b(?! round)")  # not "DC 10 + 1/2..."
_BREATH = re.compile(r"([0-9]+)(?:'|-? ?f[a-z]+\.?) (cone|line) of ([a-z]+(?: (?!dc\b)[a-z]+)?)")


@dataclass
class Features:
    attacks: list[str] = field(default_factory=list)
    auras: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    immune: list[str] = field(default_factory=list)
    resist: list[str] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    only_shown: list[Ability] = field(default_factory=list)
    poisoned: dict[str, str] = field(default_factory=dict)  # the DC of each attack's poison, where that is all it gives
    touches: list[str] = field(default_factory=list)  # the sentences that call something a touch attack
    unread: list[str] = field(default_factory=list)

    def add(self, name: str, description: str = "", under: list[str] | None = None, racial: bool = False) -> None:
        """One that belongs `under` none of the lists is kept only if it is known to matter in a fight.

        A monster's `racial` ability is read with its description. A class's describes every level at once.
        """
        name, told = _KIND.sub("", plain(name[:300])), plain(description[:1500])
        if not name or self._defence(name, told) or self._attack(name, told) or self._breath(name, told):
            return
        title = re.split(r" ?\(|:| [0-9+]", name)[0]
        if _FIGHTING.match(name):
            self.others.append(name.partition(" (")[0])
        elif title == "frightful presence":
            self.auras.append(f"{title} ({dc[0]})" if (dc := _stated_dc(f"{name} {told}")) else title)
        elif under is not None or _OWN_FIGURES.search(name):
            (self.attacks if under is None else under).append(_one_item(name))
            if racial:
                self._describe(
                    title, told, general=title in NAMES and not (_OWN_FIGURES.search(told[:200]) or _stated_dc(told))
                )

    def _describe(self, title: str, told: str, general: bool) -> None:
        if told and not general and not title.endswith(" traits"):
            self.paragraphs.append(f"{title.title()} (Ex) {told}")
            self.touches += re.findall(r"[^.]*\btouch attack", told)[:1]

    def _breath(self, name: str, told: str) -> bool:
        """A dragon has one entry for each breath, such as "70' Cone of Fire 24d10 Fire, DC 34"."""
        if name != "breath weapon" or not (found := _BREATH.match(told)):
            return False
        (feet, shape, what), told = found.groups(), told.partition(". ")[0]
        dice, dc = re.search(r"[0-9]+d[0-9]+\b(?! round)", told), _stated_dc(told)
        if what in ENERGIES and dice and dc:
            first = not any(each.startswith(f"{name} (") for each in self.attacks)
            figures = [f"{feet}-ft. {shape}, {dice[0]} {what}, reflex {dc[0]} half", *re.findall(r"[0-9]+/day", told)]
            self.attacks.append(f"{name if first else f'{what} breath'} ({', '.join(figures)})")
        else:
            self.only_shown.append(shown(f"{what} breath", [], told))
        return True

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
        elif name in ("fast healing", "regeneration") and (found := _AMOUNT_TOLD.search(told[:120])):
            stoppers = told.partition(". ")[0][found.end() :] if name == "regeneration" else ""
            self.others.append(f"{name} {found[1]} {_one_item(stoppers)}".strip())
        elif (found := _TURNING.fullmatch(name)) and (amount := found if found[1] else _AMOUNT_TOLD.search(told)):
            self.others.append(f"channel resistance +{amount[1]}")
        return bool(found)

    def _attack(self, name: str, told: str) -> bool:
        if found := _WITH_DICE.match(name):
            return self._with_dice(found[1], f"{name} {told}")
        if courage := re.search(r"inspire courage \(?(\+[1-9])", name):
            self.attacks.append(f"bardic performance (inspire courage {courage[1]})")
            return True
        if re.match(r"bombs?\b.*[0-9]d[0-9]", name):  # the bomb itself is among its weapons
            daily = re.search(r"[0-9]+/day", name)
            self.unread.append("its bombs' splash" + (f", and their limit of {daily[0]}" if daily else ""))
            return True
        if not (found := re.match(r"(poison|disease)(?=:| \(|$)|(?:improved )?grab\b|trip(?=:| \(|$)", name)):
            return False
        carrier = re.search(r": (\w+)", name)
        if found[1] == "poison" and carrier and (dc := _stated_dc(name)) and not _stated_dc(told):
            self.poisoned[carrier[1]] = dc[0]
            self.unread.append("what its poison does, which the file doesn't say")
            return True
        self.attacks.append(found[0])
        where = carrier[1].title() if carrier else "Melee"
        # Most descriptions are the general rule, with none of this creature's figures.
        if found[1] and (course := re.search(r"save \w+ dc [0-9].*", told)):
            spelt = re.sub(r"\brd(s?)\b", r"round\1", course[0].replace("freq ", "frequency "))
            lead = told[: course.start()].rpartition(". ")[2] if "injury" in told and not carrier else ""
            self.paragraphs.append(f"{found[0].title()} (Ex) {lead or f'{where}-injury; '}{spelt}")
        elif carrier:
            self.paragraphs.append(f"{found[0].title()} (Ex) {where}, {name.partition('(')[2].strip(')')}.")
        else:
            self._describe(found[0], told, general=not (_stated_dc(told) or "must hit with" in told))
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


def _stated_dc(words: str) -> re.Match[str] | None:
    return re.search(r"\bdc [0-9]+\b(?! ?\+)", words)


def _one_item(name: str) -> str:
    """With one pair of brackets at most, and no comma outside them."""
    name = re.sub(r"(?<=[0-9])r\b", " rounds", name).replace(" + ", " plus ")
    title, *brackets = re.split(r"[():]| (?=[0-9]+d[0-9])", name, maxsplit=1)
    brackets = re.split(r"[()]", "".join(brackets))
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
