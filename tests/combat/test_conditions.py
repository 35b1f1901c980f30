"""Conditions, gear, feats and manoeuvres, against their whole entries."""

import pytest
from tabletop import Table

BEAST = 'add Beast hp=40 cmb=10 cmd=20 melee="2 claws +10 (1d6 plus grab)"'


def said(table):
    return "\n".join(reason.text for reason in table.last.reasons)


@pytest.mark.parametrize(
    ("gear", "effect", "figures"),
    [
        ("ac=+1:deflection", "shield-of-faith", {"defense": 1}),
        ("ac=+3:natural", "barkskin", {"defense": 0}),
        ("dex=+2:enhancement", "cats-grace", {"defense": 1, "ref": 1}),
        ("con=+2:enhancement", "bears-endurance", {"max_hp": 44}),
        ("save=+2:resistance", "ward save=+3:resistance", {"will": 1}),
        ("save=+2:resistance", "heroism", {"will": 2}),
    ],
)
def test_a_buff_overlaps_gear_of_its_type(gear, effect, figures):
    Table("pathfinder", f'add Bran 4d10 hp=40 ref=0 will=0 bonuses="{gear}"; br is {effect}').has("Bran", **figures)


def test_dex_that_armour_keeps_from_ac_is_lost_first():
    table = Table("pathfinder", "add Bran 4d10 dex=16 armor=9 max_dex=1; br is fatigued").has("Bran", defense=0)
    table("br is entangled").has("Bran", defense=-1)


@pytest.mark.parametrize(
    ("effect", "face", "shaken"), [("blessed", 14, False), ("blessed", 13, True), ("bane", 15, True)]
)
def test_a_bonus_against_fear_counts_only_against_fear(effect, face, shaken):
    table = Table("pathfinder", f"add Bran 4d10 will=0; br is {effect}; br is shaken dc=15 roll={face}")
    table.has("Bran", "shaken" if shaken else "-shaken")("br is dazed dc=15 roll=14").has("Bran", "dazed")


def test_bless_and_bane_end_each_other():
    Table("pathfinder", "add Bran 4d10; br is blessed; br is bane").has("Bran", "-blessed -bane")


def test_a_rage_ends_with_the_fight_and_the_tired_cannot_start_one():
    table = Table("pathfinder", "add Ulf 4d12; add Post hp=9; fight Ulf=9 Post=1; ulf is raging; next; next; end")
    table("ulf is raging").has("Ulf", "fatigued -raging")("light 3r").has("Ulf", "fatigued")
    table("light 1r").has("Ulf", "-fatigued")


def test_what_is_held_off_comes_back():
    table = Table("pathfinder", "add Bran 4d10; br is paralyzed 5r; br is freedom-of-movement 2r")
    table.has("Bran", "-paralyzed")("light 2r").has("Bran", "paralyzed")


def test_invisibility_ends_with_an_attack_and_greater_does_not():
    table = Table("pathfinder", 'add Vex 4d8 melee="knife +5 (1)"; add Post hp=9; vex is invisibility')
    table.has("Vex", "invisible")("vex attacks post").has("Vex", "-invisible")
    table("vex is greater invisibility; vex attacks post").has("Vex", "invisible")


def test_a_clause_that_no_rule_runs_is_named():
    assert "drops what it holds" in said(Table("pathfinder", "add Bran 4d10; br is stunned 1r"))


def test_pinned_does_not_add_to_grappled():
    Table("pathfinder", "add Bran 4d10; br is grappled; br is pinned").has("Bran", defense=-4, attack=0)


def test_the_prone_shoot_only_crossbows():
    table = Table("pathfinder", 'add Vex 4d8 ranged="longbow +5 (3) or light crossbow +5 (3)"; add Post hp=9')
    table("vex is prone").refuses("vex attacks post longbow", "prone")("vex attacks post cross roll=15")
    table.has("Post", hp=6)


@pytest.mark.parametrize("kind", ["type=ooze", "subtypes=elemental", "immune=flanking"])
def test_who_cannot_be_flanked_gives_no_bonus_and_no_dice(kind):
    table = Table("pathfinder", f'add Vex 5d8 sneak=3 melee="knife +0 (2)"; add Post 2d8 hp=30 ac=12 {kind}')
    table("vex is flanking; vex attacks post roll=11; vex attacks post roll=12").has("Post", hp=28)


def test_a_rogue_four_levels_higher_flanks_the_uncanny():
    table = Table("pathfinder", 'add Vex 9d8 sneak=5 melee="knife +9 (2)"; vex is flanking')
    table('add Ulf 5d12 hp=50 special="improved uncanny dodge"; vex attacks ulf roll=9,10').has("Ulf", hp=38)


@pytest.mark.parametrize(("sense", "rolls", "left"), [("feats=blind-fight", "9,26", 7), ("special=blindsight", "9", 7)])
def test_concealment_counts_for_less_against_some(sense, rolls, left):
    table = Table("pathfinder", f'add Bran 4d10 melee="club +9 (2)" {sense}; add Post hp=9; post is invisible')
    table(f"br attacks post roll={rolls}").has("Post", hp=left)


def test_power_attack_gives_a_lone_bite_half_as_much_again_and_a_touch_nothing():
    table = Table("pathfinder", 'add Wolf 2d8 str=14 melee="bite +9 (1d2+3) or slime +9 touch (2)"; add Post hp=50')
    table("wolf is power-attack; wolf attacks post bite roll=9,1").has("Post", hp=43)
    table("wolf attacks post slime roll=9").has("Post", hp=41)


def test_a_monsters_weapons_count_as_its_dr_and_its_alignment():
    table = Table("pathfinder", 'add Fiend hp=9 dr=5/magic subtypes=evil melee="claw +9 (8)"')
    table('add Post hp=50 dr="10/magic and evil"; fiend attacks post roll=9').has("Post", hp=42)


def test_a_grab_needs_a_target_no_larger_and_a_trip_one_size():
    table = Table("pathfinder", f'{BEAST}; add Dog hp=9 cmb=30 melee="bite +30 (1 plus trip)"; add Ox hp=50 size=large')
    table("beast attacks ox roll=10,1; dog attacks ox roll=10,10").has("Ox", "-grappled prone")
    table("add Roc hp=50 size=huge; dog attacks roc roll=10").has("Roc", "-prone")


def test_a_holder_fights_at_a_penalty_until_its_grip_ends():
    table = Table("pathfinder", f"{BEAST}; add Bran 4d10 hp=40 ac=20 cmd=10")
    table("beast attacks br full roll=10,1,10,9").has("Bran", "grappled", hp=39).has("Beast", "grappled")
    table("beast not grappled").has("Bran", "-grappled")
    table("beast attacks br roll=10,1,10; br 45").has("Beast", "-grappled")


def test_printed_figures_for_one_manoeuvre_are_used():
    table = Table("pathfinder", 'add Dog hp=9 cmb=0 melee="bite +30 (1 plus trip)"')
    table('add Ox hp=50 cmd=12 special="cmd 16 vs trip"; dog attacks ox roll=10,15').has("Ox", "-prone")
    table("ox is stunned; dog attacks ox roll=10,10").has("Ox", "prone")


def test_the_swings_that_are_left_go_to_the_next_target_unless_it_finishes():
    script = 'add Mira 3d6 hp=11; add Bran 3d10 hp=30; add Brute hp=50 melee="3 claws +30 (12)"'
    Table("pathfinder", script)("brute attacks mi bran full roll=9,9,9").has("Mira", hp=-1).has("Bran", hp=6)
    Table("pathfinder", script)("brute attacks mi full finish roll=9,9").has("Mira", "dead")
    Table("pathfinder", script)("mi 12; brute attacks mi full roll=9").has("Mira", "dead")


def test_one_of_two_resistances_or_poisons_is_cleared_alone():
    table = Table("pathfinder", "add Bran 9d10 hp=90; br is resist-energy fire; br is resist-energy cold")
    table('br not "resist-energy (fire)"; br 15 fire; br 15 cold').has("Bran", hp=70)
    table("br poison 1 str dc=60 for=9r roll=2; br poison 1 dex dc=50 for=9r roll=2")
    table('br not "poison (dc 60, 1 str)"; light 1r roll=2').has("Bran", str_damage=1, dex_damage=2)


def test_a_built_in_effect_is_replaced_only_when_asked():
    table = Table("pathfinder", "add Bran 4d10").refuses("effect blessed attack=+5", "replace")
    table.refuses("effect bless attack=+5", "called blessed")
    table("effect blessed attack=+5 replace; br is blessed").has("Bran", attack=5)
