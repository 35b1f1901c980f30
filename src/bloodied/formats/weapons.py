"""The standard weapons and natural attacks: how each is held, and what DR it gets past."""

import re
from functools import lru_cache
from typing import NamedTuple

from bloodied.core.sheet import Grip


class WeaponType(NamedTuple):
    grip: Grip | None  # None where only the printed damage can tell
    finesse: bool = False
    tags: frozenset[str] = frozenset()
    listed: bool = False


_KINDS = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
_TABLE: dict[Grip | None, dict[str, str]] = {
    "light": {
        "b": "gauntlet, unarmed strike, unarmed, flurry of blows, flurry, light mace, light hammer, sap, nunchaku, "
        "sai, light shield, brass knuckles, cestus, tonfa",
        "p": "punching dagger, spiked gauntlet, light pick, short sword, shortsword, starknife, siangham, "
        "armor spikes, spiked armor, spiked light shield, light spiked shield, stiletto",
        "s": "sickle, throwing axe, handaxe, hand axe, hatchet, kukri, kama",
        "ps": "dagger, knife, knives, gladius, wakizashi",
    },
    "one-handed": {
        "b": "club, heavy mace, mace, flail, light flail, warhammer, hammer, heavy shield, shield bash, shield, torch",
        "p": "shortspear, short spear, heavy pick, pick, rapier, trident, javelin, spiked shield, "
        "spiked heavy shield, heavy spiked shield",
        "s": "battleaxe, battle axe, longsword, long sword, scimitar, whip, cutlass, falcata, khopesh, temple sword",
        "bp": "morningstar, morning star",
    },
    "two-handed": {
        "b": "quarterstaff, quarterstaves, staff, greatclub, great club, heavy flail, dire flail, earth breaker, maul",
        "p": "longspear, long spear, spear, lance, ranseur, spiked chain, pike",
        "s": "falchion, glaive, greataxe, great axe, greatsword, great sword, guisarme, curve blade, double axe, "
        "two-bladed sword, two-handed sword, bardiche, naginata",
        "ps": "halberd, scythe, urgrosh",
        "bp": "hooked hammer, lucerne hammer, bec de corbin",
    },
    None: {"s": "bastard sword, waraxe, katana"},
    "natural": {
        "bps": "bite, beak, jaws, mandible",
        "bs": "claw, foreclaw, rake",
        "b": "slam, hoof, hooves, tentacle, wing, pincer, tail, tail slap, slap, fist, butt, ram, stamp, stomp, "
        "kick, arm, tendril, vine, pseudopod, buffet, trample, coil, trunk",
        "p": "gore, horn, tusk, sting, stinger, quill, spine, fang, antler",
        "s": "talon",
        "": "swarm, touch, tongue, antenna, antennae",
    },
    "ranged": {
        "b": "sling, rock, boulder, bolas",
        "p": "bow, longbow, shortbow, crossbow, dart, blowgun, shuriken",
        "": "net",
    },
}
_FINESSE = {"rapier", "whip", "spiked chain", "curve blade"}
WEAPONS = {
    name: WeaponType(
        grip, grip in ("light", "natural") or name in _FINESSE, frozenset(map(_KINDS.__getitem__, kinds)), True
    )
    for grip, rows in _TABLE.items()
    for kinds, names in rows.items()
    for name in names.split(", ")
}
_QUALITIES = {
    "silver": "silver|silvered|mithral",
    "cold iron": "cold iron",
    "adamantine": "adamantine",
    "good": "holy",
    "evil": "unholy",
    "lawful": "axiomatic",
    "chaotic": "anarchic",
    "force": "force|spiritual weapon",
    "ghost touch": "ghost touch",
}
_ENHANCEMENT = re.compile(r"(?:^| )\+([0-9]{1,2})(?:/\+[0-9])? (?!str)")


def enhancement(name: str) -> int:
    found = _ENHANCEMENT.search(name)
    return int(found[1]) if found else 0


@lru_cache(maxsize=4096)
def weapon(name: str) -> WeaponType:
    """What a printed name, such as "+1 cold iron longsword of speed", says about the weapon."""
    tags = {tag for tag, words in _QUALITIES.items() if re.search(rf"\b(?:{words})\b", name)}
    tags |= {tag for tag, plus in (("magic", 1), ("epic", 6)) if enhancement(name) >= plus}
    found = _listed(re.split(r" of (?!blows)| with |\(", name)[0]) or _listed(name) or WeaponType(None)
    if re.search(r"\((?:two-handed|two hands|2h)\)", name):
        found = found._replace(grip="two-handed")
    return found._replace(tags=found.tags | tags)


def _listed(name: str) -> WeaponType | None:
    """The last weapon named, by its longest name: a "tail spike club" is a club."""
    words = re.findall(r"[a-z]+(?:-[a-z]+)?", name)
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - 3), end):
            phrase = " ".join(words[start:end])
            for singular in (phrase, phrase.removesuffix("s"), phrase.removesuffix("es")):
                if singular in WEAPONS:
                    return WEAPONS[singular]
    return None
