"""Finding the latest state that the remains prove.

The present state is in a file twice: as records, and as the sum of the log's changes. In format 2 every entry also
holds a digest of the state after it, so a state that is put together from pieces is proved, not guessed.
"""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from bloodied.table.storage import format1
from bloodied.table.storage.repair.remains import Remains
from bloodied.table.storage.rows import Head, Row, apply_changes, digest, digest_after


class Recovered(NamedTuple):
    head: Head
    records: dict[str, str]
    whole: bool  # whether nothing came after it


def recover(remains: Remains) -> Recovered | None:
    return _by_agreement(remains) if remains.format == 1 else _by_digest(remains)


def _replayed(rows: Mapping[int, Row], last: int) -> dict[str, str]:
    records: dict[str, str] = {}
    for number in sorted(rows):
        if number <= last:
            apply_changes(records, rows[number].changes)
    return records


def _by_digest(remains: Remains) -> Recovered | None:
    rows, records = remains.rows, remains.records
    heads = [row.head for row in rows.values()]
    if remains.latest:
        heads.append(remains.latest.head)
    if not heads:
        return None
    last = max(heads)
    replayed = _replayed(rows, last.number)
    for candidate in (records, replayed, replayed | records):
        if digest(candidate.items()) == last.digest:
            return Recovered(last, candidate, whole=bool(remains.latest) or candidate == records)
    # A lost entry does no harm once later ones have rewritten all that it changed.
    proved, running, replayed = 0, 0, {}
    for number, row in sorted(rows.items()):
        running = digest_after(running, {key: (replayed.get(key), new) for key, (_, new) in row.changes.items()})
        apply_changes(replayed, row.changes)
        if replayed and running == row.head.digest:
            proved = number
    return Recovered(rows[proved].head, _replayed(rows, proved), whole=False) if proved else None


def _by_agreement(remains: Remains) -> Recovered | None:
    """Format 1 has no digests, and doesn't say where its log ends."""
    rows, records = remains.rows, remains.records
    last = max(rows, default=0)
    unbroken = next(number for number in count(1) if number not in rows) - 1
    if len(records) == len(remains.copies) and format1.is_complete(records):
        head = rows[last].head if rows else Head()
        last_gap = next(number for number in range(last, -1, -1) if number not in rows)
        told = {key: new for number in range(last_gap + 1, last + 1) for key, (_, new) in rows[number].changes.items()}
        unexplained = {(key, records.get(key)) for key, new in told.items() if records.get(key) != new}
        if rows and not unexplained:
            return Recovered(head, records, whole=True)
        # Either the log has lost its end, or these are outdated copies, which the log would have seen before.
        seen = {(key, old) for row in rows.values() for key, (old, _) in row.changes.items()}
        if not rows or remains.cut or unexplained - seen:
            return Recovered(head._replace(number=last + 1), records, whole=True)
    if not unbroken:
        return None
    replayed = _replayed(rows, unbroken)
    agreed = all(replayed[key] in values for key, values in remains.copies.items() if key in replayed)
    return Recovered(rows[unbroken].head, replayed, whole=agreed and unbroken == last and not remains.cut)
