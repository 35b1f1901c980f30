"""What a review measures at one level under one system. Each function here is one job for an executor."""

from typing import Any, NamedTuple

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import Stance
from bloodied.core.chance import outcomes
from bloodied.core.dice import Dice
from bloodied.lab.estimates import Estimate, average, exact
from bloodied.lab.exact.one_hit import one_hit
from bloodied.lab.scenario.day import Fight, Member, Scenario, Wounds
from bloodied.lab.scenario.steps import hurt_by
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.simulator.runner import Simulator
from bloodied.lab.simulator.simulation import play
from bloodied.lab.studies.encounters import GROUPS, encounters
from bloodied.library import sample_party
from bloodied.systems import Rules

DAY_FIGHTS = 6
DUEL_RUNS = 10  # times the method's runs, since duels are cheap and their differences small


class Method(NamedTuple):
    runs: int = 2000  # of each fight at high levels
    seed: int = 1
    difficulty: int = 0  # a fight's challenge rating, above the party's level
    tactics: Tactics = Tactics(targeting="random")

    def runs_at(self, level: int) -> int:
        """More at low levels, where deaths are rare and runs are cheap."""
        return self.runs * (20 if level <= 4 else 4 if level <= 10 else 1)


class Fights(NamedTuple):
    """Averaged over the level's fights, each begun fresh."""

    any_death: Estimate
    death_each: Estimate  # a given character's chance
    wipe: Estimate
    rounds: Estimate
    downtime: Estimate | None  # days; None if rest never makes the party fit
    class_deaths: dict[str, Estimate]
    class_drops: dict[str, Estimate]


class Level(NamedTuple):
    level: int
    fights: Fights
    one_hit_drops: Estimate
    one_hit_kills: Estimate
    first_wound: Estimate  # the chance to win that it costs
    spiral: Estimate  # the part of that which is due to penalties
    fights_in_a_row: Estimate
    not_modelled: dict[str, list[str]]


def _day(rules: Rules, level: int, method: Method) -> Simulator:
    """The level's groups in turn, back to back. Its tables also serve for each group alone."""
    groups = encounters(level, method.difficulty)
    fights = tuple(Fight(groups[number % len(groups)]) for number in range(DAY_FIGHTS))
    return Simulator(Scenario(tuple(map(Member, sample_party(level))), fights, method.tactics), rules)


def _seed(method: Method, level: int, number: int) -> int:
    """Each fight has dice of its own, so that errors average out, but every system gets the same ones."""
    return (method.seed * 10_000 + level * 100 + number) % 2**63


def measure_fights(rules: Rules, level: int, method: Method) -> Fights:
    return _each_alone(_day(rules, level, method), level, method)


def _each_alone(simulator: Simulator, level: int, method: Method) -> Fights:
    results = []
    for number in range(len(GROUPS)):
        simulator.narrow(fight=number)
        results.append(play(simulator, method.runs_at(level), _seed(method, level, number)))
    fates = {fates[0].name: fates for fates in zip(*(result.characters for result in results), strict=True)}
    recovered = [result.days_to_fit for result in results if result.days_to_fit]
    deaths = average([result.deaths for result in results])
    most = max(deaths.high, 3 / sum(result.runs for result in results))  # the rule of three, if nobody died
    return Fights(
        average([result.any_death for result in results]),
        Estimate(deaths.value / len(fates), deaths.low / len(fates), most / len(fates), share=True),
        average([result.wipe for result in results]),
        average([result.rounds for result in results]),
        average(recovered) if recovered and not any(result.never_fit.value for result in results) else None,
        {name: average([fate.death for fate in own]) for name, own in fates.items()},
        {name: average([fate.drop for fate in own]) for name, own in fates.items()},
    )


def measure_level(rules: Rules, level: int, method: Method) -> Level:
    simulator = _day(rules, level, method)
    fights, cast, strikes = _each_alone(simulator, level, method), simulator.cast, simulator.stage.tables.strikes
    simulator.narrow(recovers=False)
    hits = [one_hit(strikes, foes[0], hero, method.tactics) for foes in cast.foes[: len(GROUPS)] for hero in cast.party]
    return Level(
        level,
        fights,
        exact(sum(hit.drops for hit in hits) / len(hits)),
        exact(sum(hit.kills for hit in hits) / len(hits)),
        *_spiral(rules, level, method),
        play(simulator, method.runs // 4, _seed(method, level, 10)).fights_in_a_row,
        cast.not_modelled(),
    )


def _spiral(rules: Rules, level: int, method: Method) -> tuple[Estimate, Estimate]:
    """The fighter against its double, having taken one ordinary hit; then the same with no penalties for either."""
    sheet = sample_party(level)[0]
    build = rules.system.build(sheet)
    blow = Blow(Dice((), round(build.attacks[0].damage.average)), tags=build.attacks[0].tags, typed=True)
    (hit,) = outcomes(lambda chance: rules.system.damage(blow, build, chance))
    ways = hurt_by(hit, build, build.fresh)
    hurt = max(ways, key=lambda health: ways[health])

    def win(waived: frozenset[str]) -> Estimate:
        me, double = (Member(sheet, Wounds(rules, health._asdict(), waived=waived)) for health in (hurt, build.fresh))
        simulator = Simulator(Scenario((me,), (Fight((double,)),), method.tactics), rules)
        simulator.narrow(recovers=False)
        return play(simulator, DUEL_RUNS * method.runs, _seed(method, level, 11)).win

    penalised, penalties = win(frozenset()), _penalties(build)
    return exact(0.5).minus(penalised), win(penalties).minus(penalised) if penalties else exact(0.0)


def _penalties(build: Build[Any]) -> frozenset[str]:
    """The conditions of wounds that hinder a creature which is still in the fight."""
    total = sum(pool.max for pool in build.pools(build.fresh))
    hits = [*(Hit(amount) for amount in range(1, total + 1)), Hit(1, wounding=1, critical=True)]
    healths: set[Health] = {after for hit in hits for after in hurt_by(hit, build, build.fresh) if not after.dead}
    standing = [health for health in healths if not build.stance(health).out]
    return frozenset(each.name for health in standing for each in build.wounds(health) if each.stance != Stance())
