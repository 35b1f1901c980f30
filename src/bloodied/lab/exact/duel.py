"""A duel solved exactly, by pushing the joint distribution of two healths through each turn."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from bloodied.core.errors import Refused
from bloodied.lab.exact.duellist import OUT, Duellist
from bloodied.lab.exact.one_hit import one_hit
from bloodied.lab.figures import Contender, DuelFigures, OneHit
from bloodied.lab.reports.document import Document
from bloodied.lab.reports.fights import odds_report
from bloodied.lab.scenario import steps
from bloodied.lab.scenario.combatants import cast_of
from bloodied.lab.scenario.day import MAX_ROUNDS, Scenario
from bloodied.lab.simulator.simulation import AnyRules, rules_for

MAX_PRODUCTS = 3e10  # after this much arithmetic, what is left is reported as unresolved
SETTLED = 1e-13

Joint = NDArray[np.float64]


class Odds(DuelFigures):
    def document(self) -> Document:
        return odds_report(self)


class _Bout:
    """The joint distribution has the party's states down its rows. Whatever reaches OUT is counted and taken away."""

    def __init__(self, sides: tuple[Duellist, Duellist]) -> None:
        self.sides, self.matrices = sides, [side.matrices() for side in sides]
        self.winning = [np.zeros(len(side.states)) for side in sides]
        self.rounds: dict[int, float] = defaultdict(float)
        self.unresolved = self.products = 0.0

    def fight(self, first: int, chance: float) -> None:
        joint = np.zeros([len(side.states) for side in self.sides])
        for row, p in self.sides[0].start:
            for column, q in self.sides[1].start:
                joint[row, column] += chance * p * q
        joint, self.products = self._count(joint, 0), 0
        for number in range(1, MAX_ROUNDS + 1):
            if joint.sum() < SETTLED * chance or self.products > MAX_PRODUCTS / 2:
                break
            for side in (first, 1 - first):
                joint = self._count(self._own(joint, side, "turn"), number)
                # The blow that drops a foe wins, even if the effort then drops the winner.
                joint = self._count(self._strike(joint, side), number)
                joint = self._count(self._own(joint, side, "action"), number)
            joint = self._count(self._own(self._own(joint, 0, "round"), 1, "round"), number)
        self.unresolved += float(joint.sum())

    def _step(self, side: int, step: object, columns: Joint) -> Joint:
        if (matrix := self.matrices[side].get(step)) is None:
            return columns
        self.products += matrix.nnz * columns.shape[1]
        return np.asarray(matrix @ columns)

    def _own(self, joint: Joint, side: int, step: str) -> Joint:
        return self._step(1, step, joint.T).T if side else self._step(0, step, joint)

    def _strike(self, joint: Joint, side: int) -> Joint:
        by_attacker = joint if side else joint.T  # a view, with a column for each state of the attacker
        reached = set(np.flatnonzero(by_attacker.any(axis=0)).tolist())
        self.products += 5 * joint.size
        for plan, states in self.sides[side].plans.items():
            if not plan or not (live := [state for state in states if state in reached]):
                continue
            before, after = np.ascontiguousarray(by_attacker[:, live]), 0.0
            for chance, moves in plan:
                part = before
                for move in moves:
                    part = self._step(1 - side, move, part)
                after = after + chance * part  # type: ignore[assignment]
            by_attacker[:, live] = after
        return joint

    def _count(self, joint: Joint, number: int) -> Joint:
        if (ended := float(joint[OUT].sum() + joint[1:, OUT].sum())) or number:
            self.rounds[number] += ended
        self.winning[1] += joint[OUT]  # a party that falls with its foe has still lost
        joint[OUT] = 0
        self.winning[0] += joint[:, OUT]
        joint[:, OUT] = 0
        return joint


def odds(scenario: Scenario, rules: AnyRules | None = None) -> Odds:
    """The exact odds of one creature against one, under the same tactics as `simulate`."""
    if len(scenario.party) > 1 or len(scenario.fights) > 1 or len(scenario.fights[0].foes) > 1:
        raise Refused("Exact odds are for one fight of one against one. For anything larger, use `bloodied simulate`.")
    chosen = rules_for(scenario, rules)
    cast, strikes, tactics = cast_of(scenario, chosen), steps.Strikes(chosen.system), scenario.tactics
    hero, foe = cast.party[0], cast.foes[0][0]
    sides = Duellist(hero, foe, tactics, strikes), Duellist(foe, hero, tactics, strikes)
    while sides[0].explore(sides[1]) | sides[1].explore(sides[0]):
        pass
    edge = hero.build.initiative(hero.health) - foe.build.initiative(foe.health)
    rolled = sum((mine + edge > its) + (mine + edge == its) / 2 for mine in range(20) for its in range(20)) / 400
    leads, bout = {"party": 1.0, "foes": 0.0, None: rolled}[scenario.fights[0].first], _Bout(sides)
    for first, chance in enumerate((leads, 1 - leads)):
        if chance:
            bout.fight(first, chance)
    party, against = (
        _contender(side, winning, one_hit(strikes, other.me, side.me, tactics))
        for side, other, winning in zip(sides, sides[::-1], bout.winning, strict=True)
    )
    return Odds(
        scenario,
        chosen,
        cast.not_modelled(),
        cast.decisive(),
        party,
        against,
        dict(sorted(bout.rounds.items())),
        bout.unresolved,
    )


def _contender(side: Duellist, winning: Joint, against: OneHit) -> Contender:
    build, standing = side.build, float(winning[1:].sum())
    left, conditions = defaultdict[str, float](float), defaultdict[str, float](float)
    for (health, _), chance in zip(side.states[1:], winning[1:].tolist(), strict=True):
        for pool in build.pools(health) if chance else ():
            left[pool.name] += pool.now * chance / standing
        for name in {condition.name for condition in build.conditions(health)} if chance else ():
            conditions[name] += chance / standing
    pools = {pool.name: (left[pool.name], pool.max) for pool in build.pools(side.me.health) if standing}
    return Contender(side.me.name, min(1.0, float(winning.sum())), against, pools, dict(sorted(conditions.items())))
