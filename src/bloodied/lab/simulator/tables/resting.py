"""Time outside a fight, for half a creature: until the next fight, and until it is fit."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bloodied.combat.contract import passage
from bloodied.combat.contract.passage import HORIZON, Future
from bloodied.combat.creature import living, outlook
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import UNTOUCHED, Affliction, Running
from bloodied.core.abilities import SCORES, Course, Outcome
from bloodied.core.clock import DAY, MINUTE, Activity
from bloodied.lab.scenario.deeds import Deed
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.tables.halves import TIMED
from bloodied.lab.simulator.tables.records import RECORD_BYTES, Tables

NEVER = 100 * HORIZON
# Stands in for the poisons and diseases that the kernel keeps, since scores don't heal while those last.
_SICKNESS = Affliction("sickness", tuple(Outcome("ability-damage", to=each) for each in SCORES), Course(), 0, due=NEVER)


def _set_going(creature: Creature, clock: int, sick: bool = False) -> Creature:
    """On the real clock. The kernel has ended whatever was due, so no effect that it times runs out here."""
    status = creature.status
    if status == UNTOUCHED:
        return creature
    effects = tuple(replace(each, ends=NEVER) if each.ends == TIMED else each for each in status.effects)
    return creature.but(status=status.but(effects=effects, afflictions=(_SICKNESS,) if sick else ()).shifted(clock))


def _stopped(creature: Creature, clock: int) -> Creature:
    if creature.status == UNTOUCHED:
        return creature
    status = creature.status.shifted(-clock)
    effects = tuple(each if each.ends is None else replace(each, ends=TIMED) for each in status.effects)
    return creature.but(status=status.but(effects=effects, afflictions=()))


def _futures(
    creature: Creature, activity: Activity, clock: int, until: int, now: Moment, *, until_fit: bool = False
) -> Iterator[Future[Creature]]:
    if creature.status != UNTOUCHED:
        return outlook.futures(creature, activity, until, now._replace(clock=clock), stop_when_fit=until_fit)
    ends = passage.futures(creature.build, creature.health, activity, clock, until, stop_when_fit=until_fit)
    return (Future(end.clock, creature.but(health=end.health), end.chance) for end in ends)


class Gap(Deed, frozen=True):
    activity: Activity
    clock: int
    until: int
    sick: bool = False

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        creature, clock = _set_going(creature, self.clock, self.sick), self.clock
        while clock < self.until and not creature.health.dead:
            stop = living.next_stop(creature, self.activity, clock, self.until)
            creature = living.advance(creature, self.activity, clock, now._replace(clock=stop, fighting=False))
            clock = stop
        return _stopped(creature, self.until)

    def ways(self, creature: Creature, now: Moment) -> Iterator[tuple[Creature, float]]:
        """The same as replaying it for every fall of the dice, but far quicker."""
        for _, after, chance in _futures(
            _set_going(creature, self.clock, self.sick), self.activity, self.clock, self.until, now
        ):
            yield _stopped(after, self.until), chance


class Outlook(Struct, frozen=True):
    minutes: int  # until it is fit; or DIES, or NEVER_FIT
    harm: tuple[str, ...] = ()  # what stays for good


class Recovery:
    """A question for half a creature: what does rest from this evening make of it?"""

    def __init__(self, tables: Tables, evening: int) -> None:
        self.tables, self.evening, self.midnight = tables, evening, evening - evening % DAY + DAY
        self._later: dict[tuple[object, Creature], dict[int, float]] = {}
        self._outlooks: dict[Outlook, int] = {}

    def outlooks(self, creature: Creature) -> dict[int, float]:
        """By midnight many healths have become one, so what follows is worked out once."""
        found: dict[int, float] = {}
        start, now = _set_going(creature, self.evening), self.tables.now
        for first in _futures(start, "rest", self.evening, self.midnight, now, until_fit=True):
            ends = self._after_midnight(first.health) if first.clock == self.midnight else {self._outlook(first): 1.0}
            for end, chance in ends.items():
                found[end] = found.get(end, 0.0) + first.chance * chance
        return found

    def _after_midnight(self, creature: Creature) -> dict[int, float]:
        key = id(creature.sheet), creature
        if key not in self._later:
            found: dict[int, float] = {}
            for end in _futures(
                creature, "rest", self.midnight, self.midnight + HORIZON, self.tables.now, until_fit=True
            ):
                offset = self._outlook(end)
                found[offset] = found.get(offset, 0.0) + end.chance
            self.tables.arena.reserve(0, RECORD_BYTES + 100 * len(found))
            self._later[key] = found
        return self._later[key]

    def _outlook(self, end: Future[Creature]) -> int:
        clock, creature, _ = end
        if creature.health.dead:
            outlook = Outlook(at.DIES)
        else:
            never = clock >= self.midnight + HORIZON or any(map(_keeps_it_out, creature.status.effects))
            outlook = Outlook(at.NEVER_FIT if never else -((self.evening - clock) // MINUTE), _lasting_harm(creature))
        if outlook not in self._outlooks:
            self._outlooks[outlook] = self.tables.add(
                outlook, [outlook.minutes, *self.tables.names.halves(outlook.harm)]
            )
        return self._outlooks[outlook]


def _keeps_it_out(running: Running) -> bool:
    return _is_lasting(running) and any(each.stat == "out" for each in running.effect.modifiers)


def _is_lasting(running: Running) -> bool:
    return not running.passing and {"fear", "fatigue", "sleep"}.isdisjoint(running.effect.kinds)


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
