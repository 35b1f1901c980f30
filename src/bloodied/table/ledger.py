"""A campaign's file and the state that it holds, kept in step, whoever else writes to it or replaces it."""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from threading import RLock

from bloodied.core.errors import Refused
from bloodied.systems import Rules
from bloodied.systems.finding import blame
from bloodied.table.state import State
from bloodied.table.storage import records
from bloodied.table.storage.entry import Entry, Reason
from bloodied.table.storage.errors import Conflict, Replaced
from bloodied.table.storage.rows import Changes, Head, Latest, Row
from bloodied.table.storage.store import Store
from bloodied.table.storage.tables import StoredTables
from bloodied.table.views import creatures as views
from bloodied.table.views.working import why

BACKUP_SECONDS = 600


class Transaction:
    """The campaign within one transaction."""

    def __init__(self, ledger: "Ledger", tables: StoredTables) -> None:
        self._ledger, self.tables, self.latest = ledger, tables, tables.latest()

    @property
    def head(self) -> Head:
        return self.latest.head

    def state(self) -> State:
        """Shared with later transactions, so copy it before changing it."""
        if not (cached := self._ledger.cached) or cached[0] != self.latest:
            cached = self._ledger.cached = self.latest, self.restore(self.tables.records())
        return cached[1]

    def restore(self, stored: Mapping[str, str]) -> State:
        try:
            return records.restore(stored, self._ledger.code)
        except (KeyError, TypeError, ValueError) as error:
            if fault := blame(error):
                raise Refused(fault) from error
            raise self.tables.damaged(_cause(error)) from error

    def last_rows(self, count: int | None) -> Iterator[Row]:
        end = self.head.number
        return self.tables.rows(1 if count is None else max(1, end - count + 1), end)

    def commit(self, row: Row, after: State | None) -> None:
        """`after` is the state that the row leaves, if that is at hand."""
        self.latest = self.tables.append(row, self.head.digest, _stored_view(after) if after else "")
        self._ledger.cached = (self.latest, after) if after else None


def checked_changes(before: State, after: State) -> Changes:
    """The last guard of every line: a state that can't be shown or read back would lock the table out of its undo."""
    try:
        for key, creature in after.creatures.items():
            if creature is not before.creatures.get(key):
                views.creature_json(creature, after)
                list(why(creature, after))
        if after.encounters is not before.encounters or after.rules is not before.rules:
            views.state_json(after)
        changes = records.changes(before, after)
        records.check_readable(changes)
    except Refused:
        raise
    except Exception as error:
        raise Refused(
            f"That would leave a table that can't be shown ({_cause(error)}), so nothing was done."
        ) from error
    return changes


def _cause(error: Exception) -> str:
    return blame(error) or (str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}")


def _stored_view(state: State) -> str:
    """So that `show` can answer without running code that the user hasn't named."""
    return json.dumps(views.state_json(state)) if state.rules.code else ""


class Ledger:
    def __init__(self, path: Path | None, code: Path | None, backups: Path | None) -> None:
        self.store, self.code, self._backups = Store(path), code, backups
        self.cached: tuple[Latest, State] | None = None
        self.replacements = 0
        self.replacement_noticed = True
        self._known: Latest | None = None  # where the log ended after the last transaction
        self._backed_up = time.monotonic()
        self._lock = RLock()
        self._within: Transaction | None = None  # one that begins inside another is a part of that one

    def create(self, rules: Rules, seed: str | None) -> None:
        """Unless there is a campaign already."""

        def fill(tables: StoredTables) -> None:
            state, head = State(rules), Head(1, seed=seed or os.urandom(8).hex())
            game = "" if rules.game.name == rules.name else f", in the game {rules.game.name}"
            entry = Entry(1, f"rules {rules.name}", 0, (Reason(0, "", f"a new campaign under {rules.label}{game}"),))
            tables.fill([Row(head, entry, int(time.time()), records.changes(None, state))], _stored_view(state))

        self.store.create(fill)

    @contextmanager
    def reading(self, seen: int | None = None) -> Iterator[Transaction]:
        with (
            self._lock,
            nullcontext(self._within) if self._within else self._begun(self.store.reading()) as transaction,
        ):
            _check_seen(transaction, seen)
            yield transaction

    @contextmanager
    def writing(self, seen: int | None) -> Iterator[Transaction]:
        with self._lock:
            if self._within:
                _check_seen(self._within, seen)
                yield self._within
                return
            with self._begun(self.store.writing()) as transaction:
                if not self.replacement_noticed:
                    self.replacement_noticed = True
                    raise Replaced(
                        f"Another file has taken the place of {self.store.path}, so nothing was done."
                        " Look at the table, and try again."
                    )
                _check_seen(transaction, seen)
                yield transaction
            self._known = transaction.latest
            if time.monotonic() - self._backed_up > BACKUP_SECONDS:
                self.back_up_by_itself()

    @contextmanager
    def _begun(self, opening: AbstractContextManager[StoredTables]) -> Iterator[Transaction]:
        with opening as tables:
            self._within = self._open(tables)
            try:
                yield self._within
            finally:
                self._within = None

    def _open(self, tables: StoredTables) -> Transaction:
        transaction = Transaction(self, tables)
        if self._known and self._known != transaction.latest and not tables.holds(self._known):
            self.replacements += 1
            self.replacement_noticed = False
        self._known = transaction.latest
        return transaction

    def backup(self, target: Path) -> None:
        with self._lock:
            self.store.backup(target)

    def back_up_by_itself(self) -> None:
        """A failure is told, and doesn't stop the game."""
        self._backed_up = time.monotonic()
        if self._backups and self.store.path and self.store.path.exists():
            from bloodied.table.storage.backups import roll

            try:
                with self._lock:
                    roll(self.store, self._backups)
            except Refused as refusal:
                self.store.notices.append(f"No automatic backup was made. {refusal}")

    def close(self) -> None:
        with self._lock:
            self.back_up_by_itself()
            self._backups = None
            self.store.close()


def _check_seen(transaction: Transaction, seen: int | None) -> None:
    if seen is not None and seen != transaction.head.number:
        raise Conflict("The table has changed since you last saw it, so nothing was done. Look, and try again.")
