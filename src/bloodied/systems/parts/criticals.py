"""The base games' criticals, which a system's own start from, and what a swing is worth with them."""

from collections.abc import Callable
from functools import lru_cache

from bloodied.combat.contract.attacks import armor_class, blow_of, confirmed_roll, hits
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.damage import best_reduction
from bloodied.combat.contract.fighter import Fighter
from bloodied.core.chance import Chance
from bloodied.core.dice import Dice, distribution
from bloodied.core.sheet import Attack
from bloodied.systems.parts.part import Part


class Criticals(Part):
    summary = "A threat is confirmed by a second roll, and multiplies the damage"
    reach = "everyone"

    @staticmethod
    def attack_roll(attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return confirmed_roll(attack, bonus, ac, chance)

    @staticmethod
    def struck(blow: Blow, swing: Swing, target: Fighter, chance: Chance) -> Blow:
        """The blow of an attack that has hit, which something besides the roll may make a critical."""
        return blow

    def critical(self, blow: Blow, chance: Chance) -> Blow:
        """What a critical on this creature makes of a blow."""
        return self.game.critical(blow, chance)


def expected_damage(swing: Swing, attacker: Fighter, target: Fighter, pierce: int = 0) -> Callable[[int, int], float]:
    """Given any change to its attack and to its damage, for a rule that gives the attacker a choice."""
    attack = swing.attack
    needed = armor_class(target, attack) - (swing.bonus or 0) - attacker.stance.attack
    threat = 0 if "critical hits" in target.build.sheet.immune else (21 - attack.threat) / 20
    blow = blow_of(swing, attacker, target, critical=False)
    extras = sum(extra.damage.average for extra in attack.extras if extra.energy)
    sneak = 3.5 * blow.sneak + sum(extra.damage.average for extra in attack.extras if not extra.energy)
    dr = best_reduction(target.build.dr, blow._replace(pierce=pierce)) - sneak

    def expected(to_hit: int, to_damage: int) -> float:
        hit, damage = _chance_to_hit(needed - to_hit), blow.damage.plus(to_damage)
        critical, multiplied = hit * min(hit, threat), _through(damage.times(attack.multiplier), dr)
        return round((hit - critical) * _through(damage, dr) + critical * multiplied + hit * extras, 9)

    return expected


@lru_cache(maxsize=256)
def _chance_to_hit(needed: int) -> float:
    return sum(hits(face, 0, needed) for face in range(1, 21)) / 20


@lru_cache(maxsize=4096)
def _through(damage: Dice, dr: float) -> float:
    if damage.minimum >= max(1, dr):
        return damage.average - dr
    totals = distribution(Dice(damage.terms))
    return sum(chance * max(0, max(1, total + damage.bonus) - dr) for total, chance in totals)
