"""One side of an exact duel: its states, and the steps between them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bloodied.combat.contract.blows import Hit, Swing
from bloodied.combat.contract.build import Fighter, Health
from bloodied.combat.contract.conditions import FULL, Stance
from bloodied.core.errors import Refused
from bloodied.lab.scenario import steps
from bloodied.lab.scenario.combatants import Combatant, worth_casting
from bloodied.lab.scenario.tactics import Tactics

MAX_STATES = 2000  # for each duellist, while it is still in the fight
MAX_TRANSITIONS = 250_000
OUT = 0  # every state that is out of the fight is this one

Move = tuple[Swing, Stance] | int  # a swing from a stance, or the number of a spell
Plan = tuple[tuple[float, tuple[Move, ...]], ...]  # what a turn does to the foe: each course with its chance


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
        courses = self.tactics.sneak_chances(self.build.sheet).items()
        return tuple((p, tuple((swing._replace(sneak=sneak), stance) for swing in swings)) for sneak, p in courses)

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
            ways = steps.hurt_by(hit, self.build, health)
            self.suffered[state, hit] = [(self.number(Standing(after, casts)), p) for after, p in ways.items()]
        return self.suffered[state, hit]

    def matrices(self) -> dict[object, Any]:
        """For each step that changes anything, the matrix that takes a column of chances to the next."""
        size, found = len(self.states), {}
        for step, edges in self.edges.items():
            table = np.array(edges)
            sources, targets = table[:, :2].T.astype(np.int32)
            if (sources != targets).any():
                found[step] = csr_array((table[:, 2], (targets, sources)), shape=(size, size))
        return found
