"""What can be wrong with a campaign file, in words that say what to do next."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bloodied.core.errors import Refused

BUSY_SECONDS = 30


class Conflict(Refused):
    """The campaign has moved on since the caller last looked."""


class Replaced(Conflict):
    """Another file has taken the campaign's place since the caller last looked."""


class Damaged(Refused):
    """The file can't be trusted. The message points to `bloodied repair`."""


def repair_words(path: Path | None) -> str:
    name = str(path)
    typed = name if all(character.isalnum() or character in "_-./" for character in name) else f'"{name}"'
    return f"bloodied repair {typed} repaired.db"


def damaged(path: Path | None, sign: object) -> Damaged:
    return Damaged(
        f"{path} is damaged, or isn't a Bloodied campaign ({' '.join(str(sign).split())[:120]})."
        f" It has not been changed. To save what it holds: {repair_words(path)}"
    )


@contextmanager
def guarded(path: Path | None) -> Iterator[None]:
    """Turn SQLite's errors into refusals."""
    try:
        yield
    except UnicodeDecodeError as error:  # its message quotes a damaged schema
        raise damaged(path, "its tables can't be read") from error
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise Refused(f"Another program has held {path} for {BUSY_SECONDS} s. Nothing changed.") from error
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            raise Refused(
                f"Can't use {path}: {error}. Nothing changed. Check that its folder exists, can be written and has"
                f" room. If so, the file may be damaged: {repair_words(path)}"
            ) from error
        raise damaged(path, error) from error
