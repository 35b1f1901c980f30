"""A campaign: the tracker's whole public face. One line is one transaction."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from threading import RLock
from typing import Any, Self

from bloodied.combat.contract.options import spelled
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.systems import Rules, load_rules
from bloodied.systems.registry import DEFAULT, CodeNotNamed
from bloodied.table.language.names import find
from bloodied.table.language.words import Word, joined, split_line, take_rolls, whole
from bloodied.table.rolls import Rolls
from bloodied.table.scene import Scene
from bloodied.table.state import State
from bloodied.table.storage import records
from bloodied.table.storage.entry import Entry, Reason
from bloodied.table.storage.store import Head, Store
from bloodied.table.views import creatures as views


class Conflict(Refused):
    """The campaign has moved on since the caller last looked."""


class Campaign:
    def __init__(
        self,
        path: str | Path | None = None,
        rules: str | Path | Rules | None = None,
        options: Mapping[str, object] | None = None,
        *,
        seed: int | None = None,
        create: bool = True,
    ) -> None:
        """Open or start a campaign; with no path it lives in memory. New `rules` or `options` are logged."""
        self.path = None if path is None else Path(path)
        named = None if rules is None else load_rules(rules, options)
        self._code = named.code if named else None
        self._seed = None if seed is None else str(seed)
        self._lock = RLock()
        self._cached: tuple[int, State] | None = None
        if create and not named and not (self.path and self.path.exists()):
            named = load_rules(DEFAULT, options)  # so that a bad option leaves no file behind
        self._store = Store(self.path, create)
        try:
            if create and self._store.blank():
                self._begin(named or load_rules(DEFAULT, options))
            if create and (rules or options):
                self._adopt(named, options or {}, complete=isinstance(rules, Rules) or "=" in str(rules))
        except BaseException:
            self.close()
            raise

    def _begin(self, rules: Rules) -> None:
        with self._store.transaction(write=True):
            if self._store.blank():
                self._store.lay_out()
                state, head = State(rules), Head(1, seed=self._seed or os.urandom(8).hex())
                entry = Entry(1, f"rules {rules.name}", 0, (Reason(0, "", f"a new campaign under {rules.label}"),))
                self._write(entry, records.changes(None, state), head, state)

    def _adopt(self, named: Rules | None, options: Mapping[str, object], complete: bool) -> None:
        """`complete` says that `named` stands for every option, and not just for its system."""
        present = self.snapshot().rules
        # Naming the campaign's own system again doesn't put its options back to their defaults.
        if named and (complete or named.house or named.name != present.name):
            wanted = named
        else:
            wanted = present.with_options(options)
        if wanted.record() != present.record():
            self.change_rules(wanted)

    def close(self) -> None:
        with self._lock:
            self._store.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Reading

    def _present(self) -> tuple[Head, State]:
        head = self._store.head()
        if not self._cached or self._cached[0] != head.number:
            self._cached = head.number, self._restore(self._store.records())
        return head, self._cached[1]

    def _restore(self, stored: Mapping[str, str]) -> State:
        try:
            return records.restore(stored, self._code)
        except (KeyError, TypeError, ValueError) as error:
            raise self._store.damaged(f"{type(error).__name__}: {error}") from error

    @property
    def position(self) -> int:
        """The number of the last log entry. It moves with every change, whoever makes it."""
        with self._lock, self._store.transaction(write=False):
            return self._store.head().number

    def snapshot(self) -> State:
        """The rules and creatures as they are now. Later lines don't change it."""
        with self._lock, self._store.transaction(write=False):
            return self._present()[1].copy()

    def state(self) -> dict[str, Any]:
        """What `bloodied show --json` prints."""
        with self._lock, self._store.transaction(write=False):
            head = self._store.head()
            try:
                view = views.state_json(self._present()[1])
            except CodeNotNamed:
                view = json.loads(self._store.records()["view"])
        return view | {"position": head.number, "can_undo": bool(head.undo), "can_redo": bool(head.redo)}

    def log(self, last: int | None = None) -> list[Entry]:
        """Every entry, or the last few, oldest first."""
        with self._lock, self._store.transaction(write=False):
            end = self._store.head().number
            return [entry for entry, _ in self._store.entries(1 if last is None else max(1, end - last + 1), end)]

    def why(self, name: str) -> list[str]:
        return list(views.why(find(name, self.snapshot().creatures.values())))

    def outlook(self, name: str) -> dict[str, Any]:
        state = self.snapshot()
        return views.outlook_json(find(name, state.creatures.values()), state.clock)

    def backup(self, target: str | Path) -> None:
        with self._lock:
            self._store.backup(Path(target))

    # Writing

    def run(
        self,
        line: str,
        *,
        ask: bool = False,
        answers: Iterable[int | None] = (),
        seen: int | None = None,
        folder: Path | None = Path(),
    ) -> Entry:
        """Carry out one line of the table language, whole or not at all, and return once it is on disk.

        With `ask`, a character's roll that isn't in `answers` raises RollNeeded. With `seen`, the line raises
        Conflict unless that is still the position. Files are read from `folder`, and None forbids them.
        """
        from bloodied.table.language.lines import carry_out  # with the importers behind it, which `show` can do without

        words, given = take_rolls(split_line(line.rstrip("\r\n")))
        line = line.strip()
        first = words[0].plain if words else ""
        if not words or (first == "log" and not given):
            if given:
                raise Refused("roll= goes at the end of the line that makes the rolls.")
            return self._recent(words)
        if (first in ("undo", "redo") or (first == "u" and len(words) == 1)) and not given:
            steps = whole(joined(words[1:]) or "1", "The number of steps", 1, 1000)
            return self._reverse("redo" if first == "redo" else "undo", steps, seen)
        return self._change(
            line, lambda scene: carry_out(scene, words), seen, Rolls("", 0, given, answers, ask), folder
        )

    def add(self, sheets: Sequence[Sheet], *, hidden: bool = False, seen: int | None = None) -> Entry:
        """Put creatures on the table as one step."""
        from bloodied.table.language.roster import enrol

        line = "add " + ", ".join(dict.fromkeys(sheet.name for sheet in sheets))
        return self._change(line, lambda scene: enrol(scene, sheets, hidden=hidden), seen, Rolls(""))

    def change_rules(self, rules: Rules, *, seen: int | None = None) -> Entry:
        from bloodied.table.language.roster import change_rules

        self._code = rules.code or self._code
        line = " ".join(["rules", rules.name, *(f"{name}={spelled(value)}" for name, value in rules.changes.items())])
        return self._change(line, lambda scene: change_rules(scene, rules), seen, Rolls(""))

    def _recent(self, words: list[Word]) -> Entry:
        entries = self.log(whole(joined(words[1:]) or "5", "The number of entries", 1)) if words else []
        told = [
            (Reason(each.clock, "", f"#{each.number} {each.line}"), *each.reasons, *each.results) for each in entries
        ]
        return Entry(0, joined(words), 0, tuple(reason for reasons in told for reason in reasons))

    def _checked(self, seen: int | None) -> tuple[Head, State]:
        head, state = self._present()
        if seen is not None and seen != head.number:
            raise Conflict("The table has changed since you last saw it, so nothing was done. Look, and try again.")
        return head, state

    def _change(
        self, line: str, command: Callable[[Scene], None], seen: int | None, chance: Rolls, folder: Path | None = None
    ) -> Entry:
        with self._lock:
            with self._store.transaction(write=True):
                head, before = self._checked(seen)
                chance.seed, chance.clock = self._seed or head.seed, before.clock
                chance.drawn = head.drawn if chance.seed == head.seed else 0
                scene = Scene(before.copy(), chance, folder)
                command(scene)
                chance.finish()
                changes, after = records.changes(before, scene.state), scene.state
                told = tuple(chance.reasons), tuple(scene.days), tuple(views.results(before, after))
                number = head.number + 1 if scene.logged else 0
                entry = Entry(number, line, before.clock, *told, tuple(chance.rolls))
                if number:
                    self._write(entry, changes, Head(number, number, 0, chance.seed, chance.drawn), after)
            self._cached = number or head.number, after
            return entry

    def _reverse(self, line: str, steps: int, seen: int | None) -> Entry:
        """Undo puts back the records that an entry changed. Redo does the same to an undo."""
        store = self._store
        with self._lock, store.transaction(write=True):
            head, start = self._checked(seen)
            stored, state = store.records(), start
            said: list[Reason] = []
            for _ in range(steps):
                if not (number := head.undo if line == "undo" else head.redo):
                    raise Refused(f"There {f'are only {len(said)} steps' if said else 'is nothing'} to {line}.")
                (undone, made), earlier = store.entry(number), store.head(number - 1)
                changes = {key: (new, old) for key, (old, new) in made.items()}
                stored = {
                    key: text for key, text in (stored | {key: old for key, (old, _) in made.items()}).items() if text
                }
                before, state, at = state, self._restore(stored), head.number + 1
                pointers = (earlier.undo, at) if line == "undo" else (at, earlier.redo)
                head = Head(at, *pointers, head.seed, head.drawn)
                original = re.sub(r"^(undo|redo): ", "", undone.line)
                said.append(Reason(before.clock, "", f"{'undone' if line == 'undo' else 'redone'}: {original}"))
                entry = Entry(at, f"{line}: {original}", before.clock, results=tuple(views.results(before, state)))
                self._write(entry, changes, head, state)
        return entry._replace(reasons=tuple(said), results=tuple(views.results(start, state)))

    def _write(self, entry: Entry, changes: records.Changes, head: Head, state: State) -> None:
        self._store.append(entry, changes, head)
        if state.rules.code:
            # So that `show` can answer without running code that the user hasn't named.
            self._store.put("view", records.dump(views.state_json(state)))
