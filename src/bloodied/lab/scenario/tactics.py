"""How simulated creatures behave. Tactics see stances and peril, never a system's pools."""

from dataclasses import dataclass
from typing import Literal

from bloodied.combat.contract.game import Game
from bloodied.combat.contract.options import Settings, figure, option, spelled
from bloodied.core.sheet import Sheet

TARGETING = ("front", "focus", "random", "weakest")
FOES_PLAY = ("merciful", "fair", "ruthless")


@dataclass(frozen=True)
class Tactics(Settings):
    targeting: Literal["front", "focus", "random", "weakest"] = option(
        "front",
        "front: characters gang up on the weakest and monsters pick at random, mostly from the front line."
        " Or all attack the first foe listed, one at random, or the one nearest to dropping",
    )
    front_line: int = figure(
        75, "With front, the percentage of melee turns that the front line keeps to itself", 0, 100
    )
    second_wind: bool = option(True, "Take second winds")
    healing: bool = option(True, "Healers use their cures, channelling and restorations")
    spells: bool = option(True, "Use the spell or breath that does most, while it does more than an attack")
    buffs: Literal["fight", "before", "none"] = option(
        "fight", "Cast long buffs beforehand and one more on the first turn; or all of them before; or none"
    )
    resist_breath: bool = option(False, "The party knows what its foes breathe, and has resist energy against it")
    power_attack: bool = option(True, "Those with Power Attack use it on foes against whom it pays")
    finish_fallen: bool = option(False, "Foes spend their turns killing the fallen, and leave no survivor of a wipe")
    first_aid: Literal["after", "during", "never"] = option("after", "When comrades give first aid to those in danger")
    heal_at: int = figure(75, "In a fight, cure an ally who is this many percent of the way to dropping", 1, 1000)
    heal_between_at: int = figure(
        25, "The same between fights, for cures and for second winds that take a rest", 1, 1000
    )
    wind_at: int = figure(50, "The same for a second wind in a fight", 1, 100)
    cure_days: int = figure(
        3, "Days after the last fight by which a cure is found for any disease; 0 for never", 0, 365
    )
    sneak: int = figure(50, "The percentage of turns on which a rogue gets sneak attacks", 0, 100)
    foes_play: Literal["merciful", "fair", "ruthless"] = option(
        "fair",
        "Merciful foes go for whoever can best take it, and spare the fallen and those who run. Ruthless ones strike"
        " first, pick on the weakest and finish the fallen",
    )
    distance: Literal["melee", "near", "far"] = option(
        "near", "A fight opens within reach, a move away, or a round of missiles and spells away"
    )
    light: Literal["torches", "shade", "daylight"] = option(
        "torches", "The fight is in a dark place that the party's torches light, in the shade by day, or in full sun"
    )
    morale: Literal["usual", "true", "false"] = option(
        "usual", "Whether a side that is losing may break and run. Usually only those with a morale score do"
    )
    retreat: bool = option(True, "The party leaves a fight that it can't win, or is losing badly")
    gazes: Literal["wary", "avert", "ignore"] = option(
        "wary", "Against a gaze each looks away as far as its own save calls for; or all avert their eyes; or none do"
    )
    feats: bool = option(True, "Use Deadly Aim, Rapid Shot and Combat Expertise in a fight where they pay")
    consumables: bool = option(False, "The party spends potions, scrolls and wands, as its foes always do")

    @property
    def finishes(self) -> bool:
        """Whether foes kill the fallen."""
        return self.foes_play == "ruthless" or (self.finish_fallen and self.foes_play != "merciful")

    def checks_scores(self, *, duel: bool) -> bool:
        """Whether those who have a morale score check it."""
        return self.spurs_morale or (spelled(self.morale) == "usual" and not duel)

    @property
    def spurs_morale(self) -> bool:
        """Whether those who have no score may break too."""
        return spelled(self.morale) == "true"

    def flanking(self, game: Game) -> int:
        """The percentage of turns with an opening. It is twice as many where any ally beside the target will do."""
        return min(100, self.sneak * (1 + game.has_advantage))

    def sneak_chances(self, sheet: Sheet) -> dict[bool, float]:
        """The chance of a turn without sneak attacks and of one with them, where it isn't 0."""
        sneaky = self.sneak / 100 if sheet.sneak else 0.0
        return {sneak: chance for sneak, chance in ((False, 1 - sneaky), (True, sneaky)) if chance}
