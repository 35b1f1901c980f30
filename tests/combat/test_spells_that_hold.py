"""Spells that grapple, roll on a table, silence or ward, at the table."""

import pytest
from combat.test_spells import casting, said


@pytest.mark.parametrize(("roll", "held"), [(5, False), (6, True)])
def test_tentacles_grapple_by_the_caster_level_and_5(roll, held):
    table = casting("black tentacles (CL 9)", "4d8 cmd=20")
    table(f"mage uses black on foe roll={roll}").has("Foe", "grappled" if held else "-grappled")


def test_tentacles_crush_each_turn_until_a_check_escapes_them():
    table = casting("black tentacles (CL 9)", '4d8 cmd=10 cmb=10 melee="club +4 (1d6)"')
    table("fight mage=20 foe=10; mage uses black on foe roll=10; next roll=3,13").has("Foe", "in-tentacles", hp=193)
    assert "may not reach its target" in said(table("foe attacks mage roll=1"))
    table("next; next roll=3,14").has("Foe", "-in-tentacles -grappled", hp=186)


def test_tentacles_take_an_opposed_check_in_3_5():
    table = casting("black tentacles (CL 7)", "4d8 grapple=10", "dnd35")
    table("mage uses black on foe roll=5,11").has("Foe", "-in-tentacles")
    table("mage uses black on foe roll=5,9").has("Foe", "in-tentacles")


@pytest.mark.parametrize(
    ("rolls", "conditions", "hp"),
    [
        ("3,1", "", 120),
        ("3,10", "", 160),
        ("5,10", "petrified", 200),
        ("6,10", "-confused", 200),
        ("7,1", "banished", 200),
    ],
)
def test_each_ray_of_a_prismatic_spray_has_its_own_save(rolls, conditions, hp):
    table = casting("prismatic spray (CL 13, DC 20)", "9d8 fort=0 ref=10 will=10")
    table(f"mage uses prism on foe roll={rolls}").has("Foe", conditions, hp=hp)


@pytest.mark.parametrize(("group", "result"), [("arcane", "feebleminded"), ("fighting", "-feebleminded")])
def test_an_arcane_caster_saves_at_4_less_against_feeblemind(group, result):
    table = casting("feeblemind (CL 9, DC 15)", f"9d6 will=0 class_group={group}")
    table("mage uses feeb on foe roll=18").has("Foe", result)


def test_a_spiritual_weapon_strikes_the_whole_ac_by_wisdom():
    table = casting("spiritual weapon (CL 6)", "4d8 ac=53 armor=9")("mage set wis=16")
    table("mage uses spirit on foe roll=9").has("Foe", hp=200)
    table("mage uses spirit on foe roll=10,4").has("Foe", hp=194)


def test_two_wards_against_spells():
    wards = "spell resistance (CL 9), protection from spells (CL 15)"
    table = casting("fireball (CL 1, DC 18)", f'4d8 ref=0 abilities="{wards}"')
    table("foe uses prot on foe; mage uses fire on foe roll=6,10").has("Foe", hp=197)
    table("foe uses spell on foe; mage uses fire on foe roll=6,19").has("Foe", hp=197)


def test_an_8_brings_two_prismatic_rays():
    table = casting("prismatic spray (CL 13, DC 20)", "9d8 ref=10")
    table("mage uses prism on foe roll=8,1,1,2,10").has("Foe", hp=160)


@pytest.mark.parametrize(("target", "state"), [("immune=poison", "-dead"), ("type=plant", "-dead"), ("", "dead")])
def test_the_green_ray_is_a_poison(target, state):
    table = casting("prismatic spray (CL 13, DC 20)", f"9d8 {target}")
    table("mage uses prism on foe roll=4" + ",1" * (not target)).has("Foe", state)


def test_a_scintillating_patterns_harms_follow_one_another():
    table = casting("scintillating pattern (CL 15)", "4d8")("mage uses scint on foe roll=3,4,1")
    assert all(each in said(table) for each in ("unconscious for 3r", "stunned for 7r", "confused for 8r"))


def test_a_fall_into_a_pit_passes_damage_reduction():
    table = casting("create pit (CL 6, DC 20)", "4d8 dr=5/-")
    table("mage uses create on foe roll=11,1").has("Foe", "in-a-pit prone -walled-off", hp=189)


def test_a_reflex_save_puts_out_an_immolation():
    table = casting("spontaneous immolation (CL 5, DC 15)", "4d8")("mage uses spon on foe roll=10,1")
    assert "until a DC 15 Ref" in said(table)


def test_a_forcecage_lasts_its_time():
    assert "caged for 13r" in said(casting("forcecage (CL 13, DC 20)", "4d8")("mage uses force on foe roll=1"))


def test_a_sirocco_doubles_against_water_and_a_calcific_touch_petrifies():
    casting("sirocco (CL 12, DC 20)", "4d8 subtypes=water")("mage uses sir on foe roll=10,1").has("Foe", hp=156)
    casting("calcific touch (CL 8, DC 20)", "4d8 dex=3")("mage uses calc on foe roll=10,3,1").has("Foe", "petrified")
