"""The line that the log gives to creatures who were added with no line typed, as on the page."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bloodied.combat.actions.action import Action
from bloodied.core.sheet import Sheet
from bloodied.table.keeping.codec import decode_action
from bloodied.table.keeping.encounters import AddToEncounter
from bloodied.table.keeping.roster import Add
from bloodied.table.storage.rows import Row

Groups = Sequence[tuple[Sheet, int]]
FLAGS = ("rolled", "hidden", "together")
HIDDEN = "(hidden)"  # after a name, where the others are not


def groups_of(action: Action | None) -> Groups:
    """Each sheet that it adds, and how many of it."""
    if isinstance(action, Add):
        return [(replace(sheet, hidden=sheet.hidden or action.hidden), count) for sheet, count in action.groups]
    return action.more.groups if isinstance(action, AddToEncounter) else ()


def add_line(action: Action) -> str:
    """Such as `add 3 Wolf, Ogre hidden`."""
    groups = groups_of(action)
    unseen = all(sheet.hidden for sheet, _ in groups)
    listed = ", ".join(
        f"{count} " * (count > 1) + _name(sheet.name) + f" {HIDDEN}" * (sheet.hidden and not unseen)
        for sheet, count in groups
    )
    return f"add {listed}" + " hidden" * unseen + _place(action)


def _name(name: str) -> str:
    plain = re.fullmatch(r"[^\W\d][\w' -]*", name) and not re.search(r"\b\d*d\d", name, re.IGNORECASE)
    return name if plain and set(FLAGS).isdisjoint(name.lower().split()) else f'"{name}"'


def _place(action: Action) -> str:
    return f' in="{action.more.name}"' if isinstance(action, AddToEncounter) else ""


def line_of(row: Row) -> str:
    """Its line. Older releases gave these only the names, and no numbers."""
    if (line := row.entry.line).startswith("add ") and row.action:
        action = decode_action(row.action)
        names = dict.fromkeys(sheet.name for sheet, _ in groups_of(action))
        if line == f"add {', '.join(names)}{_place(action)}":
            return add_line(action)
    return line
