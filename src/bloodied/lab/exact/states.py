"""The states of one side of an exact duel, and the matrices of the steps between them."""

from array import array
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from bloodied.combat.creature.affecting import temp_for
from bloodied.combat.creature.attacking import fed_by
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import Status, Tally
from bloodied.core.chance import NO_DICE, Chance, Enumerator, Rolled
from bloodied.core.clock import ROUND
from bloodied.core.errors import Refused
from bloodied.lab.scenario import deeds, steps

MAX_STATES = 2500  # for each duellist, while it is still in the fight
MAX_WORK = 300_000  # rules run for each, counting one that takes the whole creature as several
WHOLE_CREATURE = 6
HORIZON = 20  # rounds. What lasts longer is taken to outlast the duel, or each round would make new states
OUTLASTS = 10**9
OUT = 0  # every state that is out of the fight is this one

Ways = dict[int, float]


class TooBig(Refused):
    """A duel that is beyond exact odds, though nothing is wrong with it."""


def refusal(name: str, what: str) -> TooBig:
    return TooBig(f"{name}: exact odds can't play {what}. Use `bloodied simulate` instead.")


class OverBudget(Exception):
    pass


class DuelState(NamedTuple):
    creature: Creature
    # Of its foe's turn: the hits that count towards a rend, and the most temporary HP that one has fed it
    rended: Tally = ()
    drained: int = 0


class Transition:
    """Filled in for each state as that is first reached."""

    def __init__(self, ways: Callable[[int], Ways]) -> None:
        self.ways, self.known, self.moves = ways, {OUT}, False
        self.sources, self.targets, self.chances = array("i", [OUT]), array("i", [OUT]), array("d", [1.0])
        self._matrix: Any = None

    def fill(self, states: Iterable[int]) -> None:
        for state in sorted(set(states) - self.known):
            ways = self.ways(state)
            self.known.add(state)
            self.sources.extend([state] * len(ways))
            self.targets.extend(ways)
            self.chances.extend(ways.values())
            self.moves, self._matrix = self.moves or ways.keys() != {state}, None

    def matrix(self, size: int) -> Any:
        """It takes a column of chances to the next."""
        from scipy.sparse import csr_array  # slow to import, and simulations have no use for it

        if self._matrix is None or self._matrix.shape[0] != size:
            self._matrix = csr_array((self.chances, (self.targets, self.sources)), shape=(size, size))
        return self._matrix


class States:
    def __init__(self, start: Creature, now: Moment) -> None:
        self.now, self.name = now, start.name
        if sum(pool.now for pool in start.build.pools(start.health)) > MAX_STATES:
            raise OverBudget(f"{self.name} has over {MAX_STATES:,} points")
        self.states = [DuelState(start)]
        self.fighters: list[Hashable] = [None]
        self.has_timers, self.drains = False, {0}  # in any state so far
        self.outlasted = False  # whether some effect is taken to outlast the duel
        self._numbers: dict[object, int] = {}
        self._touchy: set[int] = set()  # states whose status a change of health may change too
        self._steps: dict[Hashable, Transition] = {}
        self._done: dict[tuple[int, deeds.Deed], Ways] = {}
        self._enumerator, self._work = Enumerator[int](), 0

    def __len__(self) -> int:
        return len(self.states)

    def number(self, creature: Creature, rended: Tally = (), drained: int = 0) -> int:
        key = creature.health, creature.status, rended, drained
        if (number := self._numbers.get(key)) is None:
            if (status := self._within_horizon(creature.status)) != creature.status:
                number = self.number(creature.but(status=status), rended, drained)
            else:
                number = OUT if creature.stance.out else self._add(DuelState(creature, rended, drained))
            self._numbers[key] = number
        return number

    def _add(self, state: DuelState) -> int:
        if len(self.states) > MAX_STATES:
            raise OverBudget(f"{self.name} has over {MAX_STATES:,} states")
        status = state.creature.status
        self.has_timers |= any(each.ends is not None for each in status.effects)
        self.drains.add(state.drained)
        endings = {ending for each in status.effects for ending in each.effect.ended_by}
        if endings & {"damage", "healing"} or not deeds.is_simple(status):
            self._touchy.add(len(self.states))
        self.states.append(state)
        self.fighters.append(steps.fighter_of(state.creature))
        return len(self.states) - 1

    def _within_horizon(self, status: Status) -> Status:
        def far(clock: int | None) -> bool:
            return clock is not None and clock > HORIZON * ROUND

        if not (status.effects or status.afflictions or status.levels):
            return status
        self.outlasted |= any(far(each.ends) for each in status.effects) or any(
            far(each.due) for each in status.afflictions
        )
        effects = (
            replace(each, ends=OUTLASTS, count=None, began=None) if far(each.ends) else each for each in status.effects
        )
        return status.but(
            effects=tuple(sorted(effects, key=lambda each: (each.name, each.cause))),
            afflictions=tuple(replace(each, due=OUTLASTS) if far(each.due) else each for each in status.afflictions),
            levels=tuple(replace(each, due=None) for each in status.levels),
        )

    def outcomes(self, rule: Callable[[Chance], int], cost: int = WHOLE_CREATURE) -> Ways:
        ways = self._enumerator.outcomes(rule)
        self._spend(cost * len(ways))
        return ways

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise OverBudget(f"{self.name} has over {MAX_WORK:,} ways from one state to another")

    def drained_since(self, was: int, state: int) -> Ways:
        creature, rended, drained = self.states[state]
        levels = fed_by(self.states[was].creature, creature, False, creature.build.game)
        return {self.number(creature, rended, max(drained, temp_for(levels, creature.build.game))): 1.0}

    def by_rule(self, state: int, rule: deeds.CreatureRule, now: Moment) -> Ways:
        creature, rended, drained = self.states[state]
        return self.outcomes(lambda chance: self.number(rule(creature, now._replace(chance=chance)), rended, drained))

    def by_deed(self, state: int, deed: deeds.Deed | None, now: Moment) -> Ways:
        if not deed or state == OUT:
            return {state: 1.0}
        if not (ways := self._done.get((state, deed))):
            ways = self._done[state, deed] = self._by_deed(state, deed, now)
        return ways

    def _by_deed(self, state: int, deed: deeds.Deed, now: Moment) -> Ways:
        wears = isinstance(deed, deeds.Wound) and deed.hit.stopped
        if not isinstance(deed, deeds.OnHealth) or wears or state in self._touchy:
            return self.by_rule(state, deed, now)
        creature, rended, drained = self.states[state]

        def after(chance: Chance) -> int:
            health = deed.health_after(creature.build, creature.health, chance)
            known = self._numbers.get((health, creature.status, rended, drained))
            return self.number(creature.but(health=health), rended, drained) if known is None else known

        self._spend(1)
        try:
            return {after(NO_DICE): 1.0}
        except Rolled:
            return self.outcomes(after, 1)

    def step(self, key: Hashable, ways: Callable[[int], Ways]) -> Transition:
        if key not in self._steps:
            self._steps[key] = Transition(ways)
        return self._steps[key]


def then(first: Ways, second: Callable[[int], Ways]) -> Ways:
    found: Ways = {}
    for state, p in first.items():
        for after, q in ({OUT: 1.0} if state == OUT else second(state)).items():
            found[after] = found.get(after, 0.0) + p * q
    return found


def add(found: Ways, ways: Ways, weight: float) -> None:
    for state, chance in ways.items():
        found[state] = found.get(state, 0.0) + weight * chance
