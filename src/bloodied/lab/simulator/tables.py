"""The rules' outcomes as tables of whole numbers, filled in as the kernel comes to need them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from bloodied.combat.contract.blows import Hit, Swing
from bloodied.combat.contract.build import Build, Fighter, Health
from bloodied.combat.contract.conditions import FULL, Stance
from bloodied.combat.contract.passage import HORIZON, Future, futures
from bloodied.core.chance import Enumerator, outcomes
from bloodied.core.clock import DAY, MINUTE, Activity
from bloodied.lab.scenario import steps
from bloodied.lab.simulator.arena import Arena
from bloodied.lab.simulator.kernel import layout as at
from bloodied.systems import System

STATE_BYTES = 600  # what Python spends on remembering one state
HIT_BYTES = 150

# Events that come to everyone, with the flag that tells the kernel to look
ROUTINE: dict[int, tuple[steps.Step, int]] = {
    at.BEGIN: (steps.fight_starts, at.ON_BEGIN),
    at.TURN: (steps.turn_starts, at.ON_TURN),
    at.ACTED: (steps.acts, at.ON_ACTED),
    at.ROUND: (steps.round_passes, at.ON_ROUND),
    at.END: (steps.fight_ends, at.ON_END),
    at.FORFEIT: (steps.loses_attack, 0),
}
_UNKNOWN = sum(flag for _, flag in ROUTINE.values())


class Choice(NamedTuple):
    """An event that tactics choose, and only if it helps."""

    step: steps.Step
    at_once: bool


class Gap(NamedTuple):
    activity: Activity
    clock: int
    until: int


class Kind:
    """Creatures that share a build, and so their tables."""

    def __init__(self, build: Build[Any], swings: list[Swing]) -> None:
        self.build, self.swings = build, swings  # its moves from COUP_MOVE on
        self.states: tuple[dict[Health, int], dict[Health, int]] = ({}, {})  # not poisoned, and poisoned
        self.stances: dict[Stance, tuple[int, int]] = {}  # the record, and the first column of its moves
        self.hits: list[Hit | None] = [None, None]
        self.columns: dict[Hit | None, int] = {None: at.MISS}
        self.recoveries: dict[Health, list[Future[Health]]] = {}


class State(NamedTuple):
    kind: Kind
    health: Health
    poisoned: bool


class Tables:
    def __init__(self, system: System[Any], arena: Arena, events: Iterable[Choice | Gap], evening: int) -> None:
        """`events` are the scenario's own, which follow the fixed ones. Recovery starts at the clock `evening`."""
        self.system, self.arena, self.evening = system, arena, evening
        self.events: dict[int, Choice | Gap] = {
            at.AID: Choice(steps.is_aided, at_once=False),
            at.WIND: Choice(steps.winds_in_fight, at_once=True),
            at.WIND_AT_REST: Choice(steps.winds_at_rest, at_once=True),
            **dict(enumerate(events, at.EVENTS)),
        }
        self.record_length = max(at.EVENTS, max(self.events) + 1)
        self.states: dict[int, State] = {}
        self.stances: dict[int, tuple[Kind, Fighter]] = {}
        # The columns of every stance's row: a spell's total, a fighter's swing, or None for its first aid
        self.moves: list[steps.Burst | tuple[Fighter, Swing | None] | None] = [None]
        self.strikes = steps.Strikes(system)
        self.enumerator = Enumerator[tuple[Health, bool]]()
        self.filled = 0

    def state(self, kind: Kind, health: Health, poisoned: bool = False) -> int:
        return kind.states[poisoned].get(health) or self._new_state(kind, health, poisoned)

    def _new_state(self, kind: Kind, health: Health, poisoned: bool) -> int:
        build, arena, cells = kind.build, self.arena, self.arena.cells
        stance = build.stance(health)
        if stance not in kind.stances:
            fighter, record = Fighter(build, stance), arena.reserve(at.STANCE_RECORD)
            kind.stances[stance], self.stances[record] = (record, len(self.moves)), (kind, fighter)
            self.moves += [(fighter, swing) for swing in (None, *kind.swings)]
        arena.charge(STATE_BYTES)
        record = arena.reserve(self.record_length)
        kind.states[poisoned][health], self.states[record] = record, State(kind, health, poisoned)
        cells[record + at.STANCE], cells[record + at.MOVES] = kind.stances[stance]
        cells[record + at.INITIATIVE] = build.initiative(health)
        cells[record + at.PERIL] = steps.peril_percent(build, health)
        cells[record + at.FLAGS] = at.POISONED * poisoned | (
            at.OUT | at.DEAD if health.dead else _flags(build, health, stance)
        )
        if build.reserve:
            cells[record + at.RESERVE] = sum(pool.now for pool in build.pools(health) if pool.name == build.reserve)
        return record

    def fill(self, lacks: Iterable[tuple[int, int]]) -> None:
        """Each lack is a record with a column of its row, or with minus one of its events."""
        for record, column in lacks:
            self.filled += 1
            if record in self.stances:
                self._fill_move(record, column)
            elif column > 0:
                self._fill_hit(record, column)
            else:
                self._fill_event(record, -column)

    def _fill_move(self, record: int, column: int) -> None:
        (kind, target), move = self.stances[record], self.moves[column]
        assert move
        if isinstance(move, steps.Burst):
            results = self._columns(kind, self.strikes.of_burst(move, target))
        elif move[1]:
            results = self._columns(kind, self.strikes.of_swing(move[1], move[0], target))
        else:
            results = outcomes(lambda chance: at.MISS + steps.gives_aid(self.system, target, chance))
        self.arena.put_in_row(record, column, self.arena.cell(results), len(self.moves))

    def _columns(self, kind: Kind, hits: Mapping[Hit | None, float]) -> dict[int, float]:
        for hit in hits:
            if hit not in kind.columns:
                self.arena.charge(HIT_BYTES)
                kind.columns[hit] = len(kind.hits)
                kind.hits.append(hit)
        return {kind.columns[hit]: chance for hit, chance in hits.items()}

    def _fill_hit(self, record: int, column: int) -> None:
        kind, health, poisoned = self.states[record]
        hit, cell = kind.hits[column], record
        if hit and len(found := self.enumerator.outcomes(partial(kind.build.suffer, health, hit))) == 1:
            # Nearly every cell is one of these, with no die to roll.
            ((after, failed),) = found
            cell = self.state(kind, after, poisoned or failed)
        elif hit:
            results: dict[int, float] = defaultdict(float)
            for (after, failed), chance in found.items():
                results[self.state(kind, after, poisoned or failed)] += chance
            cell = self.arena.cell(results)
        self.arena.put_in_row(record, column, cell, len(kind.hits))

    def _fill_event(self, record: int, event: int) -> None:
        kind, health, poisoned = self.states[record]
        build, cells = kind.build, self.arena.cells
        if event == at.RECOVER:
            cells[record + event] = self.arena.cell(self._recovery(kind, health))
            return
        if event in ROUTINE:
            step, flag = ROUTINE[event]
            found = steps.ways(step, build, health)
            if found.keys() == {health}:
                cells[record + at.FLAGS] &= ~flag
        elif isinstance(own := self.events[event], Choice):
            found = steps.ways_if_useful(own.step, build, health, at_once=own.at_once)
        else:
            found = {}
            for end in futures(build, health, *own):
                found[end.health] = found.get(end.health, 0.0) + end.chance
        cells[record + event] = self.arena.cell({self.state(kind, after, poisoned): p for after, p in found.items()})

    def _recovery(self, kind: Kind, health: Health) -> dict[int, float]:
        """How long rest takes. By midnight many states have become one, so what follows is worked out once."""
        build, midnight = kind.build, self.evening - self.evening % DAY + DAY
        results: dict[int, float] = {}
        for first in futures(build, health, "rest", self.evening, midnight, stop_when_fit=True):
            ends = [first._replace(chance=1.0)]
            if first.clock == midnight:
                if first.health not in kind.recoveries:
                    later = futures(build, first.health, "rest", midnight, midnight + HORIZON, stop_when_fit=True)
                    kind.recoveries[first.health] = list(later)
                    self.arena.charge(STATE_BYTES * len(kind.recoveries[first.health]))
                ends = kind.recoveries[first.health]
            for end in ends:
                minutes = -((self.evening - end.clock) // MINUTE)
                result = (
                    at.DIES
                    if end.health.dead
                    else at.NEVER_FIT
                    if end.clock == midnight + HORIZON
                    else at.FIT_NOW + minutes
                )
                results[result] = results.get(result, 0.0) + first.chance * end.chance
        return results


def _flags(build: Build[Any], health: Health, stance: Stance) -> int:
    return (
        _UNKNOWN
        | at.OUT * stance.out
        | at.DANGER * stance.in_danger
        | at.ABLE * bool(stance.actions)
        | at.FULL * (stance.actions == FULL)
        | at.LOSES_ATTACK * stance.loses_attack
        | at.TIMED * (build.next_change(health, "fight") is not None)
    )
