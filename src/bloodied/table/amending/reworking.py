"""Playing old entries again, one after another."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from bloodied.combat.actions.action import Action
from bloodied.combat.actions.effects import Inflict
from bloodied.core.errors import Refused, quoted
from bloodied.core.names import fold
from bloodied.table.amending.dice import OldRolls, rolls_of
from bloodied.table.amending.timeline import Played
from bloodied.table.keeping.codec import decode_action, encode_action
from bloodied.table.keeping.roster import Add
from bloodied.table.language.lines import parse
from bloodied.table.language.names import with_names
from bloodied.table.language.sentence import Answer
from bloodied.table.language.words import Word, split_line, take_rolls
from bloodied.table.playing import play
from bloodied.table.roll_call import GROUPS
from bloodied.table.rolls import Rolls
from bloodied.table.state import State
from bloodied.table.storage.entry import Roll
from bloodied.table.storage.rows import Version

_NOT_PLAYED = ("undo", "redo", "amend", "log")
_CARRY_SHEETS = ("add", "load", "update", "prepare")


class Reworking:
    def __init__(self, start: State, present: State, chance: Rolls) -> None:
        # No id that the table has given out can come to mean another creature.
        self.state = replace(start, next_id=max(start.next_id, present.next_id))
        self._present, self._chance = present, chance
        self.new_rolls: list[Roll] = []

    @property
    def drawn(self) -> int:
        return self._chance.drawn

    def again(self, played: Played) -> Version:
        if not (line := played.now.line):
            return played.now
        try:
            return self._play(played, line, self._action(played), self._dice(played, line))
        except Refused as refusal:
            raise Refused(
                f"#{played.number}, {quoted(line)}, could not stand after that: {refusal}"
                f" Nothing has changed. Amend #{played.number} first."
            ) from None

    def in_place_of(self, played: Played, line: str, folder: Path | None) -> Version:
        """Names are read as of that entry. `roll=` by itself gives the same line other dice."""
        try:
            return self._in_place_of(played, line, folder)
        except Refused as refusal:
            raise Refused(f"As of #{played.number}: {refusal}") from None

    def _in_place_of(self, played: Played, line: str, folder: Path | None) -> Version:
        words, given = take_rolls(split_line(line))
        first = words[0].plain if words else ""
        action: Action | Answer
        if first in _NOT_PLAYED or (first == "u" and len(words) == 1):
            raise Refused(f"{first} can't take the place of an entry.")
        if words:
            action = _with_old_ids(parse(words, self.state, folder, has_rolls=bool(given)), played)
        elif played.now.line:
            line = re.sub(r"\s+rolls?=.*", "", played.now.line, flags=re.IGNORECASE) + f" {line}"
            action = decode_action(played.now.action)
        else:
            raise Refused("It is taken back, so it has no dice to change.")
        if isinstance(action, Answer):
            raise Refused(f"{quoted(line)} only asks, so it can't take the place of an entry.")
        line = with_names(line, self.state.creatures)
        return self._play(played, line, action, self._dice(played, line, given, loosely=True))

    def _action(self, played: Played) -> Action:
        """As stored, unless the line's words would now have meant something else.

        They can where they name a group such as `party`, a prepared encounter or one of the table's own effects.
        """
        stored = decode_action(played.now.action)
        with suppress(Refused):
            words, given = take_rolls(split_line(played.now.line))
            loose = words[0].plain == "bring" or (_names_a_group(words) and words[0].plain not in _CARRY_SHEETS)
            if loose or isinstance(stored, Inflict):
                read = _with_old_ids(parse(words, self.state, has_rolls=bool(given)), played)
                same = isinstance(read, Inflict) and isinstance(stored, Inflict) and read.targets == stored.targets
                if isinstance(read, type(stored)) and (loose or same):
                    return read
        return stored

    def _dice(self, played: Played, line: str, given: list[int] | None = None, *, loosely: bool = False) -> OldRolls:
        known = self._present.creatures
        names = ((known[key].name, each.name) for key, each in self.state.creatures.items() if key in known)
        renamed = {old: new for old, new in names if old != new}
        old = rolls_of(played.versions.values(), renamed)
        return OldRolls(self._chance, old, f"#{played.number} {quoted(line)}", given or (), loosely)

    def _play(self, played: Played, line: str, action: Action, chance: OldRolls) -> Version:
        self.state, _ = play(action, self.state, chance)
        chance.finish()
        self.state.creatures = dict(sorted(self.state.creatures.items()))  # as they are when the file is next opened
        self._chance = chance
        self.new_rolls += chance.new_rolls()
        return Version(played.number, line, encode_action(action), tuple(chance.rolls), tuple(chance.reasons))


def _names_a_group(words: list[Word]) -> bool:
    names = (name.rstrip("/").lower() for word in words for name in (word.key, *word.text.split(",")))
    return any(name in GROUPS or name.endswith("*") for name in names)


def _with_old_ids(action: Action | Answer, played: Played) -> Action | Answer:
    """The second orc that an entry adds is the same creature to later lines, however the entry is corrected."""
    if not isinstance(action, Add):
        return action
    ids: dict[tuple[str, int], int] = {}
    for version in played.versions.values():
        if version.action and isinstance(old := decode_action(version.action), Add):
            ids |= _ids_by_name(old)
    return structs.replace(action, ids=tuple(ids.get(which, key) for which, key in _ids_by_name(action).items()))


def _ids_by_name(action: Add) -> dict[tuple[str, int], int]:
    ids, met = {}, Counter[str]()
    for key, sheet in action.arrivals:
        met[name := fold(sheet.name)] += 1
        ids[name, met[name]] = key
    return ids
