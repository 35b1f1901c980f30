from dataclasses import dataclass
from typing import Literal

from bloodied.combat.contract.options import Options, figure, option


@dataclass(frozen=True)
class BodyPointOptions(Options):
    base: int = figure(10, "A character's body points (B2)", 1, 200)
    by_class: bool = option(False, "Fighting classes gain body points with level, and arcane ones lose them (B3)")
    arcane_rounding: Literal["result", "quotient"] = option("result", "What is rounded up for arcane classes (B3)")
    monsters: Literal["hp", "bp", "extra-hp"] = option("hp", "Monsters have HP only, body points too, or more HP (B4)")
    fatigue_label: bool = option(False, "Show HP as Fatigue Points (B5)")
    wounded_recovery: Literal["missing", "initial"] = option(
        "missing", "The wounded regain half the HP missing now, or half of those missing when the rest began (B11)"
    )
    cure_wakes: bool = option(False, "A cure also gives 1 HP at 0 (B14)")
    bleeding: bool = option(False, "A character dropped by a weapon or a fall bleeds until bound (B16, B17)")
    second_wind: bool = option(False, "Once a day, an hour's rest and a meal restore some HP (B18)")

    fighting_levels: int = figure(2, "Levels for each body point that a fighting class gains (B3)", 1)
    fighting_most: int = figure(10, "The most that it gains (B3)")
    arcane_levels: int = figure(3, "Levels for each body point that an arcane class loses (B3)", 1)
    arcane_most: int = figure(5, "The most that it loses (B3)")
    monster_points: int = figure(2, "A monster's body points or extra HP for each hit die (B4)", 1, 20)
    penalty: int = figure(1, "The penalty on d20 rolls for each missing body point (B7)", 0, 20)
    critical_points: int = figure(1, "Body points that a critical deals for each damage die (B9)", 0, 20)
    hp_rest_hours: int = figure(6, "Hours of unbroken rest that restore HP (B11)", 1)
    wounded_recovery_percent: int = figure(50, "The share of lost HP that the wounded regain then (B11)", 0, 100)
    bp_rest_hours: int = figure(24, "Hours of unbroken rest that restore body points (B12)", 1)
    bp_rest_least: int = figure(1, "The fewest body points that they restore (B12)")
    strain_percent: int = figure(50, "The chance that a day's strain costs a body point (B13)", 0, 100)
    bed_rest_percent: int = figure(50, "With more than this share of BP missing, only rest is safe (B13)", 0, 100)
    cure_bp: dict[str, str] = figure({"1": "1d2+1", "2": "3d2+3"}, "Body points from a cure, by tier (B14)")
    cure_minutes: int = figure(10, "Minutes of rest that deliver each of them (B14)", 1)
    cure_hp: dict[str, str] = figure({"1": "1d6+1", "2": "3d6+3"}, "HP from a cure, with no body points (B15)")
    bleeding_seconds: int = figure(60, "Seconds between saves against bleeding (B16)", 6, 3600)
    bleeding_save: int = figure(15, "The number to reach, for a sheet with no `save` (B16)", 1, 40)
    binding_seconds: int = figure(60, "Seconds to bind each missing body point (B17)", 6, 3600)
    wind_percent: int = figure(20, "The share of maximum HP that a second wind restores (B18)", 0, 100)
    wind_cost: int = figure(2, "HP less for each missing body point (B18)")
