"""Swinginess: what a single hit can do."""

from itertools import product

from bloodied.combat.contract.blows import FIGMENT, Hit
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import enter
from bloodied.core.chance import NO_DICE
from bloodied.core.sheet import Sheet
from bloodied.lab.figures import OneHit
from bloodied.lab.scenario import steps
from bloodied.lab.scenario.blows import Defences
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.scenario.worth import best_routine
from bloodied.systems import Rules


def first_hit(rules: Rules, attacker: Sheet, target: Sheet, tactics: Tactics) -> OneHit:
    """What one creature's first attack does to another that is unhurt."""
    now = Moment(rules.system, NO_DICE, own_effects=rules.effects)
    return one_hit(enter(rules.system, attacker), enter(rules.system, target), tactics, now)


def one_hit(attacker: Creature, target: Creature, tactics: Tactics, now: Moment) -> OneHit:
    """By its damage alone, to the target as it now is."""
    swings = steps.swings_of(attacker, best_routine(attacker.sheet, now)[0])[:1]
    hits: dict[Hit, float] = {}
    defences = Defences(target.build, now, lambda hit: hit)
    for swing, (sneak, p) in product(swings, tactics.sneak_chances(attacker.sheet).items()):
        for blow, q in steps.blows_of(swing._replace(sneak=sneak), attacker.fighter, target.fighter, now).items():
            for hit, r in (defences.ways(blow) if blow and blow != FIGMENT else {}).items():
                hits[hit] = hits.get(hit, 0.0) + p * q * r
    drops = kills = 0.0
    for hit, p in hits.items():
        for after, q in steps.hurt_by(hit, target.build, target.health).items():
            drops, kills = drops + p * q * target.build.stance(after).out, kills + p * q * after.dead
    landed = sum(hits.values())
    return OneHit(drops / landed, kills / landed) if landed else OneHit(0.0, 0.0)
