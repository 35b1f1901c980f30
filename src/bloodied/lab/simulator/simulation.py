"""`simulate` and `compare`, and what they find."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from bloodied.core.errors import Refused
from bloodied.lab.estimates import Estimate, mean, share
from bloodied.lab.scenario.day import Scenario
from bloodied.lab.scenario.tactics import TARGETING
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.runner import Simulator, Tally, cores
from bloodied.systems import Rules, load_rules

if TYPE_CHECKING:
    from bloodied.lab.reports.document import Document

ERROR = 0.005
MAX_RUNS = 10**9
MAX_WORKERS = 256
Progress = Callable[[float], None]  # told the share of the work that is done
AnyRules = str | Path | Rules


class Fate(NamedTuple):
    name: str
    drop: Estimate
    death: Estimate
    poisoned: Estimate


class FightResult(NamedTuple):
    reached: Estimate
    win: Estimate  # of the runs that reach it
    rounds: Estimate


@dataclass(frozen=True)
class Simulation:
    scenario: Scenario
    rules: Rules
    runs: int
    seed: int
    attacks: int
    win: Estimate  # every fight of the day
    wipe: Estimate
    draw: Estimate
    any_death: Estimate
    deaths: Estimate
    rounds: Estimate  # in the whole day
    fights_in_a_row: Estimate  # won with everyone on their feet for the next, counting from the first
    surges_spent: Estimate
    cures_spent: Estimate
    days_to_fit: Estimate | None  # by rest alone, after a day that was won
    never_fit: Estimate
    characters: tuple[Fate, ...]
    fights: tuple[FightResult, ...]
    rounds_spread: tuple[Estimate, ...]  # the share of fights that last 0, 1, 2 ... rounds
    days_spread: tuple[Estimate, ...]
    death_run: int | None  # the first run in which someone died
    reserve: str  # what `surges_spent` counts under these rules
    not_modelled: dict[str, list[str]]
    by_targeting: dict[str, Estimate] = field(default_factory=dict)  # any death

    def json(self) -> dict[str, Any]:
        skipped = ("scenario", "rules", "rounds_spread", "days_spread")
        figures = {each.name: getattr(self, each.name) for each in dataclasses.fields(self) if each.name not in skipped}
        return settings_json(self.scenario, self.rules) | {"interval": 0.95} | dict(plain(figures))

    def document(self) -> "Document":
        from bloodied.lab.reports.fights import simulation_report

        return simulation_report([self])


def settings_json(scenario: Scenario, rules: Rules) -> dict[str, Any]:
    options, tactics = dataclasses.asdict(rules.system.options), dataclasses.asdict(scenario.tactics)
    return {"rules": rules.name, "label": rules.label, "options": options, "tactics": tactics}


def plain(value: Any) -> Any:
    """As JSON's types."""
    if isinstance(value, Estimate):
        return value.json()
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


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
        runs,
        seed,
        attacks=int(tally[at.ALL_ATTACKS]),
        win=chance(at.WINS),
        wipe=chance(at.WIPES),
        draw=chance(at.DRAWS),
        any_death=chance(at.ANY_DEATH),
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
        not_modelled=simulator.cast.not_modelled(),
    )


@dataclass(frozen=True)
class Comparison:
    results: Sequence[Simulation]

    def json(self) -> dict[str, Any]:
        return {"results": [result.json() for result in self.results]}

    def rows(self) -> list[dict[str, object]]:
        return [{"rules": result.rules.label} | figures_row(result) for result in self.results]

    def document(self) -> "Document":
        from bloodied.lab.reports.fights import simulation_report

        return simulation_report(self.results)


def figures_row(result: Simulation) -> dict[str, object]:
    """For CSV: each figure, with the ends of its 95% interval."""
    names = ("win", "wipe", "draw", "any_death", "rounds", "surges_spent", "cures_spent", "days_to_fit")
    figures: dict[str, Estimate | None] = {name: getattr(result, name) for name in names}
    for fate in result.characters:
        figures |= {f"{fate.name} drop": fate.drop, f"{fate.name} death": fate.death}
    row: dict[str, object] = {"runs": result.runs, "seed": result.seed}
    for name, figure in figures.items():
        ends = [round(end, 6) for end in figure[:3]] if figure else [None] * 3
        row |= dict(zip((name, f"{name}_low95", f"{name}_high95"), ends, strict=True))
    tactics = " ".join(
        f"{name}={str(value).lower()}" for name, value in dataclasses.asdict(result.scenario.tactics).items()
    )
    return row | {
        "tactics": tactics,
        "not_modelled": "; ".join(f"{who}: {', '.join(what)}" for who, what in result.not_modelled.items()),
    }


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
