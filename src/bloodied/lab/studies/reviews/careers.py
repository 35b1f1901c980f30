"""Careers that are played through, fight after fight, so that lasting harm goes along."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from math import ceil
from random import Random
from statistics import fmean
from typing import NamedTuple

from bloodied.combat.contract.build import Health
from bloodied.combat.contract.transfer import rebuild
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import enter
from bloodied.combat.creature.plights import Plights
from bloodied.core.chance import NO_DICE, outcomes
from bloodied.core.clock import DAY
from bloodied.core.errors import Refused
from bloodied.lab.estimates import Estimate, share
from bloodied.lab.simulator.simulation import Runner
from bloodied.lab.studies.reviews.encounters import Encounter
from bloodied.lab.studies.reviews.method import Draw, Method, doubled, fight_of
from bloodied.systems import Rules

WEEK = 7 * DAY
BEST_CURE, MOST_CURES = (4, 20), 30  # its tier and caster level
PROBED = 2  # the levels in which lasting harm is looked for

Outing = tuple[Encounter, Sequence[int]]  # and the parties that meet it


class Lived(NamedTuple):
    """One level of many careers."""

    risks: Sequence[tuple[Estimate, Estimate]]  # a character's chance to die in each fight: unhurt, and as it is
    harm: dict[str, Estimate]  # the share of the living who carry each condition as the level ends


class Hero:
    """One character, in each of many parties."""

    def __init__(self, unhurt: Creature, healths: list[Health], now: Moment) -> None:
        self.unhurt, self.build, self.healths = unhurt, unhurt.build, healths
        self._resting = Plights("rest", now)
        self._rested: dict[Health, dict[Health, float]] = {}

    def creature(self, party: int) -> Creature:
        return self.unhurt.but(health=self.healths[party])

    def grown(self, unhurt: Creature) -> "Hero":
        return Hero(unhurt, [rebuild(self.build, health, unhurt.build) for health in self.healths], self._resting.now)

    def harms(self) -> Iterable[str]:
        return (name for health in self.healths for name in {each.name for each in self.build.wounds(health)})

    def recover(self, party: int, end: Creature, random: Random) -> None:
        """A copy of a survivor takes the place of one who has died, to keep this a sample of the living."""
        ways = self._after_a_week(end.health._replace(dead=end.inert))
        (health,) = random.choices(list(ways), list(ways.values()))
        self.healths[party] = random.choice(self.healths) if health.dead else health

    def _after_a_week(self, health: Health) -> dict[Health, float]:
        if health not in self._rested:
            ways = defaultdict[Health, float](float)
            for end in self._resting.futures(self.unhurt.but(health=self._cured(health)), 0, WEEK):
                ways[self._cured(end.creature.health)] += end.chance
            self._rested[health] = dict(ways)
        return self._rested[health]

    def _cured(self, health: Health) -> Health:
        """By all the cures that money buys. Whoever then has no condition is as good as new."""
        build = self.build
        with suppress(Refused):
            for _ in range(MOST_CURES):
                if health.dead or build.fit(health):
                    break
                before, health = health, min(outcomes(partial(build.cure, health, *BEST_CURE)), key=build.peril)
                if health == before:
                    break
        return health if health.dead or list(build.wounds(health)) else self.unhurt.health


def _party(rules: Rules, draw: Draw) -> list[Creature]:
    return [enter(rules.system, sheet) for sheet in draw.party]


def _unhurt(rules: Rules, draw: Draw, parties: int) -> list[Hero]:
    return [Hero(each, [each.health] * parties, Moment(rules.system, NO_DICE)) for each in _party(rules, draw)]


def _risk(ends: Sequence[Sequence[Creature]]) -> Estimate:
    return share(sum(fmean(each.inert for each in party if not each.sheet.follower) for party in ends), len(ends))


def _live(runner: Runner, heroes: Sequence[Hero], draw: Draw, fights: Iterable[Outing], method: Method) -> Lived:
    """Each fight is played again unhurt, on the same dice, so that what the harm adds to the risk is seen sharply."""
    risks = []
    for number, (encounter, parties) in enumerate(fights):
        scenario = draw.scenario([fight_of(encounter)], method.tactics)
        random = Random(seed := method.seed_for(draw.level, 70_000 + number))
        starts = [[hero.creature(party) for hero in heroes] for party in parties]
        unhurt = [[hero.unhurt for hero in heroes]] * len(parties)
        ends = runner.carry(scenario, starts, seed)
        risks.append((_risk(ends if starts == unhurt else runner.carry(scenario, unhurt, seed)), _risk(ends)))
        for party, end in zip(parties, ends, strict=True):
            for hero, creature in zip(heroes, end, strict=True):
                hero.recover(party, creature, random)
    harms = Counter(name for hero in heroes for name in hero.harms())
    return Lived(risks, {name: share(harms[name] / len(heroes), method.parties) for name in sorted(harms)})


def _outings(draw: Draw, method: Method) -> Iterator[Outing]:
    """The parties take turns, so that each has a level's worth of fights and every encounter is met as often."""
    rounds = ceil(method.fights_a_level / len(draw.encounters))
    encounters, parties = list(draw.encounters) * rounds, cycle(range(method.parties))
    at_once = max(1, round(method.parties * method.fights_a_level / len(encounters)))
    return ((encounter, list(islice(parties, at_once))) for encounter in encounters)


def _leaves_harm(rules: Rules, draw: Draw, method: Method) -> bool:
    """Whether some of the level's fights, made harder, leave anyone with a condition after a week."""
    fights = [(encounter, range(method.parties)) for encounter in doubled(draw.some)]
    return bool(_live(Runner(rules), _unhurt(rules, draw, method.parties), draw, fights, method).harm)


def measure_careers(rules: Rules, draws: Sequence[Draw], method: Method) -> dict[int, Lived]:
    """One job, since each level starts with the harm of those before it. It gives none if no harm is seen to last."""
    if not any(_leaves_harm(rules, draw, method) for draw in draws[:PROBED]):
        return {}
    heroes, lived = _unhurt(rules, draws[0], method.parties), {}
    for draw in draws:
        heroes = [hero.grown(each) for hero, each in zip(heroes, _party(rules, draw), strict=True)]
        lived[draw.level] = _live(Runner(rules), heroes, draw, _outings(draw, method), method)
    return lived
