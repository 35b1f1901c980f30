"""What a tuning finds, and its report."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bloodied.combat.contract.options import spelled
from bloodied.lab.estimates import Estimate, average, exact, share
from bloodied.lab.figures import Figures, plain
from bloodied.lab.reports.answers import allowances, guesses, short_figure, warning
from bloodied.lab.reports.charts import Chart, Panel
from bloodied.lab.reports.document import Block, Bullets, Document, Grid, Heading, Headline, Paragraph
from bloodied.lab.reports.words import assumptions, listed, merged, scenario_title, wounds_note
from bloodied.lab.scenario.day import Scenario
from bloodied.lab.studies.tuning.search import Toll
from bloodied.systems import Rules

FIGURES = {
    "any_death": "someone dies",
    "wound_death": "someone dies of wounds",
    "death_or_defeat": "someone dies or the party is defeated",
}
FEWEST_DEATHS = 20  # a match that rests on fewer says little
Point = Mapping[str, Any]  # a value for each option that is varied


class Tried(NamedTuple):
    point: Point
    deaths: Toll


class Checked(NamedTuple):
    """Of the best value, or of the baseline."""

    not_modelled: dict[str, list[str]]
    decisive: dict[str, list[str]]
    allowed: dict[str, list[str]]
    doubts: dict[str, str]
    fled: Estimate
    range: dict[str, Estimate]

    @classmethod
    def of(cls, fights: Sequence[Figures], range: dict[str, Estimate]) -> "Checked":
        """One odd fight among many casts no doubt on their mean."""
        gaps = (merged(getattr(each, name) for each in fights) for name in ("not_modelled", "decisive", "allowed"))
        odd = [each.doubts for each in fights if each.doubts]
        doubts = odd[0] if 4 * len(odd) > len(fights) else {}
        return cls(next(gaps), next(gaps), next(gaps), doubts, average([each.fled for each in fights]), range)


def _words(point: Point) -> str:
    return ", ".join(f"{name}={spelled(value)}" for name, value in point.items())


@dataclass(frozen=True)
class Tuning:
    rules: Rules
    against: Rules | None
    baseline: Toll | None
    wanted: float | None  # a target that was given as a figure
    figure: str
    fights: Sequence[Scenario]
    levels: Sequence[int]  # of each of those, if they were drawn
    tried: Sequence[Tried]
    best: Point
    rivals: Sequence[Point]  # those that can't be told from the best, which is among them
    values: int  # in the range, tried or not
    idle: bool
    checks: Sequence[Checked]  # of the best, and then of any baseline
    seed: int

    @property
    def target(self) -> Estimate:
        return self.baseline.risk if self.baseline and self.wanted is None else exact(self.wanted or 0.0)

    @property
    def found(self) -> Toll:
        return next(each.deaths for each in self.tried if each.point == self.best)

    @property
    def reached(self) -> bool:
        """Whether the target lies among the risks that the values give."""
        return {each.deaths.risk.minus(self.target).sign for each in self.tried} not in ({1}, {-1})

    @property
    def decisive(self) -> dict[str, list[str]]:
        return merged(each.decisive for each in self.checks)

    @property
    def doubts(self) -> dict[str, str]:
        return {name: why for each in reversed(self.checks) for name, why in each.doubts.items()}

    @property
    def reliable(self) -> bool:
        return not self.decisive and not self.doubts

    @property
    def verdict(self) -> str:
        options, happens, risk = listed(list(self.best)), FIGURES[self.figure], self.found.risk
        aim = f"the target of {self.target.figure()}"
        if self.against and self.wanted is None:
            aim = f"{self.target.figure()} under {self.against.label}"
        at_best = f"{happens} {risk.figure()} of the time, beside {aim}"
        if self.idle:
            return (
                f"Changing {options} did nothing here: every value tried gave the very same fights, in which {at_best}."
                " It may matter against other foes, or in a day of several fights."
            )
        if not self.reached:
            side = "deadlier" if risk.value > self.target.value else "safer"
            return (
                f"No value tried reaches the target: all are {side}."
                f" The nearest is {_words(self.best)}, with which {at_best}.{self._ties}"
            )
        if len(self.rivals) == len(self.tried) > 1:
            return f"No difference was found between these values of {options}. With {_words(self.best)}, {at_best}."
        off = " That is not an exact match." if risk.minus(self.target).sign else ""
        return f"The nearest is {_words(self.best)}, with which {at_best}.{off}{self._ties}"

    @property
    def _ties(self) -> str:
        others = [_words(point) for point in self.rivals if point != self.best]
        return f" These runs can't tell it from {listed(others)}." if others else ""

    def json(self) -> dict[str, Any]:
        def figures(deaths: Toll) -> dict[str, Any]:
            return {self.figure: deaths.risk.json(), "runs": deaths.runs * len(deaths.counts)}

        best, against = self.checks[0], None
        if self.against and self.baseline:
            against = {"label": self.against.label, "range": plain(self.checks[1].range)} | figures(self.baseline)
        return {
            "best": dict(self.best),
            "tried": [{"varied": dict(each.point)} | figures(each.deaths) for each in self.tried],
            "as_near": [dict(point) for point in self.rivals if point != self.best],
            "reached": self.reached,
            "no_effect": self.idle,
            "verdict": self.verdict,
            "figure": self.figure,
            "target": self.target.json(),
            "against": against,
            "range": plain(best.range),
            "fled": best.fled.json(),
            "levels": [{"level": level} | plain(risks) for level, risks in self._by_level().items()],
            "reliable": self.reliable,
            "decisive": self.decisive,
            "doubts": self.doubts,
            "allowed": best.allowed,
            "not_modelled": best.not_modelled,
            "rules": self.rules.name,
            "game": self.rules.game.name,
            "tactics": dataclasses.asdict(self.fights[0].tactics),
            "seed": self.seed,
        }

    def _by_level(self) -> dict[int, dict[str, Estimate]]:
        def at(level: int, deaths: Toll) -> Estimate:
            counts = [count for count, its in zip(deaths.counts, self.levels, strict=True) if its == level]
            return share(sum(counts), deaths.runs * len(counts))

        sides = {"best": self.found} | ({"against": self.baseline} if self.baseline else {})
        return {level: {name: at(level, deaths) for name, deaths in sides.items()} for level in self.levels}

    def chart(self) -> Chart:
        labels = [", ".join(map(spelled, each.point.values())) for each in self.tried]
        aim = self.against.label if self.against and self.wanted is None else "The target"
        series: dict[str, Sequence[Estimate | None]] = {
            self.rules.house or self.rules.name: [each.deaths.risk for each in self.tried]
        }
        series[f"{aim}, as it is" if aim in series else aim] = [self.target] * len(labels)
        first = [next(iter(each.point.values())) for each in self.tried]
        numbers = first if len(self.best) == 1 and type(first[0]) in (int, float) else ()
        panel = Panel(FIGURES[self.figure].capitalize(), labels, series, ", ".join(self.best), numbers)
        return Chart("The risk with each value that was tried. The bands are 95% intervals.", "lines", [panel])

    def document(self) -> Document:
        best, systems = self.checks[0], [self.rules.with_options(self.best), *filter(None, [self.against])]
        rows = [
            [_words(point) + " (nearest)" * (point == self.best), str(got.risk), f"{got.runs * len(got.counts):,}"]
            for point, got in self.tried
        ]
        blocks: list[Block] = [
            *warning(self.decisive, self.doubts),
            Headline(self.verdict),
            *allowances(best.allowed),
            *guesses(best.not_modelled),
            *map(Paragraph, self._cautions()),
            self.chart(),
            *self._match(systems),
            Heading("The values tried"),
            Paragraph(self._method()),
            Grid(["Value", FIGURES[self.figure].capitalize(), "Runs"], rows),
            Heading("What this assumes"),
            Bullets(
                [
                    *wounds_note(self.fights[0], systems),
                    *assumptions(self.fights[0].tactics, systems, best.not_modelled),
                ]
            ),
        ]
        levels = [str(level) for level in dict.fromkeys(self.levels)]
        where = f"the usual fights of level{'s' * (len(levels) > 1)} {listed(levels, 20)}" if levels else ""
        return Document(
            f"Tuning {listed(list(self.best))} of {self.rules.label}: {where or scenario_title(self.fights[0])}", blocks
        )

    def _cautions(self) -> Iterator[str]:
        if self.reached and not self.idle and sum(self.found.counts) < FEWEST_DEATHS:
            yield "Deaths are too rare here to tune by. Try a harder fight."
        if self.target.value > 0.95:
            yield "Someone dies nearly every time, which leaves little to tune by. Try an easier fight."
        apart = {
            level: risks["best"].minus(risks["against"]).sign
            for level, risks in self._by_level().items()
            if "against" in risks and self.wanted is None
        }
        if {1, -1} <= set(apart.values()):
            more, less = (listed([str(level) for level in apart if apart[level] == sign], 20) for sign in (1, -1))
            yield f"The match is only on average: it is deadlier at level {more}, and safer at {less}."

    def _match(self, systems: Sequence[Rules]) -> Iterator[Block]:
        rows = [
            [f"With {name} foes", *(str(each.range[name]) for each in self.checks)] for name in self.checks[0].range
        ]
        rows.append(["As it was tuned", *(str(each.risk) for each in (self.found, self.baseline) if each)])
        rows += [[f"At level {level}", *map(str, risks.values())] for level, risks in self._by_level().items()]
        yield Heading("How far the match holds" if self.against else "How far it holds")
        yield Grid([FIGURES[self.figure].capitalize(), *(each.label for each in systems)], rows)
        retreats = [
            f"{short_figure(each.fled)} under {rules.label}" for each, rules in zip(self.checks, systems, strict=True)
        ]
        yield Paragraph(f"The chance that the party retreats is {listed(retreats)}.")

    def _method(self) -> str:
        words = (
            f"Each value was played on the same dice, from seed {self.seed}, and those near the target got more runs."
        )
        if len(self.tried) < self.values:
            words += f" Of the {self.values:,} values, {len(self.tried)} were tried, most closely where the answer lay."
        if self.levels:
            words += f" The risk is the mean of {len(self.fights)} fights, and its interval covers only their dice."
        return words
