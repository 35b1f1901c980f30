"""The campaign file: an append-only log in SQLite, with the present state beside it."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bloodied.core.errors import Refused
from bloodied.table.storage.entry import Entry, Reason, Roll
from bloodied.table.storage.records import Changes, dump

APPLICATION_ID = int.from_bytes(b"Bldd")
FORMAT = 1
BUSY_SECONDS = 30
SCHEMA = (
    "CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL) WITHOUT ROWID",
    """CREATE TABLE log (
        number INTEGER PRIMARY KEY, written TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, line TEXT NOT NULL,
        clock INTEGER NOT NULL, working TEXT NOT NULL, changes TEXT NOT NULL, checksum INTEGER NOT NULL,
        undo INTEGER NOT NULL, redo INTEGER NOT NULL, seed TEXT NOT NULL, drawn INTEGER NOT NULL)""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class Head(NamedTuple):
    """Where the campaign stands after an entry."""

    number: int = 0
    undo: int = 0  # the entry that `undo` would reverse, if any
    redo: int = 0  # the undo that `redo` would reverse
    seed: str = ""
    drawn: int = 0  # rolls made from the seed


class Store:
    def __init__(self, path: Path | None, create: bool) -> None:
        self.path = path
        if path and not (path.is_file() or (create and not path.exists())):
            raise Refused(f"{path} is not a file." if path.exists() else f"There is no campaign at {path}.")
        with self.guarded():
            self.db = sqlite3.connect(path or ":memory:", BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            with self.transaction(write=False):
                self._identify(create)
            self.db.execute("PRAGMA synchronous = EXTRA")
        except Refused:
            self.db.close()
            raise

    def _identify(self, create: bool) -> None:
        if create and self.blank():
            return
        if self._pragma("application_id") != APPLICATION_ID:
            raise Refused(f"{self.path} is not a Bloodied campaign.")
        if (version := self._pragma("user_version")) != FORMAT:
            raise Refused(
                f"{self.path} is in campaign format {version}, and this release reads {FORMAT}. Use a newer Bloodied."
            )

    def _pragma(self, name: str) -> int:
        return int(self.db.execute(f"PRAGMA {name}").fetchone()[0])

    def blank(self) -> bool:
        # SQLite reads a one-byte file as empty too, but that byte is somebody's.
        empty = not self.path or self.path.stat().st_size == 0
        return empty and not self._pragma("schema_version")

    def lay_out(self) -> None:
        for statement in SCHEMA:
            self.db.execute(statement)

    def damaged(self, sign: object) -> Refused:
        return Refused(f"{self.path} is damaged, or isn't a Bloodied campaign ({sign}). It has not been changed.")

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise Refused(f"Another program has held {self.path} for {BUSY_SECONDS} s. Nothing changed.") from error
            if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
                hint = "Check that its folder exists, can be written and has room"
                raise Refused(f"Can't use {self.path}: {error}. Nothing changed. {hint}.") from error
            raise self.damaged(error) from error

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        with self.guarded():
            self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")

    def head(self, at: int | None = None) -> Head:
        query = "SELECT number, undo, redo, seed, drawn FROM log WHERE number <= ? ORDER BY number DESC LIMIT 1"
        if not (row := self.db.execute(query, (2**62 if at is None else at,)).fetchone()):
            raise self.damaged("its log is empty")
        return Head(*row)

    def _verified(self, checksum: int, *texts: str) -> None:
        if not all(isinstance(text, str) for text in texts) or _checksum(*texts) != checksum:
            raise self.damaged("a record fails its checksum")

    def records(self) -> dict[str, str]:
        rows = self.db.execute("SELECT key, value, checksum FROM state").fetchall()
        for key, value, checksum in rows:
            self._verified(checksum, key, value)
        return {key: value for key, value, _ in rows}

    def put(self, key: str, value: str | None) -> None:
        if value is None:
            self.db.execute("DELETE FROM state WHERE key = ?", (key,))
        else:
            self.db.execute("INSERT OR REPLACE INTO state VALUES (?, ?, ?)", (key, value, _checksum(key, value)))

    def append(self, entry: Entry, changes: Changes, head: Head) -> None:
        working, changed = dump([entry.reasons, entry.days, entry.results, entry.rolls]), dump(changes)
        self.db.execute(
            "INSERT INTO log (number, undo, redo, seed, drawn, line, clock, working, changes, checksum)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*head, entry.line, entry.clock, working, changed, _checksum(entry.line, working, changed)),
        )
        for key, (_, value) in changes.items():
            self.put(key, value)

    def entries(self, first: int, last: int) -> Iterator[tuple[Entry, Changes]]:
        query = "SELECT number, line, clock, working, changes, checksum FROM log WHERE number BETWEEN ? AND ?"
        for number, line, clock, working, changed, checksum in self.db.execute(query, (first, last)):
            self._verified(checksum, line, working, changed)
            *told, rolls = json.loads(working)
            reasons, days, results = (tuple(Reason(*reason) for reason in part) for part in told)
            entry = Entry(number, line, clock, reasons, days, results, tuple(Roll(*roll) for roll in rolls))
            yield entry, json.loads(changed)

    def entry(self, number: int) -> tuple[Entry, Changes]:
        for found in self.entries(number, number):
            return found
        raise self.damaged(f"entry {number} is missing")

    def backup(self, target: Path) -> None:
        if target.exists():
            raise Refused(f"{target} already exists, and a backup never overwrites. Choose another name.")
        partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
        try:
            with closing(sqlite3.connect(partial)) as copy:
                self.db.backup(copy)
                if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                    raise self.damaged(" ".join(verdict.split()))
            partial.rename(target)
        except (sqlite3.Error, OSError) as error:
            raise Refused(f"Can't copy {self.path} to {target}: {error}.") from error
        finally:
            if partial.exists():
                partial.unlink()


def _checksum(*texts: str) -> int:
    return zlib.crc32("\0".join(texts).encode())
