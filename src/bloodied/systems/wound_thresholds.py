"""Wound thresholds, from Pathfinder Unchained: penalties that grow as hit points fall."""

from collections.abc import Iterator
from typing import Any

from bloodied.combat.contract.conditions import Stance, penalty
from bloodied.combat.contract.options import figure, option
from bloodied.core.errors import Refused
from bloodied.core.sheet import modifier
from bloodied.systems.assembled import Assembled
from bloodied.systems.parts import Part, Steps
from bloodied.systems.pathfinder import Pathfinder, PathfinderDying


class Unchained(Steps):
    summary = "−1, −2 and −3 on rolls and AC at three quarters, a half and a quarter"
    rulings = (
        "The penalty applies to the check to stabilise, as to any check.",
        "With gritty, Endurance comes off after the doubling.",
    )

    gritty: bool = option(False, "The penalties are doubled")
    thresholds: dict[str, int] = figure(
        {"grazed": 75, "wounded": 50, "critical": 25}, "Where each begins, in percent of maximum HP", 0, 99
    )
    penalties: dict[str, int] = figure(
        {"grazed": 1, "wounded": 2, "critical": 3}, "Its penalty on attacks, saves, checks and AC", 0, 20
    )
    endurance: int = figure(1, "How much Endurance lessens the penalty", 0, 20)

    @staticmethod
    def check(options: Any, assembled: type[Part]) -> None:
        if list(options.thresholds.values()) != sorted(options.thresholds.values(), reverse=True):
            raise Refused("The thresholds must fall from grazed to wounded to critical.")

    def steps(self) -> Iterator[tuple[str, int, Stance]]:
        relief = self.endurance if self.sheet.has("endurance") else 0
        for name, percent in self.thresholds.items():
            points = self.penalties[name] * (2 if self.gritty else 1)
            yield name, percent, penalty(max(0, points - relief), defense=True)


class LongerDisabled(PathfinderDying):
    summary = "As in Pathfinder, but disabled down to minus the Con bonus, and dying only below that"

    def setup(self) -> None:
        self.nonlethal_slack = max(0, modifier(self.sheet.constitution))
        self.disabled_to = -self.nonlethal_slack
        self.working.append(f"disabled from 0 to {self.disabled_to}")


class WoundThresholds(Assembled):
    name = "wound-thresholds"
    summary = "Pathfinder's hit points, with −1, −2 and −3 at three quarters, a half and a quarter"
    credit = "Paizo, in Pathfinder Unchained"
    parts = Pathfinder.parts._replace(thresholds=Unchained, dying=LongerDisabled)
