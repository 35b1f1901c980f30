"""Small tools for text as books print it."""

import re
import unicodedata

from bloodied.core.dice import MINUS_SIGNS
from bloodied.core.errors import Refused, quoted

_PLAIN = MINUS_SIGNS | str.maketrans({"×": "x", "’": "'", "‘": "'", "\u2044": "/", "\xad": "", "\u200b": ""})
_BRACKET = re.compile(r"[()\[\]]")
_COMMA = re.compile(r"[,;]")
NOTHING = frozenset({"", "-", "--", "none", "null", "nil", "n/a"})


def plain(text: str) -> str:
    """Lower case, with single spaces and keyboard signs, and nothing that a terminal would obey."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return printable(text.lower())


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
