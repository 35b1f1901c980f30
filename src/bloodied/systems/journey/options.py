from dataclasses import dataclass
from typing import Literal

from bloodied.combat.contract.options import Options, figure, option
from bloodied.core.errors import Refused


@dataclass(frozen=True)
class JourneyOptions(Options):
    wounded_rounding: Literal["up", "down"] = option("up", "How the wounded line is rounded (J6)")
    heal_from: Literal["current", "zero"] = option("current", "Healing adds to a negative total, or starts at 0 (J8)")
    rest_heals: Literal["level", "full"] = option("level", "An extended rest heals by level, or all HP (J9)")
    tokens: Literal["clear", "persist"] = option(
        "clear", "Death tokens clear on any rescue, or only on a 20 or an extended rest (J12)"
    )
    monsters: Literal["printed", "full"] = option("printed", "Monsters keep their HP, or use every character rule")
    turn_order: Literal["rounds", "atb"] = option("rounds", "Turns go in rounds, or by a rising count (J13)")

    hp_a_level: dict[str, str] = figure(
        {"d4": "1d2+2", "d6": "1d4+2", "d8": "1d4+4", "d10": "1d6+4", "d12": "1d6+6"},
        "HP for each level after the first, by class die (J2)",
    )
    surges: dict[str, int] = figure(
        {"d4": 6, "d6": 7, "d8": 8, "d10": 9, "d12": 10}, "Surges before the Con modifier, by class die (J3)", 0, 100
    )
    surge_percent: int = figure(25, "A surge's value, as a share of maximum HP (J4)", 1, 100)
    bloodied_at: int = figure(50, "The bloodied line, in percent of maximum HP (J5)", 0, 100)
    wounded_at: int = figure(25, "The wounded line (J5)", 0, 100)
    dead_at: int = figure(-25, "The line of death (J5)", -1000, 0)
    wounded_penalty: int = figure(2, "The penalty on attacks, saves and defence while wounded (J5)", 0, 20)
    rest_hours: int = figure(6, "Hours of unbroken rest in an extended rest (J9)", 1)
    rest_apart_hours: int = figure(24, "The fewest hours from the end of one to the end of the next (J9)")
    rest_hp: int = figure(1, "HP per level that it heals (J9)")
    wind_defense: int = figure(2, "The defence bonus from a second wind (J10)", 0, 20)
    fumble_up_to: int = figure(1, "A death roll up to this also costs a surge (J11)", 0, 20)
    token_up_to: int = figure(10, "A death roll up to this gives a token (J11)", 0, 20)
    stable_from: int = figure(20, "A death roll of this or more stabilises (J11)", 1, 21)
    tokens_to_die: int = figure(3, "The death tokens that kill (J12)", 1, 20)
    dying_ticks: int = figure(20, "What a dying creature's turn adds to its count (J13)", 1)
    round_ticks: int = figure(20, "Ticks in a round, and in a turn whose cost is left out (J13)", 1)

    def check(self) -> None:
        if not self.fumble_up_to <= self.token_up_to < self.stable_from:
            raise Refused("The death roll's bands overlap: keep fumble_up_to ≤ token_up_to < stable_from.")
        if not self.token_up_to and self.stable_from > 20:
            raise Refused("With token_up_to = 0 and stable_from = 21, the dying would roll for ever.")
        if self.wounded_at > self.bloodied_at:
            raise Refused("Option wounded_at can't be above bloodied_at.")
