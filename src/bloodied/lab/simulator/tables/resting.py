"""Time outside a fight, for half a creature: until the next fight, and until it is fit."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bloodied.combat.contract.passage import HORIZON, live_through
from bloodied.combat.creature import living
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.plights import Future, Plights
from bloodied.combat.creature.status import UNTOUCHED, Affliction, Running
from bloodied.core.abilities import SCORES, Course, Outcome
from bloodied.core.chance import NO_DICE, Rolled
from bloodied.core.clock import DAY, MINUTE, Activity
from bloodied.lab.scenario.deeds import Deed
from bloodied.lab.simulator.arena import RECORD_BYTES, Record
from bloodied.lab.simulator.codes import DIES, NEVER_FIT
from bloodied.lab.simulator.tables.events import NEGLIGIBLE, KernelTables
from bloodied.lab.simulator.tables.halves import TIMED

NEVER = 100 * HORIZON
# Stands in for the poisons and diseases that the kernel keeps, since scores don't heal while those last.
_SICKNESS = Affliction("sickness", tuple(Outcome("ability-damage", to=each) for each in SCORES), Course(), 0, due=NEVER)


def _set_going(creature: Creature, clock: int, sick: bool = False) -> Creature:
    """On the real clock. The kernel has ended whatever was due, so no effect that it times runs out here."""
    status = creature.status
    if status == UNTOUCHED:
        return creature
    # Healing each turn is no use to a status, and would have time pass a round at a time.
    quiet = (each for each in status.effects if not each.effect.each_turn)
    effects = tuple(replace(each, ends=NEVER) if each.ends == TIMED else each for each in quiet)
    return creature.but(status=status.but(effects=effects, afflictions=(_SICKNESS,) if sick else ()).shifted(clock))


def _stopped(creature: Creature, clock: int, before: Creature) -> Creature:
    if before.status == UNTOUCHED == creature.status:
        return creature
    status = creature.status.shifted(-clock)
    effects = tuple(each if each.ends is None else replace(each, ends=TIMED) for each in status.effects)
    effects += tuple(each for each in before.status.effects if each.effect.each_turn and not each.times)
    return creature.but(status=status.but(effects=effects, afflictions=()))


def _futures(
    creature: Creature, activity: Activity, clock: int, until: int, tables: KernelTables, *, until_fit: bool = False
) -> list[Future]:
    if creature.status == UNTOUCHED and until - clock <= DAY:
        with suppress(Rolled):  # most rests go only one way, and few of their steps are met again
            build = creature.build
            health, stop = live_through(build, creature.health, activity, clock, until, NO_DICE, until_fit=until_fit)
            return [Future(stop, creature.but(health=health), 1.0)]
    plights = tables.once(
        (Plights, creature.build, activity), lambda: Plights(activity, tables.now, negligible=NEGLIGIBLE)
    )
    known, ends = len(plights.steps), list(plights.futures(creature, clock, until, until_fit=until_fit))
    tables.reserve(0, RECORD_BYTES * (len(plights.steps) - known))
    return ends


class Interlude(Deed, frozen=True):
    activity: Activity
    clock: int
    until: int
    sick: bool = False

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        before = creature
        creature, clock = _set_going(creature, self.clock, self.sick), self.clock
        while clock < self.until and not creature.health.dead:
            stop = living.next_stop(creature, self.activity, clock, self.until)
            creature = living.advance(creature, self.activity, clock, now._replace(clock=stop, fighting=False))
            clock = stop
        return _stopped(creature, self.until, before)

    def ways(self, creature: Creature, tables: KernelTables) -> Iterator[tuple[Creature, float]]:
        """The same as replaying it for every fall of the dice, but far quicker."""
        for clock, after, chance in _futures(
            _set_going(creature, self.clock, self.sick), self.activity, self.clock, self.until, tables
        ):
            yield _stopped(after, self.until - clock + clock % DAY, creature), chance


class Convalescence(Struct, frozen=True):
    minutes: int  # until it is fit; or DIES, or NEVER_FIT
    harm: tuple[str, ...] = ()  # what stays for good


class Prognosis(Record):
    minutes: int
    lasting_names: int

    def __init__(self, tables: KernelTables, outlook: Convalescence) -> None:
        self.minutes, self.lasting_names, self.harm = outlook.minutes, tables.bits(outlook.harm), outlook.harm


class Recovery:
    """A question for half a creature: what does rest from this evening make of it?"""

    def __init__(self, tables: KernelTables, evening: int) -> None:
        self.tables, self.evening = tables, evening
        self._later: dict[object, dict[Convalescence, float]] = {}  # by the state at a midnight, with minutes from then

    def outlooks(self, creature: Creature) -> dict[int, float]:
        found = self._from(_set_going(creature, self.evening), self.evening)
        return {self.prognosis(outlook): chance for outlook, chance in found.items()}

    def prognosis(self, outlook: Convalescence) -> int:
        return self.tables.once(outlook, lambda: Prognosis(self.tables, outlook))

    def _from(self, creature: Creature, clock: int) -> dict[Convalescence, float]:
        """With each day more healths have become one, so what follows a midnight is worked out once."""
        found: dict[Convalescence, float] = {}
        for end in _futures(creature, "rest", clock, DAY, self.tables, until_fit=True):
            if end.clock < DAY:
                ends = {_outlook(end.creature, end.clock - clock): 1.0}
            else:
                ends = _later(self._from_midnight(end.creature), DAY - clock)
            for outlook, chance in ends.items():
                found[outlook] = found.get(outlook, 0.0) + end.chance * chance
        return found

    def _from_midnight(self, creature: Creature) -> dict[Convalescence, float]:
        """Day by day while each can go only one way, and then all the ways to the end."""
        days: dict[object, None] = {}
        while (key := (id(creature.sheet), creature.health, creature.status)) not in self._later:
            ends = _futures(creature, "rest", 0, DAY, self.tables, until_fit=True)
            if len(ends) > 1 or key in days or len(days) * DAY > HORIZON:
                ends = _futures(creature, "rest", 0, HORIZON, self.tables, until_fit=True)
            elif ends[0].clock == DAY:
                days[key], creature = None, ends[0].creature
                continue
            found = self._later[key] = {}
            for clock, after, chance in ends:
                outlook = _outlook(after, clock)
                found[outlook] = found.get(outlook, 0.0) + chance
        found = self._later[key]
        for day in reversed(days):
            found = self._later[day] = _later(found, DAY)
        self.tables.reserve(0, len(days) * (RECORD_BYTES + 150 * len(found)))
        return found


class Survival(Struct, frozen=True):
    """The same after a defeat, when the days don't count: only whether it dies, and what stays."""

    recovery: Recovery

    def outlooks(self, creature: Creature) -> dict[int, float]:
        wounds = creature.build.wounds(creature.health)
        usual = all(each.name in creature.build.game.catalogue or each.name == "stable" for each in wounds)
        if usual and creature.status == UNTOUCHED and not creature.stance.in_danger:
            return {self.recovery.prognosis(Convalescence(0)): 1.0}
        return self.recovery.outlooks(creature)


def _later(outlooks: dict[Convalescence, float], seconds: int) -> dict[Convalescence, float]:
    minutes = -(-seconds // MINUTE)
    return {
        each if each.minutes < 0 else Convalescence(each.minutes + minutes, each.harm): p
        for each, p in outlooks.items()
    }


def _outlook(creature: Creature, seconds: int) -> Convalescence:
    if creature.health.dead:
        return Convalescence(DIES)
    never = seconds >= HORIZON or any(map(_keeps_it_out, creature.status.effects))
    return Convalescence(NEVER_FIT if never else -(-seconds // MINUTE), _lasting_harm(creature))


def _keeps_it_out(running: Running) -> bool:
    return _is_lasting(running) and any(each.stat == "out" for each in running.effect.modifiers)


def _is_lasting(running: Running) -> bool:
    mends = running.passing or "long rest" in running.effect.ended_by
    return not mends and {"fear", "fatigue", "sleep"}.isdisjoint(running.effect.kinds)


def _lasting_harm(creature: Creature) -> tuple[str, ...]:
    status = creature.status
    names = [each.name for each in creature.build.wounds(creature.health)]
    names += [f"{score}-drained" for score, _ in status.drain]
    if status.levels:
        names.append("energy-drained")
    own = ("", *(each.name for each in creature.sheet.abilities))
    for each in status.effects:
        hampers = any(figure.amount < 0 or figure.stat in ("out", "actions") for figure in each.effect.modifiers)
        if hampers and _is_lasting(each) and each.cause not in own:
            names.append(each.name)
    return tuple(names)
