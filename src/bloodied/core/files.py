"""Reading the files that users write: bytes to text, and text to TOML."""

import re
import tomllib
from itertools import accumulate
from pathlib import Path
from typing import Any

from bloodied.core.errors import Refused

MAX_TOML_BYTES = 1_000_000
MAX_KEY_PARTS = 8
MAX_NESTING = 20
MAX_WORD = 200  # a number, or a key without quotation marks
MAX_TABLES = 300_000

_STRING_OR_COMMENT = (
    r'''"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3,5})?|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+(?:'{3,5})?|'[^'\n]*+'?|#.*"""
)
# What TOML picks up in a forum post or a word processor.
_PASTED = re.compile(
    rf"{_STRING_OR_COMMENT}|(?P<space>^[ \t]*+```.*|[\xa0\u2000-\u200b\u202f\u3000\ufeff])"
    r"|[“„](?P<curly>[^\"“”„\n]*+)[”“]",
    re.M,
)
_EXCESSES = {
    rf"(?:\.[\w \t-]++){{{MAX_KEY_PARTS}}}": f"a key past the limit of {MAX_KEY_PARTS} dotted parts",
    rf"\b\w{{{MAX_WORD + 1}}}": f"a number or key past the limit of {MAX_WORD} characters",
}


def read_limited(path: Path, limit: int) -> bytes:
    """A file's bytes, stopping one past the limit so that the caller can refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise Refused(f"Can't read it: {getattr(error, 'strerror', error)}.") from None


def decoded(data: bytes) -> str | None:
    """The text in these bytes, or None if they hold none."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return None if text is None or "\0" in text else text


def read_toml(path: Path) -> dict[str, Any]:
    try:
        data = read_limited(path, MAX_TOML_BYTES)
        if len(data) > MAX_TOML_BYTES:
            raise Refused(f"It is past the limit of {MAX_TOML_BYTES:,} bytes.")
        if (text := decoded(data)) is None:
            raise Refused("It is not a text file.")
        return parse_toml(text)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def packaged_toml(path: Path) -> dict[str, Any]:
    """One of Bloodied's own files. It needs no decoder, which is slow to import, and no checks."""
    return tomllib.loads(path.read_text("utf-8"))


def parse_toml(text: str) -> dict[str, Any]:
    text = _PASTED.sub(_as_typed, text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"))
    _check_size(re.sub(_STRING_OR_COMMENT, "_", text))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refused(f"It is not valid TOML: {str(error)[-200:]}.") from None


def _as_typed(found: re.Match[str]) -> str:
    if found["space"]:
        return " "
    return found[0] if found["curly"] is None else f'"{found["curly"]}"'


def _check_size(bare: str) -> None:
    """`bare` has no strings or comments. tomllib's memory grows as the square of a dotted key, and it recurses."""
    for pattern, excess in _EXCESSES.items():
        if found := re.search(pattern, bare):
            raise Refused(f"It has {excess}: {found[0][:20]!r}...")
    if sum(map(bare.count, "[{.")) > MAX_TABLES:
        raise Refused(f"It is past the limit of {MAX_TABLES:,} tables and lists.")
    depths = accumulate(1 if bracket[0] in "[{" else -1 for bracket in re.finditer(r"[][{}]", bare))
    if any(depth > MAX_NESTING for depth in depths):
        raise Refused(f"Its tables or lists are nested past the limit of {MAX_NESTING} deep.")
