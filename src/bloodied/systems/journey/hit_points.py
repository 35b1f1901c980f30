"""Journey's hit points, and the lines across them (J1, J2 and J5 to J7)."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Any, Literal

from bloodied.combat.contract.build import Growth
from bloodied.combat.contract.conditions import Condition, penalty
from bloodied.combat.contract.hit_dice import constitution, growth_words, maximum, row
from bloodied.combat.contract.options import figure, option
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.systems.parts import Health, HitPoints35, Lined, Part


class HardyHitPoints(HitPoints35):
    summary = "Hit points of the Con score and the class die at first level, and a steadier die for each later one"
    rulings = (
        "J2: the author's table wins over the prose, which would give d5+5 for a d10 and d3+3 for a d6.",
        "Monsters keep their printed HP, become bloodied and wounded, have no surges, heal as in 3.5 and die at 0.",
    )
    reach = "heroes"

    monsters: Literal["printed", "full"] = option("printed", "Monsters keep their HP, or use every character rule")
    hp_a_level: dict[str, str] = figure(
        {"d4": "1d2+2", "d6": "1d4+2", "d8": "1d4+4", "d10": "1d6+4", "d12": "1d6+6"},
        "HP for each level after the first, by class die (J2)",
    )

    @staticmethod
    def is_hero(sheet: Sheet, options: Any) -> bool:
        return sheet.role == "character" or options.monsters == "full"

    def maximum_hp(self) -> int:
        first, *later = self.sheet.hit_dice + self.sheet.racial_hit_dice
        score, table = constitution(self.sheet), self.hp_a_level
        self.growth = Growth("hp", (Dice((), score + first), *(parse_dice(table[row(table, die)]) for die in later)))
        points, working = self.growth.average, growth_words(self.growth)
        if self.sheet.has("toughness"):
            points, working = points + 3, f"{working}, + 3 Toughness"
        working += f"; first level is Con {score} + {first} (J1, J2; ruling: the author's table wins over the prose)"
        return maximum(self, "hp", points, working)


class BloodiedAndWounded(Lined):
    summary = "Bloodied at a half, and wounded at a quarter for −2 on attacks, saves and defence"
    rulings = (
        "J5: wounded's penalty is on attacks, saves and defence, not on damage or the death roll.",
        "J6: the author's example wins: bloodied rounds down and wounded rounds up.",
    )
    reach = "everyone"

    wounded_rounding: Literal["up", "down"] = option("up", "How the wounded line is rounded (J6)")
    bloodied_at: int = figure(50, "The bloodied line, in percent of maximum HP (J5)", 0, 100)
    wounded_at: int = figure(25, "The wounded line (J5)", 0, 100)
    wounded_penalty: int = figure(2, "The penalty on attacks, saves and defence while wounded (J5)", 0, 20)

    @staticmethod
    def check(options: Any, assembled: type[Part]) -> None:
        if options.wounded_at > options.bloodied_at:
            raise Refused("Option wounded_at can't be above bloodied_at.")

    def setup(self) -> None:
        sheet, points = self.sheet, self.lined.max
        bloodied = self.bloodied_at if sheet.bloodied_at is None else sheet.bloodied_at
        wounded = self.wounded_at if sheet.wounded_at is None else sheet.wounded_at
        self.wounded_line = (ceil if self.wounded_rounding == "up" else floor)(points * wounded / 100)
        self.bloodied_line = max(points * bloodied // 100, self.wounded_line)
        self.hindrance = penalty(self.wounded_penalty, defense=True)._replace(check=0)
        ruling = f"ruling: the wounded line rounds {self.wounded_rounding}"
        self.working.append(f"bloodied at {self.bloodied_line}, wounded at {self.wounded_line} (J5, J6; {ruling})")

    def gives(self, health: Health) -> Iterator[Condition]:
        points, label = self.standing(health), self.lined.label
        if points <= self.bloodied_line:
            yield Condition("bloodied", f"at or below {self.bloodied_line} {label} (J5)")
        if points <= self.wounded_line:
            ruling = "ruling: it lowers defence, not damage or the death roll"
            yield Condition("wounded", f"at or below {self.wounded_line} {label} (J5; {ruling})", self.hindrance)
