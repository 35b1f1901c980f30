"""One simulated day, blow by blow, in the tracker's words.

The kernel draws outcomes, not dice. So each step is rolled again with the table's own dice until it comes out as
the kernel had it, which gives real dice with the right odds.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.build import Fighter, Health
from bloodied.combat.contract.passage import live_through
from bloodied.core.clock import MINUTE, span_words
from bloodied.core.errors import Refused
from bloodied.lab.scenario import steps
from bloodied.lab.scenario.day import MAX_ROUNDS, Scenario
from bloodied.lab.simulator.arena import TablesFull
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.runner import Batch, Simulator
from bloodied.lab.simulator.simulation import MAX_RUNS, AnyRules, rules_for
from bloodied.lab.simulator.tables import ROUTINE, Gap, State
from bloodied.table.rolls import Rolls
from bloodied.table.state import Creature
from bloodied.table.views.creatures import standing

T = TypeVar("T")
MAX_STEPS = 100_000
MAX_TRIES = 200_000
ENDINGS = {at.WON_FIGHT: "The party wins", at.LOST_FIGHT: "The party is beaten", at.DRAWN_FIGHT: "It is called a draw"}


def replay(scenario: Scenario, rules: AnyRules | None = None, *, run: int = 1, seed: int = 1) -> list[str]:
    """The story of the run that `simulate` gives this number under the same seed."""
    if not 1 <= run <= MAX_RUNS:
        raise Refused(f"Runs are numbered from 1 to {MAX_RUNS:,}.")
    simulator = Simulator(scenario, rules_for(scenario, rules))
    # The first time fills the tables, so that the traced run never has to start again.
    for traced in (0, MAX_STEPS):
        batch = Batch(range(run, run + 1), scenario, traced)
        try:
            simulator.finish([batch], seed)
        except TablesFull:
            raise simulator.too_big() from None
    trace = batch.work[at.WORK : batch.work[at.TRACE]].reshape(-1, at.TRACED).tolist()
    story = _Story(simulator, f"{seed}/{run}")
    lines = [
        f"Run {run} of seed {seed}, under {simulator.rules.label}",
        *(line for step in trace for line in story.tell(*step)),
    ]
    return lines + [f"(cut short after {MAX_STEPS:,} steps)"] * (len(trace) == MAX_STEPS)


class _Story:
    def __init__(self, simulator: Simulator, seed: str) -> None:
        self.cast, self.tables, self.scenario = simulator.cast, simulator.stage.tables, simulator.scenario
        self.seed, self.drawn = seed, 0
        self.creatures = {
            _slot(n): Creature(n, each.build.sheet, each.build, each.health) for n, each in enumerate(self.cast.party)
        }
        self.names = {_slot(n): each.name for n, each in enumerate(self.cast.party)}
        self.poisoned: set[int] = set()

    def tell(self, what: int, who: int, whom: int, column: int, result: int) -> Iterator[str]:
        match what:
            case at.SAW_FIGHT:
                yield from self._fight(result)
            case at.SAW_ROUND:
                yield f"Round {result}"
            case at.SAW_OUTCOME:
                yield f"{ENDINGS[result]} in round {min(column, MAX_ROUNDS)}."
                if result == at.LOST_FIGHT and self.scenario.tactics.finish_fallen:
                    yield "Any foe left standing kills the fallen."
            case at.SAW_SPELL:
                burst = self.tables.moves[column]
                assert isinstance(burst, steps.Burst)
                yield f"  {self.names[who]} casts {burst.spell.name}: {burst.spell.damage} comes to {burst.total}"
            case at.SAW_AID:
                yield f"  {self.names[who]} tends {self.names[whom]}"
                helper, system = self._fighter(who), self.tables.system
                yield from self._until(who, lambda dice: at.MISS + steps.gives_aid(system, helper, dice), result)
            case at.SAW_STRIKE:
                yield from self._strike(who, whom, column >> 32, column & 0xFFFFFFFF, self.tables.states[result])
            case _ if column == at.RECOVER:
                fate = {at.DIES: "dies of its wounds", at.NEVER_FIT: "will never be fit", at.FIT_NOW: "is fit"}
                outlook = fate.get(result) or f"needs {span_words((result - at.FIT_NOW) * MINUTE)} of rest"
                yield f"{self.names[whom]} {outlook}."
            case _:
                yield from self._event(who, whom, column, self.tables.states[result])

    def _fight(self, number: int) -> Iterator[str]:
        for n, foe in enumerate(self.cast.foes[number], len(self.cast.party)):
            self.creatures[_slot(n)], self.names[_slot(n)] = (
                Creature(n, foe.build.sheet, foe.build, foe.health),
                foe.name,
            )
            self.poisoned.discard(_slot(n))
        yield f"\nFight {number + 1}"
        for n in range(len(self.cast.party) + len(self.cast.foes[number])):
            yield f"  {self.names[_slot(n)]}: {standing(self.creatures[_slot(n)])}"

    def _fighter(self, who: int) -> Fighter:
        return Fighter(self.creatures[who].build, self.creatures[who].stance)

    def _until(self, who: int, rule: Callable[[Rolls], T], wanted: T) -> Iterator[str]:
        for _ in range(MAX_TRIES):
            dice = Rolls(self.seed, self.drawn)
            dice.speak_of(self.names[who])
            found, self.drawn = rule(dice), dice.drawn
            if found == wanted:
                yield from (f"    {str(reason).removesuffix(':')}" for reason in dice.reasons)
                return
        yield "    (an outcome too rare to find dice for)"

    def _becomes(self, who: int, state: State) -> Iterator[str]:
        before = self.creatures[who]
        self.creatures[who] = Creature(before.id, before.sheet, before.build, state.health)
        if standing(self.creatures[who]) != standing(before):
            yield f"    → {self.names[who]}: {standing(self.creatures[who])}"
        if state.poisoned and who not in self.poisoned:
            self.poisoned.add(who)
            yield f"    → {self.names[who]} is poisoned"

    def _strike(self, who: int, whom: int, column: int, hit_column: int, state: State) -> Iterator[str]:
        move, system = self.tables.moves[column], self.tables.system
        target, health, hit = self._fighter(whom), self.creatures[whom].health, state.kind.hits[hit_column]

        def blow_of(dice: Rolls) -> Blow | None:
            if isinstance(move, steps.Burst):
                dice.speak_of(self.names[whom])
                return steps.resists(move, target, dice)
            assert move and move[1]
            return system.swing(move[1], move[0], target, dice)

        def land(dice: Rolls) -> tuple[Hit | None, Health, bool]:
            if not (blow := blow_of(dice)):
                return None, health, whom in self.poisoned
            dealt = system.damage(blow, target.build, dice)
            dice.hand_over(self.names[whom])
            dice.speak_of(self.names[whom])
            after, poisoned = target.build.suffer(health, dealt, dice)
            return steps.harm(dealt), after, poisoned or whom in self.poisoned

        if not isinstance(move, steps.Burst):
            yield f"  {self.names[who]} attacks {self.names[whom]}"
        yield from self._until(who, land, (hit, state.health, state.poisoned))
        yield from self._becomes(whom, state)

    def _event(self, who: int, whom: int, event: int, state: State) -> Iterator[str]:
        build, health = self.creatures[whom].build, self.creatures[whom].health
        if health.dead:
            return
        own = ROUTINE[event] if event in ROUTINE else self.tables.events[event]
        if isinstance(own, Gap):
            yield f"  {self.names[whom]}: {span_words(own.until - own.clock)} of {own.activity}"
            yield from self._until(whom, lambda dice: live_through(build, health, *own, dice), state.health)
        else:
            if event >= at.EVENTS:
                yield f"  {self.names[who]} cures {self.names[whom]}"
            step = own[0]
            yield from self._until(whom, lambda dice: step(build, health, dice), state.health)
        yield from self._becomes(whom, state)


def _slot(number: int) -> int:
    return at.CREATURES + number * at.CREATURE
