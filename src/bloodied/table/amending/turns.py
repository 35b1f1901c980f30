"""Whose turn each entry made it. An amended history keeps each turn with the creature that had it."""

from collections.abc import Iterable, Mapping

import msgspec

from bloodied.combat.creature.creature import Place
from bloodied.combat.scene import Fight, Turn
from bloodied.table.state import State
from bloodied.table.storage.records import CreatureRecord, TableRecord
from bloodied.table.storage.rows import Row


def turn_made(before: State, after: State) -> Turn | None:
    """The turn that began between these, if one did."""
    living = ((key, each.place) for key, each in after.creatures.items() if not each.health.dead)
    return _turn(before.fight, after.fight, living)


def turn_stored(row: Row, records: Mapping[str, str]) -> Turn | None:
    """The same for a row of the log, from the records that it left."""
    if "table" not in row.changes:
        return None
    was, now = (msgspec.json.decode(text, type=TableRecord).fight if text else None for text in row.changes["table"])
    creatures = (
        (int(key.partition(":")[2]), msgspec.json.decode(text, type=CreatureRecord))
        for key, text in records.items()
        if key.startswith("creature:")
    )
    return _turn(was, now, ((key, each.place) for key, each in creatures if not each.health.get("dead")))


def _turn(was: Fight | None, now: Fight | None, living: Iterable[tuple[int, Place | None]]) -> Turn | None:
    if not now or not now.turn or (was and (was.round, was.turn, was.count) == (now.round, now.turn, now.count)):
        return None
    return Turn(now.round, now.turn, tuple(sorted((key, place.round) for key, place in living if place)))
