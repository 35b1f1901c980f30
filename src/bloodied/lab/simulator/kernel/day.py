"""A batch of days, and their statistics. A run that lacks a cell waits for Python to fill it."""

import zlib
from pathlib import Path
from typing import Any

from numba import njit

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.cells import Numbers, draw, event_cell, inlined, mix, row, trace
from bloodied.lab.simulator.kernel.fight import party_flags, play_fight
from bloodied.lab.simulator.kernel.turn import side_of

TURNS_A_CALL = 2_000_000  # then it returns, so that Ctrl-C is heard


@inlined
def add_mean(tally: Numbers, place: int, value: int) -> None:
    tally[place] += value
    tally[place + 1] += value * value


@inlined
def recover(cells: Numbers, work: Numbers) -> int:
    """Rest until everyone alive is fit, and return the slowest result."""
    slowest, never = at.FIT_NOW, False
    for who in side_of(work, 0):
        if not work[who + at.NOW] & at.DEAD:
            result = draw(cells, work, event_cell(cells, work, who, at.RECOVER))
            trace(work, at.SAW_EVENT, who, who, at.RECOVER, result)
            work[who + at.NOW] |= at.DEAD * (result == at.DIES)
            slowest, never = max(slowest, result), never or result == at.NEVER_FIT
    return at.NEVER_FIT if never else slowest


@inlined
def tally_fight(work: Numbers, tally: Numbers, stage: int, outcome: int, rounds: int) -> None:
    place = at.BY_FIGHT + stage * at.FIGHT_TALLY
    tally[place + at.REACHED] += 1
    tally[place + at.WON] += outcome == at.WON_FIGHT
    add_mean(tally, place + at.FIGHT_ROUNDS_MEAN, rounds)
    tally[at.ROUND_BINS + min(rounds, at.BINS - 1)] += 1
    tally[at.ALL_ATTACKS] += work[at.ATTACKS]


@inlined
def tally_day(cells: Numbers, work: Numbers, tally: Numbers, run: int, outcome: int, recovery: int) -> None:
    place, deaths = at.BY_FIGHT + cells[at.FIGHTS] * at.FIGHT_TALLY, 0
    for who in side_of(work, 0):
        died, ever = work[who + at.NOW] & at.DEAD != 0, work[who + at.EVER]
        tally[place + at.DROPPED] += died | (ever & at.OUT != 0)
        tally[place + at.DIED] += died
        tally[place + at.WAS_POISONED] += ever & at.POISONED != 0
        place, deaths = place + at.CHARACTER_TALLY, deaths + died
    tally[at.WINS + outcome] += 1
    tally[at.ANY_DEATH] += deaths > 0
    tally[at.DEATH_OR_DEFEAT] += deaths > 0 or outcome == at.LOST_FIGHT
    add_mean(tally, at.DEATHS_MEAN, deaths)
    if (not tally[at.FIRST_DEATH] or run < tally[at.FIRST_DEATH]) and deaths:
        tally[at.FIRST_DEATH] = run
    if outcome == at.WON_FIGHT and recovery == at.NEVER_FIT:
        tally[at.NEVER_FIT_RUNS] += 1
    elif outcome == at.WON_FIGHT and recovery:
        tally[at.FIT_RUNS] += 1
        add_mean(tally, at.MINUTES_MEAN, recovery - at.FIT_NOW)
        tally[at.DAY_BINS + min((recovery - at.FIT_NOW + 1439) // 1440, at.BINS - 1)] += 1


@inlined
def play_day(
    cells: Numbers, work: Numbers, saved: Numbers, bookmark: Numbers, tally: Numbers, seed: int, run: int
) -> int:
    """Play on from where the run waits. Returns about how many turns that took."""
    party, turns = cells[at.PARTY] * at.CREATURE, 0
    stage, day_rounds, streak = saved[at.STAGE], saved[at.DAY_ROUNDS], saved[at.STREAK]
    work[at.LACK_RECORD], work[at.BOOKMARK] = 0, saved[at.SAVED_BOOKMARK]
    work[at.CURES_CAST], work[at.RESERVE_SPENT] = saved[at.DAY_CURES], saved[at.DAY_RESERVE]
    for field in range(party if stage else 0):
        work[at.CREATURES + field] = saved[at.SAVED + field]
    while True:
        fight = cells[cells[at.FIGHT_LIST] + stage]
        work[at.DICE], work[at.ATTACKS] = mix(seed ^ mix(run * 32 + stage)), 0
        trace(work, at.SAW_FIGHT, 0, 0, 0, stage)
        outcome, rounds = play_fight(cells, work, bookmark, fight, stage == 0)
        turns += (rounds + 1) * cells[fight + at.SIZE] + work[at.ATTACKS]
        over = outcome != at.WON_FIGHT or stage + 1 == cells[at.FIGHTS]
        streak += streak == stage and outcome == at.WON_FIGHT and not party_flags(work) & at.OUT
        recovery = recover(cells, work) if over and cells[at.RECOVERS] and not work[at.LACK_RECORD] else 0
        if work[at.LACK_RECORD]:
            saved[at.SAVED_BOOKMARK] = max(work[at.BOOKMARK], at.WANTS_BOOKMARK)
            return int(turns)
        work[at.BOOKMARK] = min(work[at.BOOKMARK], at.WANTS_BOOKMARK)
        tally_fight(work, tally, stage, outcome, rounds)
        stage, day_rounds = stage + 1, day_rounds + rounds
        if over:
            tally_day(cells, work, tally, run, outcome, recovery)
            add_mean(tally, at.ROUNDS_MEAN, day_rounds)
            add_mean(tally, at.STREAK_MEAN, streak)
            add_mean(tally, at.CURES_MEAN, work[at.CURES_CAST])
            add_mean(tally, at.RESERVE_MEAN, work[at.RESERVE_SPENT])
            return int(turns)
        saved[at.STAGE], saved[at.DAY_ROUNDS], saved[at.STREAK] = stage, day_rounds, streak
        saved[at.DAY_CURES], saved[at.DAY_RESERVE] = work[at.CURES_CAST], work[at.RESERVE_SPENT]
        for field in range(party):
            saved[at.SAVED + field] = work[at.CREATURES + field]


def _entry_point() -> Any:
    # Numba notices edits to this file alone, but it also keys its cache on what a function closes over.
    sources = zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))

    def play_batch(
        cells: Any, work: Any, saved: Any, bookmarks: Any, todo: Any, lacks: Any, tally: Any, seed: int, first: int
    ) -> Any:
        """Play the runs in `todo`, and move those unfinished to its front. Returns their number, and the lacks'."""
        waiting = lacking = turns = sources * 0
        key = mix(seed)
        for index in todo:
            if turns < TURNS_A_CALL:
                mine = row(saved, index), row(bookmarks, index)
                turns += play_day(row(cells, 0), row(work, 0), *mine, row(tally, 0), key, first + index)
                if not work[at.LACK_RECORD]:
                    continue
                lacks[lacking] = work[at.LACK_RECORD] << 32 | work[at.LACK_COLUMN] & 0xFFFFFFFF
                lacking += 1
            todo[waiting] = index
            waiting += 1
        return waiting, lacking

    return njit(cache=True, nogil=True, error_model="numpy")(play_batch)


play_batch = _entry_point()
