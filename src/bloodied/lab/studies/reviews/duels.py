"""The death spiral: what the first wound costs in an even duel, and how much of that is wound penalties."""

from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from bloodied.combat.contract.blows import Blow
from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.core.chance import outcomes
from bloodied.core.dice import Dice
from bloodied.core.sheet import Sheet
from bloodied.lab.estimates import Estimate, exact
from bloodied.lab.scenario.day import Member, Scenario, Wounds
from bloodied.lab.simulator.simulation import Runner
from bloodied.lab.studies.reviews.method import Draw, Method, fight_of
from bloodied.library.samples import sample
from bloodied.systems import Rules

DUEL_RUNS = 150  # times the method's runs, since duels are cheap and their differences small


class Spiral(NamedTuple):
    first_wound: Estimate  # the chance to win that it costs
    penalties: Estimate  # the part of that which is due to them


class _Unhindered:
    """Rules under which wounds give no penalty to a creature that is still in the fight."""

    def __init__(self, rules: Rules) -> None:
        self.system, self._system = copy(rules.system), rules.system
        self.system.build = self._build  # type: ignore[method-assign]
        self.lifted = False  # whether any penalty has come up

    def _build(self, sheet: Sheet) -> Build[Any]:
        build = copy(plain := self._system.build(sheet))

        def wounds(health: Health) -> list[Condition]:
            conditions = [each.as_in(plain.game.catalogue) for each in plain.wounds(health)]
            if any(each.stance.out for each in conditions):
                return conditions
            harmless = [each for each in conditions if each.stance == Stance()]
            self.lifted |= harmless != conditions
            return harmless

        build.wounds = wounds  # type: ignore[method-assign]
        return build


def measure_spiral(rules: Rules, draw: Draw, method: Method) -> Spiral:
    """The sample fighter against its double, one ordinary hit down, with wound penalties and without."""
    sheet, unhindered = sample("fighter", draw.level, method.game), _Unhindered(rules)
    hurt = Member(sheet, Wounds(rules, _after_one_hit(rules, sheet)._asdict()))
    duel, seed = Scenario((hurt,), (fight_of((sheet,)),), method.tactics), method.seed_for(draw.level, 60_000)

    def win(under: Rules) -> Estimate:
        return Runner(under).simulate(duel, runs=DUEL_RUNS * method.runs, seed=seed, recovers=False).win

    free = win(replace(rules, system=unhindered.system))
    if not unhindered.lifted:
        return Spiral(exact(0.5).minus(free), exact(0.0))
    penalised = win(rules)
    return Spiral(exact(0.5).minus(penalised), free.minus(penalised))


def _after_one_hit(rules: Rules, sheet: Sheet) -> Health:
    """The likeliest harm from its own weapon's average damage."""
    build = rules.system.build(sheet)
    blow = Blow(Dice((), round(build.attacks[0].damage.average)), tags=build.attacks[0].tags, typed=True)
    ways: dict[Health, float] = outcomes(
        lambda chance: build.suffer(build.fresh, rules.system.damage(blow, build, chance), chance)
    )
    return max(ways, key=lambda health: (health != build.fresh, ways[health]))
