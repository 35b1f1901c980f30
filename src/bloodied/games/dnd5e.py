"""Fifth edition. It has its own hit points and damage, and plays Pathfinder's effects, spells and monsters."""

from dataclasses import replace

from bloodied.games.pathfinder import PATHFINDER

FIFTH = replace(
    PATHFINDER,
    name="dnd5e",
    title="Fifth edition",
    summary="Fifth edition's hit points, death saves and rests.",
    feeble_hits_are_nonlethal=False,
    regeneration_spares=False,
    treats_deadly_wounds=False,
    flat_footed_at_first=False,
    enhancement_beats_dr=False,
    vulnerability_percent=200,
)
