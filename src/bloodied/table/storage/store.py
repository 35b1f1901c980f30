"""The campaign file: opening it, transactions on it, copying it, and bringing an old one up to date."""

import filecmp
import glob
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from stat import S_ISREG

from bloodied.core.errors import Refused
from bloodied.table.storage.errors import BUSY_SECONDS, Damaged, damaged, guarded, repair_words
from bloodied.table.storage.naming import free_path
from bloodied.table.storage.tables import APPLICATION_ID, FORMAT, StoredTables


def connect(file: Path | None) -> sqlite3.Connection:
    return sqlite3.connect(file or ":memory:", timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)


class Store:
    """The file is opened afresh for each transaction, so what is read is always what is now at its path."""

    def __init__(self, path: Path | None) -> None:
        """With no path it is kept in memory."""
        self.path = path
        self._create = False  # whether a missing or empty file will do
        self.notices: list[str] = []
        self._file = path and path.absolute()
        self._memory = None if path else connect(None)
        self._upgraded: tuple[object, StoredTables] | None = (
            None  # an old file as it reads today, and which file that was
        )
        self._closed = False

    def close(self) -> None:
        self._closed = True
        self._forget_upgraded()
        if self._memory:
            self._memory.close()

    @contextmanager
    def reading(self) -> Iterator[StoredTables]:
        with self._transaction("BEGIN") as tables:
            yield self._as_upgraded(tables) if self._format(tables) == 1 else tables

    @contextmanager
    def writing(self) -> Iterator[StoredTables]:
        with self._transaction("BEGIN IMMEDIATE") as tables:
            if self._format(tables) != 1:
                yield tables
                return
            kept = self._upgrade(tables)
        # To put its pages in the order of a new file's, which is the best for a repair.
        with suppress(sqlite3.Error), closing(connect(self._file)) as db:
            db.execute("VACUUM")
        self.notices.append(f"{self.path} is now in campaign format {FORMAT}. The old file is kept as {kept}.")
        with self.writing() as tables:
            yield tables

    def create(self, fill: Callable[[StoredTables], None]) -> None:
        """Make the campaign, unless there is one."""
        self._create = True
        try:
            with self.reading() as tables:
                if not tables.blank():
                    return
            with self.writing() as tables:
                if tables.blank():
                    fill(tables)
        finally:
            self._create = False

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[StoredTables]:
        if self._closed:
            raise Refused("The campaign is closed.")
        with guarded(self.path), ExitStack() as stack:
            db = self._memory or stack.enter_context(closing(self._connect()))
            db.execute(begin)
            try:
                yield StoredTables(db, self.path)
                db.execute("COMMIT")
            finally:
                if db.in_transaction:
                    db.execute("ROLLBACK")

    def _connect(self) -> sqlite3.Connection:
        assert self._file
        if (os.path.lexists(self._file) or not self._create) and not S_ISREG(self._stat().st_mode):
            raise Refused(f"{self.path} is not a file.")
        db = connect(self._file)
        try:
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA secure_delete = ON")  # so that a repair meets no outdated records
        except BaseException:
            db.close()
            raise
        return db

    def _stat(self) -> os.stat_result:
        assert self._file
        try:
            return self._file.stat()
        except FileNotFoundError:
            raise Refused(f"There is no campaign at {self.path}.") from None
        except OSError as error:
            raise Refused(f"Can't use {self.path}: {error.strerror}.") from error

    def _format(self, tables: StoredTables) -> int:
        if self._memory:
            return FORMAT
        names = ("application_id", "user_version", "page_count", "page_size")
        application, version, pages, page_size = (tables.db.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
        size = self._stat().st_size
        # SQLite reads a one-byte file as empty too, but that byte is somebody's.
        if not size:
            if self._create:
                return FORMAT
            raise damaged(self.path, "it is empty")
        if application != APPLICATION_ID:
            raise Damaged(f"{self.path} is not a Bloodied campaign. If it was one: {repair_words(self.path)}")
        if version > FORMAT:
            raise Damaged(
                f"{self.path} is in campaign format {version}, and this release reads up to {FORMAT}. Use a newer"
                f" Bloodied. If none has touched the file, it is damaged: {repair_words(self.path)}"
            )
        if size < pages * page_size:
            raise damaged(self.path, f"its last {pages * page_size - size:,} bytes are cut off")
        if version < 1:
            raise damaged(self.path, "it names no format")
        if version == FORMAT:
            tables.check_schema()
        return int(version)

    # Format 1

    def _as_upgraded(self, old: StoredTables) -> StoredTables:
        """Looking at a file never changes it."""
        from bloodied.table.storage import format1

        stat = self._stat()
        which = stat.st_ino, stat.st_size, stat.st_mtime_ns, format1.last_entry(old)
        if not self._upgraded or self._upgraded[0] != which:
            rows, view = format1.read(old)
            self._forget_upgraded()
            tables = StoredTables(connect(None), self.path)
            tables.fill(rows, view)
            self._upgraded = which, tables
        return self._upgraded[1]

    def _forget_upgraded(self) -> None:
        if self._upgraded:
            self._upgraded[1].db.close()
            self._upgraded = None

    def _upgrade(self, tables: StoredTables) -> Path:
        """In one transaction, so a kill leaves the old file or the new. Returns the copy that it made first."""
        from bloodied.table.storage import format1

        rows, view = format1.read(tables)
        try:
            kept = self._keep_old_file()
        except OSError as error:
            raise Refused(f"Can't copy {self.path} before upgrading it: {error.strerror}. Nothing changed.") from error
        tables.db.execute("DROP TABLE state")
        tables.db.execute("DROP TABLE log")
        tables.fill(rows, view)
        self._forget_upgraded()
        return kept

    def _keep_old_file(self) -> Path:
        assert self._file
        folder, stem = self._file.parent, f"{self._file.name}.format-1"
        first, kept = folder / f"{stem}.bak", free_path(folder, stem, ".bak")
        for left in folder.glob(f".{glob.escape(stem[:40])}*.partial"):  # by an upgrade that was killed
            left.unlink(missing_ok=True)
        with closing(connect(self._file)) as source:
            self._copy(source, kept)
        if kept != first and first.is_file() and filecmp.cmp(first, kept, shallow=False):
            kept.unlink()
            return first
        return kept

    # Copies

    def backup(self, target: Path) -> None:
        """Only of a file that is sound from end to end."""
        with self._transaction("BEGIN") as tables:
            (self._as_upgraded(tables) if self._format(tables) == 1 else tables).check_everything()
            self._copy(tables.db, target)

    def _copy(self, source: sqlite3.Connection, target: Path) -> None:
        if os.path.lexists(target):
            raise Refused(f"{target} already exists, and a copy never overwrites. Choose another name.")
        partial = target.with_name(f".{target.name[:40]}.{os.getpid()}.partial")
        try:
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
            partial.rename(target)
        except (sqlite3.Error, OSError) as error:
            raise Refused(f"Can't write {target}: {error}. Check that its folder exists and has room.") from error
        finally:
            if os.path.lexists(partial):
                partial.unlink()
