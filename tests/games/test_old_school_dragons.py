"""A dragon's immunity to the energy that it breathes."""

import pytest
from tabletop import Table

from bloodied.formats.abilities.coverage import decisive
from bloodied.lab import scenario_from, simulate
from bloodied.library.samples import sample_party
from bloodied.library.shelves import find_creature

MAGE = "add Mira class=magic-user level=5 hp=12 spells='fire ball x2, lightning bolt'"


def dragon(colour):
    return find_creature(f"{colour} dragon", game="old-school")


@pytest.mark.parametrize("line", ["red 20 fire save=spells", "mira uses fire ball on red roll=20"])
def test_it_takes_half_from_its_own_energy_with_no_roll(line):
    table = Table("old-school", f"{MAGE}; add red dragon; {line}")
    assert "it always saves against fire" in [each.text for each in table.last.reasons]
    table.has("Red Dragon", hp=dragon("red").hp - 10)


def test_it_rolls_against_any_other():
    Table("old-school", "add red dragon; red 20 electricity save=spells roll=1").has(
        "Red Dragon", hp=dragon("red").hp - 20
    )


def test_the_rest_is_a_gap_only_against_a_foe_who_breathes_it():
    assert decisive(dragon("red"), sample_party(9, "old-school")) == []
    assert decisive(dragon("red"), [dragon("red")]) == ["kindred energy"]
    assert decisive(dragon("red"), [dragon("blue")]) == []


def test_the_lab_halves_every_fire_ball():
    def wins(**more):
        mage = {"name": "Mira", "class": "magic-user", "level": 5, "hp": 1, "spells": "fire ball"}
        foe = {"name": "Wyrm", "hd": 4, "hp": 16, "melee": "bite +30 (9)", **more}
        scenario = scenario_from({"game": "old-school", "party": mage, "fights": {"foes": foe, "first": "party"}})
        return simulate(scenario, runs=2000).win.value

    assert wins(special="always saves against fire") < 0.05 < 0.3 < wins()
