"""A party, the fights of its day, and its tactics."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.options import with_values
from bloodied.core.clock import DAY, HOUR, Activity
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.lab.scenario.tactics import Tactics
from bloodied.systems import Rules
from bloodied.table.state import Creature, State

NIGHT = 8 * HOUR
_SIDES = {"character": "party", "monster": "foes"}
MAX_SIDE = 128
MAX_FIGHTS = 20
MAX_ROUNDS = 1000  # a fight that lasts longer is a draw


class Wounds(NamedTuple):
    """A creature's present state in a campaign."""

    rules: Rules
    health: Mapping[str, Any]
    lasting: tuple[Condition, ...] = ()
    passing: tuple[str, ...] = ()  # timed conditions, which the lab leaves out
    waived: frozenset[str] = frozenset()  # conditions of wounds that have no effect


class Member(NamedTuple):
    sheet: Sheet
    wounds: Wounds | None = None


class Fight(NamedTuple):
    foes: tuple[Member, ...]
    first: Literal["party", "foes"] | None = None
    then: Activity = "rest"
    seconds: int = 0  # of that activity, before the next fight


@dataclass(frozen=True)
class Scenario:
    party: tuple[Member, ...]
    fights: tuple[Fight, ...]
    tactics: Tactics = field(default_factory=Tactics)
    clock: int = 0
    rules: Rules | None = None  # used when none are asked for

    def __post_init__(self) -> None:
        sides = [self.party, *(fight.foes for fight in self.fights)]
        if not self.party:
            raise Refused("There is no party. A campaign's party is its living characters.")
        if not self.fights or not all(sides):
            raise Refused('There are no foes. Add some, such as --foes "2 ogre".')
        if len(self.fights) > MAX_FIGHTS or max(map(len, sides)) > MAX_SIDE:
            raise Refused(f"A scenario may have at most {MAX_FIGHTS} fights, and {MAX_SIDE} creatures on a side.")

    def with_tactics(self, values: Mapping[str, object]) -> "Scenario":
        return replace(self, tactics=with_values(self.tactics, values, "tactic"))

    def clock_at(self, fight: int) -> int:
        """When a fight starts. Fights themselves take no time on the day's clock."""
        return self.clock + sum(each.seconds for each in self.fights[:fight])

    def new_day_after(self, fight: int) -> bool:
        """Whether spells and cures come back: after a night's rest, or as the clock passes midnight."""
        slept = self.fights[fight].then == "rest" and self.fights[fight].seconds >= NIGHT
        return slept or self.clock_at(fight + 1) // DAY > self.clock_at(fight) // DAY


def member_of(creature: Creature, rules: Rules) -> Member:
    imposed = [each for each in creature.build.imposed if each.name not in ("flat-footed", "loses-attack")]
    lasting = tuple(each for each in imposed if not each.passing)
    passing = tuple(each.name for each in imposed if each.passing)
    return Member(creature.build.sheet, Wounds(rules, creature.health._asdict(), lasting, passing))


def side_of(state: State, side: str) -> tuple[Member, ...]:
    living = [each for each in state.creatures.values() if not each.health.dead]
    return tuple(member_of(each, state.rules) for each in living if each.sheet.side == _SIDES.get(side, side))


def table_scenario(state: State) -> Scenario:
    """The living party against its living foes, all with their present wounds."""
    if not (foes := side_of(state, "foes")):
        raise Refused("There are no living foes on the table to fight.")
    return Scenario(side_of(state, "party"), (Fight(foes),), clock=state.clock, rules=state.rules)
