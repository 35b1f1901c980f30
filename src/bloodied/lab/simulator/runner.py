"""Running batches of days on threads, and filling the tables when the kernel asks."""

import ctypes
import gc
import os
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bloodied.combat.creature.creature import Creature
from bloodied.core.errors import Refused
from bloodied.lab.scenario.combatants import Cast, Roster
from bloodied.lab.scenario.day import Scenario
from bloodied.lab.simulator.arena import MEMORY, TablesFull
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.staging import Numbers, Stage, record_of
from bloodied.lab.simulator.tables.records import Names, Tables
from bloodied.lab.simulator.unpacking import creature_in
from bloodied.systems import Rules

BATCH = 4096  # never set by the number of workers, which would change where a simulation stops
WAVE_SECONDS = 0.1
Tally = NDArray[np.float64]
_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def kernel() -> Any:
    """Loaded only when there is something to play, since all else works without Numba."""
    try:
        from bloodied.lab.simulator.kernel.day import play_batch
    except ImportError as error:
        raise Refused(
            f"The simulator needs Numba, which can't be loaded here ({error}). Numba is made for Python 3.11 to 3.15,"
            " and on an Intel Mac only up to 3.13. Install such a Python, delete Bloodied's .venv folder, and start"
            " again with it, as in: python3.13 start.py. The tracker and exact odds work without Numba."
        ) from None
    return play_batch


class Batch:
    """Runs that one thread plays in turn."""

    def __init__(self, runs: range, stage: Stage) -> None:
        self.next, self.last, self.tally = runs.start, runs.stop - 1, stage.new_tally()


class Engine:
    """The tables for one set of rules. They fill as scenarios are played, and any scenario can use them."""

    def __init__(self, rules: Rules, memory: int = MEMORY) -> None:
        self.rules, self.memory = rules, memory
        self.roster, self.names = Roster(rules, {}), Names()
        self._new_tables()
        self.flushes = 0
        self.listener: Callable[[int], None] = lambda what: None  # told each step of a run that is traced
        self._wind_takes = rules.system.wind_takes if "wind" in rules.system.actions() else None
        self._lock, self._shared = Lock(), False
        self._failure: BaseException | None = None
        # Nothing of the engine's leads back to it, so that it goes as soon as it is finished with.
        engine = weakref.proxy(self)
        self._callback = _Callback(lambda record, key: engine._answer(record, key))
        self._address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0

    def _new_tables(self) -> None:
        self.tables = Tables(self.roster.now, self.memory, self.names)
        # Tables and their records lead to one another, and the collector, blind to their size, would leave them.
        self._forget = weakref.finalize(self, self.tables.forget)

    def cast(self, scenario: Scenario) -> Cast:
        if scenario.effects != self.roster.effects:
            self.roster = Roster(self.rules, scenario.effects)
            self._flush()
        return self.roster.cast(scenario)

    def stage(self, scenario: Scenario, cast: Cast, recovers: bool) -> Stage:
        try:
            return Stage(self.tables, scenario, cast, self._wind_takes, recovers)
        except TablesFull:
            self._flush()
        try:
            return Stage(self.tables, scenario, cast, self._wind_takes, recovers)
        except TablesFull:
            raise self.too_big() from None

    def too_big(self) -> Refused:
        return Refused(
            f"One run of this scenario needs more than the {self.memory // 2**20} MB that its tables may use."
        )

    def _flush(self) -> None:
        self._forget()
        self._new_tables()
        self.flushes += 1
        gc.collect()

    def _answer(self, record: int, key: int) -> int:
        """The kernel's way in. No exception can cross it, so one is kept, and 0 tells the kernel to stop."""
        with self._lock:
            try:
                if self._failure:
                    return 0
                if not record:
                    self.listener(key)
                    return 1
                # Another thread may have asked for the same cell first.
                found = self._shared and key and self.tables.arena.get(record, key)
                return found or int(self.tables.records[record].fill(key))
            except BaseException as failure:
                self._failure = failure
                return 0

    def play(self, stage: Stage, batch: Batch, seed: int, work: Numbers) -> None:
        """Play a batch to its end. If that fails, it can go on from the run that did."""
        play_batch = kernel()
        work[at.ASK], work[at.SEED], work[at.RUN], work[at.LAST_RUN] = self._address, seed, batch.next, batch.last
        while work[at.RUN] <= batch.last and not self._failure:
            if not play_batch(stage.tables.arena.array, work, batch.tally):
                # Ctrl-C as the callback is entered is the one failure that it can't keep.
                self._failure = self._failure or KeyboardInterrupt()
        batch.next = int(work[at.RUN])

    def check(self) -> None:
        """Raise whatever stopped the kernel. A cell may have been left half made, so the tables are emptied."""
        if failure := self._failure:
            self._failure = None
            self._flush()
            raise failure

    def tallies(
        self, scenario: Scenario, cast: Cast, runs: int, seed: int, workers: int, recovers: bool
    ) -> Iterator[tuple[int, Tally, Stage]]:
        """The number of runs so far and their tally, after each batch in turn. Runs are numbered from 1."""
        stage = self.stage(scenario, cast, recovers)
        done, wave, total = 0, 1, np.zeros(len(stage.new_tally()))
        with ThreadPoolExecutor(workers) as pool:
            while done < runs:
                starts = range(done + 1, min(runs, done + wave * BATCH) + 1, BATCH)
                batches = [Batch(range(start, min(start + BATCH, runs + 1)), stage) for start in starts]
                began = time.perf_counter()
                stage = self._finish(stage, batches, seed, pool if workers > 1 and len(batches) > 1 else None)
                took = time.perf_counter() - began
                for batch in batches:
                    first_death = total[at.FIRST_DEATH] or batch.tally[at.FIRST_DEATH]
                    done, total = batch.last, total + batch.tally
                    total[at.FIRST_DEATH] = first_death
                    yield done, total, stage
                # Long waves keep the threads busy, and short ones keep the progress bar honest.
                wave = min(16 * workers, max(workers, 2 * wave if took < WAVE_SECONDS else wave // 2))

    def carry(
        self, scenario: Scenario, starts: Iterable[Sequence[Creature] | None], seed: int
    ) -> Iterator[tuple[Creature, ...]]:
        cast = self.cast(scenario)
        stage = self.stage(scenario, cast, recovers=False)
        for run, party in enumerate(starts, 1):
            try:
                yield self._carry_one(stage, party, seed, run)
            except TablesFull:
                self._flush()
                stage = self.stage(scenario, cast, recovers=False)
                yield self._carry_one(stage, party, seed, run)

    def _carry_one(self, stage: Stage, party: Sequence[Creature] | None, seed: int, run: int) -> tuple[Creature, ...]:
        stage.start_from(party or [each.creature for each in stage.cast.party])
        work = stage.new_work()
        self.play(stage, Batch(range(run, run + 1), stage), seed, work)
        self.check()
        return tuple(creature_in(self.tables, work, record_of(number)) for number in range(len(stage.cast.party)))

    def _finish(self, stage: Stage, batches: Sequence[Batch], seed: int, pool: ThreadPoolExecutor | None) -> Stage:
        """Tables that are full are emptied, and the batches go on from where they stopped."""
        stuck = False
        while left := [batch for batch in batches if batch.next <= batch.last]:
            if stage.tables is not self.tables:
                stage = self.stage(stage.scenario, stage.cast, stage.recovers)
            before, self._shared = [batch.next for batch in left], pool is not None

            def play(batch: Batch, stage: Stage = stage) -> None:
                self.play(stage, batch, seed, stage.new_work())

            emptied = stuck
            list(pool.map(play, left) if pool and not emptied else map(play, left))
            try:
                self.check()
            except TablesFull:
                stuck = before == [batch.next for batch in left]
                if stuck and emptied:
                    raise self.too_big() from None
        return stage
