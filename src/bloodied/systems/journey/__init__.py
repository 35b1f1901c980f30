"""GnomeWorks's hit points for Journey, a rework of 3.5 meant to make low levels less swingy."""

from typing import Literal

from bloodied.combat.contract.conditions import Stance
from bloodied.combat.contract.options import Options, figure, option
from bloodied.core.errors import Refused
from bloodied.games import DND35
from bloodied.systems.assembled import Assembled
from bloodied.systems.journey.dying import DeathTokens
from bloodied.systems.journey.hit_points import BloodiedAndWounded, HardyHitPoints
from bloodied.systems.journey.recovery import ExtendedRest, Surges
from bloodied.systems.parts import Parts


class Journey(Assembled):
    name = "journey"
    summary = "More HP at first level, bloodied and wounded lines, healing surges and death tokens"
    credit = "GnomeWorks, the hit point rules of Journey"
    game = DND35
    why_not_elsewhere = "it runs on Fortitude saves against a DC, which that game doesn't have"
    parts = Parts(
        pools=HardyHitPoints, thresholds=BloodiedAndWounded, dying=DeathTokens, healing=Surges, rest=ExtendedRest
    )
    own_rulings = (
        "J13: ATB is a rising count. The lowest acts next, and the clock moves a round at each 20th tick."
        " The lab always uses rounds.",
    )

    turn_order: Literal["rounds", "atb"] = option("rounds", "Turns go in rounds, or by a rising count (J13)")
    dying_ticks: int = figure(20, "What a dying creature's turn adds to its count (J13)", 1)
    round_ticks: int = figure(20, "Ticks in a round, and in a turn whose cost is left out (J13)", 1)

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.ticks_a_round = self.round_ticks if self.turn_order == "atb" else None
        if self.ticks_a_round and options.initiative in ("each-round", "side"):
            raise Refused(
                f"Turns by a rising count have no rounds, so they can't go with initiative={options.initiative}."
            )

    def action_ticks(self, asked: int | None, stance: Stance) -> int:
        return self.dying_ticks if stance.in_danger else super().action_ticks(asked, stance)
