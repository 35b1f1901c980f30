"""A builder lists every weapon that a character owns, under catalogue names. A stat block lists full attacks."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from bloodied.core.sheet import WEAPON_TAGS
from bloodied.formats.builders.features import Features
from bloodied.formats.weapons import WEAPONS, weapon
from bloodied.formats.words import plain

MAX_WEAPONS = 18  # of each kind, melee and ranged

Hand = Literal["both", "main", "off", "", "left behind"]
_ENERGY_WEAPONS = {"flaming": "fire", "frost": "cold", "icy": "cold", "shock": "electricity", "shocking": "electricity"}
_ENERGY_WEAPONS |= {"corrosive": "acid"}
_SOMETIMES = re.compile(r"\b(?:burst|(?:un)?holy|axiomatic|anarchic|bane|vorpal|wounding|thundering|vicious)\b")
_SPLASH = re.compile(r"alchemist'?s fire|holy water|^acid\b|^oil\b|tanglefoot|thunderstone")
_ASIDE = re.compile(r"\bstr ?\+? ?[0-9]+|\+[0-9]+ str\b|\bfrom armor\b|\bhead [12](?: only)?|\bnatural/\w+|\[[^][]*\]")
# Hero Lab may put one after a name: "Adamantine: Ignore hardness less than 20."
MATERIAL_RULE = re.compile(r"(?:\n\n|  )[A-Z][\w ]{1,30}: [^\n]{1,200}?\.(?= [+-][0-9]|[,;]|$)", re.M)
# Builders list these among the weapons, though none is part of a full attack.
_NO_SWING = re.compile(r"(?:trample|constrict|rend|rake|powerful charge|swallow whole|death roll|crush|tail sweep)\b")
_KINDS = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}


class BuilderWeapon(NamedTuple):
    """Each as the builder prints it."""

    name: str
    bonuses: str
    damage: str
    critical: str = ""
    hand: Hand = ""
    natural: bool = False
    kinds: str = ""  # such as "B/P"
    powers: str = ""  # such as "holy, flaming" or "magic", which a name of its own doesn't show


class Armoury:
    def __init__(self, trained_unarmed: bool, features: Features) -> None:
        self.trained_unarmed, self.features = trained_unarmed, features
        self.unread: list[str] = []
        self.left_out: list[str] = []

    def line(self, weapons: Iterable[BuilderWeapon]) -> str:
        """What is in hand makes the first full attack, then the natural attacks, then each other weapon by itself."""
        listed = [each for each in dict.fromkeys(weapons) if self._counts(each)]
        listed.sort(key=lambda each: (each.hand == "left behind", not _held(each), not each.natural, -_worth(each)))
        self.left_out += [book_name(each) for each in listed[MAX_WEAPONS:]]
        del listed[MAX_WEAPONS:]
        held = sorted(filter(_held, listed), key=lambda each: each.hand == "off")
        natural = [each for each in listed if each.natural]
        others = [[each] for each in listed if each not in held and not each.natural]
        if not self.trained_unarmed and not all(map(_unarmed, listed)):
            others = [routine for routine in others if not _unarmed(routine[0])]
        routines = (", ".join(map(self._attack, routine)) for routine in (held, natural, *others) if routine)
        return " or ".join(dict.fromkeys(routines))

    def _counts(self, each: BuilderWeapon) -> bool:
        name = plain(each.name)
        if (special := _NO_SWING.match(name)) and (each.natural or "(" in name):
            self.features.attacks.insert(0, _special_attack(special[0], each))
            return False
        if plain(each.damage) == "by spell":
            return False
        if _SPLASH.search(name) and not each.natural:
            self.left_out.append(book_name(each))
            return False
        if not re.search(r"[0-9]", each.bonuses) and not re.match(r"swarm|troop", name):
            self.unread.append(f"{book_name(each)}, which has no attack bonus")
            return False
        return "from armor" not in name or _held(each)

    def _attack(self, each: BuilderWeapon) -> str:
        name, bonuses = book_name(each), re.findall(r"[+-][0-9]+|^[0-9]+", plain(each.bonuses))
        copies = re.search(r"\bx([0-9]+)\b", plain(f"{each.name} {each.bonuses}"))
        number = int(copies[1][:3]) if copies else 1
        if each.natural and len(set(bonuses)) == 1:
            number, bonuses = max(number, len(bonuses)), bonuses[:1]
        if number > 1:
            name = f"{number} {_plural(name)}"
        if rest := dict.fromkeys(_SOMETIMES.findall(f"{name} {each.powers}")):
            self.unread.append(f"the extra damage of its {name} ({', '.join(rest)})")
        described = each.natural and any(name.split()[-1] in told for told in self.features.touches)
        touch = " touch" if described or "touch" in each.bonuses.lower() else ""
        signed = "/".join(f"{int(bonus[:4]):+}" for bonus in bonuses)
        notes = ", ".join(_notes(each, name))
        return f"{name} {signed}{touch} ({self._damage(each, name)})" + (f" [{notes}]" if notes else "")

    def _damage(self, each: BuilderWeapon, name: str) -> str:
        dice, *extras = plain(each.damage).split(" plus ")
        extras += [f"poison {dc}" for carrier, dc in self.features.poisoned.items() if carrier in name]
        if not re.search(r"[0-9]", dice):
            return " plus ".join(filter(None, [dice.strip("- "), *extras])) or "0"
        if ends := re.match(r"(\S+)/([0-9]+d[0-9]\S*)(.*)", dice):
            self.unread.append(f"the other end of its {name} ({ends[2]})")
            dice = ends[1] + ends[3]
        amount, _, kind = dice.partition(" ")
        subdues = re.search("nonlethal|subdual", each.powers)
        if subdues or (_unarmed(each) and not self.trained_unarmed):
            kind = "nonlethal"
        threat = re.search(r"[0-9]{1,2}-20", plain(each.critical))
        multiplier = re.search(r"x[0-9]", plain(each.critical))
        critical = [found[0] for found in (threat, multiplier) if found and found[0] != "x2"]
        powers = re.findall(r"[a-z]+", f"{name if name.startswith('+') else ''} {each.powers}")
        for energy in dict.fromkeys(_ENERGY_WEAPONS[word] for word in powers if word in _ENERGY_WEAPONS):
            if energy not in each.damage.lower():
                extras.append(f"1d6 {energy}")
        return " plus ".join([f"{'/'.join([amount, *critical])} {kind}".strip(), *extras])


def _special_attack(name: str, each: BuilderWeapon) -> str:
    dc = re.search(r"\bdc [0-9]+", plain(each.name))
    swings = f"2 claws {each.bonuses.split()[0]}" if name == "rake" and each.bonuses else ""
    return f"{name} ({', '.join(filter(None, (swings, plain(each.damage), dc[0] if dc else '')))})"


def _plural(name: str) -> str:
    return name if name.endswith("s") or " of " in name else name.replace("hoof", "hoove") + "s"


def _held(each: BuilderWeapon) -> bool:
    return each.hand in ("both", "main", "off") and not each.natural


def _unarmed(each: BuilderWeapon) -> bool:
    return each.name.lower().startswith("unarmed")


def _worth(each: BuilderWeapon) -> float:
    """Roughly, to put the best weapon first. Natural attacks go by their bonus, as a stat block lists them."""
    bonus = re.match(r"[+-]?[0-9]{1,3}", plain(each.bonuses))
    dice = re.match(r"([0-9]{1,3})d([0-9]{1,3})([+-][0-9]{1,3})?", plain(each.damage))
    average = int(dice[1]) * (int(dice[2]) + 1) / 2 + int(dice[3] or 0) if dice and not each.natural else 0
    return (int(bonus[0]) if bonus else 0) + average


def _notes(each: BuilderWeapon, name: str) -> Iterator[str]:
    known = weapon(name)
    if each.natural and known.grip != "natural":
        yield "natural"
    elif each.hand == "both" and known.grip in ("one-handed", None):
        yield "two-handed"
    elif each.hand == "off" and not each.natural:
        yield "off hand"
    tags = weapon(each.powers).tags | ({"magic"} if "magic" in each.powers.split(", ") else set())
    yield from sorted((tags - known.tags) & {*WEAPON_TAGS, "ghost touch"})
    if not known.listed:
        yield from (kind for letter, kind in _KINDS.items() if letter in each.kinds)


def book_name(each: BuilderWeapon) -> str:
    """ "+1 Longbow, Composite (Str +3)" and "Longbow +1 (Composite)" are both a "+1 composite longbow"."""
    text = re.sub(r"\bx[0-9]+\b", " ", _ASIDE.sub(" ", plain(MATERIAL_RULE.sub("", each.name[:200]))))
    if each.natural:
        text = text.partition("(")[0]  # whose bite it is
    text = re.sub(r"\([0-9][^()]*\)", "", text)  # how long a bomb's effect lasts
    plus = re.search(r"\+[0-9]{1,2}\b", text)
    head, *tails = (re.findall(r"[^\W\d_][^\W\d_]*(?:['-][^\W\d_]+)*", part) for part in re.split(r"[,(]", text))
    # The words after the comma go just before the weapon's own name.
    at = next((at for at in range(len(head)) if " ".join(head[at:]) in WEAPONS), max(0, len(head) - 1))
    words = [*head[:at], *(word for tail in tails for word in tail), *head[at:]]
    words = [word for word in words if word not in ("and", "or", "melee", "ranged", "plus", "small", "medium")][-8:]
    return " ".join([plus[0], *words] if plus else words).replace("masterwork", "mwk") or "attack"
