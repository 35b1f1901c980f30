"""What lasts while a foe is held, what a rend or a spine brings with it, and harm to weapons, at the table."""

import pytest
from tabletop import Table

from bloodied.formats.abilities.reading import read_ability

HEROES = """add Bran 6d10 hp=60 ac=15 cmd=12 con=14 str=10 fort=0 ref=0 melee="longsword +9 (1)"
add Cleo 6d8 hp=40 ac=15 cmd=12 fort=0 ref=0 melee="club +9 (1)"
add Dara 6d8 hp=40 ac=15 cmd=12 fort=0 ref=0 melee="+1 longsword +9 (1)" """
VENOM = "poison (Fort DC 15, frequency 1/round for 4 rounds, effect 1 Con, cure 1 save)"


def against(attack, abilities):
    return Table("pathfinder", HEROES)(f'add Thing hp=90 ac=10 cmb=9 cmd=5 melee="{attack}" abilities="{abilities}"')


def said(table):
    return " | ".join(each.text for each in table.last.reasons)


@pytest.mark.parametrize("ending", ["thing releases", "bran escapes roll=20", "thing 200"])
def test_what_lasts_while_held_ends_with_the_grip(ending):
    table = against("wing +9 (1 plus grab)", "wrap (with a grab, blinded while held)")
    table("thing attacks bran roll=10,10").has("Bran", "grappled blinded")
    table(ending).has("Bran", "-grappled -blinded")


def test_only_a_grip_can_last_while_held():
    assert not read_ability("wrap (on a hit, blinded while held)").trigger


def test_an_action_on_the_held_needs_a_hold():
    table = against("claw +9 (1 plus grab)", "fling (on one it holds as an action, 7)")
    table("thing uses fling on bran").has("Bran", hp=60)
    table("thing attacks bran roll=10,10")("thing uses fling on bran").has("Bran", hp=52)


def test_a_rend_brings_its_rider():
    table = against("2 claws +9 (1)", "rend (2 claws, 5, brings stun), stun (DC 30)")
    table("thing attacks bran roll=10").has("Bran", "-stunned")
    table("thing attacks cleo full roll=10,10,2").has("Cleo", "stunned", hp=33)


def test_a_spine_that_is_dodged_brings_no_poison():
    table = against("bite +9 (1)", f"spines (when hit in melee, 3, Reflex DC 12 negates, brings poison), {VENOM}")
    table("bran attacks thing roll=10,15").has("Bran", "-poisoned", hp=60)
    table("bran attacks thing roll=10,5,5").has("Bran", "poisoned", hp=57)


def test_a_weapon_loses_what_gets_past_its_hardness():
    table = against("bite +9 (1)", "blood (when hit in melee, 12 to a metal weapon)")
    table("bran attacks thing roll=10").has("Bran", "-broken-weapon")
    assert "12 to its longsword, less hardness 10: it has 3 of 5 hit points" in said(table)
    table("bran attacks thing roll=10").has("Bran", "broken-weapon")
    table("bran attacks thing roll=10").has("Bran", "ruined-weapon -broken-weapon")
    table("dara attacks thing roll=10")
    assert "less hardness 12: it has 15 of 15" in said(table)
    table("cleo attacks thing roll=10")
    assert "its club isn't metal" in said(table)


def test_rust_breaks_a_weapon_and_then_destroys_it():
    table = against("antennae +9 touch (rust)", "rust (on a hit, ruins a metal weapon, Reflex DC 15)")
    table("thing attacks bran roll=10,2").has("Bran", "broken-weapon")
    table("thing attacks bran roll=10,2").has("Bran", "ruined-weapon")


def test_a_stuck_weapon_is_pulled_free_by_strength():
    table = against("bite +9 (1)", "glue (when hit in melee, stuck-weapon, Reflex DC 14, escape DC 17)")
    table("bran attacks thing roll=10,2").has("Bran", "stuck-weapon")
    table("bran escapes roll=16").has("Bran", "stuck-weapon")
    table("bran escapes roll=17").has("Bran", "-stuck-weapon")


def test_a_score_can_be_lost_each_round():
    table = against("bite +9 (1 plus grubs)", "grubs (on a hit, 2 Con a round for 2 rounds)")
    table("thing attacks bran roll=10")("rest 5r").has("Bran", con_damage=4)


def test_a_stomach_may_do_no_harm():
    table = against("bite +9 (1 plus grab)", "swallow whole (unharmed inside, up to medium)")
    table("thing attacks bran roll=10,10")("thing attacks bran roll=10,10")("rest 2r").has("Bran", "swallowed", hp=58)


def test_a_weapon_is_mended_by_clearing_its_chips():
    table = against("bite +9 (1)", "blood (when hit in melee, 13 to a weapon)")
    table("bran attacks thing roll=10").has("Bran", "broken-weapon")
    table('bran not "damaged longsword"; bran not broken-weapon; thing uses blood on bran')
    assert "it has 2 of 5 hit points" in said(table)
