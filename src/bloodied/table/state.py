"""Everything on the table at one moment."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.core.clock import clock_words
from bloodied.core.sheet import Sheet
from bloodied.systems import Rules

MAX_CREATURES = 500


class Imposed(NamedTuple):
    """A condition that the table put on, as opposed to one that follows from wounds."""

    name: str
    ends: int | None = None  # on the clock
    on_turn_of: int | None = None  # in a fight, it ends as the turn that it began on comes round
    on_tick: int | None = None  # or at this count, where turns go by ticks

    def condition(self) -> Condition:
        until = "until cleared" if self.ends is None else f"until {clock_words(self.ends)}"
        return Condition(self.name, f"put on at the table, {until}", passing=self.ends is not None)


class Place(NamedTuple):
    """A creature's place in a fight."""

    initiative: int
    rank: float  # breaks ties, lowest first
    round: int = -1  # the last in which its turn came
    delaying: bool = False
    surprised: bool = False


class Fight(NamedTuple):
    round: int  # 0 is a surprise round
    turn: int | None = None  # a creature's id
    tick: int = 0


@dataclass(frozen=True)
class Creature:
    id: int
    build: Build[Any]
    health: Health
    imposed: tuple[Imposed, ...] = ()
    waived: frozenset[str] = frozenset()  # conditions of wounds, lifted by force
    hidden: bool = False
    drain_due: int = 0
    place: Place | None = None

    @property
    def sheet(self) -> Sheet:
        return self.build.sheet

    @property
    def name(self) -> str:
        return self.build.sheet.name

    @property
    def conditions(self) -> list[Condition]:
        return self.build.conditions(self.health)

    @property
    def stance(self) -> Stance:
        return self.build.stance(self.health)

    def under(self, imposed: Iterable[Imposed], waived: Iterable[str] | None = None) -> "Creature":
        imposed, waived = tuple(imposed), frozenset(self.waived if waived is None else waived)
        build = self.build.under([each.condition() for each in imposed], waived)
        return replace(self, build=build, imposed=imposed, waived=waived)

    def without(self, condition: str) -> "Creature":
        return self.under(each for each in self.imposed if each.name != condition)


@dataclass
class State:
    rules: Rules
    clock: int = 0
    fight: Fight | None = None
    creatures: dict[int, Creature] = field(default_factory=dict)  # by id, in the order added

    def copy(self) -> "State":
        return replace(self, creatures=dict(self.creatures))

    def turn_order(self) -> list[Creature]:
        """Those in the fight: highest initiative first, or lowest count first where turns go by ticks."""
        sign = 1 if self.rules.system.ticks_a_round else -1
        places = [(creature.place, creature) for creature in self.creatures.values() if creature.place]
        return [creature for _, creature in sorted(places, key=lambda each: (sign * each[0].initiative, each[0].rank))]
