"""`review`: drawing the encounters, sharing out the work, and gathering what it finds."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from bloodied.combat.contract.options import settings, spelled, with_values
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.games import game_named
from bloodied.lab.figures import plain
from bloodied.lab.reports.document import Document
from bloodied.lab.reports.words import group_words
from bloodied.lab.scenario.settling import OF_THE_GAME, beside, game_of, in_one_game, settled
from bloodied.lab.scenario.tactics import FOES_PLAY
from bloodied.lab.simulator.simulation import AnyRules, Progress, check_limits
from bloodied.lab.studies.executors import run_jobs
from bloodied.lab.studies.reviews import dangers, findings
from bloodied.lab.studies.reviews.careers import measure_careers
from bloodied.lab.studies.reviews.causes import deaths_rest_on
from bloodied.lab.studies.reviews.encounters import read_foes
from bloodied.lab.studies.reviews.method import Draws, Method, draw_levels, read_party
from bloodied.lab.studies.reviews.narrowing import narrowed
from bloodied.lab.studies.reviews.report import review_report
from bloodied.lab.studies.reviews.results import Results, Side, career_levels, option_effect
from bloodied.lab.studies.reviews.trials import measure_level, measure_option, measure_without
from bloodied.lab.studies.reviews.verdicts import TOPICS, verdicts
from bloodied.systems import Rules, load_rules
from bloodied.systems.finding import BUILT_IN

OPTION_LEVELS = (1, 5, 10)
MAX_ENCOUNTERS = 1000
LEFT_BY_A_WAVE = 0.25
USUAL = Method()


class Review(Results):
    @property
    def findings(self) -> list[str]:
        return findings.findings(self)

    def json(self) -> dict[str, Any]:
        return {
            "reliable": self.reliable,
            "game": self.method.game_name,
            "decisive": self.decisive,
            "verdict": findings.headline(self),
            "findings": self.findings,
            "deaths_rest_on": deaths_rest_on(self),
            "withheld": findings.withheld(self),
            "unsettled": findings.unsettled(self),
            "verdicts": [
                each._asdict() | {"monsters": [one.json() for one in topic.behind(self, each.levels, each.way)]}
                for topic in TOPICS
                for each in verdicts(self, topic)
            ],
            "more_dangerous": [each.json() for each in dangers.most_changed(self, 1)],
            "less_dangerous": [each.json() for each in dangers.most_changed(self, -1)],
            "rules": self._side_json(self.ours),
            "against": self._side_json(self.theirs),
            "option_effects": [effect.json() for effect in self.options],
            "method": self._method_json(),
        }

    def _side_json(self, side: Side) -> dict[str, Any]:
        career = self.careers[-1] if self.careers else None
        return {
            "name": side.rules.name,
            "label": side.rules.label,
            "options": dataclasses.asdict(side.rules.system.options),
            "parts": side.rules.parts,
            "career_survival": side.survival(career).json() | {"levels": list(career)} if career else None,
            "range": {play: plain(self.by_foes_play(side, play, self.levels)) for play in FOES_PLAY},
            "levels": [side.level_json(level) for level in side.levels],
        }

    def _method_json(self) -> dict[str, Any]:
        method, draws = self.method, self.draws
        return {
            "runs": method.runs,
            "seed": method.seed,
            "difficulty": method.difficulty,
            "encounters": max(len(draw.encounters) for draw in draws.by_level.values()),
            "tactics": dataclasses.asdict(method.tactics),
            "interval": 0.95,
            "party": [sheet.name for sheet in method.party_at(self.levels[0])],
            "foes": {
                level: [group_words(sheet.name for sheet in encounter) for encounter in draw.encounters]
                for level, draw in draws.by_level.items()
            },
            "passed_over": draws.passed_over,
            "unmatched_levels": draws.unmatched,
            "problems": list(method.foes.problems) if method.foes else [],
        }

    def document(self) -> Document:
        return review_report(self)


def review(
    rules: AnyRules,
    against: AnyRules | None = None,
    *,
    game: str | None = None,
    levels: Iterable[int] | None = None,
    party: str | Path | None = None,
    foes: str | Path | None = None,
    encounters: int | None = None,
    runs: int = USUAL.runs,
    seed: int = 1,
    difficulty: int = USUAL.difficulty,
    tactics: Mapping[str, object] | None = None,
    options: bool = True,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Review:
    """Set `rules` beside `against`, by default what they depart from. With `options`, also try each of its options."""
    given, own = [rules, against] if against else [rules], tuple[Sheet, ...]()
    if party:
        first = load_rules(rules, game=game)
        scenario = read_party(party, first if first.code else None, game, game_of(map(load_rules, given)).name)
        scenario, systems = settled(scenario, given, game)
        own = tuple(member.sheet for member in scenario.party)  # without a campaign's wounds
    else:
        systems = in_one_game(given, game)
    ours, theirs = systems[0], systems[1] if against else natural_rival(systems[0])
    if theirs.label == ours.label:
        theirs = dataclasses.replace(theirs, house=f"{theirs.label} (against)")
    check_limits(
        runs=(runs, 10, 10**7),
        seed=(seed, 0, 2**63 - 1),
        difficulty=(difficulty, -2, 4),
        encounters=(encounters, 2, MAX_ENCOUNTERS),
    )
    method = Method(
        runs=runs,
        seed=seed,
        difficulty=difficulty,
        tactics=with_values(USUAL.tactics, tactics or {}, "tactic"),
        encounters=encounters,
        party=own,
        foes=read_foes(foes, game_named(ours.game.name)) if foes else None,
        game_name=ours.game.name,
    )
    wanted = sorted(set(method.usual_levels if levels is None else levels))
    if not wanted or not set(wanted) <= set(method.levels):
        raise Refused(f"A review's levels are from 1 to {method.levels[-1]}.")
    method = method._replace(levels_played=len(wanted))
    draws = draw_levels(method, wanted, [ours, theirs])
    return _play([ours, theirs], _variants(ours) if options else {}, method, draws, executor, progress)


def natural_rival(rules: Rules) -> Rules:
    """The system as written for a house rule, the game's hit points for a system, and another's for those."""
    base = rules.game.name
    if rules.changes.keys() - OF_THE_GAME or rules.parts:
        return beside(rules, rules.as_written())
    others = (load_rules(name) for name in (base, "pathfinder", "dnd35", *BUILT_IN) if name != rules.name)
    return beside(rules, next(each for each in others if base in each.system.games))


def _variants(rules: Rules) -> dict[str, Rules]:
    """The rules with each other choice of each option, where that makes sense with the rest."""
    variants = {}
    for option in settings(rules.system.options):
        for choice in [each for each in option.choices if each != option.value and option.name not in OF_THE_GAME]:
            with suppress(Refused):
                variants[f"{option.name}={spelled(choice)}"] = rules.with_options({option.name: choice})
    return variants


def _taken_back(ours: Rules, theirs: Rules) -> dict[str, Rules]:
    """Ours without each option or part that was changed. None is needed for a change that is all the difference."""
    rivals = {}
    shared = {name: value for name, value in theirs.changes.items() if theirs.name == ours.name or name in OF_THE_GAME}
    for option in settings(ours.system.options):
        if option.value not in (option.default, shared.get(option.name)):
            with suppress(Refused):
                rivals[f"{option.name}={spelled(option.value)}"] = ours.with_options({option.name: option.default})
    for slot in ours.parts:
        with suppress(Refused):
            rivals[f"its {slot} part"] = ours.with_parts({key: it for key, it in ours.parts.items() if key != slot})
    base = theirs.name, theirs.changes, theirs.parts
    return {change: rules for change, rules in rivals.items() if (rules.name, rules.changes, rules.parts) != base}


def _play(
    systems: Sequence[Rules],
    variants: Mapping[str, Rules],
    method: Method,
    draws: Draws,
    executor: Executor | None,
    progress: Progress | None,
) -> Review:
    levels, waves = list(draws.by_level), count()

    def play(jobs: Sequence[Callable[[], Any]]) -> list[Any]:
        """How many waves there will be isn't known, so each takes the bar most of the way that is left."""
        left = LEFT_BY_A_WAVE ** next(waves)
        return run_jobs(
            jobs, executor, progress and (lambda done: progress(1 - left * (1 - done * (1 - LEFT_BY_A_WAVE))))
        )

    tried = [level for level in OPTION_LEVELS if level in levels] or levels[:: len(levels) // 4 + 1]
    # Careers and high levels take longest, so they go first and leave no worker idle at the end.
    career = [draws.by_level[level] for level in career_levels(levels, method)]
    jobs: dict[tuple[int | str, int | str], partial[Any]] = {
        (side, "career"): partial(measure_careers, rules, career, method) for side, rules in enumerate(systems)
    }
    lacking = _taken_back(*systems)
    for level, draw in reversed(draws.by_level.items()):
        jobs |= {(name, level): partial(measure_without, rules, draw, method) for name, rules in lacking.items()}
        jobs |= {(side, level): partial(measure_level, rules, draw, method) for side, rules in enumerate(systems)}
        if level in tried:
            jobs |= {(name, level): partial(measure_option, rules, draw, method) for name, rules in variants.items()}
    done = dict(zip(jobs, play(list(jobs.values())), strict=True))
    ours, theirs = (
        Side(rules, [done[side, level] for level in levels], method.fights_a_level, done[side, "career"])
        for side, rules in enumerate(systems)
    )
    effects = [option_effect(name, {level: done[name, level] for level in tried}, ours) for name in variants]
    effects.sort(key=lambda effect: (effect.idle, -effect.greatest))
    without = {name: {level: done[name, level] for level in levels} for name in lacking}
    found = narrowed(Review(ours, theirs, effects, method, draws, without), play)
    if progress:
        progress(1)
    return found
