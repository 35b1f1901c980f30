"""3.5. It has its own hit points and damage, and plays Pathfinder's effects, spells and monsters."""

from dataclasses import replace

from bloodied.games.pathfinder import PATHFINDER

DND35 = replace(
    PATHFINDER,
    name="dnd35",
    toughness_grows=False,
    undead_use_charisma=False,
    lifeless_take_criticals=False,
    feeble_hits_are_nonlethal=False,
    nonlethal_overflows=False,
    regeneration_is_nonlethal=True,
    regeneration_spares=False,
    con_damage_lowers_score=True,
    treats_deadly_wounds=False,
    enhancement_beats_dr=False,
    incorporeal_by_chance=True,
)
