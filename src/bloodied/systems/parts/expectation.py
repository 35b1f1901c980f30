"""What a swing is worth on average with the base games' criticals, for a rule that gives the attacker a choice."""

from functools import lru_cache

from bloodied.combat.contract.attacks import armor_class, best_reduction, blow_of, hits
from bloodied.combat.contract.blows import Swing
from bloodied.combat.contract.build import Fighter
from bloodied.core.dice import Dice, distribution


def expected_damage(swing: Swing, attacker: Fighter, target: Fighter, pierce: int = 0) -> float:
    attack = swing.attack
    bonus, ac = (swing.bonus or 0) + attacker.stance.attack, armor_class(target, attack)
    hit = _chance_to_hit(ac - bonus)
    critical = 0 if "critical hits" in target.build.sheet.immune else hit * min(hit, (21 - attack.threat) / 20)
    blow = blow_of(swing, attacker, target, critical=False)
    dr = best_reduction(target.build.dr, blow._replace(pierce=pierce))
    extras = sum(extra.damage.average for extra in attack.extras if extra.energy)
    sneak = 3.5 * blow.sneak + sum(extra.damage.average for extra in attack.extras if not extra.energy)
    plain, multiplied = (_through(blow.damage.times(times), dr - sneak) for times in (1, attack.multiplier))
    return round((hit - critical) * plain + critical * multiplied + hit * extras, 9)


@lru_cache(maxsize=256)
def _chance_to_hit(needed: int) -> float:
    return sum(hits(face, 0, needed) for face in range(1, 21)) / 20


@lru_cache(maxsize=4096)
def _through(damage: Dice, dr: float) -> float:
    if damage.minimum >= max(1, dr):
        return damage.average - dr
    totals = distribution(Dice(damage.terms))
    return sum(chance * max(0, max(1, total + damage.bonus) - dr) for total, chance in totals)
