"""Running batches of days on threads, and filling the tables between passes."""

import gc
import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bloodied.core.errors import Refused
from bloodied.lab.scenario.combatants import cast_of
from bloodied.lab.scenario.day import Scenario
from bloodied.lab.simulator.arena import MEMORY, TablesFull
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.staging import Stage
from bloodied.systems import Rules

BATCH = 4096
WAVE_SECONDS = 0.1
SAVED_BYTES = 96 * 2**20  # for all the runs that are under way
Tally = NDArray[np.float64]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Batch:
    def __init__(self, runs: range, scenario: Scenario, traced: int = 0) -> None:
        party, fights = len(scenario.party), len(scenario.fights)
        self.runs = runs
        self.todo = np.arange(len(runs))
        self.lacks = np.empty(len(runs), np.int64)
        self.saved = np.zeros((len(runs), saved_width(scenario)), np.int32)
        self.bookmarks = np.empty((len(runs), bookmark_width(scenario)), np.int64)
        self.tally = np.zeros(at.BY_FIGHT + fights * at.FIGHT_TALLY + party * at.CHARACTER_TALLY, np.int64)
        self.work = np.zeros(at.WORK + traced * at.TRACED, np.int64)
        self.work[at.TRACE], self.work[at.TRACE_ROOM] = at.WORK, traced


def saved_width(scenario: Scenario) -> int:
    return at.SAVED + len(scenario.party) * at.CREATURE * (len(scenario.fights) > 1)


def bookmark_width(scenario: Scenario) -> int:
    return at.ORDER + (1 + at.CREATURE) * (len(scenario.party) + max(len(fight.foes) for fight in scenario.fights))


def combine(total: Tally, more: NDArray[Any]) -> Tally:
    """Add a later tally to an earlier one."""
    both: Tally = total + more
    both[at.FIRST_DEATH] = total[at.FIRST_DEATH] or more[at.FIRST_DEATH]
    return both


class Simulator:
    """One scenario under one system. Its tables fill as it runs, so a second run is faster than the first."""

    def __init__(self, scenario: Scenario, rules: Rules, memory: int = MEMORY) -> None:
        self.scenario, self.rules, self.memory = scenario, rules, memory
        self.cast = cast_of(scenario, rules)
        self.whole, self.first, self.recovers = scenario, 0, True
        self.flushes = 0
        self.stage = self._new_stage()

    def narrow(self, *, targeting: str = "", fight: int | None = None, recovers: bool = True) -> None:
        """Keep the tables, but play with other targeting, or one fight alone, or no recovery afterwards."""
        fights = self.whole.fights if fight is None else self.whole.fights[fight : fight + 1]
        scenario = replace(self.whole, fights=fights)
        self.scenario = scenario.with_tactics({"targeting": targeting}) if targeting else scenario
        self.first, self.recovers = fight or 0, recovers

    def _new_stage(self) -> Stage:
        try:
            return Stage(self.whole, self.cast, self.rules.system, self.memory)
        except TablesFull:
            raise self.too_big() from None

    def too_big(self) -> Refused:
        return Refused(
            f"One run of this scenario needs more than the {self.memory // 2**20} MB that its tables may use."
        )

    def tallies(self, runs: int, seed: int, workers: int) -> Iterator[tuple[int, Tally]]:
        """The number of runs so far and their tally, after each batch in turn. Runs are numbered from 1."""
        at_once = SAVED_BYTES // (4 * saved_width(self.scenario) + 8 * bookmark_width(self.scenario))
        batch = min(BATCH, at_once // 8)  # never by the number of workers, which would change where a run stops
        most = min(16 * workers, at_once // batch)
        done, wave, total = 0, 1, np.zeros(len(Batch(range(0), self.scenario).tally))
        with ThreadPoolExecutor(workers) as pool:
            while done < runs:
                starts = range(done + 1, min(runs, done + wave * batch) + 1, batch)
                spans = [range(start, min(start + batch, runs + 1)) for start in starts]
                began = time.perf_counter()
                for span, tally in zip(spans, self._play(spans, seed, pool if workers > 1 else None), strict=True):
                    done, total = done + len(span), combine(total, tally)
                    yield done, total
                # Long waves keep the threads busy, and short ones keep the progress bar honest.
                wave = min(most, max(workers, 2 * wave if time.perf_counter() - began < WAVE_SECONDS else wave // 2))

    def _play(self, spans: Sequence[range], seed: int, pool: ThreadPoolExecutor | None) -> list[NDArray[Any]]:
        empty = not self.stage.tables.filled
        try:
            batches = [Batch(span, self.scenario) for span in spans]
            self.finish(batches, seed, pool)
            return [batch.tally for batch in batches]
        except TablesFull:
            del batches
        self._flush()
        if not empty:
            return self._play(spans, seed, pool)
        if len(spans) > 1:
            return [tally for span in spans for tally in self._play([span], seed, pool)]
        if len(spans[0]) == 1:
            raise self.too_big()
        half = len(spans[0]) // 2
        (early,), (late,) = (self._play([part], seed, pool) for part in (spans[0][:half], spans[0][half:]))
        return [combine(early, late)]

    def _flush(self) -> None:
        del self.stage
        gc.collect()
        self.stage, self.flushes = self._new_stage(), self.flushes + 1

    def finish(self, batches: Sequence[Batch], seed: int, pool: ThreadPoolExecutor | None = None) -> None:
        """The tables change only between passes, while no thread is reading them."""
        from bloodied.lab.simulator.kernel.day import play_batch

        self.stage.aim(self.scenario, self.first, self.recovers)
        cells = self.stage.arena.array

        def one_pass(batch: Batch) -> NDArray[np.int64]:
            arrays = batch.work, batch.saved, batch.bookmarks, batch.todo, batch.lacks, batch.tally
            waiting, lacking = play_batch(cells, *arrays, seed, batch.runs.start)
            batch.todo = batch.todo[:waiting]
            return batch.lacks[:lacking]

        while batches := [batch for batch in batches if len(batch.todo)]:
            worth_threads = pool and len(batches) > 1 and len(batches[0].todo) > 64
            lacks = np.unique(np.concatenate(list((pool.map if pool and worth_threads else map)(one_pass, batches))))
            self.stage.tables.fill(zip((lacks >> 32).tolist(), lacks.astype(np.int32).tolist(), strict=True))
