"""Telling whether two names are the same one, and naming a number of things."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode doesn't take apart into a base and an accent
_PLAIN = str.maketrans({"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})  # noqa: RUF001


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Without case, punctuation or accents. The vowel signs of other scripts are letters, and stay."""
    bare = re.sub("[\u0300-\u036f\ufe00-\ufe0f]", "", unicodedata.normalize("NFKD", name.casefold())).translate(_PLAIN)
    return "".join(each for each in bare if unicodedata.category(each)[0] in "LNM") or name


def several(number: int, thing: str) -> str:
    """`1 round`, `3 rounds`."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
