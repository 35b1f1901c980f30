"""`sweep`: one scenario over a grid of options, tactics, creature counts and levels."""

import re
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import prod
from typing import Any

from bloodied.combat.contract.game import Game
from bloodied.combat.contract.options import settings, spelled
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import Sheet
from bloodied.lab.reports.answers import allowances, doubts_of, guesses, span_words, warning
from bloodied.lab.reports.charts import Chart, Panel
from bloodied.lab.reports.document import Block, Bullets, Document, Grid, Heading, Paragraph
from bloodied.lab.reports.words import assumptions, merged, merged_by_rules, scenario_title, wounds_note
from bloodied.lab.scenario.day import MAX_SIDE, Member, Scenario
from bloodied.lab.simulator.simulation import ERROR, AnyRules, Progress, Simulation, contest, simulate
from bloodied.lab.studies.executors import run_jobs
from bloodied.library import sample_party
from bloodied.systems import Rules
from bloodied.table.language.words import whole

MAX_POINTS = 10_000
MAX_LINES = 9  # in the plot
FIGURES = {
    "Party wins": "win",
    "Someone dies": "any_death",
    "A death or a defeat": "death_or_defeat",
    "Days until fit, after a win": "days_to_fit",
}


def parse_values(text: str) -> list[str]:
    """`a,b,c`, `1..4`, or `0..100/25` with a step."""
    values: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if span := re.fullmatch(r"(-?[0-9]{1,7})(?:\.\.|[-–])(-?[0-9]{1,7})(?:/([1-9][0-9]{0,6}))?", part):
            values += map(str, range(int(span[1]), int(span[2]) + 1, int(span[3] or 1))[: MAX_POINTS + 1])
        else:
            values.append(part)
    if not values:
        raise Refused(f"{quoted(text)} gives no values. Write them like 1..4, 0..100/25 or true,false.")
    return list(dict.fromkeys(values))


def at_level(party: Sequence[Sheet], level: int, game: Game) -> tuple[Sheet, ...] | None:
    """The same party at another level, which only sample characters have."""
    if not all(sheet in sample_party(min(game.top_level, sheet.level), game.name) for sheet in party):
        return None
    grown = {sheet.name: sheet for sheet in sample_party(level, game.name)}
    return tuple(grown[sheet.name] for sheet in party)


def _recount(side: tuple[Member, ...], name: str, number: int) -> tuple[Member, ...]:
    first = next((at for at, member in enumerate(side) if member.sheet.name.lower() == name), None)
    others = tuple(member for member in side if member.sheet.name.lower() != name)
    return side if first is None else others[:first] + (side[first],) * number + others[first:]


def _vary(
    scenario: Scenario, rules: Rules, name: str, value: object, systems: Sequence[Rules]
) -> tuple[Scenario, Rules]:
    key = name.lower().removeprefix("count.")
    creatures = [
        member.sheet.name.lower() for side in (scenario.party, *(f.foes for f in scenario.fights)) for member in side
    ]
    options = [[setting.name for setting in settings(each.system.options)] for each in (rules, *systems)]
    tactics = [setting.name for setting in settings(scenario.tactics)]
    if key in options[0]:
        return scenario, rules.with_options({key: value})
    if any(key in names for names in options):
        return scenario, rules  # another system's option, which leaves this one as a level line
    if key.removeprefix("tactics.") in tactics:
        return scenario.with_tactics({key.removeprefix("tactics."): value}), rules
    if key == "level":
        level = whole(str(value), "level", 1, rules.game.top_level)
        if not (party := at_level([member.sheet for member in scenario.party], level, rules.game)):
            raise Refused("level can be varied only when the party is made of sample characters.")
        return replace(scenario, party=tuple(map(Member, party))), rules
    if key not in creatures:
        raise unknown("option, tactic or creature", name, dict.fromkeys([*creatures, "level", *options[0], *tactics]))
    number = whole(str(value), f"The number of {key}", 0, MAX_SIDE)
    fights = tuple(fight._replace(foes=_recount(fight.foes, key, number)) for fight in scenario.fights)
    return replace(scenario, party=_recount(scenario.party, key, number), fights=fights), rules


@dataclass(frozen=True)
class Sweep:
    scenario: Scenario
    systems: Sequence[Rules]
    names: Sequence[str]
    points: Mapping[tuple[str, ...], Simulation]  # by the rules' label and then each value

    def rows(self) -> list[dict[str, object]]:
        def typed(value: str) -> object:
            return int(value) if re.fullmatch("-?[0-9]+", value) else value

        columns = ["rules", *self.names]
        return [dict(zip(columns, map(typed, key), strict=True)) | result.row() for key, result in self.points.items()]

    def json(self) -> dict[str, Any]:
        return {
            "reliable": all(result.reliable for result in self.points.values()),
            "game": self.scenario.game,
            "results": [
                {"varied": dict(zip(self.names, key[1:], strict=True))} | result.json()
                for key, result in self.points.items()
            ],
        }

    def chart(self) -> Chart:
        """The first thing varied goes across, and each combination of the rest is a line."""
        across = list(dict.fromkeys(key[1] for key in self.points))
        lines: dict[str, list[Simulation]] = {}
        for (label, _, *rest), result in self.points.items():
            words = [f"{name}={value}" for name, value in zip(self.names[1:], rest, strict=True)]
            if len(self.systems) > 1 or not words:
                words.insert(0, label)
            lines.setdefault(", ".join(words), []).append(result)
        shown = dict(list(lines.items())[:MAX_LINES])
        panels = [
            Panel(
                title,
                across,
                {name: [getattr(each, field) for each in line] for name, line in shown.items()},
                self.names[0],
            )
            for title, field in FIGURES.items()
        ]
        cut = f" Only the first {MAX_LINES} of {len(lines)} lines are drawn." if len(lines) > MAX_LINES else ""
        return Chart(f"The outcome as {self.names[0]} varies. The bands are 95% intervals.{cut}", "lines", panels)

    def document(self) -> Document:
        rows = [
            [*key, span_words(result), *(str(getattr(result, field) or "–") for field in (*FIGURES.values(), "fled"))]
            for key, result in self.points.items()
        ]
        left_out = merged_by_rules((result.rules.name, result.not_modelled) for result in self.points.values())
        blocks: list[Block] = [
            *warning(merged(result.decisive for result in self.points.values()), doubts_of(self.points.values())),
            *allowances(merged(result.allowed for result in self.points.values())),
            *guesses(left_out),
            Paragraph("Every figure is sampled, and its 95% interval follows it in brackets."),
            self.chart(),
            Grid(["Rules", *self.names, "Risk, from merciful foes to ruthless", *FIGURES, "Party retreats"], rows),
            Heading("What this assumes, apart from what is varied"),
            Bullets(
                [*wounds_note(self.scenario, self.systems), *assumptions(self.scenario.tactics, self.systems, left_out)]
            ),
        ]
        return Document(f"{scenario_title(self.scenario)}, varying {' and '.join(self.names)}", blocks)


def sweep(
    scenario: Scenario,
    rules: Iterable[AnyRules],
    vary: Mapping[str, Iterable[object]],
    *,
    game: str | None = None,
    runs: int | None = None,
    error: float = ERROR,
    seed: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """Simulate every combination of `vary`, whose keys are options, tactics, creatures' names or "level"."""
    scenario, systems = contest(scenario, rules, game)
    grid = {name: list(map(spelled, values)) for name, values in vary.items()}
    if not grid or not all(grid.values()):
        raise Refused("A sweep needs something to vary, such as --vary ogre=1..4.")
    if len(systems) * prod(map(len, grid.values())) > MAX_POINTS:
        raise Refused(f"A sweep may have at most {MAX_POINTS:,} points.")
    jobs = {}
    for system, values in product(systems, product(*grid.values())):
        point = scenario, system
        for name, value in zip(grid, values, strict=True):
            point = _vary(*point, name, value, systems)
        jobs[system.label, *values] = partial(simulate, *point, runs=runs, error=error, seed=seed, workers=1)
    return Sweep(
        scenario, systems, list(grid), dict(zip(jobs, run_jobs(list(jobs.values()), executor, progress), strict=True))
    )
