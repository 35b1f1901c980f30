"""Swinginess: what a single hit can do."""

from typing import NamedTuple

from bloodied.core.blows import Blow
from bloodied.core.build import Fighter
from bloodied.lab import steps
from bloodied.lab.combatants import Combatant
from bloodied.lab.tactics import Tactics


class OneHit(NamedTuple):
    """Of the attacks that hit."""

    drops: float
    kills: float


def one_hit(strikes: steps.Strikes, attacker: Combatant, target: Combatant, tactics: Tactics) -> OneHit:
    """What the attacker's first attack does to the target as it now is."""
    sneaky = tactics.sneak / 100 if attacker.build.sheet.sneak else 0.0
    fighters = [Fighter(each.build, each.build.stance(each.health)) for each in (attacker, target)]
    landed = drops = kills = 0.0
    for swing, p in [
        (swing._replace(sneak=sneak), p)
        for swing in attacker.routine[:1]
        for sneak, p in ((False, 1 - sneaky), (True, sneaky))
    ]:
        blows: dict[Blow | None, float] = {blow: q for blow, q in strikes.blows(swing, *fighters).items() if blow and p}
        landed += p * sum(blows.values())
        for hit, q in strikes.of_blows(blows, target.build).items():
            for after, r in (steps.hurt_by(hit, target.build, target.health) if hit else {}).items():
                drops, kills = drops + p * q * r * target.build.stance(after).out, kills + p * q * r * after.dead
    return OneHit(drops / landed, kills / landed) if landed else OneHit(0.0, 0.0)
