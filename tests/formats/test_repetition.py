"""Words that a pattern could take in two ways, many times over. Were each way tried, these would never finish."""

import pytest
from formats.test_block_abilities import thing

from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.abilities.folds.lighting import as_lit
from bloodied.games import PATHFINDER


@pytest.mark.parametrize(
    ("before", "repeated", "after"),
    [
        ("As a swift action it gains a bonus on ", "attack and damage and ", "more"),
        ("As a swift action its ", "attack rolls and damage rolls and ", "more"),
        ("Once ", "a turn per day ", "it gains a +8 bonus on attack rolls in the light"),
        ("", "DC 1530 ft ", "and all who hear it are stunned"),
    ],
)
def test_a_description_that_repeats_itself_is_left_as_a_gap(before, repeated, after):
    sheet = thing(prose=f"Oddity (Su) {before}{repeated * 70}{after}.")
    assert "oddity" in decisive(as_lit(sheet, "torches", PATHFINDER, [sheet], []))


def test_a_poison_with_a_long_aside():
    line = "injury; save Fort DC 15; frequency 1/round for 6 rounds; effect 1d2 Con (if {}(so)); cure 1 save."
    sheet = thing(rider=" plus poison", prose="Poison (Ex) Bite-" + line.format("it is so " * 200))
    assert [(each.name, each.dc) for each in sheet.abilities] == [("poison", 15)]


def test_a_spell_with_a_long_list_of_whom_it_affects():
    sheet = thing(offence=f"Spell-Like Abilities (CL 6th)\n1/day-hold monster ({'aquatic eels, ' * 70}and others)")
    assert "hold monster" in " ".join(each.text for each in sheet.abilities)
