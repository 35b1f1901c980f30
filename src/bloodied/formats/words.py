"""Small tools for text as books print it."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from bloodied.core.dice import MINUS_SIGNS
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import Sheet

_PLAIN = MINUS_SIGNS | str.maketrans({"×": "x", "’": "'", "‘": "'", "\u2044": "/", "\xad": "", "\u200b": ""})
_FOOTNOTES = str.maketrans(dict.fromkeys("¹²³", ""))  # footnote marks, which would read as digits
_BRACKET = re.compile(r"[()\[\]]")
_COMMA = re.compile(r"[,;]")
NOTHING = frozenset({"", "-", "--", "none", "null", "nil", "n/a"})


class FoundEntry(NamedTuple):
    """A block, row or table that has been found but not yet read, so that it can fail alone."""

    place: str
    read: Callable[[], list[Sheet]]


def refused(place: str, cause: str) -> FoundEntry:
    def read() -> list[Sheet]:
        raise Refused(cause)

    return FoundEntry(place, read)


@cache
def regex(words: str) -> re.Pattern[str]:
    """For a row of a table of patterns. The readers have more than `re` keeps, and most commands need none."""
    return re.compile(words)


def plain(text: str) -> str:
    """Lower case, with single spaces and keyboard signs, and nothing that a terminal would obey."""
    return printable(keyboard(text).lower())


def keyboard(text: str) -> str:
    """The same lines and capitals, with keyboard signs for typographic ones."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_FOOTNOTES)).translate(_PLAIN)


def flat(text: str) -> str:
    """On one line, with words that were broken at a hyphen joined again."""
    return printable(re.sub(r"(?<=\w)- {0,9}\n {0,9}", "-", text))


def name_above(text: str, end: int, whole: bool = True) -> tuple[int, str]:
    """Where the last line before `end` starts, and its words. With `whole`, a name wrapped over two lines is joined."""
    earliest = max(0, end - 1000)
    *above, last = text[earliest:end].rstrip(" \t\n(:;,-").split("\n")
    at = earliest + sum(len(line) + 1 for line in above)
    alone = len(above) == 1 or (len(above) > 1 and not above[-2].strip())
    if whole and alone and _wrapped(above[-1], last, text[at : at + 1000]):
        return at - len(above[-1]) - 1, flat(f"{above[-1]}\n{last}")
    return at, printable(last).strip("# ")


def _wrapped(first: str, second: str, block: str) -> bool:
    """Whether the block is wrapped, and the first line so full that the next word could not have fitted."""
    lines = block.split("\n")
    width, full = max(map(len, lines)), len(first) + 1 + len(second.partition(" ")[0])
    runs_on = any(line[:1].islower() for line in lines)
    return runs_on and 30 <= width < full and len(first) <= min(45, width + 2) and first[-1:] not in ".:"


def printable(text: str) -> str:
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join("".join(filter(str.isprintable, text)).split())


def masked(text: str) -> str:
    """The text with whatever is in brackets blanked out, so that a pattern sees only the top level."""
    parts, depth, at = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            depth += 1
            if depth == 1:
                parts.append(text[at : bracket.end()])
                at = bracket.end()
        elif depth:
            depth -= 1
            if not depth:
                parts.append("_" * (bracket.start() - at))
                at = bracket.start()
    return "".join(parts) + ("_" * (len(text) - at) if depth else text[at:])


def split(text: str, separator: re.Pattern[str] = _COMMA) -> list[str]:
    """The items of a list, leaving whatever is in brackets whole."""
    items, at = [], 0
    for found in separator.finditer(masked(text)):
        items.append(text[at : found.start()].strip())
        at = found.end()
    return [item for item in (*items, text[at:].strip()) if item]


def unbracketed(text: str) -> str:
    return " ".join(re.sub(r"[(\[]_*[)\]]?", " ", masked(text)).split())


def checked_name(value: object) -> str:
    """A creature's name, which will be shown in terminals and pages."""
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise Refused(f"A name must be text, not {quoted(value)}.")
    name = str(value).strip()
    if any(unicodedata.category(letter) in ("Cc", "Cs") or "\u202a" <= letter <= "\u202e" for letter in name):
        raise Refused(f"The name {quoted(name)} has a control character in it.")
    if len(name) > 100:
        raise Refused(f"The name {quoted(name)} is past the limit of 100 characters.")
    return unicodedata.normalize("NFC", " ".join(name.split()))
