import pytest
from tabletop import Table

BRAN = "add Bran 1d10 con=14"  # 8 VP, 3 WP, 2 SWP
VETERAN = "add Bran 4d10 con=14"  # 24, 12, 8
OGRE = 'add Ogre racial_hit_dice=4d8 size=large str=21 dex=8 con=15 bab=3 ac=17 armor=4 melee="greatclub +7 (2d8+7)"'


def play(script, **options):
    return Table("vigor", script, **options)


def attack_of(table, name):
    (creature,) = (each for each in table.campaign.snapshot().creatures.values() if each.name == name)
    return [(attack.bonuses[0], str(attack.damage)) for attack in creature.build.attacks]


def test_v1_a_d4_counts_as_a_d6_and_every_die_gives_one():
    table = play("add Wil 3d4 con=3; wil why").has("Wil", max_vp=3, max_wp=6, max_swp=3)
    assert "d4 counts as a d6" in str(table.last)


def test_v3_beyond_third():
    play("add Bran 5d10 feats=toughness", toughness="beyond-third").has("Bran", max_vp=22, max_wp=18)


def test_v5_the_explanation():
    table = play(f"{VETERAN} armor=9; br temp 5; br 21")
    assert str(table.last.reasons[0]) == "Bran: 21 − 3 DR = 18: 5 temporary, 13 VP"


def test_v6_nonlethal_turns_lethal_wp_first():
    table = play(f"{BRAN}; br 13 nonlethal").has("Bran", "unconscious -disabled -sickened", swp=0, nonlethal=5)
    table("br 3 nonlethal").has("Bran", "sickened stunned -staggered", swp=0)
    table("br 3").has("Bran", "dying staggered -fatigued", swp=-1)


def test_v6_healing_takes_nonlethal_first():
    play(f"{BRAN}; br 9; br 1 nonlethal; br heal 3").has("Bran", "sickened -fatigued", wp=2)


def test_v7_forced_until_the_next_hit():
    table = play(f"{BRAN}; br 9; br not sickened force").has("Bran", "-sickened", wp=2, attack=0)
    table("br 1").has("Bran", "sickened")


def test_death_rulings():
    play(f"{BRAN}; br 13").has("Bran", "disabled")("br acts").has("Bran", "dying", swp=-1)
    play(f"{BRAN}; br 13", death="zero").has("Bran", "dead")
    play(f"{BRAN}; br 0 wounding=19").has("Bran", "dead", vp=8)
    # d20 + 2 Con − 2 SWP − 2 sickened
    play(f"{BRAN}; br 15; rest 12s roll=11,13").has("Bran", "stable", swp=-3)("br heal 1; br 1").has("Bran", "dying")


def test_the_lifeless():
    table = play("add Wight racial_hit_dice=2d8 type=undead con=none cha=16; wight 17")
    table.has("Wight", "-sickened", max_vp=11, wp=0)("wight 2").has("Wight", "dead")


def test_v8_both_parts_stop_at_200_feet():
    play("add Ulf 20d12 con=20; ulf fall 900 roll=100").has("Ulf", wp=40, vp=93)


def test_v10_at_once_outside_a_fight_and_on_a_rolled_maximum():
    play(f"{VETERAN} max.vp=30; br con-drain 3").has("Bran", max_vp=22, vp=22, wp=9, threshold=33)


def test_v11_counts_temporary():
    play(f"{VETERAN}; br 4; br temp 5").has("Bran", threshold=39)


def test_v12_none_if_dr_stops_the_hit():
    play(f"{VETERAN} dr=10/-; br 9 crit sneak=3; br 12 sneak=3").has("Bran", vp=22, wp=12)


def test_v13_the_larger_increase():
    play(f"{VETERAN} fort=6; br 37 poison=14 roll=13").has("Bran", "poisoned")
    play(f"{VETERAN} fort=6; br 37 poison=14 roll=14").has("Bran", "-poisoned")
    assert not play(f"{VETERAN} dr=5/-; br 5 poison=14").last.rolls


def test_v14_remainder_and_stabilising():
    play(f"{BRAN}; br 12; br heal 8", remainder="vp").has("Bran", wp=1, vp=2)
    play(f"{BRAN}; br 20; br heal 1").has("Bran", "stable -dying", swp=-7)


def test_v15_once_a_day():
    play(f"{VETERAN}; br 36; br treat").has("Bran", wp=4).refuses("br treat 4", "once a day")("light 1d; br treat 4")


def test_v16_fights_earn_nothing_and_full_pools_forget():
    play(f"{VETERAN}; br 1; rest 29m; br 1; rest 14m").has("Bran", vp=23)
    play(f"{VETERAN}; br 1; rest 14m 54s; fight br=1; n; n; end").has("Bran", vp=23)


def test_v16_hourly_nonlethal():
    play(f"{BRAN}; br 12 nonlethal; rest 1d").has("Bran", "stunned")
    play(f"{BRAN}; br 12 nonlethal; travel 2h", nonlethal_healing="hourly").has("Bran", "fatigued -stunned", wp=1)


def test_v16_time_to_full():
    assert play(f"{VETERAN}; br 42").campaign.outlook("br")["hours_to_full"] == 252


def test_v17_adds_to_own_dr_and_natural_armour_is_optional():
    bear = "add Bear racial_hit_dice=4d8 ac=20 armor=2 natural_armor=7 dr=2/-"
    play(bear).has("Bear", ac=20, dr=2)
    play(bear, natural_armor=True).has("Bear", ac=17, dr=5)


@pytest.mark.parametrize(("bab", "dodge"), [(0, 1), (5, 1), (6, 2), (11, 3), (16, 4), (25, 4)])
def test_v18_dodge(bab, dodge):
    play(f"{BRAN} bab={bab}").has("Bran", ac=10 + dodge)


@pytest.mark.parametrize(
    ("strength", "printed", "converted"),
    [
        (16, "dagger +4 (1d4+3)", (2, "1d4+3")),
        (16, "+1 longsword +5 (1d8+4)", (3, "1d8+5")),
        (16, "greatsword +4 (2d6+4)", (2, "2d6+6")),
        (16, "zweiflail +4 (2d6+4)", (2, "2d6+6")),
        (16, "bite +4 (1d6+4)", (2, "1d6+4")),
        (6, "greatsword -1 (2d6-2)", (2, "2d6-2")),
    ],
)
def test_v19_v20_conversion(strength, printed, converted):
    assert attack_of(play(f'{BRAN} str={strength} dex=12 melee="{printed}"'), "Bran") == [converted]


def test_v20_leaves_ranged_and_finessed_attacks():
    table = play(f'{BRAN} dex=16 feats="weapon finesse" melee="rapier +4 (1d6)" ranged="longbow +4 (1d8)"')
    assert attack_of(table, "Bran") == [(4, "1d6"), (4, "1d8")]


@pytest.mark.parametrize(("ac", "moved"), [(2, None), (20, 4), (23, 5)])
def test_v21_shift_suits_the_target(ac, moved):
    told = str(play(f"{OGRE}; {VETERAN} ac={ac}; ogre attacks br").last)
    assert f"moves {moved} Strength" in told if moved else "Brute" not in told


def test_v21_needs_the_feat_and_the_strength():
    table = play(f'{OGRE}; {VETERAN} str=18 melee="club +8 (1d6+4)"').refuses("ogre attacks br shift=6", "at most 5")
    table.refuses("br attacks ogre shift=1", "needs Brute Force")


def test_v22_pierces_only_plain_dr():
    rogue = 'add Mira 3d8 dex=18 feats="weapon finesse" melee="dagger +9 (1d4+4)"'
    play(f"{rogue}; {VETERAN} armor=9 dr=2/silver; mira attacks br roll=15,4").has("Bran", vp=18)


def test_v10_a_rolled_maximum_falls_by_the_whole_modifier():
    play("add Mira 4d6 max.vp=12; mi con-drain 4").has("Mira", max_vp=4)


def test_v8_half_a_fall_is_half_of_both_parts():
    play(f"{VETERAN}; br/ fall 40 roll=12").has("Bran", vp=18, wp=10)
