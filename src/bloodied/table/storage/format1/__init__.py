"""Reading a campaign in format 1, as the rows that format 2 would hold."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec.structs import replace

from bloodied.table.storage.entry import Entry, Reason, Roll
from bloodied.table.storage.format1.records import Converter, converted_view
from bloodied.table.storage.rows import Head, Row, Step, apply_changes, differences, relinked
from bloodied.table.storage.tables import StoredTables

VIEW = "view"  # a key in the state that is no part of it


class Columns(NamedTuple):
    """A row of its log. The checksum covers `line`, `working` and `changes`, and so only those are relied on."""

    number: Any
    written: Any
    line: Any
    clock: Any
    working: Any
    changes: Any
    checksum: Any
    undo: Any
    redo: Any
    seed: Any
    drawn: Any


def last_entry(tables: StoredTables) -> object:
    return tables.db.execute("SELECT number, checksum, seed FROM log ORDER BY number DESC LIMIT 1").fetchone()


def read(tables: StoredTables) -> tuple[list[Row], str]:
    """The whole log, and the stored view. Nothing comes of a file whose log and state disagree."""
    tables.check_pages()
    rows: list[Row] = []
    replayed: dict[str, str] = {}
    for found in tables.db.execute(f"SELECT {', '.join(Columns._fields)} FROM log"):
        columns = Columns(*found)
        tables.verified(columns.checksum, columns.line, columns.working, columns.changes)
        if columns.number != len(rows) + 1:
            raise tables.damaged(f"entry {len(rows) + 1} is missing")
        rows.append(row_from(columns))
        apply_changes(replayed, rows[-1].changes)
    records = tables.unmatched_records()
    view = records.pop(VIEW, "")
    if not rows or records != replayed:
        raise tables.damaged("its state doesn't match its log")
    return list(upgraded(relinked(rows))), converted_view(view)


def row_from(columns: Columns) -> Row:
    """Its changes are still to format 1's records."""
    *told, rolls = json.loads(columns.working)
    reasons, days, results = (tuple(Reason(*reason) for reason in part) for part in told)
    clock, drawn = (value if isinstance(value, int) else 0 for value in (columns.clock, columns.drawn))
    entry = Entry(columns.number, columns.line, clock, reasons, days, results, tuple(Roll(*roll) for roll in rolls))
    changes = {key: (old, new) for key, (old, new) in json.loads(columns.changes).items()}
    written = 0
    with suppress(TypeError, ValueError):
        written = int(datetime.fromisoformat(columns.written).replace(tzinfo=UTC).timestamp())
    return Row(Head(entry.number, seed=str(columns.seed), drawn=drawn), entry, written, changes, step=_step(entry))


def _step(entry: Entry) -> Step:
    if not entry.reasons and entry.line.startswith("undo: "):
        return "undo"
    return "redo" if not entry.reasons and entry.line.startswith("redo: ") else ""


def is_complete(records: Mapping[str, str]) -> bool:
    """Whether these could be all of a state's records."""
    if not {"rules", "table"} <= records.keys():
        return False
    sheets, creatures = (
        {key.removeprefix(kind) for key in records if key.startswith(kind)} for kind in ("sheet:", "creature:")
    )
    return sheets == creatures and len(sheets) == json.loads(records["table"])["creatures"]


def upgraded(rows: Iterable[Row]) -> Iterator[Row]:
    """The same log, with changes to today's records, so that undo reaches into it like into any other."""
    converter = Converter()
    old: dict[str, str] = {}
    before: dict[str, str] = {}
    for row in rows:
        # The clock as the state had it, which a checksum covers.
        clock = json.loads(old["table"])["clock"] if old else row.entry.clock
        apply_changes(old, row.changes)
        after = converter.converted(old)
        yield replace(row, entry=row.entry._replace(clock=clock), changes=differences(before, after))
        before = after
