"""What a review measures at one level under one system. Each function here is one job for an executor."""

from dataclasses import replace
from typing import Any, NamedTuple

from bloodied.core.blows import Blow, Hit
from bloodied.core.build import Build, Health
from bloodied.core.chance import outcomes
from bloodied.core.clock import MINUTE
from bloodied.core.conditions import Stance
from bloodied.core.dice import Dice
from bloodied.importers import sample_party
from bloodied.lab.combatants import cast_of
from bloodied.lab.duel import hurt_by, one_hit
from bloodied.lab.encounters import encounters
from bloodied.lab.estimates import Estimate, average, exact
from bloodied.lab.scenario import Fight, Member, Scenario, Wounds
from bloodied.lab.simulation import Simulation, simulate
from bloodied.lab.steps import Strikes
from bloodied.lab.tactics import Tactics
from bloodied.systems import Rules

DAY_FIGHTS = 6
DUEL_RUNS = 10  # times a fight's runs, since duels are cheap and their differences small


class Method(NamedTuple):
    runs: int = 3000  # for each fight; a day gets a third as many
    seed: int = 1
    difficulty: int = 1  # a fight's challenge rating, above the party's level
    tactics: Tactics = Tactics(targeting="random")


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


def _scenarios(level: int, method: Method) -> list[Scenario]:
    party = tuple(map(Member, sample_party(level)))
    return [Scenario(party, (Fight(foes),), method.tactics) for foes in encounters(level, method.difficulty)]


def _play(scenario: Scenario, rules: Rules, runs: int, method: Method, *place: int) -> Simulation:
    # Each fight has dice of its own, so that errors average out, but every system gets the same ones.
    seed = method.seed
    for number in place:
        seed = (seed * 101 + number) % 2**63
    return simulate(scenario, rules, runs=runs, seed=seed, workers=1)


def measure_fights(rules: Rules, level: int, method: Method) -> Fights:
    results = [_play(each, rules, method.runs, method, level, n) for n, each in enumerate(_scenarios(level, method))]
    size, recovered = len(results[0].characters), [result.days_to_fit for result in results if result.days_to_fit]
    deaths = average([result.deaths for result in results])
    by_class = [
        {
            fate.name: average([getattr(result.characters[n], field) for result in results])
            for n, fate in enumerate(results[0].characters)
        }
        for field in ("death", "drop")
    ]
    return Fights(
        average([result.any_death for result in results]),
        Estimate(
            deaths.value / size,
            deaths.low / size,
            max(deaths.high, 3 / (len(results) * method.runs)) / size,
            share=True,
        ),
        average([result.wipe for result in results]),
        average([result.rounds for result in results]),
        average(recovered) if recovered and not any(result.never_fit.value for result in results) else None,
        *by_class,
    )


def measure_level(rules: Rules, level: int, method: Method) -> Level:
    scenarios, strikes = _scenarios(level, method), Strikes(rules.system)
    fights = [scenarios[n % len(scenarios)].fights[0]._replace(seconds=10 * MINUTE) for n in range(DAY_FIGHTS)]
    day = replace(scenarios[0], fights=tuple(fights))
    cast = cast_of(day, rules)
    hits = [
        one_hit(strikes, foes[0], hero, method.tactics) for foes in cast.foes[: len(scenarios)] for hero in cast.party
    ]
    return Level(
        level,
        measure_fights(rules, level, method),
        exact(sum(hit.drops for hit in hits) / len(hits)),
        exact(sum(hit.kills for hit in hits) / len(hits)),
        *_spiral(rules, level, method),
        _play(day, rules, max(1, method.runs // 3), method, level, 10).fights_in_a_row,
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
        return _play(
            Scenario((me,), (Fight((double,)),), method.tactics), rules, DUEL_RUNS * method.runs, method, level, 11
        ).win

    penalised, penalties = win(frozenset()), _penalties(build)
    return exact(0.5).minus(penalised), win(penalties).minus(penalised) if penalties else exact(0.0)


def _penalties(build: Build[Any]) -> frozenset[str]:
    """The conditions of wounds that hinder a creature which is still in the fight."""
    total = sum(pool.max for pool in build.pools(build.fresh))
    hits = [*(Hit(amount) for amount in range(1, total + 1)), Hit(1, wounding=1, critical=True)]
    healths: set[Health] = {after for hit in hits for after in hurt_by(hit, build, build.fresh) if not after.dead}
    standing = [health for health in healths if not build.stance(health).out]
    return frozenset(each.name for health in standing for each in build.wounds(health) if each.stance != Stance())
