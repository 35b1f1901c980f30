"""The rows of a campaign file in format 2, and the checksums that tie them together."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bloodied.combat.scene import Turn
from bloodied.table.storage.entry import Entry, Reason, Roll
from bloodied.table.storage.glimpse import Glimpse

Changes = dict[str, tuple[str | None, str | None]]  # a record before and after; None where there is none
Step = Literal["", "undo", "redo", "lost"]  # "lost" stands in for an entry that a repair couldn't save
EDITION = 4  # raise it in a release in which a stored action comes out differently


class Head(NamedTuple):
    """Where the campaign stands after an entry."""

    number: int = 0
    undo: int = 0  # the entry that `undo` would reverse, if any
    redo: int = 0  # the undo that `redo` would reverse
    seed: str = ""
    drawn: int = 0  # rolls made from the seed
    digest: int = 0  # of all the state's records


class Version(NamedTuple):
    """An entry as an amendment left it."""

    number: int
    line: str  # empty if it is taken back
    action: str
    rolls: tuple[Roll, ...]
    reasons: tuple[Reason, ...]
    results: tuple[Reason, ...] | None = None  # older releases kept none, nor any of the rest
    days: tuple[Reason, ...] = ()
    names: tuple[tuple[int, str], ...] = ()  # what those who rolled were called, by id
    turn: Turn | None = None  # the one that it begins


class Row(Struct, array_like=True, omit_defaults=True, frozen=True):
    """A log entry, with all that is needed to undo it, work it again or rebuild the state."""

    head: Head
    entry: Entry
    written: int  # Unix time
    changes: Changes
    action: str = ""  # as JSON
    step: Step = ""
    origin: int = 0  # the entry that an undo or a redo is about
    versions: tuple[Version, ...] = ()  # an amendment's: the entries that it changed
    edition: int = 0  # of the rules that played it
    glimpse: Glimpse | None = None  # if the party could see anything of it
    seat: int = 0  # the creature whose player may take it back


class Latest(NamedTuple):
    """The file's own word for its last entry, kept apart from the log so that a shortened log shows."""

    head: Head
    checksum: int  # of that entry's row
    view: str = ""  # the state as JSON, where working it out would take running the user's code


def checksum(*texts: str) -> int:
    return zlib.crc32("\0".join(texts).encode())


def digest(records: Iterable[tuple[str, str | None]]) -> int:
    """A sum, so that a line need only account for the records that it changed."""
    return sum(checksum(key, value) for key, value in records if value is not None) % 2**32


def digest_after(before: int, changes: Changes) -> int:
    gone = digest((key, old) for key, (old, _) in changes.items())
    return (before - gone + digest((key, new) for key, (_, new) in changes.items())) % 2**32


def reversed_changes(changes: Changes) -> Changes:
    return {key: (new, old) for key, (old, new) in changes.items()}


def apply_changes(records: dict[str, str], changes: Changes) -> None:
    for key, (_, value) in changes.items():
        if value is None:
            records.pop(key, None)
        else:
            records[key] = value


def differences(before: Mapping[str, str], after: Mapping[str, str]) -> Changes:
    return {key: (before.get(key), after.get(key)) for key in {**before, **after} if before.get(key) != after.get(key)}


def pointers(step: Step, number: int, earlier: Head) -> tuple[int, int]:
    """`undo` and `redo` after entry `number`. `earlier` is the head before the entry that a step reverses."""
    if step == "undo":
        return earlier.undo, number
    return number, earlier.redo if step == "redo" else 0


def relinked(rows: Iterable[Row]) -> Iterator[Row]:
    """A whole log, with what each undo and redo is about worked out afresh. Neither reaches past a lost entry."""
    heads, origins = [Head()], [0]
    for row in rows:
        number, origin = row.head.number, 0
        if row.step == "lost" or number == 1:
            undo, redo = 0, 0
        else:
            target = {"": 0, "undo": heads[-1].undo, "redo": heads[-1].redo}[row.step]
            undo, redo = pointers(row.step, number, heads[max(0, target - 1)])
            origin = origins[target]
        heads.append(row.head._replace(undo=undo, redo=redo))
        origins.append(origin if row.step else number)
        yield replace(row, head=heads[-1], origin=origin)
