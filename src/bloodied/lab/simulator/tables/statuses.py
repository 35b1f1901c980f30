"""The statuses of a kind of creature, and what events make of each."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import has_rivals, with_status
from bloodied.combat.creature.kinds import effect_of
from bloodied.combat.creature.status import Status
from bloodied.core.chance import Chance
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.simulator.arena import Items, Record
from bloodied.lab.simulator.codes import GRIP, SWALLOW
from bloodied.lab.simulator.tables import halves
from bloodied.lab.simulator.tables.events import ENDING, Event, Helps, KernelTables, Rule, Tabled, answer
from bloodied.lab.simulator.tables.resting import Interlude, Recovery, Survival


class Modified(Struct, frozen=True):
    """An event or a question for a body, when these conditions bear on its dice."""

    key: int
    conditions: tuple[Condition, ...]


class SaveModifiers(Tabled):
    """What a status does to saves and checks. Its cells turn a body's key into one that allows for that."""

    def __init__(self, tables: KernelTables, conditions: tuple[Condition, ...]) -> None:
        super().__init__(tables)
        self.conditions = conditions

    def work_out(self, key: int) -> int:
        return self.tables.key(Modified(key, self.conditions))


@lru_cache(maxsize=4096)
def _bearing_on_saves(condition: Condition) -> Condition | None:
    stance = condition.stance
    swayed = any(each.stat == "save_die" or each.type.endswith("save") for each, _ in stance.sways)
    moved = stance.save or stance.fort or stance.ref or stance.will or stance.check or stance.levels_lost
    return condition._replace(why="") if swayed or moved else None


def _modifiers_of(tables: KernelTables, creature: Creature) -> int:
    conditions = tuple(filter(None, map(_bearing_on_saves, creature.build.imposed)))
    return tables.once((SaveModifiers, conditions), lambda: SaveModifiers(tables, conditions)) if conditions else 0


class Besides(NamedTuple):
    """What comes with a new status."""

    kills: bool
    hold: int
    lingers: bool
    timers: tuple[tuple[Event, int], ...]


class StatusChange(Record):
    new_status: "StatusState"
    kills: bool
    hold: int  # GRIP or SWALLOW, if whoever did it now has the creature so
    new_endings: Items[Event]  # of the effects that it puts on for a time
    new_rounds: Items[int]
    lingers: bool  # they last through the turn in which they would end

    def __init__(self, tables: KernelTables, status: "StatusState", besides: Besides) -> None:
        self.new_status, self.besides = status, besides
        self.kills, self.hold, self.lingers, timers = besides
        self.new_endings, self.new_rounds = (
            map(tables.items, zip(*timers, strict=True)) if timers else [tables.once(Items, tables.items)] * 2
        )


class Statuses:
    """Rules meet each on a creature that is otherwise unhurt."""

    def __init__(self, tables: KernelTables, fresh: Creature) -> None:
        self.tables, self.fresh = tables, fresh
        self._known: dict[Status, StatusState] = {}

    def of(self, status: Status) -> "StatusState":
        return self.as_it_is(halves.outward(status))

    def as_it_is(self, status: Status) -> "StatusState":
        return self._known.get(status) or self._known.setdefault(status, StatusState(self.tables, self, status))

    def timers(self, status: Status) -> dict[Event, int]:
        """The rounds until each ending. An effect that is put on twice ends at the later time."""
        timers = sorted(halves.new_timers(status, self.tables.now.game.round), key=lambda each: each[0])
        return {self.tables.event(ending, **ENDING): rounds for rounds, ending in timers}

    def change_to(self, creature: Creature, hold: int = 0, *, lingers: bool = False) -> StatusChange:
        besides = Besides(creature.health.dead, hold, lingers, tuple(self.timers(creature.status).items()))
        return self.of(creature.status).reached(besides)

    def hold_by(self, deed: deeds.Deed) -> int:
        """It is tried on one who is free, since a second grip would change nothing."""
        ways = steps.ways(deed, self.fresh, self.tables.now) if isinstance(deed, deeds.Mark | deeds.Overpowered) else ()
        held = (each for after in ways for each in after.status.effects if each.holder)
        return max((SWALLOW if each.swallows else GRIP for each in held), default=0)


class StatusState(Tabled):
    """Half a creature: its effects without their times, and harm to scores but Con. An event's cell gives a change."""

    modifiers: SaveModifiers

    def __init__(self, tables: KernelTables, statuses: Statuses, status: Status) -> None:
        super().__init__(tables)
        self.statuses, self.marks = statuses, status
        # Stoneskin makes a status for each point that it has left. They all look like this one, and need the same help.
        blunt, self.spare = halves.blunted(status)
        # Between two castings, though, what is left decides which counts.
        self.twin = statuses.as_it_is(blunt) if self.spare and not has_rivals(blunt.effects) else None
        self.set(modifiers=self.twin.modifiers if self.twin else _modifiers_of(tables, self.creature))

    def reached(self, besides: Besides) -> StatusChange:
        return self.tables.once((self, besides), lambda: StatusChange(self.tables, self, besides))

    @cached_property
    def creature(self) -> Creature:
        return with_status(self.statuses.fresh, self.marks, self.tables.now)

    @cached_property
    def unchanged(self) -> int:
        return self.statuses.change_to(self.creature)

    def rule(self, key: int) -> Rule:
        deed, statuses = self.tables.meaning(key), self.statuses
        does = deed.besides if isinstance(deed, deeds.OnHealth | deeds.Stirring | deeds.Gains) else deed
        lingers = isinstance(deed, deeds.Mark) and deed.outcome.until == "the user's next turn ends"

        def rule(chance: Chance) -> int:
            after = does(self.creature, self.tables.moment(chance))
            held = any(each.holder for each in after.status.effects)
            if after is self.creature and not (held or lingers):
                return self.unchanged
            return statuses.change_to(after, statuses.hold_by(deed) if held else 0, lingers=lingers)

        return rule

    def work_out(self, key: int) -> int:
        tables, asked = self.tables, self.tables.meaning(key)
        if isinstance(asked, Helps) and self.twin:
            return self.twin.cell(key)
        if isinstance(asked, Helps):
            given, buff = asked.deeds(self.statuses.fresh), asked.sort == "buff"
            return answer(steps.changes(given, self.creature, tables.now, buff=buff, at_once=asked.at_once))
        if isinstance(asked, Recovery | Survival):
            return tables.cell(asked.outlooks(self.creature))
        if not self.twin or _casts_a_ward(asked, tables.now):
            return tables.cell(self._changes(key))
        twin = self.twin
        ways = tables.once((twin, key), lambda: twin._changes(key))
        return tables.cell({self._as_for_it(tables.records[change]): chance for change, chance in ways.items()})

    def _changes(self, key: int) -> dict[int, float]:
        if isinstance(asked := self.tables.meaning(key), Interlude):
            return merged(asked, self.creature, self.tables, self.statuses.change_to)
        return self.tables.enumerator.outcomes(self.rule(key))

    def _as_for_it(self, twins: StatusChange) -> StatusChange:
        """What befalls its twin befalls it, and it keeps its spare points."""
        return self.statuses.as_it_is(halves.with_points(twins.new_status.marks, self.spare)).reached(twins.besides)


def _casts_a_ward(deed: deeds.Deed, now: Moment) -> bool:
    effect = effect_of(deed.outcome, now) if isinstance(deed, deeds.Mark) else None
    return bool(effect and "points" in effect.stats)


def merged(
    gap: Interlude, creature: Creature, tables: KernelTables, record: Callable[[Creature], int]
) -> dict[int, float]:
    found: dict[int, float] = {}
    for after, chance in gap.ways(creature, tables):
        result = record(after)
        found[result] = found.get(result, 0.0) + chance
    return found
