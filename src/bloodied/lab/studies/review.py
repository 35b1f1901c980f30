"""`review`: what a system does to play, level by level, beside another."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import exp, log1p
from typing import TYPE_CHECKING, Any, NamedTuple

from bloodied.combat.contract.options import settings, spelled, with_values
from bloodied.core.errors import Refused
from bloodied.lab.estimates import Estimate, average
from bloodied.lab.simulator.simulation import AnyRules, Progress, check_limits, plain
from bloodied.lab.studies.encounters import encounters, fights_a_level
from bloodied.lab.studies.executors import run_jobs
from bloodied.lab.studies.measures import Fights, Level, Method, measure_fights, measure_level
from bloodied.systems import Rules, load_rules

if TYPE_CHECKING:
    from bloodied.lab.reports.document import Document

LEVELS = range(1, 21)
OPTION_LEVELS = (1, 5, 10, 15)
Measure = Callable[[Level], Estimate | None]


@dataclass(frozen=True)
class Side:
    """One system's figures."""

    rules: Rules
    levels: Sequence[Level]
    fights_a_level: float

    def pooled(self, measure: Measure, among: range = LEVELS) -> Estimate | None:
        figures = [measure(level) for level in self.levels if level.level in among]
        known = [figure for figure in figures if figure]
        return average(known) if known and len(known) == len(figures) else None

    def career_levels(self, last: int = LEVELS[-1]) -> range:
        """A career can't skip levels, so it ends at the first that wasn't played."""
        played, first = {level.level for level in self.levels}, self.levels[0].level
        return range(first, next(number for number in count(first) if number not in played or number > last))

    def career(self, last: int = LEVELS[-1]) -> Estimate:
        """A given character's chance to live through every fight of those levels."""
        risks = [level.fights.death_each for level in self.levels if level.level in self.career_levels(last)]
        hazards = [Estimate(*(-log1p(-min(end, 1 - 1e-9)) for end in risk[:3])) for risk in risks]  # type: ignore[arg-type]
        value, most, least = (exp(-hazard * len(risks) * self.fights_a_level) for hazard in average(hazards)[:3])
        return Estimate(value, least, most, share=True)


class OptionEffect(NamedTuple):
    option: str  # as --set takes it
    any_death: dict[int, Estimate]  # the change, by level
    downtime: dict[int, Estimate]
    idle: bool  # every figure came out exactly as it was

    @property
    def on_deaths(self) -> Estimate:
        return average(list(self.any_death.values()))

    @property
    def on_downtime(self) -> Estimate | None:
        return average(list(self.downtime.values())) if self.downtime else None


@dataclass(frozen=True)
class Review:
    ours: Side
    theirs: Side
    options: Sequence[OptionEffect]  # greatest effect on deaths first
    method: Method

    @property
    def findings(self) -> list[str]:
        from bloodied.lab.studies.findings import findings

        return findings(self)

    def json(self) -> dict[str, Any]:
        def figures(side: Side) -> dict[str, Any]:
            rules = {"name": side.rules.name, "label": side.rules.label, "options": side.rules.record()["options"]}
            career = side.career().json() | {"levels": list(side.career_levels())}
            return rules | {"career_survival": career, "levels": plain(list(side.levels))}

        foes = {
            level.level: [
                f"{len(foes)} {foes[0].sheet.name}" for foes in encounters(level.level, self.method.difficulty)
            ]
            for level in self.ours.levels
        }
        method = self.method._asdict() | {
            "tactics": dataclasses.asdict(self.method.tactics),
            "interval": 0.95,
            "foes": foes,
        }
        sides = {"rules": figures(self.ours), "against": figures(self.theirs)}
        return {"findings": self.findings} | sides | {"option_effects": plain(list(self.options)), "method": method}

    def document(self) -> "Document":
        from bloodied.lab.reports.review import review_report

        return review_report(self)


def review(
    rules: AnyRules,
    against: AnyRules | None = None,
    *,
    levels: Iterable[int] = LEVELS,
    runs: int = Method().runs,
    seed: int = 1,
    difficulty: int = Method().difficulty,
    tactics: Mapping[str, object] | None = None,
    options: bool = True,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Review:
    """Set `rules` beside `against`, by default its base game. With `options`, also try each of its options."""
    ours, levels = load_rules(rules), sorted(set(levels))
    theirs = load_rules(against) if against else _natural_rival(ours)
    theirs = dataclasses.replace(theirs, house=f"{theirs.label} (against)") if theirs.label == ours.label else theirs
    check_limits(runs=(runs, 30, 10**7), seed=(seed, 0, 2**63 - 1), difficulty=(difficulty, -2, 4))
    if not levels or not set(levels) <= set(LEVELS):
        raise Refused("A review's levels are from 1 to 20.")
    method = Method(runs, seed, difficulty, with_values(Method().tactics, tactics or {}, "tactic"))
    tried = [level for level in OPTION_LEVELS if level in levels] or levels[:: len(levels) // 4 + 1]
    variants = {
        f"{each.name}={spelled(choice)}": ours.with_options({each.name: choice})
        for each in settings(ours.system.options)
        for choice in each.choices
        if options and choice != each.value
    }
    # High levels take longest, so they go first and leave no worker idle at the end.
    jobs: dict[tuple[object, int], Callable[[], Any]] = {}
    for level in reversed(levels):
        jobs |= {(side, level): partial(measure_level, each, level, method) for side, each in enumerate((ours, theirs))}
        jobs |= {
            (name, level): partial(measure_fights, each, level, method)
            for name, each in variants.items()
            if level in tried
        }
    done = dict(zip(jobs, run_jobs(list(jobs.values()), executor, progress), strict=True))
    sides = [
        Side(each, [done[side, level] for level in levels], fights_a_level(difficulty))
        for side, each in enumerate((ours, theirs))
    ]
    effects = [
        _effect(name, {level: (done[name, level], done[0, level].fights) for level in tried}) for name in variants
    ]
    return Review(
        sides[0], sides[1], sorted(effects, key=lambda effect: (effect.idle, -abs(effect.on_deaths.value))), method
    )


def _natural_rival(rules: Rules) -> Rules:
    """The system as written for a house rule, the base game for a system, and the other one for a base game."""
    base = rules.system.game.name
    if rules.changes:
        return Rules(type(rules.system)(rules.system.model()), code=rules.code)
    return load_rules(base if base != rules.name else "dnd35" if base == "pathfinder" else "pathfinder")


def _effect(option: str, pairs: Mapping[int, tuple[Fights, Fights]]) -> OptionEffect:
    return OptionEffect(
        option,
        {level: new.any_death.minus(old.any_death) for level, (new, old) in pairs.items()},
        {
            level: new.downtime.minus(old.downtime)
            for level, (new, old) in pairs.items()
            if new.downtime and old.downtime
        },
        all(new == old for new, old in pairs.values()),
    )
