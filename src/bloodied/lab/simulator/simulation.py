"""`simulate` and `compare`, and what they find."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.lab.estimates import Estimate, mean, share
from bloodied.lab.figures import Fate, FightResult, Figures
from bloodied.lab.figures import plain as plain
from bloodied.lab.reports.document import Document
from bloodied.lab.reports.fights import simulation_report
from bloodied.lab.scenario.day import Fight, Member, Scenario
from bloodied.lab.scenario.tactics import TARGETING
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.runner import Simulator, Tally, cores
from bloodied.systems import Rules, load_rules

ERROR = 0.005
MAX_RUNS = 10**9
MAX_WORKERS = 256
Progress = Callable[[float], None]  # told the share of the work that is done
AnyRules = str | Path | Rules


class Simulation(Figures):
    def document(self) -> Document:
        return simulation_report([self])


def check_limits(**settings: tuple[float | None, float, float]) -> None:
    for name, (value, low, high) in settings.items():
        if value is not None and not low <= value <= high:
            raise Refused(f"{name} must be from {low:,} to {high:,}, not {value}.")


def rules_for(scenario: Scenario, rules: AnyRules | None) -> Rules:
    return load_rules(rules) if rules else scenario.rules or load_rules()


def simulate(
    scenario: Scenario,
    rules: AnyRules | None = None,
    *,
    runs: int | None = None,
    error: float = ERROR,
    seed: int = 1,
    workers: int | None = None,
    targeting_range: bool = False,
    progress: Progress | None = None,
) -> Simulation:
    """Play the scenario's day `runs` times, or until the chances of a win and of a death are within ± `error`.

    With `targeting_range`, also find the chance of a death under each targeting rule.
    """
    check_limits(
        runs=(runs, 1, MAX_RUNS),
        error=(error, 0.00005, 0.5),
        seed=(seed, 0, 2**63 - 1),
        workers=(workers, 1, MAX_WORKERS),
    )
    simulator, threads = Simulator(scenario, rules_for(scenario, rules)), workers or cores()
    others = [each for each in TARGETING if each != scenario.tactics.targeting and targeting_range]
    result = play(simulator, runs, seed, error, threads, part(progress, 0, 1 + len(others)))
    by_targeting: dict[str, Estimate] = {scenario.tactics.targeting: result.any_death}
    for number, targeting in enumerate(others, 1):
        simulator.narrow(targeting=targeting)
        told = part(progress, number, 1 + len(others))
        by_targeting[targeting] = play(simulator, min(result.runs, 20_000), seed, error, threads, told).any_death
    return dataclasses.replace(result, by_targeting={each: by_targeting[each] for each in TARGETING if others})


class Runner:
    """Plays any number of scenarios under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def sharpening(
        self, scenario: Scenario, *, runs: int = MAX_RUNS, seed: int = 1, workers: int = 1, recovers: bool = True
    ) -> Iterator[Simulation]:
        """Ever sharper results, from more and more runs."""
        simulator = Simulator(scenario, self.rules)
        simulator.narrow(recovers=recovers)
        for done, tally in simulator.tallies(runs, seed, workers):
            yield _summary(simulator, seed, done, tally)

    def simulate(
        self,
        scenario: Scenario,
        *,
        runs: int | None = None,
        error: float = ERROR,
        seed: int = 1,
        workers: int = 1,
        recovers: bool = True,
        progress: Progress | None = None,
    ) -> Simulation:
        simulator = Simulator(scenario, self.rules)
        simulator.narrow(recovers=recovers)
        return play(simulator, runs, seed, error, workers, progress)


def compile_kernel() -> None:
    """Compile the kernel, or load it, so that the first simulation needn't wait."""
    nobody = (Member(Sheet("Nobody", hp=1)),)
    Runner(load_rules()).simulate(Scenario(nobody, (Fight(nobody),)), runs=1)


def part(progress: Progress | None, number: int, parts: int) -> Progress:
    """The progress of one part of a job."""
    return lambda done: progress((number + done) / parts) if progress else None


def play(
    simulator: Simulator,
    runs: int | None,
    seed: int,
    error: float = ERROR,
    workers: int = 1,
    progress: Progress | None = None,
) -> Simulation:
    for done, tally in simulator.tallies(runs or MAX_RUNS, seed, workers):
        widest = max(share(tally[figure], done).error for figure in (at.WINS, at.ANY_DEATH))
        if progress:
            progress(done / runs if runs else min(1, (error / widest) ** 2))
        if not runs and widest <= error:
            break
    return _summary(simulator, seed, done, tally)


def _summary(simulator: Simulator, seed: int, runs: int, numbers: Tally) -> Simulation:
    tally, scenario, party = numbers.tolist(), simulator.scenario, simulator.cast.party
    by_fight = range(at.BY_FIGHT, at.BY_FIGHT + len(scenario.fights) * at.FIGHT_TALLY, at.FIGHT_TALLY)
    by_character = range(by_fight.stop, len(tally), at.CHARACTER_TALLY)

    def chance(place: int, out_of: float = runs) -> Estimate:
        return share(tally[place], out_of)

    def typical(place: int, out_of: float = runs, unit: int = 1) -> Estimate:
        return mean(tally[place], tally[place + 1], out_of, unit)

    def spread(start: int) -> tuple[Estimate, ...]:
        return tuple(chance(place, sum(tally[start : start + at.BINS])) for place in range(start, start + at.BINS))

    def fight(start: int) -> FightResult:
        reached = tally[start + at.REACHED]
        rounds = typical(start + at.FIGHT_ROUNDS_MEAN, reached)
        return FightResult(chance(start + at.REACHED), chance(start + at.WON, reached), rounds)

    return Simulation(
        scenario,
        simulator.rules,
        simulator.cast.not_modelled(),
        simulator.cast.decisive(),
        runs,
        seed,
        attacks=int(tally[at.ALL_ATTACKS]),
        win=chance(at.WINS),
        wipe=chance(at.WIPES),
        draw=chance(at.DRAWS),
        any_death=chance(at.ANY_DEATH),
        death_or_defeat=chance(at.DEATH_OR_DEFEAT),
        deaths=typical(at.DEATHS_MEAN),
        rounds=typical(at.ROUNDS_MEAN),
        fights_in_a_row=typical(at.STREAK_MEAN),
        surges_spent=typical(at.RESERVE_MEAN),
        cures_spent=typical(at.CURES_MEAN),
        days_to_fit=typical(at.MINUTES_MEAN, tally[at.FIT_RUNS], 1440) if tally[at.FIT_RUNS] else None,
        never_fit=chance(at.NEVER_FIT_RUNS),
        characters=tuple(
            Fate(each.name, chance(start + at.DROPPED), chance(start + at.DIED), chance(start + at.WAS_POISONED))
            for each, start in zip(party, by_character, strict=True)
        ),
        fights=tuple(map(fight, by_fight)),
        rounds_spread=spread(at.ROUND_BINS),
        days_spread=spread(at.DAY_BINS),
        death_run=int(tally[at.FIRST_DEATH]) or None,
        reserve=next((each.build.reserve for each in party if each.build.reserve), ""),
    )


@dataclass(frozen=True)
class Comparison:
    results: Sequence[Simulation]

    @property
    def reliable(self) -> bool:
        return all(result.reliable for result in self.results)

    def json(self) -> dict[str, Any]:
        return {"reliable": self.reliable, "results": [result.json() for result in self.results]}

    def rows(self) -> list[dict[str, object]]:
        return [{"rules": result.rules.label} | result.row() for result in self.results]

    def document(self) -> Document:
        return simulation_report(self.results)


figures_row = Figures.row


def distinct(rules: Iterable[AnyRules]) -> list[Rules]:
    """Each set of rules once, under a label of its own."""
    systems: list[Rules] = []
    for each in map(load_rules, rules):
        if all(each.record() != known.record() for known in systems):
            taken = any(each.label == known.label for known in systems)
            systems.append(dataclasses.replace(each, house=f"{each.label} #{len(systems) + 1}") if taken else each)
    if not 0 < len(systems) <= 16:
        raise Refused("Give from 1 to 16 sets of rules.")
    return systems


def compare(
    scenario: Scenario, rules: Iterable[AnyRules], *, progress: Progress | None = None, **settings: Any
) -> Comparison:
    """One scenario under several systems or sets of options. `settings` are those of `simulate`."""
    systems = distinct(rules)
    settings = {"targeting_range": True} | settings
    return Comparison(
        [
            simulate(scenario, each, progress=part(progress, n, len(systems)), **settings)
            for n, each in enumerate(systems)
        ]
    )
