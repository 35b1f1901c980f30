"""What a game's attack roll may know of a creature, and of the system that keeps its wounds."""

from typing import NamedTuple

from bloodied.combat.effects.stacking import Worn
from bloodied.combat.effects.stance import Stance
from bloodied.core.sheet import Attack, Sheet


class CombatFigures:
    """A creature's attacks and defences. They start as its sheet's, and a system may change them."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.level = sheet.level
        self.ac, self.armor, self.dodge = sheet.ac, sheet.armor + sheet.natural_armor + sheet.shield, sheet.dodge
        self.worn = Worn.by(sheet)
        self.dr = sheet.dr
        self.attacks = sheet.attacks


class Fighter(NamedTuple):
    build: CombatFigures
    stance: Stance


class Wielding:
    """What Str and Dex add to an attack."""

    def aim(self, attack: Attack, sheet: Sheet, stronger: int, nimbler: int) -> int:
        """The ability modifier in an attack's bonus, with those of Str and Dex moved so far."""
        return sheet.aim(attack, stronger, nimbler)

    def strength_damage(self, attack: Attack, strength: int) -> int:
        """What this Strength modifier adds to an attack's damage."""
        return attack.strength_damage(strength)
