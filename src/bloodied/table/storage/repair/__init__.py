"""Rebuilding a damaged campaign in a new file, from whatever in it still passes its checksums."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bloodied.core.errors import Refused
from bloodied.table.storage import format1
from bloodied.table.storage.entry import Entry, Reason
from bloodied.table.storage.format1.records import converted_view
from bloodied.table.storage.repair.proof import Recovered, recover
from bloodied.table.storage.repair.remains import Remains, fill_from_backups, gather
from bloodied.table.storage.rows import Row, apply_changes, differences, relinked, reversed_changes
from bloodied.table.storage.store import Store

LINES_SHOWN = 20


class Repair(NamedTuple):
    whole: bool  # whether the new file is known to have the present state
    report: list[str]  # what was saved and what wasn't, for people


def repair(path: Path, target: Path, backups: Sequence[Path] = ()) -> Repair:
    """`backups` were made at that path, newest first. They fill what the file has lost."""
    if os.path.lexists(target):
        raise Refused(f"{target} already exists, and a repair never overwrites. Choose another name.")
    missing = bool(backups) and not os.path.lexists(path)
    remains = Remains() if missing else gather(path)
    fill_from_backups(remains, backups)
    if not (found := recover(remains)):
        remains = Remains()
        fill_from_backups(remains, backups)
        found = recover(remains)
    if not found:
        raise Refused(f"Nothing in {path} can be saved: no whole state of a Bloodied campaign is left in it.")
    lost = [number for number in range(1, found.head.number + 1) if number not in remains.rows]
    rows, view = relinked(_without_gaps(remains.rows, found, max(lost, default=0))), remains.view if found.whole else ""
    if remains.format == 1:
        rows, view = format1.upgraded(rows), converted_view(view)
    with closing(Store(None)) as rebuilt:
        rebuilt.create(lambda tables: tables.fill(rows, view))
        rebuilt.backup(target)
    gone = [f"There is no file at {path}, so this comes from its last backup."] * missing
    return Repair(found.whole, [*gone, *_report(remains, found, lost)])


def _without_gaps(rows: Mapping[int, Row], found: Recovered, last_gap: int) -> Iterator[Row]:
    """Entries keep their numbers. The last lost one brings in the whole state, and those before it are only to read."""
    records = dict(found.records)
    for number in range(found.head.number, last_gap, -1):
        apply_changes(records, reversed_changes(rows[number].changes))
    clock = 0
    for number in range(1, found.head.number + 1):
        if row := rows.get(number):
            clock = row.entry.clock
            yield row if number > last_gap else replace(row, changes={}, action="")
        else:
            entry = Entry(number, "(lost)", clock, (Reason(clock, "", "this entry was lost to damage"),))
            changes = differences({}, records) if number == last_gap else {}
            yield Row(found.head._replace(number=number), entry, 0, changes, step="lost")


def _report(remains: Remains, found: Recovered, lost: list[int]) -> Iterator[str]:
    number = found.head.number
    if found.whole:
        yield "The present state is whole."
    else:
        line = f" ({remains.rows[number].entry.line})" if number in remains.rows else ""
        yield f"The present state could not be saved. This is the table as it stood after entry {number}{line}."
        if remains.latest:
            yield f"Lost: what happened in {_entries(range(number + 1, remains.latest.head.number + 1))}."
        else:
            yield "Anything played after that is lost."
        if later := [row.entry for _, row in sorted(remains.rows.items()) if row.head.number > number]:
            yield "These later lines could still be read, to type again:"
            yield from (f"  #{entry.number} {entry.line}" for entry in later[:LINES_SHOWN])
            if len(later) > LINES_SHOWN:
                yield f"  and {len(later) - LINES_SHOWN} more"
    if lost:
        tail = ", and perhaps later ones" if lost[-1] == number and not remains.latest else ""
        yield f"The log has lost {_entries(lost)}{tail}. Undo and amend can't reach back past that."
    else:
        yield f"The log is whole from entry 1 to {number}."
    if remains.backup:
        yield f"The backup {remains.backup} supplied {_entries(remains.supplied)}."


def _entries(numbers: Sequence[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return f"{'entry' if len(numbers) == 1 else 'entries'} {', '.join(spans)}"
