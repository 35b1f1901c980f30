"""One simulated day, blow by blow, in the tracker's words.

The kernel draws outcomes, not dice. So each rule is run again with the table's own dice until it comes out as the
kernel had it, which gives real dice with the right odds.
"""

from collections.abc import Iterable
from typing import Any, cast

from bloodied.combat.creature.affecting import end_on
from bloodied.core.abilities import Ability
from bloodied.core.clock import MINUTE, span_words
from bloodied.core.errors import Refused
from bloodied.lab.scenario.castings import AGAIN
from bloodied.lab.scenario.day import MAX_ROUNDS, Scenario
from bloodied.lab.scenario.settling import under
from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import TablesFull
from bloodied.lab.simulator.runner import Batch, Engine
from bloodied.lab.simulator.simulation import MAX_RUNS, AnyRules, check_limits
from bloodied.lab.simulator.staging import Stage
from bloodied.lab.simulator.state import Run, Token
from bloodied.lab.simulator.tables.events import Tabled
from bloodied.lab.simulator.tables.landings import shared_outcome, shared_rolls
from bloodied.lab.simulator.tables.resting import Prognosis
from bloodied.lab.simulator.unpacking import creature_in
from bloodied.table.rolls import Rolls
from bloodied.table.views.creatures import standing

MAX_LINES = 100_000
MAX_TRIES = 200_000
ENDINGS = {
    codes.WON: "The party wins",
    codes.LOST: "The party is beaten",
    codes.DRAWN: "It is called a draw",
    codes.FLED: "The party gets away",
}

NOTES = {
    codes.RETREATS: "The party retreats",
    codes.CHASES: "The faster foes give chase",
    codes.IS_LEFT: "{} is left behind",
    codes.CUTS: "{} cuts at the inside of {}",
    codes.CUTS_OUT: "{} cuts a way out of {}",
    codes.STRUGGLES: "{} tries to escape from {}",
    codes.STRAINS: "{} tries to escape",
    codes.LETS_GO: "{} lets go of {}, to attack freely",
    codes.TURNS_UNDEAD: "{} tries to turn the undead",
    codes.APPEARS: "{} appears",
    codes.VANISHES: "{} goes back where it was summoned from",
    codes.SPLITS: "{} splits, and its other half is {}",
    codes.LANDS: "{} comes down to fight",
    codes.WAITS: "{} can't reach anyone",
    codes.LOSES_FOCUS: "{} stops concentrating",
    codes.RESISTS: "{} uses a legendary resistance, and succeeds instead",
    codes.PARRIES: "{} reacts with {}, and the blow misses",
    codes.TAKES_SHORT_REST: "{} catches its breath",
}


class _CutShort(Exception):
    pass


def replay(
    scenario: Scenario, rules: AnyRules | None = None, *, game: str | None = None, run: int = 1, seed: int = 1
) -> list[str]:
    """The story of the run that `simulate` gives this number under the same seed."""
    if not 1 <= run <= MAX_RUNS:
        raise Refused(f"Runs are numbered from 1 to {MAX_RUNS:,}.")
    check_limits(seed=(seed, 0, 2**63 - 1))
    scenario, chosen = under(scenario, rules, game)
    engine = Engine(chosen)
    stage = engine.stage(scenario, engine.cast(scenario), recovers=True)
    story = _Story(stage, engine.run_of(stage), f"{seed}/{run}")
    engine.listener, story.run.tracing = story.hear, True
    engine.play(story.run, Batch(range(run, run + 1)), seed)
    try:
        engine.check()
        story.finish()
    except _CutShort:
        story.lines.append(f"(cut short after {MAX_LINES:,} lines)")
    except TablesFull:
        raise engine.too_big() from None
    return [f"Run {run} of seed {seed}, under {engine.rules.label}", *story.lines]


class _Story:
    def __init__(self, stage: Stage, run: Run, seed: str) -> None:
        self.stage, self.tables, self.run = stage, stage.tables, run
        self.seed, self.drawn = seed, 0
        self.lines: list[str] = []
        self.names: dict[Token, str] = {}
        self.standing: dict[Token, str] = {}
        self.said: set[str] = set()  # of this event, which both halves of a creature may explain
        self.outlooks: dict[Token, list[Prognosis]] = {}
        self.illness: dict[Token, int] = {}  # the minutes before it can begin to recover

    def hear(self, what: int) -> None:
        who, first, second, third = cast(Iterable[Any], self.run.told)
        match what:
            case codes.SAW_FIGHT:
                self._fight(self.stage.battles.index(first))
            case codes.SAW_ROUND:
                self._head(f"Round {first}" if first else "Surprise round")
            case codes.SAW_OUTCOME:
                self._head(f"{ENDINGS[first]} in round {min(second, MAX_ROUNDS)}.")
                if first == codes.LOST and self.stage.scenario.tactics.finishes:
                    self._head("Any foe left standing kills the fallen.")
            case codes.SAW_GAP:
                fight = self.stage.scenario.fights[self.stage.battles.index(first)]
                self._head(f"{span_words(fight.seconds)} of {fight.then}")
            case codes.SAW_SWING:
                self._head(f"  {self.names[who]} attacks {self.names[first]}")
            case codes.SAW_AID:
                self._head(f"  {self.names[who]} tends {self.names[first]}")
            case codes.SAW_POWER:
                self._power(who, first.ability, second)
            case codes.SAW_MORALE:
                self._head(
                    f"  The {'party checks its' if first == codes.THE_PARTY else 'foes check their'} morale: {second}"
                )
            case codes.SAW_NOTE:
                other = second.ability.name if first == codes.PARRIES else self.names.get(second)
                self._head("  " + NOTES[first].format(self.names.get(who), other))
            case codes.SAW_DRAW:
                self._draw(who, first, second, third)
            case codes.SAW_ILLNESS:
                self.illness[who] = first
                if len(who.illnesses) and self.stage.setup.cure_rounds and not who.conditions.inert:
                    self._head(f"A cure is found for {self.names[who]}.")
            case codes.SAW_EVENT:
                self._becomes(who)
        if len(self.lines) > MAX_LINES:
            raise _CutShort

    def _head(self, line: str) -> None:
        self.lines.append(line)
        self.said = set()

    def _standing(self, who: Token) -> str:
        creature = creature_in(who, self.run.time)
        if creature.health.dead:
            return "dead" if creature.sheet.side == "party" else "down for good"
        # Everyone starts flat-footed, and the attacks that it matters to say so.
        return standing(end_on(creature, "turn", self.tables.now))

    def _fight(self, number: int) -> None:
        self._head(f"\nFight {number + 1}")
        for who, (each, _, summoner) in zip(self.run.tokens, self.stage.lineups[number], strict=True):
            self.names[who], self.standing[who] = each.name, self._standing(who)
            if summoner is None:
                self.lines.append(f"  {each.name}: {self.standing[who]}" + (", in the air" if who.aloft else ""))

    def _power(self, who: Token, ability: Ability, shared: int) -> None:
        if who.jarred and ability.is_spell:
            self._head(f"  {self.names[who]} was struck before it could act, and loses {ability.name}")
            return
        targets = ", ".join(self.names[each] for each in self.run.picks) or "nobody"
        slot = f", from a slot of level {ability.slot}," if ability.slot else " again" * (AGAIN in ability.kinds)
        aim = "" if ability.strikes else f" on {targets}"
        self._head(f"  {self.names[who]} uses {ability.name}{slot}{aim}" + " (legendary)" * bool(ability.legendary))
        if shared and (outcome := ability.outcomes[shared_outcome(ability)]).amount.terms:
            rolled = shared_rolls(self.tables, outcome)[0][shared - 1]
            self.lines.append(f"    {outcome.amount} comes to {rolled.amount}")

    def _draw(self, who: Token, record: Tabled, key: int, result: int) -> None:
        if key == self.stage.setup.recovery:
            self.outlooks.setdefault(who, []).append(self.tables.records[result])
            return
        rule, name = record.rule(key), self.names[who]
        for _ in range(MAX_TRIES):
            dice = Rolls(self.seed, self.drawn)
            dice.speak_of(name)
            found, self.drawn = rule(dice), dice.drawn
            if found == result:
                self._say(name, [reason.text for reason in dice.reasons])
                return
        self._say(name, ["(an outcome too rare to find dice for)"])

    def _say(self, name: str, reasons: list[str]) -> None:
        for text in (each for each in reasons if each not in self.said):
            if self.lines[-1].startswith(f"    {name}: ") and self.lines[-1].endswith(":"):
                self.lines[-1] += f" {text}"
            else:
                self.lines.append(f"    {name}: {text}")
        self.said.update(reasons)

    def _becomes(self, who: Token) -> None:
        self.said = set()
        if (now := self._standing(who)) != self.standing[who]:
            self.standing[who] = now
            self.lines.append(f"    → {self.names[who]}: {now}")

    def finish(self) -> None:
        self.lines = [line.removesuffix(":") for line in self.lines]
        for who, outlooks in self.outlooks.items():
            minutes = [each.minutes for each in outlooks]
            rest = self.illness.get(who, 0) + max(minutes)
            if codes.DIES in minutes:
                fate = "dies of its wounds"
            elif codes.NEVER_FIT in minutes or len(who.illnesses):
                fate = "will never be fit by rest alone"
            else:
                fate = f"needs {span_words(rest * MINUTE)} of rest" if rest else "is fit"
            harm = ", ".join(name for each in outlooks for name in each.harm)
            self.lines.append(f"{self.names[who]} {fate}" + (f", and stays {harm}." if harm else "."))
