"""A review's figures: by level, over several levels, and for each option."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import exp, log1p
from typing import Any, NamedTuple, TypeVar

from bloodied.lab.estimates import Estimate, average, exact
from bloodied.lab.figures import plain
from bloodied.lab.reports.words import group_words, merged
from bloodied.lab.studies.reviews.careers import Lived
from bloodied.lab.studies.reviews.method import LEVELS, Draws, Method
from bloodied.lab.studies.reviews.spread import Contrast, across, contrast
from bloodied.lab.studies.reviews.trials import Level, Sample, Trial, playing
from bloodied.systems import Rules

T = TypeVar("T")
TIERS = (range(1, 5), range(5, 11), range(11, 21))
RISKS = ("any_death", "wound_death", "outright_death", "defeat", "wipe", "fled", "death_or_defeat")
Measure = Callable[[Sample], Iterable[Estimate | None]]  # a figure for each encounter, or for each day


def of_fights(name: str) -> Measure:
    return lambda sample: [getattr(trial, name) for trial in sample.fights]


RISK = of_fights("death_or_defeat")


def of_days(name: str) -> Measure:
    return lambda sample: [getattr(trial, name) for trial in sample.days]


def named(table: str, name: str) -> Measure:
    """One entry of a trial's `conditions`, `class_deaths` or `class_drops`."""
    return lambda sample: [getattr(trial, table).get(name, exact(0)) for trial in sample.fights]


def evenly(by_level: Sequence[Sequence[T]]) -> list[T]:
    """As many from each, since the levels of one tier may meet more encounters than those of another."""
    fewest = min(map(len, by_level), default=0)
    return [each for level in by_level for each in level[:fewest]]


def career_levels(played: Sequence[int], method: Method, last: int = LEVELS[-1]) -> range:
    """A career ends at the first level that wasn't played, or that the party can't grow to."""
    if not method.party_grows:
        return range(played[0], played[0] + 1) if len(played) == 1 else range(0)
    return range(played[0], next(level for level in count(played[0]) if level not in played or level > last))


@dataclass(frozen=True)
class Side:
    """One system's figures."""

    rules: Rules
    levels: Sequence[Level]
    fights_a_level: float
    lived: Mapping[int, Lived]  # careers, by level, if they can carry harm

    def figures(self, measure: Measure, among: Iterable[int], check: str = "") -> list[Estimate | None]:
        samples = [each.checks[check] if check else each.usual for each in self.levels if each.level in among]
        return evenly([list(measure(sample)) for sample in samples])

    def pooled(self, measure: Measure, among: Iterable[int] = LEVELS) -> Estimate | None:
        return across(self.figures(measure, among))

    def spiral(self, name: str, among: Iterable[int] = LEVELS) -> Estimate:
        return average([getattr(each.spiral, name) for each in self.levels if each.level in among])

    def names(self, table: str) -> list[str]:
        trials = [trial for level in self.levels for trial in level.usual.fights]
        return list(dict.fromkeys(name for trial in trials for name in getattr(trial, table)))

    def survival(self, levels: Sequence[int]) -> Estimate:
        """A given character's chance to live through every fight of those levels."""
        tiers = [played for tier in TIERS if (played := [level for level in levels if level in tier])]
        peril = average([self._peril(tier) for tier in tiers])
        value, high, low = (exp(-len(tiers) * max(0, each)) for each in peril[:3])
        return Estimate(value, low, high, share=True)

    def _peril(self, levels: Sequence[int]) -> Estimate:
        """Minus the logarithm of the chance to survive them, so that tiers add up."""
        risk = self.pooled(of_fights("death_each"), levels)
        assert risk
        if self.lived:
            risk = risk.minus(Contrast([pair for level in levels for pair in self.lived[level].risks]).change)
        fights = len(levels) * self.fights_a_level
        value, low, high = (-log1p(-min(max(0, chance), 1 - 1e-9)) * fights for chance in risk[:3])
        return Estimate(value, low, high)

    def level_json(self, level: Level) -> dict[str, Any]:
        def mean(measure: Measure) -> Estimate | None:
            return across(measure(level.usual))

        means = (*RISKS, "death_each", "rounds", "downtime", "never_fit")
        fights = {name: mean(of_fights(name)) for name in (*means, "hp_spent", "cures_share", "spells_share")}
        tables = {
            table: {name: mean(named(table, name)) for name in self.names(table)}
            for table in ("class_deaths", "class_drops", "conditions")
        }
        figures = {
            "level": level.level,
            "fights": fights | tables,
            "days": {name: mean(of_days(name)) for name in ("win", "any_death", "fights_in_a_row", "hp_spent")},
            "one_hit_drops": mean(of_fights("one_hit_drops")),
            "one_hit_kills": mean(of_fights("one_hit_kills")),
            "first_wound": level.spiral.first_wound,
            "spiral": level.spiral.penalties,
            "fights_in_a_row": mean(of_days("fights_in_a_row")),
            "lasting_harm": self.lived[level.level].harm if level.level in self.lived else {},
            "any_death_by_encounter": [trial.any_death.value for trial in level.usual.fights],
            "not_modelled": level.not_modelled,
        }
        return dict(plain(figures))


class OptionEffect(NamedTuple):
    option: str  # as --set takes it
    any_death: dict[int, Contrast]  # with it and without, by level
    downtime: dict[int, Contrast]
    idle: bool  # every figure came out exactly as it was

    @property
    def greatest(self) -> float:
        return max(abs(deaths.change.value) for deaths in self.any_death.values())

    def json(self) -> dict[str, Any]:
        changes = {
            name: {level: each.change.json() for level, each in by_level.items()}
            for name, by_level in (("any_death", self.any_death), ("downtime", self.downtime))
        }
        return {"option": self.option, "idle": self.idle} | changes


def option_effect(option: str, tried: Mapping[int, Sequence[Trial]], ours: Side) -> OptionEffect:
    usual = {each.level: each.usual.fights[: len(tried[each.level])] for each in ours.levels if each.level in tried}

    def by_level(name: str) -> dict[int, Contrast]:
        found = {
            level: contrast([getattr(new, name) for new in tried[level]], [getattr(old, name) for old in usual[level]])
            for level in tried
        }
        return {level: each for level, each in found.items() if each.pairs}

    idle = all(
        new == old._replace(one_hit_drops=None, one_hit_kills=None)
        for level in tried
        for new, old in zip(tried[level], usual[level], strict=True)
    )
    return OptionEffect(option, by_level("any_death"), by_level("downtime"), idle)


@dataclass(frozen=True)
class Results:
    ours: Side
    theirs: Side
    options: Sequence[OptionEffect]  # greatest effect on deaths first
    method: Method
    draws: Draws
    without: Mapping[str, Mapping[int, Sample]]  # ours with each change taken back, if more than it parts the two

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.ours, self.theirs

    @property
    def levels(self) -> list[int]:
        return list(self.draws.by_level)

    @property
    def tiers(self) -> list[list[int]]:
        """The levels played in each tier that has any."""
        return [played for tier in TIERS if (played := [level for level in self.levels if level in tier])]

    @property
    def careers(self) -> list[range]:
        """From the first level played to the end of each tier."""
        careers = (career_levels(self.levels, self.method, tier[-1]) for tier in self.tiers)
        return list(dict.fromkeys(filter(None, careers)))

    @property
    def decisive(self) -> dict[str, list[str]]:
        return merged(level.decisive for side in self.sides for level in side.levels)

    @property
    def not_modelled(self) -> dict[str, dict[str, list[str]]]:
        """By the label of each set of rules."""
        return {side.rules.label: merged(level.not_modelled for level in side.levels) for side in self.sides}

    @property
    def reliable(self) -> bool:
        return not self.decisive

    def encounters(self, among: Iterable[int]) -> list[str]:
        """In words, and in the order of their figures."""
        draws = [draw for level, draw in self.draws.by_level.items() if level in among]
        met = evenly([[(encounter, draw.level) for encounter in draw.encounters] for draw in draws])
        return [f"{group_words(sheet.name for sheet in encounter)} at level {level}" for encounter, level in met]

    def by_foes_play(self, side: Side, play: str, among: Sequence[int]) -> Estimate | None:
        """The risk of a death or a defeat, in the encounters that were played in every way."""
        if play != self.method.tactics.foes_play:
            return across(side.figures(RISK, among, playing(play)))
        levels = (each for each in side.levels if each.level in among)
        return across(evenly([list(RISK(each.usual))[: each.checked] for each in levels]))

    def contrast(self, measure: Measure, among: Iterable[int], check: str = "") -> Contrast:
        return contrast(self.ours.figures(measure, among, check), self.theirs.figures(measure, among, check))
