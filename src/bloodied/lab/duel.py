"""A duel solved exactly, by pushing the joint distribution of two healths through each turn."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from bloodied.core.blows import Blow, Hit, Swing
from bloodied.core.build import Build, Fighter, Health
from bloodied.core.chance import outcomes
from bloodied.core.conditions import FULL, Stance
from bloodied.core.errors import Refused
from bloodied.lab import steps
from bloodied.lab.combatants import Combatant, cast_of, worth_casting
from bloodied.lab.scenario import MAX_ROUNDS, Scenario
from bloodied.lab.simulation import AnyRules, rules_for, settings_json
from bloodied.lab.tactics import Tactics
from bloodied.systems import Rules

if TYPE_CHECKING:
    from bloodied.lab.document import Document

MAX_STATES = 2000  # for each duellist, while it is still in the fight
MAX_TRANSITIONS = 250_000
MAX_PRODUCTS = 3e10  # after this much arithmetic, what is left is reported as unresolved
SETTLED = 1e-13
OUT = 0  # every state that is out of the fight is this one

Move = tuple[Swing, Stance] | int  # a swing from a stance, or the number of a spell
Plan = tuple[tuple[float, tuple[Move, ...]], ...]  # what a turn does to the foe: each course with its chance
Joint = NDArray[np.float64]


class Standing(NamedTuple):
    health: Health
    casts: tuple[int, ...]  # cures and then spells


def _too_big(what: str) -> Refused:
    return Refused(f"This duel is past the budget for exact odds: {what}. Use `bloodied simulate` instead.")


class Duellist:
    """Every state that one side can reach, and its steps between them."""

    def __init__(self, me: Combatant, foe: Combatant, tactics: Tactics, strikes: steps.Strikes) -> None:
        self.me, self.build, self.tactics, self.strikes = me, me.build, tactics, strikes
        self.spells = [n for n, spell in enumerate(me.spells) if worth_casting(spell, [foe])]
        self.states: list[Standing] = [Standing(me.health, ())]
        self.stances: list[Stance] = [Stance(out=True)]
        self.numbers: dict[Standing, int] = {}
        self.plans: dict[Plan, list[int]] = defaultdict(list)
        self.edges: dict[object, list[tuple[int, int, float]]] = defaultdict(lambda: [(OUT, OUT, 1.0)])
        self.explored: dict[object, int] = defaultdict(lambda: 1)
        self.suffered: dict[tuple[int, Hit], list[tuple[int, float]]] = {}
        self.landing: dict[tuple[Move, Stance], dict[Hit | None, float]] = {}
        casts = (*(cure.casts for cure in me.cures), *(spell.casts for spell in me.spells))
        self.start = [
            (self.number(Standing(h, casts)), p) for h, p in steps.ways(steps.fight_starts, me.build, me.health).items()
        ]

    def number(self, state: Standing) -> int:
        if (known := self.numbers.get(state)) is not None:
            return known
        stance = self.build.stance(state.health)
        self.numbers[state] = OUT if stance.out else len(self.states)
        if not stance.out:
            if len(self.states) > MAX_STATES:
                raise _too_big(f"{self.me.name} has over {MAX_STATES:,} states")
            self.states.append(state)
            self.stances.append(stance)
        return self.numbers[state]

    def _unexplored(self, step: object) -> Iterator[int]:
        while (state := self.explored[step]) < len(self.states):
            self.explored[step] += 1
            yield state

    def explore(self, foe: "Duellist") -> bool:
        """Follow every step from every state not yet seen. Returns whether there was any."""
        before = dict(self.explored)
        for state in self._unexplored("own"):
            health, casts = self.states[state]
            for name, step in (("turn", steps.turn_starts), ("round", steps.round_passes)):
                ways = steps.ways(step, self.build, health)
                self.edges[name] += [(state, self.number(Standing(after, casts)), p) for after, p in ways.items()]
            plan, ways, casts = self._choose(health, self.stances[state], casts)
            self.plans[plan].append(state)
            for chosen, p in ways.items():
                acted = steps.ways(steps.acts, self.build, chosen) if self.stances[state].actions else {chosen: 1.0}
                self.edges["action"] += [
                    (state, self.number(Standing(after, casts)), p * q) for after, q in acted.items()
                ]
        for move in dict.fromkeys(move for plan in foe.plans for _, moves in plan for move in moves):
            for state in self._unexplored(move):
                for hit, p in self.hits(move, self.stances[state], foe).items():
                    self.edges[move] += [(state, after, p * q) for after, q in self.suffer(state, hit)]
        return before != self.explored

    def _choose(
        self, health: Health, stance: Stance, casts: tuple[int, ...]
    ) -> tuple[Plan, dict[Health, float], tuple[int, ...]]:
        """The simulator's tactics, for one against one: the plan, what it does to the chooser, and the casts left."""
        me, build, tactics = self.me, self.build, self.tactics
        peril = steps.peril_percent(build, health)

        def spent(slot: int) -> tuple[int, ...]:
            return (*casts[:slot], casts[slot] - 1, *casts[slot + 1 :])

        if not stance.actions:
            return (), {health: 1.0}, casts
        best = max((slot for slot in range(len(me.cures)) if casts[slot]), default=None)
        hurt = best is not None and peril >= 100 * tactics.heal_at
        if (
            best is not None
            and hurt
            and (ways := steps.ways_if_useful(steps.is_cured(me.cures[best]), build, health, at_once=True))
        ):
            return (), ways, spent(best)
        winds = tactics.second_wind and peril >= 100 * tactics.wind_at and not self.strikes.system.wind_takes
        if winds and (ways := steps.ways_if_useful(steps.winds_in_fight, build, health, at_once=True)):
            return (), ways, casts
        for spell in self.spells:
            if casts[len(me.cures) + spell]:
                return ((1.0, (spell,)),), {health: 1.0}, spent(len(me.cures) + spell)
        swings, ways = me.routine if stance.actions == FULL else me.routine[:1], {health: 1.0}
        if stance.loses_attack and swings:
            swings, ways = swings[1:], steps.ways(steps.loses_attack, build, health)
        return self.attack_plan(swings, stance._replace(loses_attack=False)), ways, casts

    def attack_plan(self, swings: tuple[Swing, ...], stance: Stance) -> Plan:
        sneaky = self.tactics.sneak / 100 if self.build.sheet.sneak else 0.0
        courses = ((1 - sneaky, False), (sneaky, True))
        return tuple((p, tuple((swing._replace(sneak=sneak), stance) for swing in swings)) for p, sneak in courses if p)

    def hits(self, move: Move, stance: Stance, foe: "Duellist") -> dict[Hit | None, float]:
        if (move, stance) not in self.landing:
            me, found = Fighter(self.build, stance), defaultdict[Hit | None, float](float)
            if isinstance(move, int):
                for burst, p in steps.spell_totals(foe.me.spells[move]).items():
                    for hit, q in self.strikes.of_burst(burst, me).items():
                        found[hit] += p * q
            else:
                found |= self.strikes.of_swing(move[0], Fighter(foe.build, move[1]), me)
            self.landing[move, stance] = found
        return self.landing[move, stance]

    def suffer(self, state: int, hit: Hit | None) -> list[tuple[int, float]]:
        if not hit:
            return [(state, 1.0)]
        if (state, hit) not in self.suffered:
            if len(self.suffered) >= MAX_TRANSITIONS:
                raise _too_big(f"{self.me.name} has over {MAX_TRANSITIONS:,} pairs of a state and a hit")
            health, casts = self.states[state]
            ways = hurt_by(hit, self.build, health)
            self.suffered[state, hit] = [(self.number(Standing(after, casts)), p) for after, p in ways.items()]
        return self.suffered[state, hit]

    def matrices(self) -> dict[object, Any]:
        """For each step that changes anything, the matrix that takes a column of chances to the next."""
        size, found = len(self.states), {}
        for step, edges in self.edges.items():
            sources, targets, chances = zip(*edges, strict=True)
            if sources != targets:
                found[step] = csr_array((chances, (targets, sources)), shape=(size, size))
        return found


def hurt_by(hit: Hit, build: Build[Any], health: Health) -> dict[Health, float]:
    return outcomes(lambda chance: build.suffer(health, hit, chance)[0])


class OneHit(NamedTuple):
    """Of the attacks that hit."""

    drops: float
    kills: float


def one_hit(strikes: steps.Strikes, attacker: Combatant, target: Combatant, tactics: Tactics) -> OneHit:
    """What the attacker's first attack does to the target as it now is."""
    sneaky = tactics.sneak / 100 if attacker.build.sheet.sneak else 0.0
    fighters = [Fighter(each.build, each.build.stance(each.health)) for each in (attacker, target)]
    landed = drops = kills = 0.0
    for swing, p in [
        (swing._replace(sneak=sneak), p)
        for swing in attacker.routine[:1]
        for sneak, p in ((False, 1 - sneaky), (True, sneaky))
    ]:
        blows: dict[Blow | None, float] = {blow: q for blow, q in strikes.blows(swing, *fighters).items() if blow and p}
        landed += p * sum(blows.values())
        for hit, q in strikes.of_blows(blows, target.build).items():
            for after, r in (hurt_by(hit, target.build, target.health) if hit else {}).items():
                drops, kills = drops + p * q * r * target.build.stance(after).out, kills + p * q * r * after.dead
    return OneHit(drops / landed, kills / landed) if landed else OneHit(0.0, 0.0)


class Contender(NamedTuple):
    name: str
    win: float
    one_hit: OneHit  # against it
    pools: dict[str, tuple[float, int]]  # if it wins: the mean left, and the maximum
    conditions: dict[str, float]  # if it wins


@dataclass(frozen=True)
class Odds:
    scenario: Scenario
    rules: Rules
    party: Contender
    foe: Contender
    rounds: dict[int, float]
    unresolved: float
    not_modelled: dict[str, list[str]]

    @property
    def win(self) -> float:
        return self.party.win

    @property
    def mean_rounds(self) -> float:
        return sum(number * p for number, p in self.rounds.items()) / (sum(self.rounds.values()) or 1)

    def json(self) -> dict[str, Any]:
        sides = {
            side: {"name": each.name, "win": each.win, "dropped_by_one_hit": each.one_hit.drops}
            | {"killed_by_one_hit": each.one_hit.kills, "conditions_if_it_wins": each.conditions}
            | {"pools_if_it_wins": {name: {"mean": left, "max": most} for name, (left, most) in each.pools.items()}}
            for side, each in (("party", self.party), ("foe", self.foe))
        }
        rounds = {str(number): p for number, p in self.rounds.items()}
        figures = {"win": self.win, "rounds": rounds, "mean_rounds": self.mean_rounds, "unresolved": self.unresolved}
        return settings_json(self.scenario, self.rules) | figures | sides | {"not_modelled": self.not_modelled}

    def document(self) -> "Document":
        from bloodied.lab.reports import odds_report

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
    edge = hero.build.sheet.initiative - foe.build.sheet.initiative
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
        scenario, chosen, party, against, dict(sorted(bout.rounds.items())), bout.unresolved, cast.not_modelled()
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
