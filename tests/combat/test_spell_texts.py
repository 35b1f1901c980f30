"""Clauses of the spells' texts that are easy to read past."""

import pytest
from tabletop import Table


def casting(spell, target):
    """Mage, and Foe, who has these fields and saves only on a 20."""
    foe = f"add Foe 4d8 side=foes hp=200 fort=-20 ref=-20 will=-20 {target}"
    return Table("pathfinder", f'add Mage 12d6 bab=40 abilities="{spell} (CL 15, DC 20)"\n{foe}')


@pytest.mark.parametrize(
    ("spell", "condition"),
    [
        ("hold monster", "paralyzed"),
        ("sleep", "asleep"),
        ("confusion", "confused"),
        ("suggestion", "captivated"),
        ("hideous laughter", "dazed"),
        ("bane", "bane"),
        ("power word kill", "dead"),
    ],
)
def test_one_who_is_immune_to_compulsion_ignores_a_compulsion(spell, condition):
    line = f"foe set hp=50; mage uses {spell} on foe"
    casting(spell, "")(line).has("Foe", condition)
    casting(spell, "immune=compulsion")(line).has("Foe", f"-{condition}")


def test_immunity_to_compulsion_is_none_to_fear():
    casting("doom", "immune=compulsion")("mage uses doom on foe").has("Foe", "shaken")


@pytest.mark.parametrize(
    ("kind", "dice"),
    [
        ("type=humanoid", "15d6"),
        ("type=dragon subtypes=water", "15d6"),
        ("type=outsider subtypes=elemental,fire", "15d6"),
        ("type=outsider subtypes=elemental,water", "15d8"),
        ("type=plant", "15d8"),
        ("type=plant subtypes=water", "15d8"),
    ],
)
def test_horrid_wilting_is_worse_only_for_plants_and_water_elementals(kind, dice):
    table = casting("horrid wilting", kind)("mage uses horrid on foe roll=50,1").has("Foe", hp=150)
    assert any(f"damage {dice}" in reason.text for reason in table.last.reasons)


@pytest.mark.parametrize(
    ("spell", "subtype", "condition"),
    [("web", "incorporeal", "grappled"), ("web", "swarm", "grappled"), ("grease", "incorporeal", "prone")],
)
def test_what_cannot_be_held_or_felled_needs_no_roll(spell, subtype, condition):
    table = casting(spell, f"subtypes={subtype}")(f"mage uses {spell} on foe").has("Foe", f"-{condition}")
    assert not table.last.rolls


@pytest.mark.parametrize("spell", ["heroism", "greater heroism", "prayer"])
def test_a_bonus_on_skill_checks_is_no_help_to_the_dying(spell):
    table = Table("pathfinder", f'add Mage 12d6 abilities="{spell} (CL 10)"; add Bran 4d10 hp=40')
    table(f"mage uses {spell} on bran; bran set now.hp=-1; rest 1r roll=10").has("Bran", "dying")


def test_a_foes_prayer_does_not_hinder_the_dying():
    Table("pathfinder", "add Bran 4d10 hp=40; br is disfavored; br 41; rest 1r roll=11").has("Bran", "stable")


@pytest.mark.parametrize(("spell", "energy"), [("shout", "sonic"), ("polar ray", "cold")])
def test_immunity_to_its_energy_stops_what_comes_of_it(spell, energy):
    assert not casting(spell, f"immune={energy}")(f"mage uses {spell} on foe")["Foe"]["conditions"]


def test_a_bonus_for_each_two_levels_is_nothing_at_the_first():
    table = Table(
        "pathfinder", 'add Mage 1d6 bab=40 abilities="ray of enfeeblement (CL 1, DC 30)"; add Foe 4d8 side=foes'
    )
    assert "1d6:" in " ".join(each.text for each in table("mage uses ray on foe roll=10,6,2").last.reasons)


def test_energy_drain_feeds_the_undead():
    assert casting("energy drain", "type=undead")("mage uses energy on foe roll=10,4")["Foe"]["counters"]["temp"] == 20
