"""Fifth edition. It has its own hit points and damage, and plays Pathfinder's effects, spells and monsters."""

from dataclasses import replace

from bloodied.games.pathfinder import PATHFINDER

FIFTH = replace(
    PATHFINDER,
    name="dnd5e",
    title="Fifth edition (hit points only)",
    summary="Death saves, hit dice and rests. Its conditions, saves, spells and monsters are still Pathfinder's.",
    borrows="dnd5e has its own hit points and damage, but plays Pathfinder's conditions, saves, spells and monsters.",
    sample_rules="",
    feeble_hits_are_nonlethal=False,
    regeneration_spares=False,
    treats_deadly_wounds=False,
    flat_footed_at_first=False,
    enhancement_beats_dr=False,
    vulnerability_percent=200,
)
