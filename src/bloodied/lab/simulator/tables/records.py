"""What stands behind the kernel's records, and the deeds that every kind of creature shares."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from bloodied.combat.creature import attacking, grips, living
from bloodied.combat.creature.affecting import end_on, take_off
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.core.chance import Chance, Enumerator
from bloodied.core.whom import counts_points
from bloodied.lab.scenario import deeds
from bloodied.lab.scenario.deeds import Deed, HealthStep, Step
from bloodied.lab.simulator.arena import Arena
from bloodied.lab.simulator.kernel import layout as at

T = TypeVar("T")
Rule = Callable[[Chance], int]
RECORD_BYTES = 500  # about what Python spends on remembering one
NEGLIGIBLE = 1e-9  # about the least chance that the kernel's dice can give
BOTH = at.BODY_TOO | at.STATUS_TOO
INWARD = at.BODY_TOO | at.PAST_OUTER
BODY_FIRST = at.BODY_TOO | at.STATUS_IF_MARKED  # for one that can end effects, but put none on
CURABLE = {"poisoned": at.POISON, "diseased": at.DISEASE}


class Helps(Struct, frozen=True):
    """A question for half a creature: would one of these do it any good?"""

    deeds: Callable[[Creature], Sequence[Deed]]  # given the creature unhurt
    sort: str  # "healing", "remedy" or "buff"
    at_once: bool


class Within(Struct, frozen=True):
    """A question for a body: are its hit points within these limits?"""

    limits: tuple[str, ...]


def status_turn(creature: Creature, now: Moment) -> Creature:
    return living.count_down(end_on(creature, "turn", now, ""), now)


def _wakes(creature: Creature, now: Moment) -> Creature:
    return end_on(creature, "damage", now)


def _faints(creature: Creature, now: Moment) -> Creature:
    return end_on(creature, "fainting", now)


def _stops_hurting(creature: Creature, now: Moment) -> Creature:
    return take_off(creature, lambda each: any(one.kind == "damage" for one in each.effect.each_turn), now, "ends")


def _is_released(creature: Creature, now: Moment) -> Creature:
    return take_off(creature, lambda each: each.holder, now, "ends")


def _is_spat_out(creature: Creature, now: Moment) -> Creature:
    return take_off(creature, lambda each: each.swallows, now, "ends")


FIXED_DEEDS: dict[int, tuple[Deed, int]] = {
    at.BEGIN: (Step(living.start_fight), BOTH),
    at.TURN: (HealthStep(deeds.turn_starts), INWARD),
    at.STATUS_TURN: (Step(status_turn), at.STATUS_TOO),
    at.ACTED: (HealthStep(deeds.acts), INWARD),
    at.ROUND: (HealthStep(deeds.round_passes), INWARD),
    at.END: (Step(deeds.leaves_fight), BODY_FIRST),
    at.FORFEIT: (Step(attacking.forfeit), BODY_FIRST),
    at.STAND: (Step(attacking.stand_up), at.STATUS_TOO),
    at.WAKE: (Step(_wakes), at.STATUS_TOO),
    at.RELEASE: (Step(_is_released), at.STATUS_TOO),
    at.SPIT_OUT: (Step(_is_spat_out), at.STATUS_TOO),
    at.GRIP: (Step(grips.grip), at.STATUS_TOO),
    at.LET_GO: (Step(grips.let_go), at.STATUS_TOO),
    at.FAINT: (Step(_faints), BOTH),
    at.DIE: (Step(deeds.dies), at.BODY_TOO),
    at.AID: (deeds.FirstAid(), BODY_FIRST),
    at.STANCH: (Step(_stops_hurting), at.STATUS_TOO),
    at.WIND: (deeds.Wind(fighting=True), at.BODY_TOO),
    at.WIND_AT_REST: (deeds.Wind(fighting=False), at.BODY_TOO),
}
FIXED_QUESTIONS = {
    at.AID_HELPS: Helps(lambda _: [deeds.FirstAid()], "healing", at_once=False),
    at.REST_HELPS: Helps(lambda _: [deeds.Wind(fighting=False)], "healing", at_once=True),
}


class Names:
    """Gives conditions a bit each. It outlives the tables, as the tallies do."""

    def __init__(self) -> None:
        self.bits: dict[str, int] = {}

    def halves(self, names: Iterable[str]) -> tuple[int, int]:
        """A set of them, as two cells."""
        bits = {self.bits.setdefault(name, len(self.bits)) for name in names}
        mask = sum(1 << bit for bit in bits if bit < at.MAX_NAMES)
        return mask & 2**31 - 1, mask >> 31


class Tables:
    def __init__(self, now: Moment, memory: int, names: Names) -> None:
        self.now, self.arena, self.names = now, Arena(memory), names
        self.enumerator = Enumerator[int]()
        self.records: dict[int, Any] = dict(FIXED_QUESTIONS)
        self._known: dict[Hashable, Any] = {}
        for offset, (deed, to) in FIXED_DEEDS.items():
            self.records[offset], self.arena.cells[offset + at.TO] = deed, to

    def moment(self, chance: Chance) -> Moment:
        return Moment(self.now.system, chance, 0, True, None, None, self.now.own_effects)

    def forget(self) -> None:
        """Let go of everything now, since a scenario that is under way may hold on to these tables."""
        self.records.clear()
        self._known.clear()
        self.arena = Arena(0)

    def add(self, behind: object, fields: Sequence[int]) -> int:
        offset = self.arena.write(fields, RECORD_BYTES)
        self.records[offset] = behind
        return offset

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = make()
        made: T = self._known[key]
        return made

    def key(self, behind: Hashable) -> int:
        """A record with nothing in it, to look things up by."""
        return self.once(("key", behind), lambda: self.add(behind, [0]))

    def within(self, limits: Iterable[str]) -> int:
        """The question for those of these limits that are on hit points, or 0 if none is."""
        on_points = tuple(filter(counts_points, limits))
        return self.key(Within(on_points)) if on_points else 0

    def deed(self, deed: Deed, to: int, head: int = 0, points: int = 0) -> int:
        def write() -> int:
            fields = [0] * at.DEED
            fields[at.TO], fields[at.HEAD], fields[at.POINTS] = to, head, points
            if isinstance(deed, deeds.Mark) and deed.outcome.kind == "energy-drain" and not deed.ability.is_spell:
                fields[at.FEEDS] = self.deed(deeds.Feed(deed.outcome.amount.bonus), BOTH)
            if isinstance(deed, deeds.Mark) and deed.outcome.kind == "end":
                fields[at.CURES] = CURABLE.get(deed.outcome.to, 0)
            return self.add(deed, fields)

        return self.once((deed, to, head, points), write)


class Record:
    """One with a row. Each cell is the outcomes of a rule, which a replay runs again with real dice."""

    __slots__ = ("offset", "tables")

    def __init__(self, tables: Tables, *fields: int) -> None:
        self.tables = tables
        self.offset = tables.add(self, (at.EMPTY_ROW, *fields))

    def rule(self, key: int) -> Rule:
        raise NotImplementedError

    def cell(self, key: int) -> int:
        return self.tables.arena.cell(self.tables.enumerator.outcomes(self.rule(key)))

    def known(self, key: int) -> int:
        return self.tables.arena.get(self.offset, key) or self.fill(key)

    def fill(self, key: int) -> int:
        cell = self.cell(key)
        self.tables.arena.put(self.offset, key, cell)
        return cell


def answer(yes: object) -> int:
    return at.YES if yes else at.NO
