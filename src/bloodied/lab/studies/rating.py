"""`rate`: the real challenge of each of some monsters, under two sets of rules."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from bloodied.combat.contract.game import Game
from bloodied.combat.contract.options import with_values
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.games import game_named
from bloodied.lab.allowing import check_names, names_in
from bloodied.lab.reports.answers import (
    allowable,
    allowances,
    doubts_of,
    guesses,
    how_to_allow,
    short_figure,
    span_words,
)
from bloodied.lab.reports.document import Block, Bullets, Document, Grid, Heading, Headline, Paragraph
from bloodied.lab.reports.words import assumptions, listed, merged
from bloodied.lab.scenario.combatants import cast_of
from bloodied.lab.scenario.day import AnyRules
from bloodied.lab.scenario.reading import is_campaign, quick_scenario
from bloodied.lab.scenario.settling import beside, in_one_game
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.simulator.simulation import EXTREMES, MAX_RUNS, Progress, check_limits
from bloodied.lab.studies.executors import run_jobs
from bloodied.lab.studies.fair_levels import (
    FAIR,
    RUNS,
    FairLevel,
    Group,
    RatedMonster,
    Terms,
    fight_at,
    rank,
    rate_one,
    runners_for,
)
from bloodied.lab.studies.reviews.encounters import read_foes
from bloodied.library import bestiary, read_file
from bloodied.systems import Rules, load_rules

TOGETHER = 12  # monsters in one job, which share the party's tables


def _rate_some(rules: Rules, against: Rules, groups: Sequence[Group], terms: Terms) -> list[RatedMonster]:
    runners = runners_for(rules, against)
    return [rate_one(runners, foes, terms) for foes in groups]


@dataclass(frozen=True)
class Ratings:
    rules: Rules
    against: Rules
    terms: Terms
    monsters: Sequence[RatedMonster]
    problems: Sequence[str]  # what could not be read

    def json(self) -> list[dict[str, Any]]:
        about = {"rules": self.rules.name, "game": self.rules.game.name}
        return [each.json() | about for each in self.monsters]

    def rows(self) -> list[dict[str, object]]:
        keys = ("name", "count", "cr", "level", "bound", "base_level", "base_bound", "change", "reliable")

        def risks(fair: FairLevel | None) -> dict[str, object]:
            chances = [*fair.found.range.values(), fair.found.fled] if fair else []
            values = [fair and fair.played_at, *(round(each.value, 6) for each in chances)]
            return dict(zip_longest(("risk_level", *EXTREMES, "fled"), values))

        return [{key: each.json()[key] for key in keys} | risks(each.ours) for each in self.monsters]

    def _foes_play(self) -> Iterator[Block]:
        rows = [
            [each.title, str(fair.played_at), span_words(fair.found), short_figure(fair.found.fled)]
            for each in self.monsters
            if (fair := each.ours)
        ]
        yield Heading("How the foes play")
        yield Paragraph(
            f"Those ratings are for {self.terms.tactics.foes_play} play. These are the chances under"
            f" {self.rules.label}, at the whole level nearest to each rating."
        )
        yield Grid(["Monster", "Level", "Risk, from merciful foes to ruthless", "Party retreats"], rows)

    def _headlines(self) -> Iterator[str]:
        def shift(each: RatedMonster) -> float:
            return abs(each.ours.level - each.base.level) if each.ours and each.base else 0

        sure = sorted((each for each in self.monsters if not each.reasons), key=shift, reverse=True)
        for sign, word in ((1, "Harder"), (-1, "Easier")):
            if names := [each.title for each in sure if each.change == sign]:
                yield f"{word} under {self.rules.label} than under {self.against.label}: {listed(names)}."
        if sure and self.rules.label != self.against.label and not any(each.change for each in sure):
            yield f"No difference from {self.against.label} was found."

    def document(self) -> Document:
        def level(fair: FairLevel | None) -> str:
            if fair and fair.bound:
                return f"{fair} ({short_figure(fair.found.death_or_defeat)} risk at level {fair.level:.0f})"
            return f"{fair} ({fair.low:.1f}–{fair.high:.1f})" if fair else "–"

        both = self.rules.label != self.against.label
        header = ["Monster", self.rules.game.rated_by, self.rules.label, *[self.against.label, "Change"] * both]
        rows = [
            [
                each.title + " *" * bool(each.reasons),
                each.cr or "–",
                level(each.ours),
                *[level(each.base), ("none found", "harder", "easier")[each.change] if each.ours else "–"] * both,
            ]
            for each in self.monsters
        ]
        blocks: list[Block] = [
            *map(Headline, self._headlines()),
            Paragraph(
                "Each figure is the level at which the sample party, fresh, meets it with a"
                f" {100 * self.terms.risk:g}% chance of a death or a defeat. Its 95% interval follows in brackets."
            ),
            Grid(header, rows),
            *self._foes_play(),
            *allowances(merged(found.allowed for each in self.monsters for found in each.findings)),
            *guesses(merged(found.not_modelled for each in self.monsters for found in each.findings)),
        ]
        if unsure := [f"{each.title}: {listed(each.reasons, 4)}" for each in self.monsters if each.reasons]:
            blocks += [Heading("* Not reliable, for what the lab leaves out or doubts"), Bullets(unsure)]
        findings = [found for each in self.monsters for found in each.findings]
        if names := allowable(merged(found.decisive for found in findings), doubts_of(findings)):
            blocks.append(Paragraph(how_to_allow(names)))
        if self.problems:
            blocks += [Heading("Not read"), Bullets(self.problems)]
        systems = [self.rules, *[self.against] * both]
        blocks += [Heading("What this assumes"), Bullets(list(assumptions(self.terms.tactics, systems, {})))]
        return Document(f"The level of a fair fight under {self.rules.label}", blocks)


def read_monsters(source: str | Path, game: Game) -> tuple[list[Group], Sequence[str]]:
    """From "bestiary", "library", a folder, a file, or names as `--foes` takes them. It also gives what went unread."""
    path, problems = Path(source), list[str]()
    with suppress(OSError):  # a long list of names is no path
        if str(source).lower() == "bestiary":
            return [(sheet,) for sheet in bestiary(game)], problems
        if str(source).lower() == "library" or (str(source).strip() and path.is_dir()):
            own = read_foes(source, game)
            return [(sheet,) for sheet in dict.fromkeys(own.sheets)], own.problems
        if path.is_file() and not is_campaign(path):
            sheets, problems = read_file(path, game)
            return [(sheet,) for sheet in dict.fromkeys(sheets)], problems
    try:
        named = quick_scenario("sample:1", str(source), folder=Path(), game=game.name)
    except Refused as refusal:
        raise Refused(re.sub(r"^fight 1: foes[ 0-9]*: ", "", str(refusal))) from None
    foes = [each.sheet for each in named.fights[0].foes]
    return [(sheet,) * foes.count(sheet) for sheet in dict.fromkeys(foes)], problems


def rate(
    foes: str | Path | Iterable[str | Path | Sheet],
    rules: AnyRules | None = None,
    *,
    against: AnyRules | None = None,
    game: str | None = None,
    risk: float = FAIR,
    tactics: Mapping[str, object] | None = None,
    allow: Iterable[str] = (),
    runs: int = RUNS,
    seed: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Ratings:
    """The level at which each of `foes` has this `risk`, under `rules` and under `against` or the game's hit points."""
    check_limits(risk=(risk, 0.001, 0.99), runs=(runs, 1, MAX_RUNS), seed=(seed, 0, 2**63 - 1))
    systems = in_one_game([rules or load_rules(game=game), *filter(None, [against])], game)
    ours, theirs = systems[0], systems[1] if against else beside(systems[0])
    terms = Terms(risk, with_values(Tactics(), tactics or {}, "tactic"), names_in(allow), runs, seed)
    groups, problems = list[Group](), list[str]()
    for source in [foes] if isinstance(foes, str | Path) else foes:
        more, unread = (
            ([(source,)], ()) if isinstance(source, Sheet) else read_monsters(source, game_named(ours.game.name))
        )
        groups, problems = groups + more, [*problems, *unread]
    if not groups:
        raise Refused(" ".join(["There is no monster to rate.", *problems[:1]]))
    if terms.allowed:
        _check_allowed(groups, ours, terms)
    order = sorted(dict.fromkeys(groups), key=lambda group: rank(group[0], ours.game))
    shares = [order[start : start + TOGETHER] for start in range(0, len(order), TOGETHER)]
    jobs = [partial(_rate_some, ours, theirs, some, terms) for some in shares]
    done = run_jobs(jobs, executor if len(jobs) > 1 else None, progress)
    rated = dict(zip(order, (each for some in done for each in some), strict=True))
    if all(each.problem for each in rated.values()):
        raise Refused(rated[order[0]].problem)
    return Ratings(ours, theirs, terms, [rated[group] for group in dict.fromkeys(groups)], problems)


def _check_allowed(groups: Sequence[Group], rules: Rules, terms: Terms) -> None:
    casts = []
    for foes in groups:
        with suppress(Refused):  # its own row will say why
            casts.append(cast_of(fight_at(foes, rules.game.top_level, rules, terms), rules))
    check_names(terms.allowed, [cast.not_modelled() for cast in casts], [cast.decisive() for cast in casts])
