"""Correcting an old entry: take it back or replace it, and work the later ones again with the dice that they had.

Nothing in the log is changed. The amendment is one more entry, which holds a new version of each that it affected.
"""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bloodied.core.dice import MINUS_SIGNS
from bloodied.core.errors import Refused, quoted
from bloodied.table.amending.reworking import Reworking
from bloodied.table.amending.telling import differences, what_changed
from bloodied.table.amending.timeline import Played, Timeline, entry_to_amend
from bloodied.table.language.words import split_line
from bloodied.table.ledger import Transaction, checked_changes
from bloodied.table.rolls import Rolls
from bloodied.table.state import State
from bloodied.table.storage.entry import Entry
from bloodied.table.storage.rows import Head, Row, Version

_AMEND = re.compile(r"amend\s+#?(?P<number>-?[0-9]{1,9})(?:\s+(?P<line>.*))?", re.IGNORECASE)


class Amendment(NamedTuple):
    row: Row
    after: State


def amend(transaction: Transaction, line: str, chance: Rolls, folder: Path | None) -> Amendment:
    """Work it out, and write nothing. `chance` gives the rolls that are missing."""
    split_line(line)  # for its limits
    if not (found := _AMEND.fullmatch(line.translate(MINUS_SIGNS))):
        raise Refused("amend takes an entry's number, and any line to put in its place: amend 23, or amend -2 br 12")
    replacement = line[found.start("line") :] if found["line"] and split_line(found["line"]) else ""
    named = entry_to_amend(transaction, int(found["number"]))
    present, timeline = transaction.state(), Timeline(transaction, named.entry.amends or named.head.number)
    if named.head.number not in timeline.in_force:
        raise Refused(f"#{named.head.number} has been undone, so there is nothing to amend. Type the line anew.")
    if timeline.unsure:
        _fill_in(timeline, present)
    target = timeline.played[named.entry.amends or named.head.number]
    if named.entry.amends:
        target = _before_amendment(target, named.head.number, replacement)
    elif not replacement and not target.now.line:
        raise Refused(f"#{target.number} was taken back already, by #{target.amended_by[-1]}.")

    others = (each for each in timeline.played.values() if each.number != target.number)
    entries = [*others, target] if replacement or named.entry.amends else others
    reworking, changed = Reworking(timeline, present, chance, entries), []
    for played in timeline.played.values():
        if played.number != target.number:
            version = reworking.again(played)
        elif named.entry.amends:
            version = reworking.again(target)
        elif replacement:
            version = reworking.in_place_of(played, replacement, folder)
        else:
            version = Version(played.number, "", "", (), (), ())
        if version != played.now or played.number == target.number:
            changed.append((played.now, version))

    after, number = reworking.state, transaction.head.number + 1
    changes = checked_changes(present, after)
    reasons, results = tuple(what_changed(changed, present.clock)), tuple(differences(present, after))
    entry = Entry(number, line, present.clock, reasons, (), results, tuple(reworking.new_rolls), target.number)
    head, versions = Head(number, number, 0, chance.seed, reworking.drawn), tuple(version for _, version in changed)
    return Amendment(Row(head, entry, int(time.time()), changes, versions=versions), after)


def _fill_in(timeline: Timeline, present: State) -> None:
    """Play the history as it stands, to learn the names and turns that older releases' amendments didn't keep."""
    rehearsal = Reworking(timeline, present, Rolls(""), timeline.played.values())
    with suppress(Refused):  # the amendment may be what mends it
        for number, played in timeline.played.items():
            version = rehearsal.again(played)
            timeline.played[number] = played.but(names=played.now.names or version.names, turn=version.turn)


def _before_amendment(target: Played, amendment: int, replacement: str) -> Played:
    """Taking back an amendment puts back the line that was in force before it."""
    if replacement:
        way = quoted(f"amend {target.number} {replacement}")
        raise Refused(f"#{amendment} is itself an amendment. To correct #{target.number} again, type {way}.")
    if amendment != (last := target.amended_by[-1]):
        raise Refused(f"#{target.number} has been amended again since, by #{last}. Amend that, or #{target.number}.")
    return target.as_before(amendment)
