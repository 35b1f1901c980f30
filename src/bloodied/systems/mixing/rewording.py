"""Keeping a character's injuries when their table is reworded."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from bloodied.combat.contract.build import H, Health
from bloodied.systems.mixing.injuries import FOR_GOOD, faces, field_of
from bloodied.systems.mixing.rows import InjuryRow

ALIKE = 0.7  # "broken arm" and "broken arms" are, and "broken arm" and "lost eye" are not


def reworded(old: Sequence[InjuryRow], new: Sequence[InjuryRow]) -> dict[str, str]:
    """For each name that the table no longer has, the one that has taken its place, if any."""
    old, new = ([row for row in rows if not row.get("dead")] for rows in (old, new))
    had, has = ({row["name"] for row in rows} for rows in (old, new))
    pairs = [
        (_likeness(was, now, had), was["name"], now["name"]) for was in old if was["name"] not in has for now in new
    ]
    found: dict[str, str] = {}
    taken: set[str] = set()
    for likeness, name, successor in sorted(pairs, reverse=True):
        if likeness and name not in found and (successor not in taken or likeness >= 1):
            found[name] = successor
            taken.add(successor)
    return found


def _likeness(was: InjuryRow, now: InjuryRow, had: set[str]) -> float:
    """0 for another injury altogether, and at least 1 where the roll is the same or the name nearly so."""
    before, after = (set(faces(row["roll"])) for row in (was, now))
    if now["name"] in had:  # its neighbour, unless this very row has been given that name
        return float(before == after)
    wording = SequenceMatcher(None, was["name"], now["name"]).ratio()
    figures = (was.get("penalty"), was.get("lasts")) == (now.get("penalty"), now.get("lasts"))
    return 2 * wording * (wording >= ALIKE) + len(before & after) / len(before | after) + figures / 2


def under_new_names(was: Health, health: H, renamed: Mapping[str, str]) -> H:
    """`health` with the injuries that `was` had under their old names. Of two that merge, the longer stays."""
    for old, new in renamed.items():
        if (left := getattr(was, field_of(old), 0)) and hasattr(health, field := field_of(new)):
            times = left, getattr(health, field)
            health = health._replace(**{field: FOR_GOOD if FOR_GOOD in times else max(times)})
    return health
