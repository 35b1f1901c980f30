"""The entries that are in force from some point on, and the table as it stood at that point."""

from typing import NamedTuple

from bloodied.core.errors import Refused
from bloodied.table.ledger import Transaction
from bloodied.table.storage.rows import Row, Version, apply_changes, reversed_changes


class Played(NamedTuple):
    """An entry that is in force."""

    versions: dict[int, Version]  # oldest first, by the entry that made each: itself, and then amendments
    amended_by: tuple[int, ...] = ()  # those that were about this entry, and didn't just work it again

    @property
    def number(self) -> int:
        return self.now.number

    @property
    def now(self) -> Version:
        return next(reversed(self.versions.values()))

    def as_before(self, amendment: int) -> "Played":
        return self._replace(versions={by: version for by, version in self.versions.items() if by < amendment})


def entry_to_amend(transaction: Transaction, typed: int) -> Row:
    """A negative number counts from the end, and a redo stands for the entry that it brought back."""
    last = transaction.head.number
    if not 1 <= (number := last + 1 + typed if typed < 0 else typed) <= last:
        raise Refused(f"There is no entry {typed}: the log runs from 1 to {last}. Type log to see the numbers.")
    row = transaction.tables.row(number)
    if row.step == "redo" and row.origin:
        row = transaction.tables.row(row.origin)
    if row.step == "undo":
        raise Refused(f"#{number} is an undo, which can't be amended. Type redo, or the line again.")
    if number == 1:
        raise Refused("#1 starts the campaign, and can't be amended. Type rules or option to change its rules.")
    if not row.action and not row.entry.amends:
        raise _out_of_reach(number)
    return row


def _out_of_reach(number: int) -> Refused:
    return Refused(
        f"#{number} can't be amended: it was made by an older release, or lies behind an entry that was lost."
        " Put things right with undo or set."
    )


class Timeline:
    """It starts at entry `number`, or earlier if a later amendment reaches further back.

    Reversing the stored changes gives the table as it was at the time, which is as it should be only where nothing
    before that point has been amended since.
    """

    def __init__(self, transaction: Transaction, number: int) -> None:
        tables, link, first = transaction.tables, transaction.head.undo, number
        records, in_force = tables.records(), []
        while link:
            row = tables.row(link)
            if row.step and not row.origin:  # a redo of something that is lost
                break
            original = tables.row(row.origin) if row.step else row
            if original.head.number < first:
                break
            apply_changes(records, reversed_changes(row.changes))
            in_force.append(original)
            first = min([first, *(version.number for version in original.versions)])
            link = tables.row(link - 1).head.undo
        self.in_force = {row.head.number for row in in_force}
        if number in self.in_force and first not in self.in_force:
            raise _out_of_reach(number)
        self.played: dict[int, Played] = {}
        for row in reversed(in_force):
            self._take_in(row)
        self.start = transaction.restore(records)

    def _take_in(self, row: Row) -> None:
        number, entry = row.head.number, row.entry
        if not entry.amends:
            self.played[number] = Played({number: Version(number, entry.line, row.action, entry.rolls, entry.reasons)})
            return
        for version in row.versions:
            self.played[version.number].versions[number] = version
        amended = self.played[entry.amends]
        self.played[entry.amends] = amended._replace(amended_by=(*amended.amended_by, number))
