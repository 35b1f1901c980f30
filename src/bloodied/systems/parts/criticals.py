"""The base games' criticals. A system's own start from these."""

from bloodied.combat.contract.attacks import confirmed_roll, multiplied
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.build import Fighter
from bloodied.core.chance import Chance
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
        return multiplied(blow, chance)
