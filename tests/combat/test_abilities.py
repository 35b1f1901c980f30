"""What comes with a monster's hits, and what it can use."""

import pytest
from combat.test_effects import play

from bloodied.library import read_creatures


def against(script, **fields):
    table = play("")
    table.campaign.add(read_creatures({"name": "Beast", "hp": 60, **fields}, None))
    return table(script)


def test_e17_only_drain_comes_through_dr():
    beast = {"melee": "claw +9 (1d4 plus paralysis and energy drain)"}
    beast["abilities"] = ["paralysis (2 rounds, DC 30)", "energy drain (1 level, DC 14)"]
    against("br set dr=9/-; be attacks br roll=15,3", **beast).has("Bran", "-paralyzed", negative_levels=1)


def test_e17_a_critical_doubles_drain():
    table = against("be attacks br roll=20,20,3,2", melee="touch +9 touch (1d4 Str damage)").has("Bran", str_damage=5)
    drainer = {"melee": "slam +9 (1 plus energy drain)", "abilities": ["energy drain (1 level, DC 14)"]}
    table = against("be attacks br roll=20,20", **drainer).has("Bran", negative_levels=2).has("Beast", temp=10)
    table("rest 1h").has("Beast", temp=0)


def test_a_rider_that_no_rule_runs_is_named():
    assert "also rust: settle that" in str(against("be attacks br roll=15,1", melee="bite +9 (1d4 plus rust)").last)


def test_e18_rend_comes_once_a_round_however_the_claws_are_typed():
    table = against("fight be=20 br=5 post=1", melee="2 claws +20 (1)", abilities=["rend (2 claws, 9)"])
    table("be attacks br roll=9; be attacks post roll=9").has("Bran", hp=39)
    table("be attacks br roll=9").has("Bran", hp=29)("be attacks br full roll=9,9").has("Bran", hp=27)
    table("n; n; n; be attacks br full roll=9,9").has("Bran", hp=16)


def test_e19_trip_and_standing_up():
    table = against(
        "br set cmd=20; fight br=20 be=5 post=1; be attacks br roll=15,11", melee="bite +9 (1 plus trip)", cmb=8
    )
    table.has("Bran", "-prone")("be attacks br roll=15,12").has("Bran", "prone", attack=-4)
    table("br stands").has("Bran", "-prone").refuses("br attacks be full", "one action")
    table("n; n; n; br attacks be full roll=1")


@pytest.mark.parametrize("ending", ["br escapes roll=20", "be 60", "be remove", "br 45", "be is paralyzed"])
def test_e19_what_ends_a_grapple(ending):
    table = against("be attacks br roll=15,20", melee="bite +9 (1 plus grab)").has("Bran", "grappled", attack=-2)
    table("br escapes roll=1").has("Bran", "grappled")(ending).has("Bran", "-grappled")


def test_e20_recharge_counts_its_users_turns():
    breath = ["breath weapon (30-ft. cone, 6d10 fire, Reflex DC 19 half, every 1d4 rounds)"]
    table = against("post remove; fight be=20 br=5; be uses br on br roll=6,20,2", abilities=breath)
    table("n; n").refuses("be uses breath on br", "recharging for 1")("n; n; be uses breath on br roll=6,20")
    table.has("Bran", hp=34)


def test_e20_uses_come_back_with_a_nights_rest():
    table = against("br 20; be uses cure on br roll=3", cures={"1": 1}).has("Bran", hp=24)
    table("light 1d; rest 7h").refuses("be uses cure on br", "spent")("rest 1h; be uses cure on br")


def test_e21_channelled_energy_heals_some_and_harms_others():
    table = against("add wraith; br 10", abilities=["channel positive energy (3d6, DC 14, 4/day)"])
    hurt = table["Wraith"]["hp"] - 4
    table("be uses channel on br wr roll=9,20").has("Bran", hp=39).has("Wraith", hp=hurt)


def test_e22_an_aura_met_twice_frightens_no_more_than_once():
    table = against(
        "be is stunned; br set hit_dice=5d10; be set racial_hit_dice=9d8",
        abilities=["frightful presence (60 ft., DC 30)"],
    )
    table("be uses fright on br roll=5,2; be uses fright on br roll=5,2").has("Bran", "shaken -frightened")


@pytest.mark.parametrize(
    ("name", "counter"),
    [("Constitution drain", "con_drain"), ("strength damage", "str_damage"), ("drain Wis", "wis_drain")],
)
def test_a_score_in_the_name_says_what_the_dice_take(name, counter):
    table = against("be attacks br roll=15,3,4", melee=f"slam +9 (1 plus {name})", abilities=[f"{name} (1d6, DC 17)"])
    assert table["Bran"][counter] == 4


def test_a_books_asides_are_shown_and_its_figures_run():
    paralysis = "paralysis (1d4+1 rounds, DC 13, elves are immune to this effect)"
    fever = "disease (filth fever; Bite—injury; save Fort DC 11; onset 1 day; effect 1 Str, Dex, and Con; cure 1 save)"
    table = against(
        "be attacks br roll=15,2,1,2", melee="bite +9 (1 plus paralysis and disease)", abilities=[paralysis, fever]
    )
    assert "elves are immune" in str(table.has("Bran", "paralyzed diseased").last)
    table("light 1d roll=2").has("Bran", str_damage=1, dex_damage=1, con_damage=1)


def test_death_ward_stops_a_shadow():
    play("add shadow; br is death-ward; sh attacks br roll=19").has("Bran", str_damage=0)


def test_a_save_each_turn_ends_a_hold_and_takes_that_turn():
    table = against("fight be=20 br=10 post=1; be uses hold on br roll=1", abilities=["hold person (CL 5, DC 15)"])
    table("n roll=13").has("Bran", "paralyzed")("n; n; n roll=14").has("Bran", "-paralyzed")
    table.refuses("br attacks post", "recovering")("n; n; n; br attacks post roll=15,2").has("Post", hp=92)


def test_an_effect_that_a_save_ends_runs_out_too_and_is_saved_against_outside_a_fight():
    play("br is dazed 2r dc=15 save=will until-saved roll=1; light 2r roll=1,1").has("Bran", "-dazed")
    play("br is dazed dc=15 save=will until-saved roll=1; light 1h roll=1,1,20").has("Bran", "-dazed")
    play("").refuses("br is dazed until-saved", "needs its DC").refuses("br is petrified dc=9 until-saved", "turns")


def test_mirror_images_take_hits_and_near_misses():
    table = play("post is mirror-image images=3; br attacks post roll=1")
    table("br attacks post roll=2").has("Post", "mirror-image", hp=100)  # 10 against AC 15
    table("br attacks post roll=15,3").has("Post", "mirror-image", hp=100)
    table("br attacks post roll=15,1,2").has("Post", "mirror-image", hp=92)
    table("br attacks post roll=15,2").has("Post", "-mirror-image", hp=92)


def test_a_natural_1_bursts_an_image_if_its_total_is_near_enough():
    against("br is mirror-image images=1; be attacks br roll=1", melee="bite +30 (5)").has(
        "Bran", "-mirror-image", hp=40
    )


def test_a_ray_bursts_an_image_and_the_blind_are_not_fooled():
    table = against("br is mirror-image images=1; be uses ray on br roll=19,2", abilities=["ray (ranged touch, 5)"])
    table.has("Bran", "-mirror-image", hp=40)
    play("post is mirror-image; br is blinded; br attacks post roll=15,51,2").has("Post", "mirror-image", hp=92)


def test_the_dominated_can_be_made_to_attack():
    play("br is dominated 1d; br attacks post roll=15,2").has("Post", hp=92)


WORM = {"size": "huge", "melee": "bite +20 (10 plus grab)", "cmb": 20, "abilities": ["swallow whole (6, AC 12, 5 hp)"]}


def test_a_second_grab_swallows_and_only_the_swallowers_fall_ends_it():
    table = against("fight be=20 br=10 post=1; be attacks br roll=9,9", **WORM).has("Bran", "grappled -swallowed")
    table("n; n; n; be attacks br roll=9,9; n").has("Bran", "swallowed", hp=14)
    table("br 15").has("Bran", "dying swallowed")("be 60").has("Bran", "dying -swallowed -grappled")


def test_cutting_a_way_out_and_being_too_big():
    twice = "be attacks br roll=9,9; be attacks br roll=9,9"
    against(f"{twice}; br not swallowed", **WORM).has("Bran", "grappled -swallowed")
    against(twice, **WORM | {"size": "medium"}).has("Bran", "grappled -swallowed")
