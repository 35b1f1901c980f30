"""Cutting a line into words."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bloodied.core.dice import MINUS_SIGNS
from bloodied.core.errors import Refused, quoted

MAX_LINE = 4000
# An apostrophe opens a quotation only at the start of a word or a value, so D'Arcy needs no care.
_PIECE = re.compile(
    r'''"(?P<double>[^"]*)"|(?<![^\s=])'(?P<single>[^']*)'(?![^\s=/])|(?P<bare>[^\s"#=]+|=)|\s+|#.*|"'''
)
_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")


class Word(NamedTuple):
    text: str  # after the "=", if there is a key
    key: str = ""
    in_quotes: bool = False

    @property
    def plain(self) -> str:
        """As a command word, which a keyed or quoted word never is."""
        return "" if self.key or self.in_quotes else self.text.lower()

    def __str__(self) -> str:
        return f"{self.key}={self.text}" if self.key else self.text


def split_line(line: str) -> list[Word]:
    if len(line) > MAX_LINE:
        raise Refused(f"A line may be at most {MAX_LINE} characters long.")
    if re.search(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]", line):
        raise Refused("The line holds a control character, or bytes that aren't text.")
    words: list[Word] = []
    word: Word | None = None
    for piece in _PIECE.finditer(line.replace("“", '"').replace("”", '"') + " "):
        if piece[0] == '"':
            raise Refused("A quotation mark is never closed.")
        if not piece.lastgroup:
            words += [word] if word else []
            word = None
        elif piece["bare"] == "=" and word and word.text and not word.key:
            word = Word("", word.text)
        else:
            word = word or Word("")
            word = Word(word.text + piece[piece.lastgroup], word.key, word.in_quotes or piece.lastgroup != "bare")
    return words


def whole(text: str, what: str, low: int = 0, high: int = 1_000_000) -> int:
    plain = text.translate(MINUS_SIGNS).strip()
    if not _WHOLE.fullmatch(plain) or not low <= int(plain) <= high:
        raise Refused(f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(text)}.")
    return int(plain)


def take_rolls(words: list[Word]) -> tuple[list[Word], list[int]]:
    """Set apart the results given by `roll=7,15`."""
    kept, results, listing = [], [], False
    for word in words:
        if listing or word.key.lower() in ("roll", "rolls"):
            results += [whole(result, "A roll", 0) for result in word.text.removesuffix(",").split(",")]
            listing = word.text.endswith(",")
        else:
            kept.append(word)
    return kept, results


def run_on(words: list[Word], stands_alone: Callable[[Word], object] = lambda word: False) -> list[Word]:
    """Join loose words to the value before them, as in `dr=5/cold iron` or `immune=fire, cold`."""
    kept: list[Word] = []
    for word in words:
        if kept and kept[-1].key and not word.key and not stands_alone(word):
            kept[-1] = kept[-1]._replace(text=f"{kept[-1].text} {word.text}".strip())
        else:
            kept.append(word)
    return kept


def joined(words: list[Word]) -> str:
    return " ".join(map(str, words))


def no_more(words: list[Word], command: str) -> None:
    if words:
        raise Refused(f"{command} doesn't take {quoted(joined(words))}. Type help to see what it does take.")
