import pytest
from tabletop import BODY_POINTS, Table

MIRA = "add Mira 2d6 hp=8"
BRAN = "add Bran 4d10 hp=24 con=14"
ORC = 'add Orc hp=30 melee="axe +2 (1d8+1/19-20/x3)"'


def play(script, **options):
    return Table(BODY_POINTS, script, **options)


def test_b1_b2_pools():
    play("add Bran 4d10 con=14 feats=toughness").has("Bran", max_hp=38, max_bp=10)
    play(BRAN, base=20).has("Bran", max_hp=24, max_bp=20)


@pytest.mark.parametrize(("rounding", "points"), [("result", [10, 9, 6, 5]), ("quotient", [9, 8, 5, 5])])
def test_b3_arcane_rounding(rounding, points):
    tables = [
        play(f"add Wil {n}d4 class_group=arcane", by_class=True, arcane_rounding=rounding) for n in (1, 4, 13, 15)
    ]
    assert [table["Wil"]["max_bp"] for table in tables] == points


def test_b3_another_base_shifts_the_limits():
    table = play("add Fay 30d10 class_group=fighting; add Old 20d4 class_group=arcane", by_class=True, base=20)
    table.has("Fay", max_bp=30).has("Old", max_bp=15)


def test_b4_monsters_die_at_zero_and_plain_ones_ignore_the_option():
    play("add Ogre racial_hit_dice=4d8 hp=26; ogre 26").has("Ogre", "dead", hp=0)
    assert list(play(ORC, monsters="bp")["Orc"]["pools"]) == ["hp"]


def test_b5_label_leaves_the_key_alone():
    assert play(MIRA, fatigue_label=True)["Mira"]["pools"]["hp"]["label"] == "Fatigue Points"


def test_b6_death_with_hp_left():
    play(f"{BRAN}; br 1 crit dice=10").has("Bran", "dead", hp=23, bp=0)


def test_b6_nonlethal_stops_at_zero():
    play(f"{MIRA}; mira 30 nonlethal crit", bleeding=True).has("Mira", "unconscious -bleeding", hp=0, bp=10)
    play(f"{ORC}; orc 40 nonlethal").has("Orc", "unconscious -dead")("orc 1").has("Orc", "dead")


def test_b7_penalty_lowers_attacks_but_not_damage():
    table = play(f'add Bran 4d10 melee="club +2 (1d6)"; {ORC}; br 1 crit dice=3; br attacks orc roll=10')
    table.has("Orc", hp=30)("br attacks orc roll=11,4").has("Orc", hp=26)


def test_b8_only_a_twenty_that_would_hit_is_critical():
    play(f"{BRAN} ac=22; {ORC}; orc attacks br roll=20").has("Bran", hp=15, bp=9)
    play(f"{BRAN} ac=23; {ORC}; orc attacks br roll=20,3").has("Bran", hp=20, bp=10)
    play(f"{BRAN} ac=2; {ORC}; orc attacks br roll=19,3; orc attacks br roll=1").has("Bran", hp=20, bp=10)


def test_b9_typed_numbers_and_temporary_hp():
    play(f"{BRAN}; br temp 20; br 12 crit dice=2; br 3 crit").has("Bran", temp=5, hp=24, bp=7)


def test_b10_one_attack_is_lost():
    table = play(f"{BRAN}; {ORC}; fight br=2 orc=1; orc 7 crit; orc 7 crit").has("Orc", "loses-attack", hp=16)
    table("orc attacks br").has("Orc", "-loses-attack").has("Bran", hp=24)
    assert not table.last.rolls
    table("orc 1 crit; end").has("Orc", "-loses-attack")


def test_b11_initial_refills_in_two_rests():
    play(f"{BRAN}; br 27; rest 12h", wounded_recovery="initial").has("Bran", hp=24, bp=7)


def test_b11_damage_and_fights_break_a_rest():
    play(f"{BRAN}; br 9; rest 5h; br 1; rest 5h; fight br=1; end; rest 5h").has("Bran", hp=14)


def test_b12_at_least_one_and_after_b11():
    play("add Wil 1d6 hp=16 con=6; wil 17; rest 1d").has("Wil", hp=15, bp=10)


def test_b13_strain_can_kill_and_counts_only_time_with_wounds():
    play(f"{BRAN}; br 1 crit dice=9; light 1d roll=50").has("Bran", "dead")
    assert not play(f"{BRAN}; travel 23h; br 1 crit; rest 1h").last.rolls
    play(f"{BRAN}; br 1 crit; fight br=1; next; end; rest 23h 59m 54s roll=1").has("Bran", bp=8)


def test_b13_the_unconscious_are_carried_and_rest_through_a_fight():
    assert not play(f"{MIRA}; mira 10; travel 1d").last.rolls
    play(f"{MIRA}; {BRAN}; mira 8; rest 5h; fight br=2 mi=1; n; n; end; rest 1h").has("Mira", hp=8)


def test_b14_cures_queue_and_damage_forfeits_them():
    table = play(f"{BRAN}; br 5 crit dice=8; br cure 1 roll=1; br cure 4 roll=3").has("Bran", hp=19, pending_cure=8)
    table("rest 30m; br 1; rest 1h").has("Bran", bp=5, pending_cure=0)


def test_b14_surplus_is_dropped_and_cure_wakes():
    play(f"{BRAN}; br 1 crit; br heal 9; rest 2h").has("Bran", bp=10, hp=23, pending_cure=0)
    play(f"{MIRA}; mira 9; mira heal 1", cure_wakes=True).has("Mira", "-unconscious", hp=1, bp=9)


def test_b15_second_tier():
    play(f"{ORC}; orc 25; orc cure 3 roll=10").has("Orc", hp=18)


@pytest.mark.parametrize(("harm", "bleeds"), [("9", 1), ("fall 30 roll=9", 1), ("9 spell", 0), ("9 fire", 0)])
def test_b16_only_trauma_bleeds(harm, bleeds):
    assert ("bleeding" in play(f"{MIRA}; mira {harm}", bleeding=True)["Mira"]["conditions"]) == bleeds


def test_b16_first_save_after_a_minute_and_naturals():
    table = play(f"{MIRA} save=2; mira 8; rest 59s", bleeding=True)
    table("rest 1s roll=1").has("Mira", bp=9)("mira set save=30; rest 1m roll=20").has("Mira", "bleeding", bp=9)
    assert table.campaign.outlook("mira")["death_unaided"] == pytest.approx(1)


def test_b16_bleeds_during_a_fight():
    play(f"{MIRA}; fight mira=1; mira 8; {'next;' * 9} next roll=2", bleeding=True).has("Mira", bp=9)


def test_b17_moving_or_new_trauma_restarts_and_spells_stop():
    table = play(f"{MIRA}; mira 11; mira bind; rest 2m; travel 1m roll=1", bleeding=True).has("Mira", "bleeding", bp=6)
    table("mira bind; rest 4m; travel 1h").has("Mira", "-bleeding -binding", bp=6)
    table("mira 1").has("Mira", "bleeding")("mira heal 1").has("Mira", "-bleeding")


def test_b18_refusals_spend_nothing():
    play(f"{BRAN}; br 5").refuses("br wind", "second_wind is off")
    table = play(f"{BRAN}; {MIRA}; mira 8", second_wind=True).refuses("br wind", "nothing")
    table.refuses("mira wind", "unconscious")("br 9; fight").refuses("br wind", "not in a fight")
    table("end; br wind").has("Bran", hp=20)("light 23h; br wind").has("Bran", hp=24)
    table("br 2 crit dice=3; light 1d").refuses("br wind", "nothing")


def test_pathfinder_fills_the_gaps():
    play(f"{BRAN}; br 9; br treat 4; br con-damage 2").has("Bran", hp=15, max_hp=20).refuses("br stabilize", "dying")


def test_b7_lowers_initiative():
    play(f"{BRAN}; br 5 crit dice=4; fight roll=12").has("Bran", initiative=8)


def test_b14_a_cure_can_make_up_for_strain_and_drain_forfeits_it():
    play(f"{BRAN}; br 5 crit dice=2; travel 23h 55m; br heal 6; rest 2h roll=10").has("Bran", bp=10)
    play(f"{BRAN}; br 5 crit dice=2; br heal 2; br con-drain 1").has("Bran", pending_cure=0)


def test_b3_a_class_names_its_group():
    play("add Fay 8d10 class_group=Fighter", by_class=True).has("Fay", max_bp=14)
