from dataclasses import dataclass
from typing import Literal

from bloodied.combat.contract.options import Options, figure, option


@dataclass(frozen=True)
class VigourOptions(Options):
    death: Literal["pathfinder", "zero"] = option(
        "pathfinder", "Dying runs below 0 SWP as in Pathfinder, or 0 is death"
    )
    toughness: Literal["per-level", "beyond-third"] = option("per-level", "The levels that Toughness gives VP for (V3)")
    remainder: Literal["lost", "vp"] = option("lost", "What becomes of healing too small to close a wound (V14)")
    nonlethal_healing: Literal["pool", "hourly"] = option(
        "pool", "Nonlethal wounds heal as their pool does, or 1 per level an hour (V16)"
    )
    combat_changes: bool = option(True, "Armour as DR, dodge bonuses, Dex to hit and Str to damage (V17 to V22)")
    natural_armor: bool = option(False, "Natural armour turns into DR as worn armour does (V17)")

    vp_a_level: dict[str, str] = figure(
        {"d6": "1d3", "d8": "1d4", "d10": "1d6", "d12": "1d8"}, "VP for each hit die, before the Con modifier (V1)"
    )
    wp_a_level: dict[str, int] = figure({"d6": 2, "d8": 3, "d10": 3, "d12": 3}, "WP for each hit die (V1)", 1, 100)
    swp_a_level: dict[str, int] = figure({"d6": 1, "d8": 1, "d10": 2, "d12": 2}, "SWP for each hit die (V1)", 1, 100)
    size_points: int = figure(2, "WP and SWP for each size step above Medium, per racial hit die (V2)", 0, 100)
    toughness_points: int = figure(3, "WP and SWP from Toughness (V3)", 0, 100)
    sickened_penalty: int = figure(2, "The penalty for being sickened by wounds (V6)", 0, 20)
    dying_dc: int = figure(10, "The DC of the Constitution check to stabilise or wake", 0, 100)
    fall_wounding: int = figure(1, "Wounding damage for each 10 ft fallen (V8)", 0, 100)
    sneak_wounding: int = figure(1, "Wounding damage for each sneak die on a critical (V12)", 0, 100)
    poison_dc: dict[str, int] = figure({"wp": 2, "swp": 4}, "Added to a poison's DC, by the pool hurt (V13)", 0, 100)
    magic_cost: int = figure(3, "Points of magical healing that close one wound (V14)", 1, 100)
    rest_hours: dict[str, int] = figure(
        {"vp": 1, "wp": 24, "swp": 168}, "Hours at rest to heal 1 point per level; 0 is never (V16)", 0, 10_000
    )
    active_hours: dict[str, int] = figure(
        {"vp": 4, "wp": 168, "swp": 0}, "Hours of activity to heal 1 point per level; 0 is never (V16)", 0, 10_000
    )
    armor_per_dr: int = figure(3, "Every so many points of armour become 1 DR (V17)", 1, 100)
    dodge_per_attack: int = figure(1, "The dodge bonus for each attack a round from BAB (V18)", 0, 20)
    strength_percent: dict[str, int] = figure(
        {"light": 100, "one_handed": 150, "two_handed": 200}, "The share of the Strength bonus added to damage (V19)"
    )
