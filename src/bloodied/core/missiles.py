"""What Strength adds to the damage of a ranged weapon, which goes by the weapon's name."""

import re
from functools import lru_cache

_THROWN = re.compile(
    r"\b(?:thrown|throwing|javelin|(?:short)?spear|trident|harpoon|pilum|dagger|(?:star)?kni(?:fe|ve)|dart|shuriken"
    r"|(?:hand)?axe|hatchet|hammer|club|bola|boomerang|chakram|sling)s?\b"
)
_ROCK = re.compile(r"\b(?:rock|boulder)s?\b")
_BOW = re.compile(r"\b(?:long|short)?bows?\b")
_RATING = re.compile(r"\+([0-9]{1,2}) str|\bstr(?:ength)? \+([0-9]{1,2})")


@lru_cache(maxsize=4096)
def missile_strength(name: str, strength: int, printed: int) -> int:
    """For this Strength modifier. A composite bow that names no rating is rated for its `printed` damage bonus."""
    if _BOW.search(name):
        named = _RATING.search(name)
        rating = int(named[1] or named[2]) if named else max(0, printed) if "composite" in name else 0
        return min(strength, rating)
    if _THROWN.search(name):
        return strength
    return max(strength, strength * 3 // 2) if _ROCK.search(name) else 0
