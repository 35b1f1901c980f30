"""A campaign's name is its file's name, spelled so that Windows, macOS and Linux all keep it."""

import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from bloodied.core.errors import Refused, quoted

MAX_BYTES = 200  # of the 255 in a file's name, which leaves room for a number and SQLite's "-journal"
# What Windows forbids, a dot that would hide the file, and a % that would be read as one of these.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]|^\.|%(?=[0-9A-Fa-f]{2})')
_DEVICES = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def campaign_name(path: Path) -> str:
    return unicodedata.normalize("NFC", unquote(path.stem))


def file_stem(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not any(character.isalnum() for character in name):
        raise Refused(f"A campaign's name needs a letter or a digit, and {quoted(name)} has none.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refused("A campaign's name can't hold a control character.")
    stem = _FORBIDDEN.sub(lambda found: _escaped(found[0]), name)
    if _DEVICES.fullmatch(stem):
        stem = _escaped(stem[0]) + stem[1:]
    if len(stem.encode()) > MAX_BYTES:
        raise Refused(f"{quoted(name)} is too long for a file's name. Shorten it.")
    return stem


def _escaped(character: str) -> str:
    return f"%{ord(character):02X}"


def free_path(folder: Path, stem: str, suffix: str = ".db") -> Path:
    """Numbered if the name is taken, in any case, since most file systems tell no difference."""
    taken = {folded(path.name) for path in folder.iterdir()}
    name, number = stem + suffix, 1
    while folded(name) in taken:
        number += 1
        name = f"{stem}-{number}{suffix}"
    return folder / name


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
