"""A party, the fights of its day, and its tactics."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from bloodied.combat.contract.game import Challenge
from bloodied.combat.contract.options import with_values
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.hands import DISARMED
from bloodied.combat.creature.living import NIGHT
from bloodied.combat.creature.status import OWN_GRIP, UNTOUCHED, Running, Status
from bloodied.combat.effects.catalogue import Catalogue
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Modifier
from bloodied.core.clock import Activity
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet, Side
from bloodied.formats.converting import conversion_notes
from bloodied.games import PATHFINDER, game_named
from bloodied.lab.scenario.tactics import Tactics
from bloodied.systems import Rules
from bloodied.table.state import State

MAX_SIDE = 128
MAX_FIGHTS = 20
MAX_ROUNDS = 1000  # a fight that lasts longer is a draw
AnyRules = str | Path | Rules
PICKING_UP = Effect("picking-up-its-weapon", (Modifier("actions", 1),))


class Wounds(NamedTuple):
    """A creature's present state in a campaign."""

    rules: Rules
    health: Mapping[str, Any]
    status: Status = UNTOUCHED  # with its times counted from now


class Member(NamedTuple):
    sheet: Sheet
    wounds: Wounds | None = None


class PlannedFight(NamedTuple):
    foes: tuple[Member, ...]
    first: Side | None = None
    then: Activity = "rest"
    seconds: int = 0  # of that activity, before the next fight
    surprise: Side | None = None  # the side that has a surprise round

    @property
    def restores_uses(self) -> bool:
        return self.then == "rest" and self.seconds >= NIGHT


class AsRead(NamedTuple):
    """What a scenario's names came to in one game, and how to read them in another."""

    game: str
    party: tuple[Member, ...]
    fights: tuple[PlannedFight, ...]
    read: "Callable[..., Scenario]"


@dataclass(frozen=True)
class Scenario:
    party: tuple[Member, ...]
    fights: tuple[PlannedFight, ...]
    tactics: Tactics = field(default_factory=Tactics)
    clock: int = 0
    rules: Rules | None = None  # used when none are asked for
    effects: Catalogue = field(default_factory=dict)  # those that a campaign has defined
    game: str = ""  # left out, the rules that it is tried under decide
    source: AsRead | None = field(default=None, compare=False, repr=False)
    allowed: tuple[str, ...] = ()  # what the lab leaves out, and the user says doesn't matter
    allowed_before: tuple[str, ...] = ()  # the same, kept with an encounter whose creatures may have changed since

    def __post_init__(self) -> None:
        if self.rules and not self.game:
            object.__setattr__(self, "game", self.rules.game.name)
        sides = [self.party, *(fight.foes for fight in self.fights)]
        if not self.party:
            raise Refused("There is no party. A campaign's party is the living creatures on that side.")
        if not self.fights or not all(sides):
            raise Refused('There are no foes. Add some, such as --foes "2 ogre".')
        if len(self.fights) > MAX_FIGHTS or max(map(len, sides)) > MAX_SIDE:
            raise Refused(f"A scenario may have at most {MAX_FIGHTS} fights, and {MAX_SIDE} creatures on a side.")

    @property
    def converted(self) -> dict[str, list[str]]:
        """What differs for each creature that came from another game."""
        everyone = [*self.party, *(foe for fight in self.fights for foe in fight.foes)]
        return {member.sheet.name: notes for member in everyone if (notes := conversion_notes(member.sheet))}

    def with_tactics(self, values: Mapping[str, object]) -> "Scenario":
        return replace(self, tactics=with_values(self.tactics, values, "tactic"))

    def is_duel(self, fight: PlannedFight) -> bool:
        return len(self.party) == len(fight.foes) == 1

    def goes_first(self, fight: PlannedFight) -> Side | None:
        """The side that wins initiative without a roll."""
        return fight.first or ("foes" if self.tactics.foes_play == "ruthless" else None)

    def allowing(self, *names: str) -> "Scenario":
        return replace(self, allowed=(*self.allowed, *names))

    def clock_at(self, fight: int) -> int:
        """When a fight starts. Fights themselves take no time on the day's clock."""
        return self.clock + sum(each.seconds for each in self.fights[:fight])

    def challenge(self, fight: PlannedFight) -> Challenge:
        levels = [member.sheet.level for member in self.party if member.sheet.role == "character"]
        return game_named(self.game or PATHFINDER).challenge(_as_wholes(fight.foes), levels)


def _as_wholes(foes: Iterable[Member]) -> Iterator[Sheet]:
    """Pieces count as the fewest creatures that could have split into them."""
    shares = defaultdict[str, float](float)
    for sheet, wounds in foes:
        before = shares[sheet.cr]
        shares[sheet.cr] += 0.5**wounds.status.splits if wounds else 1
        if ceil(shares[sheet.cr]) > ceil(before):
            yield sheet


def member_of(creature: Creature, rules: Rules, clock: int = 0) -> Member:
    """As it is, but for what belongs to a fight that is under way: the lab starts its own."""

    def carried(running: Running) -> Running:
        ends = None if running.ends is None else max(rules.game.round, running.ends)
        return msgspec.structs.replace(running, ends=ends, count=None, tick=None)

    def fleeting(running: Running) -> bool:
        """A rage goes on into the lab's fight."""
        return not running.effect.then and not {"fight", "attack"}.isdisjoint(running.effect.ended_by)

    def rearming(running: Running) -> Running:
        return Running(PICKING_UP, ends=rules.game.round) if running.name == DISARMED else running

    status = creature.status.shifted(-clock)
    effects = map(rearming, status.effects)
    kept = (each for each in effects if not each.holder and each.cause != OWN_GRIP and not fleeting(each))
    status = status.but(effects=tuple(map(carried, kept)), landed=())
    return Member(creature.sheet, Wounds(rules, creature.health._asdict(), status))


def side_of(state: State, side: Side) -> tuple[Member, ...]:
    living = (each for each in state.creatures.values() if not each.inert)
    return tuple(member_of(each, state.rules, state.clock) for each in living if each.sheet.side == side)


def table_scenario(state: State) -> Scenario:
    """The living party against its living foes, all as they are now."""
    if not (foes := side_of(state, "foes")):
        raise Refused("There are no living foes on the table to fight.")
    return Scenario(side_of(state, "party"), (PlannedFight(foes),), Tactics(), state.clock, state.rules, state.effects)
