"""A duel solved exactly, by pushing the joint distribution of two creatures through each turn."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bloodied.combat import initiative
from bloodied.combat.creature import living
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.status import Count
from bloodied.combat.morale import can_break
from bloodied.core.chance import outcomes
from bloodied.core.dice import Dice
from bloodied.core.sheet import Side
from bloodied.core.sway import Sway
from bloodied.lab.exact.duellist import Duellist, Option
from bloodied.lab.exact.limits import beyond_exact
from bloodied.lab.exact.states import OUT, Transition, refusal
from bloodied.lab.scenario.combatants import Roster
from bloodied.lab.scenario.day import MAX_ROUNDS, Scenario
from bloodied.lab.tactics.elaborate import whole_plan
from bloodied.lab.tactics.rows import Tactic
from bloodied.lab.tactics.sizing import Opening

MAX_PRODUCTS = 2e10  # after this much arithmetic, what is left is reported as unresolved
PASSES = 10  # over the joint distribution that a step makes, besides its products
SETTLED = 1e-13

Joint = NDArray[np.float64]


def _padded(joint: Joint, rows: int, columns: int) -> Joint:
    if joint.shape == (rows, columns):
        return joint
    wider = np.zeros((rows, columns))
    wider[: joint.shape[0], : joint.shape[1]] = joint
    return wider


Roller = tuple[tuple[Dice, Sway], tuple[float, float]]  # its initiative, and its rank if it wins or loses a toss


def _rollers(creatures: Sequence[Creature]) -> tuple[list[Roller], list[int]]:
    """The few that differ, and which of them each creature is."""
    ranks, numbers = (initiative.rank_of(creatures[0], 0), initiative.rank_of(creatures[0], 1)), dict[Roller, int]()
    which = [numbers.setdefault((initiative.figures_of(each), ranks), len(numbers)) for each in creatures]
    return list(numbers), which


@lru_cache(maxsize=1000)
def _goes_before(one: Roller, other: Roller) -> float:
    mine, its = (outcomes(partial(initiative.roll, figures)).items() for figures, _ in (one, other))
    ahead, behind = 0.0, 0.0
    for (total, p), (against, q), toss in product(mine, its, (0, 1)):
        first = Count(against, other[1][1 - toss]).comes_after(Count(total, one[1][toss]))
        ahead, behind = ahead + p * q * first, behind + p * q * (not first)
    return ahead / (ahead + behind)  # so that a certainty is exactly 1


class Ending:
    """The chances of the ways in which a duel ends."""

    def __init__(self) -> None:
        self.winning = [np.zeros(1), np.zeros(1)]  # for each side, by the state that it is left in
        self.rounds: dict[int, float] = defaultdict(float)
        self.unresolved = 0.0

    def include(self, other: "Ending", chance: float) -> None:
        for side, chances in enumerate(other.winning):
            self._credit(side, chance * chances)
        for number, ended in other.rounds.items():
            self.rounds[number] += chance * ended
        self.unresolved += chance * other.unresolved

    def count(self, joint: Joint, number: int) -> Joint:
        """Whatever has reached OUT in that round is counted and taken away."""
        if (ended := float(joint[OUT].sum() + joint[1:, OUT].sum())) or number:
            self.rounds[number] += ended
        self._credit(1, joint[OUT])  # a party that falls with its foe has still lost
        joint[OUT] = 0
        self._credit(0, joint[:, OUT])
        joint[:, OUT] = 0
        return joint

    def _credit(self, side: int, chances: Joint) -> None:
        if len(chances) > len(self.winning[side]):
            self.winning[side] = np.pad(self.winning[side], (0, len(chances) - len(self.winning[side])))
        self.winning[side][: len(chances)] += chances


class ExactDuel:
    """The joint distribution has the party's states down its rows."""

    def __init__(self, scenario: Scenario, roster: Roster) -> None:
        (self.fight,), tactics, cast, now = scenario.fights, scenario.tactics, roster.cast(scenario), roster.now
        pair = cast.party[0], cast.foes[0][0]
        opening = Opening.of(scenario, self.fight)
        plans = [whole_plan(me, [me], [foe], tactics, opening) for me, foe in (pair, pair[::-1])]
        for me, plan, foe in zip(pair, plans, pair[::-1], strict=True):
            for what in beyond_exact(me, plan, foe, now):
                raise refusal(me.name, what)
        self.sides = [Duellist(pair[side], plans[side], tactics, side, now) for side in (0, 1)]
        self.sides[0].foe, self.sides[1].foe = self.sides[1], self.sides[0]
        self.system, self._led_by = roster.rules.system, cache(self._play)

    def ending(self, ahead: Side | None) -> Ending:
        """`ahead` goes first with no roll."""
        leads = float(ahead == "party" if ahead else self._leads(*([side.me.creature] for side in self.sides))[0, 0])
        found = Ending()
        for first, chance in enumerate((leads, 1 - leads)):
            if chance:
                found.include(self._led_by(first), chance)
        return found

    def _leads(self, party: Sequence[Creature], foe: Sequence[Creature]) -> Joint:
        """The party's chance to go first, for each pair."""
        if self.system.initiative == "side":
            return np.full((len(party), len(foe)), 0.5)
        (mine, rows), (its, columns) = map(_rollers, (party, foe))
        return np.array([[_goes_before(one, other) for other in its] for one in mine])[np.ix_(rows, columns)]

    def _rolled_round(self, joint: Joint, number: int) -> Joint:
        party, foe = (
            [each.creature for each in side.states[:size]] for side, size in zip(self.sides, joint.shape, strict=True)
        )
        leads = self._leads(party, foe)
        ends = (
            self._round(joint * leads, (0, 1), number, False),
            self._round(joint * (1 - leads), (1, 0), number, False),
        )
        size = [len(side) for side in self.sides]
        return _padded(ends[0], *size) + _padded(ends[1], *size)

    def _play(self, first: int) -> Ending:
        self._count = (ending := Ending()).count
        joint, order, self.products = np.zeros([len(side) for side in self.sides]), (first, 1 - first), 0.0
        joint[self.sides[0].start, self.sides[1].start] = 1
        self.unready = {int(self.fight.surprise == "party")} if self.fight.surprise else set()  # until its first turn
        joint = self._count(self._both(joint, Duellist.begins), 0)
        for side in order:
            for aura in self.sides[side].plan.auras:
                joint = self._count(self._choose(joint, side, partial(self.sides[side].aura, aura)), 1)
        if self.fight.surprise:
            joint = self._round(joint, order, 1, True, surprised=int(self.fight.surprise == "party"))
        for number in range(1, MAX_ROUNDS + 1):
            if joint.sum() < SETTLED or self.products > MAX_PRODUCTS / 2:
                break
            if (opening := number == 1 and not self.fight.surprise) or self.system.initiative == "individual":
                joint = self._round(joint, order, number, opening)
            else:
                joint = self._rolled_round(joint, number)
        ending.unresolved = float(joint.sum())
        return ending

    def _round(
        self, joint: Joint, order: tuple[int, int], number: int, opening: bool, surprised: int | None = None
    ) -> Joint:
        for side in order:
            me = self.sides[side]
            if any(each.has_timers for each in self.sides):
                joint = self._both(joint, partial(Duellist.runs_out, count=me.now.turn))
            if side == surprised:
                continue
            self.unready.discard(side)
            joint = self._count(self._own(joint, side, me.turn()), number)
            if can_break(me.me.creature.sheet):
                joint = self._count(self._own(joint, side, me.wavers()), number)
            for aura in (*me.foe.plan.gazes, *me.foe.plan.halos):
                joint = self._count(self._choose(joint, 1 - side, partial(me.foe.radiates, aura)), number)
            for free in me.plan.free:
                joint = self._count(self._choose(joint, side, partial(me.besides, (free,))), number)
            joint = self._each(joint, side, me.plan.first, number)
            hurried = surprised is not None and self.system.game.surprise_is_partial
            options = partial(me.options, opening=opening, hurried=hurried)
            # The blow that drops a foe wins, even if the effort then drops the winner.
            joint = self._count(self._choose(joint, side, options), number)
            joint = self._each(joint, side, me.plan.then, number)
            if me.grabs:
                joint = self._choose(joint, side, me.holds)
            if len(me.foe.drains) > 1:
                joint = self._choose(joint, side, me.feeds)
            joint = self._count(self._own(joint, side, me.acts()), number)
            if me.foe.plan.legendary and (1 - side) not in self.unready:
                legend = partial(me.foe.besides, me.foe.plan.legendary)
                joint = self._count(self._choose(joint, 1 - side, legend), number)
            if self.system.game.has_advantage:
                joint = self._own(joint, side, me.own(living.end_turn))
        return self._count(self._both(joint, Duellist.round), number)

    def _each(self, joint: Joint, side: int, tactics: Sequence[Tactic], number: int) -> Joint:
        for tactic in tactics:
            joint = self._count(self._choose(joint, side, partial(self.sides[side].besides, (tactic,))), number)
        return joint

    def _step(self, side: int, step: Transition, columns: Joint) -> Joint:
        """`columns` have that side's states down their rows."""
        if len(step.known) < len(self.sides[side]):
            step.fill(np.flatnonzero(columns.any(axis=1)).tolist())
        if not step.moves:
            return columns
        matrix = step.matrix(len(self.sides[side]))
        self.products += matrix.nnz * columns.shape[1] + PASSES * columns.size
        return np.asarray(matrix @ _padded(columns, matrix.shape[0], columns.shape[1]))

    def _own(self, joint: Joint, side: int, step: Transition) -> Joint:
        return self._step(1, step, joint.T).T if side else self._step(0, step, joint)

    def _both(self, joint: Joint, step: Callable[[Duellist], Transition]) -> Joint:
        return self._own(self._own(joint, 0, step(self.sides[0])), 1, step(self.sides[1]))

    def _choose(self, joint: Joint, side: int, options: Callable[[int], tuple[Option, ...]]) -> Joint:
        by_chooser = joint if side else joint.T  # with a column for each state of the one who chooses
        groups, parts = defaultdict(list), []
        for state in np.flatnonzero(by_chooser.any(axis=0)).tolist():
            groups[options(state)].append(state)
        self.products += PASSES * joint.size
        for choices, states in groups.items():
            left = by_chooser[:, states]
            for option in choices:
                part = left
                if option.wanted:
                    rows = [row for row in np.flatnonzero(left.any(axis=1)).tolist() if option.wanted(row)]
                    part = np.zeros_like(left)
                    part[rows], left[rows] = left[rows], 0
                if part.any():
                    parts.append((states, option.own, self._courses(1 - side, option, part)))
        for states, own, _ in parts:
            if own:
                own.fill(states)
        after = np.zeros((len(self.sides[1 - side]), len(self.sides[side])))
        for states, own, part in parts:
            if own:
                after[: len(part)] += (own.matrix(after.shape[1])[:, states] @ part.T).T
            else:
                after[: len(part), states] += part
        return after if side else after.T

    def _courses(self, side: int, option: Option, part: Joint) -> Joint:
        after = None
        for chance, moves in option.courses:
            moved = part if chance == 1 else chance * part
            for move in moves:
                moved = self._step(side, move, moved)
            if after is not None:
                rows = max(len(after), len(moved))
                moved = _padded(after, rows, part.shape[1]) + _padded(moved, rows, part.shape[1])
            after = moved
        return part if after is None else after
