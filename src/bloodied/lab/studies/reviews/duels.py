"""The death spiral: what the first wound costs in an even duel, and how much of that is wound penalties."""

from typing import Any, NamedTuple

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import Stance
from bloodied.core.chance import outcomes
from bloodied.core.dice import Dice
from bloodied.lab.estimates import Estimate, exact
from bloodied.lab.scenario.day import Fight, Member, Scenario, Wounds
from bloodied.lab.simulator.simulation import Runner
from bloodied.lab.studies.reviews.method import Draw, Method
from bloodied.library.samples import sample
from bloodied.systems import Rules

DUEL_RUNS = 80  # times the method's runs, since duels are cheap and their differences small


class Spiral(NamedTuple):
    first_wound: Estimate  # the chance to win that it costs
    penalties: Estimate  # the part of that which is due to them


def measure_spiral(rules: Rules, draw: Draw, method: Method) -> Spiral:
    """The sample fighter against its double, one ordinary hit down; then the same with no penalties for either."""
    sheet, runner = sample("fighter", draw.level), Runner(rules)
    build = rules.system.build(sheet)
    blow = Blow(Dice((), round(build.attacks[0].damage.average)), tags=build.attacks[0].tags, typed=True)
    hits = outcomes(lambda chance: rules.system.damage(blow, build, chance))
    ways = _after(build, max(hits, key=lambda hit: hits[hit]))
    hurt = max(ways, key=lambda health: (health != build.fresh, ways[health]))

    def win(waived: frozenset[str]) -> Estimate:
        me, double = (Member(sheet, Wounds(rules, health._asdict(), waived=waived)) for health in (hurt, build.fresh))
        duel, seed = Scenario((me,), (Fight((double,)),), method.tactics), method.seed_for(draw.level, 60_000)
        return runner.simulate(duel, runs=DUEL_RUNS * method.runs, seed=seed, recovers=False).win

    penalised, penalties = win(frozenset()), _penalties(build)
    return Spiral(exact(0.5).minus(penalised), win(penalties).minus(penalised) if penalties else exact(0.0))


def _after(build: Build[Any], hit: Hit) -> dict[Health, float]:
    return outcomes(lambda chance: build.suffer(build.fresh, hit, chance)[0])


def _penalties(build: Build[Any]) -> frozenset[str]:
    """The conditions of wounds that hinder a creature which is still in the fight."""
    most = max(20 * build.level, sum(pool.max for pool in build.pools(build.fresh)))
    hits = [*(Hit(amount) for amount in range(1, most + 1)), Hit(1, wounding=1, critical=True)]
    healths = {after for hit in hits for after in _after(build, hit) if not after.dead}
    standing = [health for health in healths if not build.stance(health).out]
    return frozenset(each.name for health in standing for each in build.wounds(health) if each.stance != Stance())
