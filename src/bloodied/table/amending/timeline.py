"""The entries that are in force from some point on, and the table as it stood at that point."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from bloodied.combat.scene import Turn
from bloodied.core.errors import Refused
from bloodied.table.amending.older import OlderEntries
from bloodied.table.amending.turns import turn_stored
from bloodied.table.keeping.wording import line_of
from bloodied.table.ledger import Transaction
from bloodied.table.storage.entry import Roll
from bloodied.table.storage.rows import Row, Version, apply_changes, reversed_changes


class Played(NamedTuple):
    """An entry that is in force."""

    versions: dict[int, Version]  # oldest first, by the entry that made each: itself, and then amendments
    amended_by: tuple[int, ...] = ()  # those that were about this entry, and didn't just work it again
    encounters: tuple[str, ...] = ()  # those that were prepared when it was typed

    @property
    def number(self) -> int:
        return self.now.number

    @property
    def first(self) -> Version:
        return next(iter(self.versions.values()))

    @property
    def now(self) -> Version:
        return next(reversed(self.versions.values()))

    def but(self, by: int = 0, **changes: Any) -> "Played":
        """With these changes to the version in force, or in a new one `by` that amendment."""
        return self._replace(versions=self.versions | {by or max(self.versions): self.now._replace(**changes)})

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


def rollers(names: Mapping[int, str], rolls: Iterable[Roll]) -> tuple[tuple[int, str], ...]:
    rolled = {roll.who for roll in rolls}
    return tuple(sorted((key, name) for key, name in names.items() if name in rolled))


class _Named(msgspec.Struct):
    name: str


@lru_cache(maxsize=2048)
def _name(sheet: str) -> str:
    return msgspec.json.decode(sheet, type=_Named).name


def _of_kind(records: Mapping[str, str], kind: str) -> dict[str, str]:
    return {key.removeprefix(kind): text for key, text in records.items() if key.startswith(kind)}


class _Step(NamedTuple):
    """A row, and what the table was like around it."""

    row: Row
    turn: Turn | None
    names: tuple[tuple[int, str], ...]
    encounters: tuple[str, ...]


def _step_back(records: dict[str, str], row: Row, original: Row) -> _Step:
    """`original` is the row itself, or the one that it redoes."""
    turn, sheets = turn_stored(row, records), _of_kind(records, "sheet:") if original.entry.rolls else {}
    apply_changes(records, reversed_changes(row.changes))
    sheets |= _of_kind(records, "sheet:") if original.entry.rolls else {}
    names = rollers({int(key): _name(sheet) for key, sheet in sheets.items()}, original.entry.rolls)
    return _Step(original, turn, names, tuple(_of_kind(records, "encounter:")))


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
            in_force.append(_step_back(records, row, original))
            first = min([first, *(version.number for version in original.versions)])
            link = tables.row(link - 1).head.undo
        self.in_force = {step.row.head.number for step in in_force}
        if number in self.in_force and first not in self.in_force:
            raise _out_of_reach(number)
        self.played: dict[int, Played] = {}
        self.unsure = False  # an older release's amendment has left names or turns unknown
        self._moved: Turn | None = None  # where amendments have put the turn, since the last entry that was played
        for step in reversed(in_force):
            (self._take_in_amendment if step.row.entry.amends else self._take_in)(step)
        self.start = transaction.restore(records)
        self.older = OlderEntries(records, [step.row for step in reversed(in_force)], transaction.restore)

    def _take_in(self, step: _Step) -> None:
        row, number, entry = step.row, step.row.head.number, step.row.entry
        if self._moved and (begun := [each for each in self.played.values() if each.now.turn]):
            # It went on from one who was dead, and the table has played on from there.
            self.played[begun[-1].number] = begun[-1].but(turn=self._moved)
        told = entry.rolls, entry.reasons, entry.results, entry.days
        version = Version(number, line_of(row), row.action, *told, step.names, step.turn)
        self.played[number], self._moved = Played({number: version}, encounters=step.encounters), None

    def _take_in_amendment(self, step: _Step) -> None:
        row, number, entry = step.row, step.row.head.number, step.row.entry
        older = row.versions[0].results is None
        self.unsure |= older
        for version in row.versions:
            played = self.played[version.number]
            kept = played.now.turn if older and version.line else None
            played.versions[number] = version._replace(turn=version.turn or kept)
        if older and step.turn:  # it counted the turns out afresh
            self.played |= {
                key: each.but(number, turn=None) for key, each in self.played.items() if key >= entry.amends
            }
        self._moved = None if older else step.turn or self._moved
        amended = self.played[entry.amends]
        self.played[entry.amends] = amended._replace(amended_by=(*amended.amended_by, number))
