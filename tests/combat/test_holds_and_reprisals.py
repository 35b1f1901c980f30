"""Rakes, leeches, stomachs, thorny hides, criticals and second saves, at the table."""

import pytest
from tabletop import Table

from bloodied.formats.abilities.reading import read_ability

HEROES = """add Bran 6d10 hp=60 ac=15 cmd=12 con=14 fort=0 ref=0 alignment=NG melee="longsword +9 (1d8+3)"
add Cleo 6d8 hp=40 ac=15 cmd=12 melee="mace +9 (1d8)" abilities="fireball (CL 5, DC 14), cone of cold (CL 9, DC 16)" """


def against(attack, abilities, more=""):
    return Table("pathfinder", HEROES)(f'add Thing hp=90 ac=10 cmb=9 melee="{attack}" abilities="{abilities}" {more}')


def said(table):
    return " | ".join(each.text for each in table.last.reasons)


def test_a_rake_needs_a_foe_that_is_held():
    table = against("bite +9 (1 plus grab)", "rake (2 claws +6, 5)")
    table("thing uses rake on bran").has("Bran", hp=60)
    table("thing attacks bran roll=10,10").has("Bran", "grappled", hp=59)
    table("thing uses rake on bran roll=15,2").has("Bran", hp=54)
    table("cleo is grappled; thing releases; thing uses rake on cleo").has("Cleo", hp=40)
    assert "holds nobody" in said(table)


def test_a_leech_attaches_with_no_check_and_then_needs_no_attack():
    table = against("bite +9 (2 plus grab)", "attach (2, 1 Con)", "size=tiny")
    table("thing attacks bran roll=10").has("Bran", "grappled", hp=58)
    table("thing uses attach on bran").has("Bran", hp=56, con_damage=1)
    table.refuses("thing attacks cleo", "its bite is attached")


def test_a_stomach_drains_each_round_and_brings_its_rider():
    gullet = "swallow whole (2 acid, 2 Str, 1 level, brings stun, up to medium), stun (DC 30)"
    table = against("bite +9 (1 plus grab)", gullet)("thing attacks bran roll=10,10")
    table.has("Bran", "-stunned")("thing attacks bran roll=10,10,2").has("Bran", "swallowed stunned")
    table("rest 2r").has("Bran", str_damage=4, negative_levels=2)


@pytest.mark.parametrize(("line", "who", "left"), [("bran", "Bran", 56), ("cleo", "Cleo", 40)])
def test_a_reprisal_answers_only_its_sorts_of_weapon(line, who, left):
    table = against("bite +1 (1)", "blood (when hit in melee, by slashing or piercing, 4 acid)")
    table(f"{line} attacks thing roll=10,1").has(who, hp=left)


@pytest.mark.parametrize(("dice", "state"), [("10,2", "dazed -stunned"), ("20,20,2", "stunned -dazed")])
def test_a_critical_brings_a_harm_of_its_own(dice, state):
    stun = "knell (on a hit, dazed for 1 round on a plain hit, stunned for 2 rounds on a critical, Fort DC 15)"
    against("tail +9 (1 plus knell)", stun)(f"thing attacks bran roll={dice}").has("Bran", state)


@pytest.mark.parametrize(
    ("dice", "left", "state"), [("20,2", 56, "nauseated"), ("2,20", 52, "-nauseated"), ("2,2", 52, "nauseated")]
)
def test_a_second_save_is_for_its_own_harm(dice, left, state):
    fumes = "fumes (cone, 8 acid, nauseated for 2 rounds even on a save with its own Fort DC 14, Reflex DC 12)"
    against("bite +1 (1)", fumes)(f"thing uses fumes on bran roll={dice}").has("Bran", state, hp=left)


@pytest.mark.parametrize(("dice", "lost"), [("20", 0), ("2,2", 2)])
def test_a_spray_of_poison_can_be_dodged(dice, lost):
    spray = "spray (line, Reflex DC 15 avoids, Fort DC 15, frequency 1/round, effect 2 Str, cure 1 save)"
    against("bite +1 (1)", spray)(f"thing uses spray on bran roll={dice}").has("Bran", str_damage=lost)


def test_a_score_bleeds_until_it_is_healed():
    table = against("bite +9 (1 plus bleed)", "bleed (1 Con)")("thing attacks bran roll=10; rest 2r")
    table.has("Bran", con_damage=2)("bran heal 1; rest 2r").has("Bran", "-bleed", con_damage=2)


@pytest.mark.parametrize(("face", "levels"), [(20, 0), (2, 1)])
def test_a_save_may_ward_off_a_negative_level(face, levels):
    table = against("bite +1 (1)", "pall (cone, 1 level negated by a save, Will DC 15)")
    table(f"thing uses pall on bran roll={face}").has("Bran", negative_levels=levels)


def test_a_globe_stops_lesser_spells():
    table = against("bite +1 (1)", "protective aura (running, lesser-globe)")
    table("cleo uses fireball on thing").has("Thing", hp=90)
    assert table("cleo uses cone of cold on thing")["Thing"]["hp"] < 90


def test_an_ability_can_deal_nonlethal_damage():
    table = against("bite +1 (1)", "pangs (cone, 6 nonlethal, Fort DC 30)")
    table("thing uses pangs on bran roll=2").has("Bran", hp=60, nonlethal=6)


@pytest.mark.parametrize(
    "words", ["blast (cone, 2d6 on a critical, Reflex DC 12)", "rake (1d6)", "blood (on a hit, by slashing, 1d4)"]
)
def test_phrases_out_of_place_are_only_shown(words):
    assert not read_ability(words).trigger
