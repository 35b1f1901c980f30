"""One simulated day, blow by blow, in the tracker's words.

The kernel draws outcomes, not dice. So each rule is run again with the table's own dice until it comes out as the
kernel had it, which gives real dice with the right odds.
"""

from bloodied.combat.creature.affecting import end_on
from bloodied.core.clock import MINUTE, span_words
from bloodied.core.errors import Refused
from bloodied.lab.scenario.day import MAX_ROUNDS, Scenario
from bloodied.lab.simulator.arena import TablesFull
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.runner import Batch, Engine
from bloodied.lab.simulator.simulation import MAX_RUNS, AnyRules, check_limits, rules_for
from bloodied.lab.simulator.staging import Stage, record_of
from bloodied.lab.simulator.tables.landings import shared_outcome, shared_rolls
from bloodied.lab.simulator.tables.records import Record
from bloodied.lab.simulator.tables.resting import Outlook
from bloodied.lab.simulator.unpacking import creature_in
from bloodied.table.rolls import Rolls
from bloodied.table.views.creatures import standing

MAX_LINES = 100_000
MAX_TRIES = 200_000
ENDINGS = {at.WON_FIGHT: "The party wins", at.LOST_FIGHT: "The party is beaten", at.DRAWN_FIGHT: "It is called a draw"}


class _CutShort(Exception):
    pass


def replay(scenario: Scenario, rules: AnyRules | None = None, *, run: int = 1, seed: int = 1) -> list[str]:
    """The story of the run that `simulate` gives this number under the same seed."""
    if not 1 <= run <= MAX_RUNS:
        raise Refused(f"Runs are numbered from 1 to {MAX_RUNS:,}.")
    check_limits(seed=(seed, 0, 2**63 - 1))
    engine = Engine(rules_for(scenario, rules))
    story = _Story(engine.stage(scenario, engine.cast(scenario), recovers=True), f"{seed}/{run}")
    engine.listener, story.work[at.TRACING] = story.hear, 1
    engine.play(story.stage, Batch(range(run, run + 1), story.stage), seed, story.work)
    try:
        engine.check()
        story.finish()
    except _CutShort:
        story.lines.append(f"(cut short after {MAX_LINES:,} lines)")
    except TablesFull:
        raise engine.too_big() from None
    return [f"Run {run} of seed {seed}, under {engine.rules.label}", *story.lines]


class _Story:
    def __init__(self, stage: Stage, seed: str) -> None:
        self.stage, self.tables, self.work = stage, stage.tables, stage.new_work()
        self.seed, self.drawn = seed, 0
        self.lines: list[str] = []
        self.names: dict[int, str] = {}
        self.standing: dict[int, str] = {}
        self.said: set[str] = set()  # of this deed, which both halves of a creature may explain
        self.outlooks: dict[int, list[Outlook]] = {}
        self.illness: dict[int, int] = {}  # the minutes before it can begin to recover

    def hear(self, what: int) -> None:
        who, first, second, third = self.work[at.TOLD : at.TOLD + 4].tolist()
        match what:
            case at.SAW_FIGHT:
                self._fight(self.stage.fights.index(first))
            case at.SAW_ROUND:
                self._head(f"Round {first}" if first else "Surprise round")
            case at.SAW_OUTCOME:
                self._head(f"{ENDINGS[first]} in round {min(second, MAX_ROUNDS)}.")
                if first == at.LOST_FIGHT and self.stage.scenario.tactics.finish_fallen:
                    self._head("Any foe left standing kills the fallen.")
            case at.SAW_GAP:
                fight = self.stage.scenario.fights[self.stage.fights.index(first)]
                self._head(f"{span_words(fight.seconds)} of {fight.then}")
            case at.SAW_SWING:
                self._head(f"  {self.names[who]} attacks {self.names[first]}")
            case at.SAW_AID:
                self._head(f"  {self.names[who]} tends {self.names[first]}")
            case at.SAW_POWER:
                self._power(who, first, second, third)
            case at.SAW_DRAW:
                self._draw(who, self.tables.records[first], second, third)
            case at.SAW_ILLNESS:
                self.illness[who] = first
                if self.work[who + at.COURSES] and self.work[at.CURE_ROUNDS]:
                    self._head(f"A cure is found for {self.names[who]}.")
            case at.SAW_DEED:
                self._becomes(who)
        if len(self.lines) > MAX_LINES:
            raise _CutShort

    def _head(self, line: str) -> None:
        self.lines.append(line)
        self.said = set()

    def _standing(self, who: int) -> str:
        creature = creature_in(self.tables, self.work, who)
        if creature.health.dead:
            return "dead" if creature.sheet.side == "party" else "down for good"
        # Everyone starts flat-footed, and the attacks that it matters to say so.
        return standing(end_on(creature, "turn", self.tables.now))

    def _fight(self, number: int) -> None:
        self._head(f"\nFight {number + 1}")
        for place, each in enumerate((*self.stage.cast.party, *self.stage.cast.foes[number])):
            who = record_of(place)
            self.names[who], self.standing[who] = each.name, self._standing(who)
            self.lines.append(f"  {each.name}: {self.standing[who]}")

    def _power(self, who: int, power: int, shared: int, count: int) -> None:
        ability = self.tables.records[power].ability
        targets = ", ".join(self.names[each] for each in self.work[at.PICKS : at.PICKS + count].tolist())
        self._head(f"  {self.names[who]} uses {ability.name} on {targets}")
        if shared and (outcome := ability.outcomes[shared_outcome(ability)]).amount.terms:
            rolled = shared_rolls(self.tables, outcome)[0][shared - 1]
            self.lines.append(f"    {outcome.amount} comes to {rolled.amount}")

    def _draw(self, who: int, record: Record, key: int, result: int) -> None:
        if key == self.work[at.RECOVERY]:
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

    def _becomes(self, who: int) -> None:
        self.said = set()
        if (now := self._standing(who)) != self.standing[who]:
            self.standing[who] = now
            self.lines.append(f"    → {self.names[who]}: {now}")

    def finish(self) -> None:
        self.lines = [line.removesuffix(":") for line in self.lines]
        for who, outlooks in self.outlooks.items():
            minutes = [each.minutes for each in outlooks]
            rest = self.illness.get(who, 0) + max(minutes)
            if at.DIES in minutes:
                fate = "dies of its wounds"
            elif at.NEVER_FIT in minutes or self.work[who + at.COURSES]:
                fate = "will never be fit by rest alone"
            else:
                fate = f"needs {span_words(rest * MINUTE)} of rest" if rest else "is fit"
            harm = ", ".join(name for each in outlooks for name in each.harm)
            self.lines.append(f"{self.names[who]} {fate}" + (f", and stays {harm}." if harm else "."))
