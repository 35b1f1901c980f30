"""An ooze, or the like, that some blows divide."""

import re

from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special.cues import kinds_in, sentences_of
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower

_LISTED = re.compile(r"(.*), ([1-9][0-9]{0,3}) (?:hp|hit points)")
_IN_TWO = re.compile(r"\b(?:splits?|divides?|cut in half)\b.{0,60}\btwo\b.{0,80}\bhalf\b.{0,60}\bhit points")
_UNHARMED = re.compile(r"\b(?:deals?|does?|takes?) no damage")
_FLOOR = re.compile(
    r"\b(?:([0-9]+) (?:hit points|hp) or (?:less|fewer)|([0-9]+) or (?:fewer|less) hit points|(?:fewer"
    r"|less) than ([0-9]+)"
    r" hit points)\b.*\b(?:cannot|can't|can no longer|does not|doesn't) (?:be )?(?:further )?(?:split|divide)"
)
_DIES = re.compile(r"\bdies (?:if|when)\b.{0,30}\b0 (?:hit points|hp)")
_ONCE = re.compile(r"^once split\b.*(?:cannot|can't) (?:be )?split again")
_AFTERWARDS = re.compile(r"\b(?:minute|hour|day|week)s?\b|^OWNER functions normally even if")
_HOLDS_MORE = re.compile(r"\b(?:would have|or more|less than|dc|explod\w+|magical|instead takes)\b")


def split(power: PrintedPower) -> ReadPower | None:
    if listed := _LISTED.fullmatch(power.brackets) if power.name == "split" and not power.prose else None:
        return _read(power.name, listed[1], max(1, int(listed[2]) - 1))
    sentences = sentences_of(power)
    if not (told := next((place for place, each in enumerate(sentences, 1) if _IN_TWO.search(each)), 0)):
        return None
    cause, later = " ".join(sentences[:told]), sentences[told:]
    floors = [found for each in later if (found := _FLOOR.search(each))]
    once = any(map(_ONCE.search, later)) and "critical" in cause
    rest = [each for each in later if not any(it.search(each) for it in (_FLOOR, _ONCE, _AFTERWARDS))]
    if rest or _HOLDS_MORE.search(cause) or not (floors or once):
        return None
    if not floors:
        return _read(
            power.name, cause, 1, f"it splits only once, and {GUESSED} a second such critical is too rare to count"
        )
    at_most, fewer_than = floors[0][1] or floors[0][2], floors[0][3]
    dies = ["one that is too small to split dies at 0 hit points"] * bool(_DIES.search(" ".join(later)))
    return _read(power.name, cause, max(1, int(at_most or int(fewer_than) - 1)), *dies)


def _read(name: str, cause: str, floor: int, *details: str) -> ReadPower | None:
    if not (kinds := kinds_in(cause)):
        return None
    how = ["by a critical" * ("critical" in cause), "unharmed by it" * bool(_UNHARMED.search(cause))]
    return ReadPower([written(name, [f"when dealt {kinds}", *how, f"splits above {floor} hp", by_hand(details)])])
