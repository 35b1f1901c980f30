"""Swinginess: what a single hit can do."""

from itertools import product

from bloodied.combat.contract.build import Fighter
from bloodied.core.sheet import Sheet
from bloodied.lab.figures import OneHit
from bloodied.lab.scenario import steps
from bloodied.lab.scenario.combatants import Combatant, cast_of
from bloodied.lab.scenario.day import Fight, Member, Scenario
from bloodied.lab.scenario.tactics import Tactics
from bloodied.systems import Rules


def first_hit(rules: Rules, attacker: Sheet, target: Sheet, tactics: Tactics) -> OneHit:
    """What one creature's first attack does to another that is unhurt."""
    cast = cast_of(Scenario((Member(attacker),), (Fight((Member(target),)),), tactics), rules)
    return one_hit(steps.Strikes(rules.system), cast.party[0], cast.foes[0][0], tactics)


def one_hit(strikes: steps.Strikes, attacker: Combatant, target: Combatant, tactics: Tactics) -> OneHit:
    """What the attacker's first attack does to the target as it now is."""
    fighters = [Fighter(each.build, each.build.stance(each.health)) for each in (attacker, target)]
    landed = drops = kills = 0.0
    for swing, (sneak, p) in product(attacker.routine[:1], tactics.sneak_chances(attacker.build.sheet).items()):
        blows = strikes.blows(swing._replace(sneak=sneak), *fighters)
        blows.pop(None, None)  # the misses
        landed += p * sum(blows.values())
        for hit, q in strikes.of_blows(blows, target.build).items():
            for after, r in (steps.hurt_by(hit, target.build, target.health) if hit else {}).items():
                drops, kills = drops + p * q * r * target.build.stance(after).out, kills + p * q * r * after.dead
    return OneHit(drops / landed, kills / landed) if landed else OneHit(0.0, 0.0)
