"""How many of each foe a party can meet, for a chosen risk."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bloodied.core.challenge import experience
from bloodied.core.errors import Refused, quoted
from bloodied.lab.figures import Figures
from bloodied.lab.reports.answers import doubt, only_undersells_the_party
from bloodied.lab.scenario.day import MAX_SIDE, Fight, Member, Scenario
from bloodied.lab.simulator.simulation import Runner
from bloodied.systems import Rules

MIN_RUNS, EVENTS = 2000, 100  # enough runs to expect that many deaths or defeats at the chosen risk


class Suggestion(NamedTuple):
    counts: dict[str, int]  # by name, with 0 for a foe that is too much
    found: Figures
    within: bool  # false if even one of the weakest is over the risk


def fair_fight(scenario: Scenario, rules: Rules, risk: float) -> Suggestion:
    """The most of the first fight's foes, near their present proportions, that keep a death or defeat within `risk`."""
    runner, given = Runner(rules), scenario.fights[0].foes
    kinds = {foe.sheet.name: Member(foe.sheet) for foe in given}
    if twin := next((foe.sheet.name for foe in given if foe.sheet != kinds[foe.sheet.name].sheet), None):
        raise Refused(
            f"Two different foes are called {quoted(twin)}. Rename one, so that each can have its own number."
        )
    weakest_first = sorted(kinds, key=lambda name: (experience(kinds[name].sheet.cr), kinds[name].sheet.level, name))
    runs = max(MIN_RUNS, round(EVENTS / risk))

    @cache
    def play(names: tuple[str, ...]) -> Figures:
        fight = Fight(tuple(kinds[name] for name in sorted(names)))
        return runner.simulate(replace(scenario, fights=(fight,)), runs=runs, recovers=False)

    def most(start: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
        """`start` and as many of `more` as the risk allows. Big fights are slow, so it doubles before it halves."""

        def too_many(number: int) -> bool:
            return play(start + more[:number]).death_or_defeat.value > risk

        high = 1
        while high < len(more) and not too_many(high):
            high *= 2
        return start + more[: bisect_left(range(min(high, len(more)) + 1), True, lo=high // 2 + 1, key=too_many) - 1]

    trial = runner.simulate(scenario, runs=1, recovers=False)
    if not trial.reliable and not only_undersells_the_party(trial):
        raise Refused(doubt(trial.decisive))
    chosen = most((), _in_proportion(Counter(foe.sheet.name for foe in given), weakest_first))
    for name in reversed(weakest_first):
        chosen = most(chosen, (name,) * (MAX_SIDE - len(chosen)))
    suggested = chosen or (weakest_first[0],)
    return Suggestion({name: suggested.count(name) for name in kinds}, play(suggested), bool(chosen))


def _in_proportion(counts: Mapping[str, int], names: list[str]) -> tuple[str, ...]:
    """An order in which to add foes: one of each, and then so that every start of it is near to these counts."""
    turns = [(have / counts[name], at, name) for at, name in enumerate(names) for have in range(MAX_SIDE)]
    return tuple(name for _, _, name in sorted(turns)[:MAX_SIDE])
