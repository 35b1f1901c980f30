"""Entries that were played under an older release's rules.

Playing one again could change what the correction has nothing to do with. So it stays as it was written, unless the
correction makes a difference to it.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from bloodied.core.errors import Refused
from bloodied.table.state import Creature, State
from bloodied.table.storage.records import changes
from bloodied.table.storage.rows import EDITION, Changes, Row, apply_changes, reversed_changes


class Standing(NamedTuple):
    table: State | None  # as the entry leaves it, if all of it stands
    creatures: Mapping[int, Creature]  # or else those whom today's rules would leave otherwise, for no other reason


class OlderEntries:
    def __init__(self, records: Mapping[str, str], rows: list[Row], restore: Callable[[Mapping[str, str]], State]):
        """`rows` are those in force, in order, and `records` the table before the first."""
        self._records, self._rows, self._restore = dict(records), rows, restore
        self._places = {row.head.number: at for at, row in enumerate(rows)}
        self._at = 0  # how many of the rows are in the records

    def what_stands(self, number: int, now: State, play: Callable[[State], State]) -> Standing:
        """Today's rules `play` it on the table as it was then, and as it would be `now`. What agrees, stands."""
        at = self._places[number]
        if self._rows[at].edition == EDITION:
            return Standing(None, {})
        then, after = (replace(self._state_at(each), next_id=now.next_id) for each in (at, at + 1))
        done, drift, usual, corrected = changes(then, after), changes(then, now), _tried(play, then), _tried(play, now)
        if usual == corrected and _subjects(done).isdisjoint(_subjects(drift)):
            records: dict[str, str] = {}
            apply_changes(records, changes(None, now))
            apply_changes(records, done)
            return Standing(self._restore(records), {})
        if isinstance(usual, str) or isinstance(corrected, str) or "rules" in drift:
            return Standing(None, {})
        affected = _subjects([*drift, *(key for key in usual | corrected if usual.get(key) != corrected.get(key))])
        spared = _subjects(key for key in done | usual if done.get(key) != usual.get(key)) - affected
        return Standing(None, {key: each for key, each in after.creatures.items() if str(key) in spared})

    def _state_at(self, at: int) -> State:
        for row in self._rows[self._at : at]:
            apply_changes(self._records, row.changes)
        for row in reversed(self._rows[at : self._at]):
            apply_changes(self._records, reversed_changes(row.changes))
        self._at = at
        return self._restore(self._records)


def _subjects(keys: Iterable[str]) -> set[str]:
    """A creature's records go together, under its id."""
    return {key.partition(":")[2] if key.startswith(("sheet:", "creature:", "status:")) else key for key in keys}


def _tried(play: Callable[[State], State], state: State) -> Changes | str:
    try:
        return changes(state, play(state))
    except Refused as refusal:
        return str(refusal)
