"""How simulated creatures behave. Tactics see stances and peril, never a system's pools."""

from dataclasses import dataclass
from typing import Literal

from bloodied.combat.contract.options import Options, figure, option
from bloodied.core.sheet import Sheet

TARGETING = ("focus", "random", "weakest")


@dataclass(frozen=True)
class Tactics(Options):
    targeting: Literal["focus", "random", "weakest"] = option(
        "focus", "Attack the first foe standing, one at random each turn, or the one nearest to dropping"
    )
    second_wind: bool = option(True, "Take second winds")
    healing: bool = option(True, "Healers cast their cures")
    spells: bool = option(True, "Casters use their damage spells, strongest first, until they run out")
    finish_fallen: bool = option(False, "Foes spend their turns killing the fallen, and leave no survivor of a wipe")
    first_aid: Literal["after", "during", "never"] = option("after", "When comrades give first aid to those in danger")
    heal_at: int = figure(75, "In a fight, cure an ally who is this many percent of the way to dropping", 1, 1000)
    heal_between_at: int = figure(
        25, "The same between fights, for cures and for second winds that take a rest", 1, 1000
    )
    wind_at: int = figure(50, "The same for a second wind in a fight", 1, 100)
    sneak: int = figure(50, "The percentage of turns on which a rogue gets sneak attacks", 0, 100)

    def sneak_chances(self, sheet: Sheet) -> dict[bool, float]:
        """The chance of a turn without sneak attacks and of one with them, where it isn't 0."""
        sneaky = self.sneak / 100 if sheet.sneak else 0.0
        return {sneak: chance for sneak, chance in ((False, 1 - sneaky), (True, sneaky)) if chance}
