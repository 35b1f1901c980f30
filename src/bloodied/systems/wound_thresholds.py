"""Wound thresholds, from Pathfinder Unchained: penalties that grow as hit points fall."""

from collections.abc import Iterator
from dataclasses import dataclass

from bloodied.systems import Condition, Refused, Sheet, System, figure, modifier, option, penalty
from bloodied.systems.parts.hit_points import Health, PathfinderHitPoints, PathfinderOptions


@dataclass(frozen=True)
class ThresholdOptions(PathfinderOptions):
    gritty: bool = option(False, "The penalties are doubled")
    thresholds: dict[str, int] = figure(
        {"grazed": 75, "wounded": 50, "critical": 25}, "Where each begins, in percent of maximum HP", 0, 99
    )
    penalties: dict[str, int] = figure(
        {"grazed": 1, "wounded": 2, "critical": 3}, "Its penalty on attacks, saves, checks and AC", 0, 20
    )
    endurance: int = figure(1, "How much Endurance lessens the penalty", 0, 20)

    def check(self) -> None:
        if list(self.thresholds.values()) != sorted(self.thresholds.values(), reverse=True):
            raise Refused("The thresholds must fall from grazed to wounded to critical.")


class Thresholds(PathfinderHitPoints):
    def __init__(self, sheet: Sheet, options: ThresholdOptions) -> None:
        super().__init__(sheet, options)
        self.steps = options
        self.disabled_to = -max(0, modifier(sheet.constitution))
        lines = ", ".join(f"{name} at {self.hp * percent // 100}" for name, percent in options.thresholds.items())
        self.working.append(f"{lines}; disabled from 0 to {self.disabled_to}")

    def wounds(self, health: Health) -> Iterator[Condition]:
        steps = self.steps
        for name, percent in reversed(steps.thresholds.items()):
            if self.now(health) <= (line := self.max_hp(health) * percent // 100):
                points = steps.penalties[name] * (1 + steps.gritty) - steps.endurance * self.sheet.has("endurance")
                yield Condition(name, f"at or below {line} HP", penalty(max(0, points), defense=True))
                break
        yield from super().wounds(health)


class WoundThresholds(System[ThresholdOptions]):
    name = "wound-thresholds"
    summary = "Pathfinder's hit points, with −1, −2 and −3 at three quarters, a half and a quarter"
    credit = "Paizo, in Pathfinder Unchained"
    rulings = (
        "The penalty applies to the check to stabilise, as to any check.",
        "With gritty, Endurance comes off after the doubling.",
    )
    model = ThresholdOptions
    builds = Thresholds

    def convert(self, sheet: Sheet) -> Thresholds:
        return Thresholds(sheet, self.options)
