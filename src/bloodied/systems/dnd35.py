"""The hit points of D&D 3.5."""

from dataclasses import dataclass

from bloodied.combat.contract.games import DND35
from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.core.sheet import Sheet
from bloodied.systems.parts.hit_points import Health, HitPointOptions, HitPoints
from bloodied.systems.system import System


@dataclass(frozen=True)
class Dnd35Options(HitPointOptions):
    massive_damage: bool = option(True, "One big hit calls for a Fortitude save against death")
    dead_at: int = figure(-10, "The total at which a creature dies", -1000, 0)
    rally_percent: int = figure(10, "The chance to stabilise each round, and to wake each hour", 0, 100)


class Dnd35HitPoints(HitPoints):
    def __init__(self, sheet: Sheet, options: Dnd35Options) -> None:
        super().__init__(sheet, DND35, options, options.dead_at)
        self.rally_percent = options.rally_percent

    def rallies(self, health: Health, purpose: str, chance: Chance) -> bool:
        return chance.percent(self.rally_percent, f"roll to {purpose}")


class Dnd35(System[Dnd35Options]):
    name = "dnd35"
    summary = "Plain hit points; the dying stabilise on 10%, and die at −10"
    credit = "Wizards of the Coast's 3.5 System Reference Document"
    rulings = ("The fallen are taken as tended: once stable they heal naturally and lose nothing more.",)
    model = Dnd35Options
    builds = Dnd35HitPoints
    game = DND35

    def convert(self, sheet: Sheet) -> Dnd35HitPoints:
        return Dnd35HitPoints(sheet, self.options)
