"""What a review measures at one level under one system. Each `measure_` function is one job for an executor."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

from bloodied.combat.contract.options import with_values
from bloodied.core.abilities import Outcome
from bloodied.core.clock import HOUR
from bloodied.lab.estimates import Estimate, exact, share
from bloodied.lab.exact.one_hit import first_hit
from bloodied.lab.figures import Figures
from bloodied.lab.reports.words import merged
from bloodied.lab.scenario.tactics import FOES_PLAY, Tactics
from bloodied.lab.simulator.simulation import Runner
from bloodied.lab.studies.reviews.duels import Spiral, measure_spiral
from bloodied.lab.studies.reviews.encounters import Encounter
from bloodied.lab.studies.reviews.method import Draw, Method, doubled, fight_of
from bloodied.systems import Rules

DAY_FIGHTS = 6
# Of the usual runs, since a check has only to show that a finding turns over. Days have fewer to begin with.
CHECK_SHARE, DAY_CHECK_SHARE = 1 / 5, 1 / 3
BETWEEN_FIGHTS = HOUR  # of rest
PAST_HIT_POINTS = ("death", "ability-damage", "ability-drain", "energy-drain")


class Trial(NamedTuple):
    """What came of one encounter, or of one day."""

    win: Estimate
    wipe: Estimate
    fled: Estimate
    defeat: Estimate  # either of those
    any_death: Estimate
    wound_death: Estimate
    outright_death: Estimate  # by what skips hit points
    death_or_defeat: Estimate
    death_each: Estimate  # a given character's chance
    rounds: Estimate
    fights_in_a_row: Estimate
    downtime: Estimate | None  # days, when rest makes the party fit
    never_fit: Estimate
    hp_spent: Estimate | None
    cures_share: Estimate | None
    spells_share: Estimate | None
    class_deaths: dict[str, Estimate]
    class_drops: dict[str, Estimate]
    conditions: dict[str, Estimate]
    skipping: dict[str, float]  # for each ability that skips hit points, the chance that it kills someone
    one_hit_drops: Estimate | None = None
    one_hit_kills: Estimate | None = None


class Sample(NamedTuple):
    fights: Sequence[Trial]  # each begun fresh
    days: Sequence[Trial]


class Level(NamedTuple):
    level: int
    usual: Sample
    not_modelled: dict[str, list[str]]
    decisive: dict[str, list[str]]
    checks: Mapping[str, Sample] = {}  # by what was changed, in words
    spiral: Spiral = Spiral(exact(0), exact(0))

    @property
    def checked(self) -> int:
        """How many of its first encounters the checks had."""
        return min(len(each.fights) for each in self.checks.values())


def _skips(outcome: Outcome) -> bool:
    return outcome.kind in PAST_HIT_POINTS or (outcome.kind, outcome.to) == ("effect", "petrified")


def _skipping(found: Figures) -> dict[str, float]:
    chances: dict[str, float] = defaultdict(float)
    for foe in dict.fromkeys(foe.sheet for fight in found.scenario.fights for foe in fight.foes):
        for ability in foe.abilities:
            killer = found.killers.get(f"{foe.name}: {ability.name}")
            if killer and any(map(_skips, (*ability.outcomes, *(ability.course.secondary if ability.course else ())))):
                chances[ability.name] += killer.value
    return dict(chances)


def _trial(found: Figures) -> Trial:
    heroes = len(found.characters)
    return Trial(
        win=found.win,
        wipe=found.wipe,
        fled=found.fled,
        defeat=share((found.wipe.value + found.fled.value) * found.runs, found.runs),
        any_death=found.any_death,
        wound_death=found.wound_death,
        outright_death=found.outright_death,
        death_or_defeat=found.death_or_defeat,
        death_each=share(found.deaths.value * found.runs / heroes, found.runs),
        rounds=found.rounds,
        fights_in_a_row=found.fights_in_a_row,
        downtime=found.days_to_fit,
        never_fit=found.never_fit,
        hp_spent=found.hp_spent,
        cures_share=found.cures_share,
        spells_share=found.spells_share,
        class_deaths={fate.name: fate.death for fate in found.characters},
        class_drops={fate.name: fate.drop for fate in found.characters},
        conditions=found.conditions,
        skipping=_skipping(found),
    )


class _Player:
    """Plays a level's encounters on shared tables."""

    def __init__(self, rules: Rules, draw: Draw, method: Method) -> None:
        self.runner, self.draw, self.method = Runner(rules), draw, method
        self.runs = method.runs_at(draw.level)

    def fights(self, encounters: Sequence[Encounter], tactics: Tactics, part: float = 1) -> list[Figures]:
        scenarios = [self.draw.scenario([fight_of(encounter)], tactics) for encounter in encounters]
        seeds = [self.method.seed_for(self.draw.level, number) for number in range(len(scenarios))]
        return [
            self.runner.simulate(scenario, runs=ceil(part * self.runs), seed=seed)
            for scenario, seed in zip(scenarios, seeds, strict=True)
        ]

    def days(self, encounters: Sequence[Encounter], tactics: Tactics, number: int, part: float = 1) -> list[Trial]:
        """The encounters in turn, so many to a day."""
        fights = cycle(fight_of(encounter)._replace(seconds=BETWEEN_FIGHTS) for encounter in encounters)
        days, runs = [], ceil(part * self.method.day_runs)
        for day in range(number):
            scenario = self.draw.scenario(islice(fights, DAY_FIGHTS), tactics)
            seed = self.method.seed_for(self.draw.level, 50_000 + day)
            days.append(_trial(self.runner.simulate(scenario, runs=runs, seed=seed, recovers=False)))
        return days

    def usual(self) -> Level:
        encounters, tactics = self.draw.encounters, self.method.tactics
        fights = self.fights(encounters, tactics)
        days = self.days(encounters, tactics, max(2, len(encounters) // DAY_FIGHTS))
        gaps = merged(found.not_modelled for found in fights), merged(found.decisive for found in fights)
        return Level(self.draw.level, Sample(self.with_one_hit(fights), days), *gaps)

    def check(self, encounters: Sequence[Encounter], tactics: Tactics) -> Sample:
        fights = self.fights(encounters, tactics, CHECK_SHARE)
        days = self.days(encounters, tactics, max(1, len(encounters) // DAY_FIGHTS), DAY_CHECK_SHARE)
        return Sample(list(map(_trial, fights)), days)

    def with_one_hit(self, fights: Sequence[Figures]) -> list[Trial]:
        """The characters take turns to be the one who is hit."""
        trials = []
        for found, hero in zip(fights, cycle(self.draw.party), strict=False):
            hit = first_hit(found.rules, found.scenario.fights[0].foes[0].sheet, hero, found.scenario.tactics)
            trials.append(_trial(found)._replace(one_hit_drops=exact(hit.drops), one_hit_kills=exact(hit.kills)))
        return trials


def playing(play: str) -> str:
    """The name of the check in which the foes play so."""
    return f"{play} foes"


def measure_level(rules: Rules, draw: Draw, method: Method) -> Level:
    spiral = measure_spiral(rules, draw, method)  # first, so that its tables are gone before the player's are made
    player, tactics, some = _Player(rules, draw, method), method.tactics, draw.some
    level = player.usual()
    checks = {"twice as many foes": player.check(doubled(some), tactics)} | {
        playing(play): player.check(some, with_values(tactics, {"foes_play": play}, "tactic"))
        for play in FOES_PLAY
        if play != tactics.foes_play
    }
    return level._replace(checks=checks, spiral=spiral)


def measure_more(rules: Rules, draw: Draw, method: Method) -> Level:
    """A later batch of a level's encounters, which has no checks and no duel."""
    return _Player(rules, draw, method).usual()


def measure_option(rules: Rules, draw: Draw, method: Method) -> list[Trial]:
    """The first of the level's fights again, on the same dice."""
    return list(map(_trial, _Player(rules, draw, method).fights(draw.some, method.tactics)))


def measure_without(rules: Rules, draw: Draw, method: Method) -> Sample:
    """The first of the level's fights and days again, on the same dice, under rules that lack one change."""
    player, some = _Player(rules, draw, method), draw.some
    days = player.days(draw.encounters, method.tactics, max(1, len(some) // DAY_FIGHTS))
    return Sample(player.with_one_hit(player.fights(some, method.tactics)), days)
