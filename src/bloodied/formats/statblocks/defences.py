"""A d20 stat block's feats and defences, in Pathfinder's wording or 3.5's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from bloodied.core.abilities import Ability
from bloodied.core.errors import Refused
from bloodied.core.sheet import ENERGIES, WEAPON_TAGS, Reduction
from bloodied.formats import values
from bloodied.formats.abilities.reading import written
from bloodied.formats.immunities import IMPLIED, NO_VITALS, read_immunities
from bloodied.formats.statblocks.listings import ListedPower
from bloodied.formats.statblocks.subtypes import KIN
from bloodied.formats.words import NOTHING, split, unbracketed

# A paste from a PDF loses the comma at the end of each line, so well-known names are picked out wherever they stand.
_FEATS = re.compile(
    r"\b((?:(?:improved|greater|epic|mythic) )?(?:toughness|weapon finesse|diehard|endurance|brute force fighter"
    r"|initiative|power attack|iron will|great fortitude|lightning reflexes|combat reflexes|combat expertise|dodge"
    r"|mobility|(?:great )?cleave|vital strike|multiattack|two-weapon fighting|weapon focus|weapon specialization"
    r"|skill focus|point[- ]blank shot|precise shot|alertness|blind-fight|flyby attack))b?\b( \([^()]{3,40}\))?"
)
# Raised letters that mark a bonus feat, a mythic one or its book: "DodgeB", "Dodge[B]", "Dodge (B)", "Dodge†".
_FEAT_MARKS = re.compile(
    r"(?<=[a-z)])[A-Z]{1,4}[0-9]?\b|(?<=[a-z]{3})[0-9]\b| ?\[[^\]]{0,12}\]| ?\([A-Z]{1,4}\)|[†‡^*]"
)
_ENERGY = "|".join(ENERGIES)
_OPPOSITE = {"fire": "cold", "cold": "fire"}
_NEXT_ITEM = re.compile(r"[,;]|(?<=\)) (?=[a-z]{4})|(?<=[0-9]) (?=spell resistance)")
_REDUCTION = re.compile(r"(?:dr |damage reduction |and )?([0-9]+ ?/[^(]*)(\(.*)?")
_ANOTHER_REDUCTION = re.compile(r" (?:and |or |plus )?(?:dr )?(?=[0-9]+ ?/ ?[a-z-])")
_HEALING = re.compile(r"(fast healing|regeneration) ([0-9]{1,3})\b(.*)")
_STOPPERS = re.compile(rf"\b(?:{'|'.join(WEAPON_TAGS)}|{_ENERGY})\b")
_AMOUNT = re.compile(rf"\b({_ENERGY})\b|([0-9]{{1,3}})")
_POINTS = re.compile(r"\((?:up to )?([1-9][0-9]{0,3}) (?:points?|hp)\)$")
_LISTS = (
    ("immune", re.compile(r"(?:immune|immunity|immunities)(?: to)? (.+)|(.+) immunity")),
    ("vulnerable", re.compile(r"(?:vulnerable|vulnerability|vulnerabilities) to (.+)|(.+) vulnerability")),
    ("resist", re.compile(rf"(?:resist|resistance to|resistance) (.+)|((?:and )?(?:{_ENERGY})\b.* resistance [0-9]+)")),
)
_TURNING = re.compile(
    r"(?:channel|turn) resistance \(?\+? ?([0-9]{1,2})\)?|\+? ?([0-9]{1,2}) (?:channel|turn) resistance"
)
_SENSES = re.compile(r"(?<!all-around )vision|\bscent\b|tremorsense|blindsense|^immunities$")
_SAME = {"incorporeal traits": "incorporeal", "swarm traits": "swarm"}


def read_feats(text: str) -> tuple[str, ...]:
    """`text` keeps its capitals, which tell a mark from the end of a feat's name."""
    feats: list[str] = []
    text = re.sub(r"\b[Ii]mp\. ", "Improved ", text)
    for item in split(values.text(_FEAT_MARKS.sub("", text)), _NEXT_ITEM):
        item = re.sub(r" ?\((?:x?[0-9]+|bonus(?: feat)?|mythic)\)", "", item)
        parts = _FEATS.split(item) if "(" not in _FEATS.sub("", item).partition(" ")[0] else [item]
        feats += [part.strip() for part in parts[::3]]
        feats += [name + (choice or "") for name, choice in zip(parts[1::3], parts[2::3], strict=True)]
    return values.words([feat for feat in feats if len(feat) > 1][: values.MAX_ITEMS])


def stoppers(text: str) -> tuple[str, ...]:
    """The kinds of damage named as stopping regeneration."""
    return tuple(dict.fromkeys(_STOPPERS.findall(text)))


@dataclass
class DefenceLine:
    dr: list[Reduction] = field(default_factory=list)
    resist: dict[str, int] = field(default_factory=dict)
    immune: list[str] = field(default_factory=list)
    vulnerable: list[str] = field(default_factory=list)
    special: list[str] = field(default_factory=list)
    limited: list[Ability] = field(default_factory=list)  # protections that stop only so many points
    others: list[ListedPower] = field(default_factory=list)  # the items that are no defence
    figures: dict[str, Any] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    turned: bool = False  # its game's clerics turn undead, and don't channel

    def fields(self) -> dict[str, Any]:
        lists = {name: values.words(getattr(self, name)[: values.MAX_ITEMS]) for name in ("immune", "vulnerable")}
        return {"dr": tuple(dict.fromkeys(self.dr)), "resist": tuple(self.resist.items())} | lists | self.figures

    def read(self, text: str, likely: str = "") -> None:
        """A list of anything. `likely` is the trigger that the list implies for an ability in it."""
        last = ""
        for item in _items(text):
            if listed := next(((name, found) for name, form in _LISTS if (found := form.fullmatch(item))), None):
                last = listed[0]
                self._listed(last, listed[1][1] or listed[1][2])
            elif item.startswith(("dr ", "damage reduction ")) or (last == "dr" and _REDUCTION.fullmatch(item)):
                last = "dr"
                self._reductions(item)
            elif last and _goes_on(last, item):  # "immunity to acid, cold, and fire"
                self._listed(last, item)
            else:
                last = ""
                self._item(item, likely)

    def read_list(self, name: str, text: str) -> None:
        """What stands under the heading "immune" or "resist"."""
        # In "acid, cold, and fire 10" the figure is for all three.
        joined = re.sub(rf"\b({_ENERGY}),(?: and)? (?=(?:{_ENERGY})\b)", r"\1 and ", text)
        for item in _items(joined if name == "resist" else text):
            self._listed(name, item)

    def inherit(self, subtypes: Iterable[str]) -> list[str]:
        """Apply the defences of its kin, and say whose. A block that prints any of its own is taken at its word."""
        traits = [each.removesuffix(" traits") for each in (*self.immune, *self.special) if each.endswith(" traits")]
        printed = self.dr or self.resist or self.vulnerable or any(not it.endswith(" traits") for it in self.immune)
        kin = [] if printed else [each for each in dict.fromkeys((*subtypes, *traits)) if each in KIN]
        for each in kin:
            self.read_list("immune", KIN[each].immune)
            self.read_list("resist", KIN[each].resist)
            self.read(KIN[each].others)
        return [f"the defences of any {each}, as it prints none" for each in kin]

    def imply(self, kinds: list[str], pathfinder: bool) -> None:
        """What goes with a type, a subtype or "ooze traits"."""
        named = [item.removesuffix(" traits") for item in (*self.immune, *self.special) if item not in _OPPOSITE]
        for kind in (*kinds, *named):
            self.immune += IMPLIED.get(kind, ())
            if kind in _OPPOSITE:
                self.vulnerable.append(_OPPOSITE[kind])
            if kind in ("incorporeal", "swarm"):
                self.special.append(kind)
            if not pathfinder and kind in ("undead", "construct", "plant"):
                self.immune += NO_VITALS
        self.vulnerable = [energy for energy in self.vulnerable if energy not in self.immune]

    def _listed(self, name: str, item: str) -> None:
        item = item.removeprefix("and ")
        bare, points = unbracketed(item), _POINTS.search(item)
        if points and name == "immune" and bare in ENERGIES:
            self._protect(f"protection from {bare}", f"immune={bare} points={points[1]}")
        elif bare != item:  # a proviso, such as "(ranged attacks only)"
            self.unread.append(f"{name} {item}")
        elif name == "resist":
            self._resist(bare)
        elif name == "immune":
            known, rest = read_immunities(bare)
            self.immune += known
            if rest:
                self.unread.append(f"immune {rest}")
        else:
            energies = re.findall(rf"\b(?:{_ENERGY})\b", bare)
            self.vulnerable += energies
            if "critical hits" in bare or not energies:
                self.special.append(f"vulnerable to {'critical hits' if energies else bare}")

    def _protect(self, name: str, figures: str) -> None:
        self.limited.append(written(name, ["running", figures]))

    def _resist(self, item: str) -> None:
        waiting: list[str] = []
        found: dict[str, int] = {}
        for energy, amount in _AMOUNT.findall(item):
            waiting += [energy] if energy else []
            if amount:
                found |= dict.fromkeys(waiting, int(amount))
                waiting = []
        self.resist |= {energy: amount for energy, amount in found.items() if amount}
        if waiting or not found:
            self.unread.append(f"resist {item}")

    def _item(self, item: str, likely: str) -> None:
        if healing := _HEALING.fullmatch(item):
            self._healing(healing)
        elif resistance := re.fullmatch(r"(?:sr|spell resistance) ([0-9]{1,2})\.?", item):
            self.figures["sr"] = int(resistance[1])
        elif turning := _TURNING.fullmatch(item):
            self.special.append(f"{'turn' if self.turned else 'channel'} resistance +{turning[1] or turning[2]}")
        elif item == "improved uncanny dodge":
            self.special += ["uncanny dodge", item]
        elif sneak := re.search(r"sneak attack \(?\+? ?([0-9]{1,2})d6\)?", item):
            self.figures["sneak"] = int(sneak[1])
            self.others += [ListedPower(rest, likely) for rest in (item[: sneak.start()], item[sneak.end() :])]
        elif item in _SAME or re.fullmatch(r"[a-z]+(?: lord)? traits|amorphous", item):
            self.special.append(_SAME.get(item, item))
        elif not _SENSES.search(item):
            self.others.append(ListedPower(item, likely))
            if re.search(r"(?<!orc )\bferocity", item):
                self.special.append("ferocity")

    def _reductions(self, text: str) -> None:
        """ "DR 10/cold iron and good" is one, and "DR 10/cold iron and 5/good" is two."""
        for item in split(re.sub(r"^(?:dr|damage reduction) ", "", text), _ANOTHER_REDUCTION):
            found, points = _REDUCTION.fullmatch(item), _POINTS.search(item)
            try:
                listed = values.reductions(found[1].strip(". ")) if found else ()
            except Refused:
                listed = ()
            if found and listed and not found[2]:
                self.dr += listed
            elif listed and points and listed[0].bypass in ("-", *WEAPON_TAGS):
                name = "stoneskin" if listed[0].bypass == "adamantine" else "damage reduction"
                self._protect(name, f"dr={listed[0].amount}:{listed[0].bypass} points={points[1]}")
            elif item not in NOTHING:
                self.unread.append(f"dr {item}")

    def _healing(self, found: re.Match[str]) -> None:
        if found[1] == "regeneration":
            self.figures |= {"regeneration": int(found[2]), "regeneration_stopped_by": stoppers(found[3])}
        elif not found[3]:
            self.figures["fast_healing"] = int(found[2])
        if found[3] and not (found[1] == "regeneration" and stoppers(found[3])):
            self.unread.append(found[0])


def _goes_on(name: str, item: str) -> bool:
    if name == "immune":
        return item.startswith("and ") or not (read_immunities(item)[1] or item.endswith("traits"))
    return name != "dr" and bool(re.fullmatch(rf"(?:and )?(?:{_ENERGY})(?: [0-9]+)?(?: and .*)?|and .*", item))


def _items(text: str) -> Iterator[str]:
    return (item for item in split(values.text(text), _NEXT_ITEM)[: values.MAX_ITEMS] if item not in NOTHING)
