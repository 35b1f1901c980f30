"""What 3.5's rules need from an entry's paragraphs, as items of `special`: whom it grabs, how it trips and turns."""

import re
from collections.abc import Iterable, Iterator, Mapping

from bloodied.core.sheet import SIZES
from bloodied.formats.classes import Levels

_STEPS = {"one": 1, "two": 2, "three": 3, "four": 4}
_RELATIVE = re.compile(rf"\b({'|'.join(_STEPS)}) size(?:s| categor(?:y|ies))? (smaller|larger)")
_OWN_SIZE = re.compile(r"\b(?:its (?:own )?|the same )size or smaller")
_NAMED = re.compile(rf"\b(any) size|\bup to ({'|'.join(SIZES)})\b|\b({'|'.join(SIZES)}) (?:size )?or smaller")
_TURNERS = {"cleric": 0, "paladin": 3, "blackguard": 2}  # the levels by which each lags behind a cleric
_TURNING = ("turn undead", "rebuke undead")


def amended(special: Iterable[str], paragraphs: Mapping[str, str], size: str, classes: list[Levels]) -> list[str]:
    """`special` as either game's reader gives it, with 3.5's own figures."""
    kept = [each for each in special if not each.startswith(("grab (", "its grab")) or "isn't named" in each]
    if size == "tiny" and "swarm" in kept:  # the rules do that for any such swarm
        kept = [each for each in kept if each != "half damage from slashing and piercing"]
    kept = [_turning(each, classes) if each in _TURNING else each for each in kept]
    if check := re.search(r"\(([+-][0-9]{1,2}) check modifier\)", paragraphs.get("trip", "")):
        kept.append(f"trip {check[1]}")
    return [*kept, *_grab(paragraphs.get("grab", "").partition(". ")[0], size)]


def _grab(sentence: str, size: str) -> Iterator[str]:
    """Where the sentence sets no size, the game's own limit holds."""
    own = SIZES.index(size)
    if named := _NAMED.search(sentence):
        yield f"grab ({named[named.lastindex or 0]})"
    elif relative := _RELATIVE.search(sentence):
        steps = _STEPS[relative[1]] * (1 if relative[2] == "larger" else -1)
        yield from [f"grab ({SIZES[max(0, min(own + steps, len(SIZES) - 1))]})"] if steps != -1 else []
    elif _OWN_SIZE.search(sentence):
        yield f"grab ({size})"
    if "with both" in sentence:
        yield "needing two hits to grab"


def _turning(name: str, classes: list[Levels]) -> str:
    """Hit dice and other classes' levels don't count."""
    level = sum(max(0, each.level - _TURNERS[each.name]) for each in classes if each.name in _TURNERS)
    return f"{name} {level}" if level else name
