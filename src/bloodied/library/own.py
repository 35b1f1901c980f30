"""The folder of the user's own creatures, with one TOML file for each, and the keys that their names come to."""

import re
import unicodedata
from contextvars import Context
from functools import lru_cache
from pathlib import Path

from bloodied.core.errors import Refused, quoted
from bloodied.core.files import read_toml
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import read_fields, write_fields
from bloodied.formats.reading import MAX_CREATURES
from bloodied.formats.words import plain
from bloodied.games import GAMES, PATHFINDER

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]")


def library_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("bloodied") / "library"


def name_key(name: str) -> str:
    """The words of a name, joined by hyphens. "Giant, Stone" and "stone giant" are one creature."""
    kind, _, variety = plain(name[:200]).replace("'", "").partition(",")
    words = [""]
    for letter in f"{variety} {kind}":
        # Many scripts write their vowels as marks on a letter.
        if letter.isalnum() or (unicodedata.category(letter)[0] == "M" and not words[-1][-1:].isascii()):
            words[-1] += letter
        else:
            words.append("")
    return "-".join(filter(None, words)) or name[:50].encode(errors="replace").hex()


def folder_of(game: str) -> Path:
    """Each game may have its own ogre. Pathfinder's lie at the top, with those that name no game."""
    return library_folder() if game in ("", PATHFINDER.name) else library_folder() / game


def own_files(game: str = "") -> dict[str, Path]:
    """By the key of each one's name."""
    return {_file_key(path): path for path in sorted(folder_of(game).glob("*.toml"))}


def _file_key(path: Path) -> str:
    """A file is named by its key, but beyond ASCII that may be cut short, respelled, or stored without vowels."""
    if path.stem.isascii():
        return path.stem.rstrip("_")
    try:
        return name_key(read_own(path).name)
    except Refused:
        return path.stem


def read_own(path: Path) -> Sheet:
    try:
        status = path.stat()
        return _read(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except (OSError, Refused) as error:
        cause = str(error).removeprefix(f"{path}: ")
        raise Refused(f"The library file {path} can't be read, so mend or delete it: {cause}") from None


@lru_cache(maxsize=MAX_CREATURES)
def _read(path: Path, version: tuple[int, ...]) -> Sheet:
    """Remembered until the file changes, since a page searches at each keystroke."""
    # A fresh context, so that it is never read as the game of whoever happens to ask first.
    return Context().run(read_fields, read_toml(path), GAMES.get(path.parent.name))


def write_own(sheet: Sheet, path: Path | None = None) -> None:
    """Over that file, or to a new one."""
    import tomli_w

    folder = folder_of(sheet.game)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = path or _unused_path(folder, name_key(sheet.name))
        draft = path.with_suffix(".new")
        draft.write_text(tomli_w.dumps(write_fields(sheet)), "utf-8")
        draft.replace(path)
    except OSError as error:
        raise Refused(f"Can't keep {quoted(sheet.name)} in {folder}: {error.strerror}.") from None


def _unused_path(folder: Path, key: str) -> Path:
    # A file's name may have 255 bytes. The ellipsis is what sends `_file_key` to the name inside.
    stem = key if len(key.encode()) <= 200 else f"{key[:50]}…"
    while _WINDOWS_DEVICES.fullmatch(stem) or (folder / f"{stem}.toml").exists():
        stem += "_"
    return folder / f"{stem}.toml"
