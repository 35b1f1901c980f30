"""A d20 stat block's feats, defences and special abilities, in Pathfinder's wording or 3.5's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bloodied.core.errors import Refused
from bloodied.core.sheet import ENERGIES, WEAPON_TAGS, Reduction, Spell
from bloodied.formats import values
from bloodied.formats.words import NOTHING, split, unbracketed

# A paste from a PDF loses the comma at the end of each line, so well-known names are picked out wherever they stand.
_FEATS = re.compile(
    r"\b((?:(?:improved|greater|epic|mythic) )?(?:toughness|weapon finesse|diehard|endurance|brute force fighter"
    r"|initiative|power attack|iron will|great fortitude|lightning reflexes|combat reflexes|combat expertise|dodge"
    r"|mobility|(?:great )?cleave|vital strike|multiattack|two-weapon fighting|weapon focus|weapon specialization"
    r"|skill focus|point[- ]blank shot|precise shot|alertness|blind-fight|flyby attack))b?\b( \([^()]{3,40}\))?"
)
_ENERGY = "|".join(ENERGIES)
_IMMUNITIES = re.compile(
    rf"\b({_ENERGY}|poison|disease|critical hits|nonlethal damage|precision damage|paralysis|sleep|[a-z]+ traits)\b"
    r"(?: energy| effects| damage)?"
)
_NO_VITALS = ("critical hits", "precision damage")
_IMPLIED = {
    **dict.fromkeys(("undead", "construct"), ("poison", "nonlethal damage")),
    **dict.fromkeys(("elemental", "ooze"), ("poison", *_NO_VITALS)),
    **dict.fromkeys(("swarm", "amorphous"), _NO_VITALS),
    **{"plant": ("poison",), "fire": ("fire",), "cold": ("cold",)},
}
_OPPOSITE = {"fire": "cold", "cold": "fire"}
_NEXT_ITEM = re.compile(r"[,;]|(?<=\)) (?=[a-z]{4})|(?<=[0-9]) (?=spell resistance)")
_REDUCTION = re.compile(r"(?:dr|damage reduction) ([0-9]+ ?/[^(]*)(\(.*)?")
_HEALING = re.compile(r"(fast healing|regeneration) ([0-9]{1,3})\b(.*)")
_STOPPERS = re.compile(rf"\b(?:{'|'.join(WEAPON_TAGS)}|{_ENERGY})\b")
_AMOUNT = re.compile(rf"\b({_ENERGY})\b|([0-9]{{1,3}})")
_LISTS = (
    ("immune", re.compile(r"(?:immune|immunity|immunities)(?: to)? (.+)|(.+) immunity")),
    ("vulnerable", re.compile(r"(?:vulnerable|vulnerability|vulnerabilities) to (.+)|(.+) vulnerability")),
    ("resist", re.compile(rf"(?:resist|resistance to|resistance) (.+)|((?:and )?(?:{_ENERGY})\b.* resistance [0-9]+)")),
)
_GOES_ON = re.compile(rf"(?:and )?(?:{_ENERGY}|poison|disease|paralysis|sleep)(?: [0-9]+)?(?: and .*)?|and .*")
_SENSES = re.compile(r"vision|\bscent\b|tremorsense|blindsense|^immunities$")


def read_feats(text: str) -> tuple[str, ...]:
    """`text` keeps its capitals, which tell a bonus feat's raised B from the end of its name."""
    feats: list[str] = []
    for item in split(values.text(re.sub(r"(?<=[a-z)])(?:B|APG|UC|UM)\b", "", text)), _NEXT_ITEM):
        item = re.sub(r" ?\(x?[0-9]+\)", "", item)
        parts = _FEATS.split(item) if "(" not in _FEATS.sub("", item).partition(" ")[0] else [item]
        feats += [part.strip() for part in parts[::3]]
        feats += [name + (choice or "") for name, choice in zip(parts[1::3], parts[2::3], strict=True)]
    return values.words([feat for feat in feats if len(feat) > 1][: values.MAX_ITEMS])


def stoppers(text: str) -> tuple[str, ...]:
    """The kinds of damage named as stopping regeneration."""
    return tuple(dict.fromkeys(_STOPPERS.findall(text)))


@dataclass
class Abilities:
    dr: list[Reduction] = field(default_factory=list)
    resist: dict[str, int] = field(default_factory=dict)
    immune: list[str] = field(default_factory=list)
    vulnerable: list[str] = field(default_factory=list)
    special: list[str] = field(default_factory=list)
    spells: list[Spell] = field(default_factory=list)
    figures: dict[str, Any] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    def fields(self) -> dict[str, Any]:
        lists = {
            name: values.words(getattr(self, name)[: values.MAX_ITEMS]) for name in ("immune", "vulnerable", "special")
        }
        spells = tuple(self.spells[:1])
        return {"dr": tuple(dict.fromkeys(self.dr)), "resist": tuple(self.resist.items()), "spells": spells} | (
            lists | self.figures
        )

    def read(self, text: str, within: str = "") -> None:
        """A list of abilities. `within` is the heading that it stands under, when that is "immune" or "resist"."""
        last = ""
        for item in _items(text):
            if within:
                self._list(within, item)
            elif listed := next(((name, found) for name, form in _LISTS if (found := form.fullmatch(item))), None):
                last = listed[0]
                self._list(last, listed[1][1] or listed[1][2])
            elif last and _GOES_ON.fullmatch(item):  # "immunity to acid, cold, and fire"
                self._list(last, item)
            else:
                last = ""
                self._item(item)

    def imply(self, kinds: list[str], pathfinder: bool) -> None:
        """What goes with a type, a subtype or "ooze traits"."""
        for kind in kinds:
            self.immune += _IMPLIED.get(kind, ())
            self.vulnerable += [_OPPOSITE[kind]] if kind in _OPPOSITE else []
            self.special += [kind] * (kind in ("incorporeal", "swarm"))
            if not pathfinder and kind in ("undead", "construct", "plant"):
                self.immune += _NO_VITALS
        named = [item.removesuffix(" traits") for item in (*self.immune, *self.special) if item not in _OPPOSITE]
        self.immune += [immunity for kind in named for immunity in _IMPLIED.get(kind, ())]
        self.vulnerable = [energy for energy in self.vulnerable if energy not in self.immune]

    def _list(self, name: str, item: str) -> None:
        bare = unbracketed(item).removeprefix("and ")
        if bare != item.removeprefix("and ") and not self._holds(f"{name} {item}"):
            return
        if name == "resist":
            self._resist(bare)
            return
        for part in re.split(r" and | or ", bare):
            getattr(self, name).extend(filter(None, map(str.strip, _IMMUNITIES.split(part))))

    def _holds(self, item: str) -> bool:
        """A defence with a proviso is listed as unread. It still counts if the proviso is only a number of points."""
        self.unread.append(item)
        return bool(re.search(r"\([0-9]+ (?:points|hp)\)$", item))

    def _resist(self, item: str) -> None:
        waiting: list[str] = []
        found: dict[str, int] = {}
        for energy, amount in _AMOUNT.findall(item):
            waiting += [energy] if energy else []
            if amount:
                found |= dict.fromkeys(waiting, int(amount))
                waiting = []
        self.resist |= found
        if waiting or not found:
            self.unread.append(f"resist {item}")

    def _item(self, item: str) -> None:
        if item.startswith(("dr ", "damage reduction ")):
            self._reduction(item)
        elif healing := _HEALING.fullmatch(item):
            self._healing(healing)
        elif sneak := re.search(r"sneak attack \(?\+? ?([0-9]{1,2})d6\)?", item):
            self.figures["sneak"] = int(sneak[1])
            self.special += map(_title, (item[: sneak.start()], item[sneak.end() :]))
        elif not _SENSES.search(item):
            self.special.append(_title(item))
            self.special += ["ferocity"] * bool(re.search(r"(?<!orc )\bferocity", item))
            if item.startswith("breath weapon"):
                self._breath(item)

    def _reduction(self, item: str) -> None:
        found = _REDUCTION.fullmatch(item)
        try:
            if not found:
                self.unread.append(item)
            elif not found[2] or self._holds(item):
                self.dr += values.reductions(found[1].strip(". "))
        except Refused:
            self.unread.append(item)

    def _healing(self, found: re.Match[str]) -> None:
        if found[1] == "fast healing":
            if not found[3] or self._holds(found[0]):
                self.figures["fast_healing"] = int(found[2])
            return
        self.figures |= {"regeneration": int(found[2]), "regeneration_stopped_by": stoppers(found[3])}
        if found[3] and not stoppers(found[3]):
            self.unread.append(found[0])

    def _breath(self, item: str) -> None:
        damage = re.search(rf"\b([1-9][0-9]?d[1-9][0-9]?) (?:points of )?({_ENERGY})", item)
        if damage and (dc := re.search(r"\bdc ([0-9]{1,2})\b", item)):
            daily = re.search(r"\b([1-9])/day", item)
            table = {"name": "breath weapon", "damage": damage[1], "energy": damage[2], "dc": dc[1]}
            table |= {"save": "fort" if "fort" in item else "ref", "casts": daily[1] if daily else 2}
            self.spells += values.spells([table | {"targets": 2 if "line" in item else 3}])
            self.assumed.append(f"for simulations, {values.print_spell(self.spells[-1])}")


def _items(text: str) -> Iterator[str]:
    return (item for item in split(values.text(text), _NEXT_ITEM)[: values.MAX_ITEMS] if item not in NOTHING)


def _title(item: str) -> str:
    return unbracketed(item).strip(". ")
