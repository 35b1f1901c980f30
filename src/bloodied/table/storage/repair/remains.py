"""Gathering what survives of a campaign: from its own pages, and then from its backups."""

import shutil
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import msgspec

from bloodied.core.errors import Refused
from bloodied.table.storage import format1
from bloodied.table.storage.repair.pages import PAGE, Cell, Mender, cells
from bloodied.table.storage.rows import Latest, Row, digest_after
from bloodied.table.storage.store import Store, connect
from bloodied.table.storage.tables import FORMAT

T = TypeVar("T")
MAX_BYTES = 2**30


@dataclass
class Remains:
    rows: dict[int, Row] = field(default_factory=dict)
    # Each state record's values. A file in format 1 can have outdated copies on its free pages.
    copies: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    latest: Latest | None = None
    view: str = ""
    format: int = FORMAT
    cut: bool = False
    backup: Path | None = None
    supplied: Sequence[int] = ()  # the entries that came from it

    @property
    def records(self) -> dict[str, str]:
        return {key: min(values) for key, values in self.copies.items() if len(values) == 1}


def gather(path: Path) -> Remains:
    data, mender = _contents(path), Mender()
    pages, version = int.from_bytes(data[28:32]), int.from_bytes(data[60:64])  # as the header has them
    remains = Remains(cut=len(data) % PAGE > 0 or len(data) < pages * PAGE)
    old_rows: dict[int, Row] = {}
    for cell in cells(data):
        match cell.columns:
            case [bytes(key), bytes(value), int(checksum)]:
                if texts := mender.mended(checksum, key, value):
                    remains.copies[texts[0]].add(texts[1])
            case [None, int(checksum), bytes(record)]:
                if row := _decoded(mender.mended(checksum, record), Row):
                    remains.rows[row.head.number] = row
            case [int(checksum), bytes(record)]:
                if latest := _decoded(mender.mended(checksum, record), Latest):
                    remains.latest, remains.view = latest, latest.view
            case _:
                if row := _format_1_row(cell, mender):
                    old_rows[row.head.number] = row
    if not remains.rows and not remains.latest and (old_rows or version == 1):
        remains.rows, remains.format = old_rows, 1
        remains.view = remains.records.get(format1.VIEW, "")
        remains.copies.pop(format1.VIEW, None)
    return remains


def _contents(path: Path) -> bytes:
    """Its bytes, once any half-written line is rolled back. That is done on a copy."""
    try:
        if not path.is_file():
            raise Refused(f"{path} is not a file." if path.exists() else f"There is no campaign at {path}.")
        if path.stat().st_size > MAX_BYTES:
            raise Refused(f"{path} is larger than {MAX_BYTES // 2**20:,} MB, the most that can be repaired.")
        if not (journal := Path(f"{path}-journal")).is_file():
            return path.read_bytes()
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copyfile(path, Path(folder, "copy"))
            shutil.copyfile(journal, f"{copy}-journal")
            with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect(copy)) as db:
                db.execute("PRAGMA schema_version")
            return copy.read_bytes()
    except OSError as error:
        raise Refused(f"Can't read {path}: {error.strerror}.") from error


def _decoded(texts: list[str] | None, kind: type[T]) -> T | None:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(texts[0], type=kind) if texts else None
    return None


def _format_1_row(cell: Cell, mender: Mender) -> Row | None:
    if len(cell.columns) != len(format1.Columns._fields):
        return None
    columns = format1.Columns(*cell.columns)
    match columns:
        case format1.Columns(line=bytes(line), working=bytes(working), changes=bytes(changes), checksum=int(checksum)):
            texts = mender.mended(checksum, line, working, changes)
        case _:
            return None
    # No checksum covers its number, but one of its pointers repeats it.
    if not texts or cell.rowid != (columns.redo if texts[0].startswith("undo: ") else columns.undo or 1):
        return None
    written, seed = (
        each.decode("ascii", "ignore") if isinstance(each, bytes) else "" for each in (columns.written, columns.seed)
    )
    return format1.row_from(
        columns._replace(
            number=cell.rowid, written=written, seed=seed, line=texts[0], working=texts[1], changes=texts[2]
        )
    )


def fill_from_backups(remains: Remains, backups: Sequence[Path]) -> None:
    """From the newest that is of the same history. The campaign may have been put back to an older copy since."""
    end = remains.latest and remains.latest.head.number
    if remains.format != FORMAT or len(remains.rows) == end:
        return
    for backup in backups:
        with suppress(Refused), closing(Store(backup)) as store, store.reading() as tables:
            last = tables.latest().head.number
            rows = {row.head.number: row for row in tables.rows(1, min(last, end or last))}
            if (supplied := sorted(rows.keys() - remains.rows.keys())) and _same_history(remains, rows):
                remains.rows, remains.backup, remains.supplied = rows | remains.rows, backup, supplied
                return


def _same_history(remains: Remains, rows: Mapping[int, Row]) -> bool:
    if any(rows.get(number, row) != row for number, row in remains.rows.items()):
        return False
    if remains.latest and (last := rows.get(remains.latest.head.number)) and last.head != remains.latest.head:
        return False
    return all(
        digest_after(rows[number - 1].head.digest, row.changes) == row.head.digest
        for number, row in remains.rows.items()
        if number - 1 in rows
    )
