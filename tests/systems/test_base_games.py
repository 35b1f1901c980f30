import pytest
from tabletop import BODY_POINTS, Table

BRAN = "add Bran 3d10 hp=20 con=14 fort=5"
AXE = 'add Orc hp=99 melee="axe +5/+0 (1d8+2/19-20/x3 plus 1d6 fire)"'
both = pytest.mark.parametrize("game", ["dnd35", "pathfinder"])


@pytest.mark.parametrize(("game", "hp"), [("dnd35", 45), ("pathfinder", 47)])
def test_toughness(game, hp):
    Table(game, "add Bran 5d10 con=14 feats=toughness").has("Bran", max_hp=hp)


@both
def test_averages(game):
    table = Table(game, "add Ogre racial_hit_dice=4d8 con=15; add Wil 3d4 con=3; add Rat 2d8 role=monster")
    table.has("Ogre", max_hp=26).has("Wil", max_hp=3).has("Rat", max_hp=9)


@both
def test_temporary_hp(game):
    Table(game, f"{BRAN}; br temp 5; br temp 3; br 7; br heal 9").has("Bran", temp=0, hp=20)


@both
def test_disabled(game):
    Table(game, f"{BRAN}; br 20; br acts").has("Bran", "dying", hp=-1)("br heal 1").has("Bran", "disabled -stable")


@both
def test_natural_healing(game):
    table = Table(game, f"{BRAN}; br 19; rest 8h").has("Bran", hp=4)
    table("light 1h; rest 15h").has("Bran", hp=4)("light 1s; rest 1d").has("Bran", hp=10)


@both
def test_nonlethal_heals_by_the_hour(game):
    Table(game, f"{BRAN}; br 10 nonlethal; travel 2h 30m").has("Bran", nonlethal=4)


@both
def test_a_critical_multiplies_all_but_extra_dice(game):
    table = Table(game, f"add Bran 9d10 hp=99 ac=15; {AXE}; orc attacks br roll=19,10,1,2,3,4").has("Bran", hp=83)
    table("orc attacks br full roll=19,9,8,1,14").has("Bran", hp=72)


@both
def test_naturals(game):
    Table(game, f"{BRAN} ac=40; {AXE}; orc attacks br roll=20,19,1,1").has("Bran", hp=16)
    Table(game, f"{BRAN} ac=1; {AXE}; orc attacks br roll=1").has("Bran", hp=20)


@both
def test_defences(game):
    table = Table(game, 'add Imp hp=99 dr="10/good and silver, 2/-" resist="fire 5" immune=acid vulnerable=cold')
    table("imp 12 silver; imp 12 good silver; imp 12 fire; imp 12 acid; imp 12 cold; imp 12 spell").has("Imp", hp=50)


@both
def test_cures_and_falls(game):
    Table(game, f"{BRAN}; br fall 39 roll=18; br cure 1 level=9 roll=3; br cure 2 roll=2").has("Bran", hp=15)


@both
def test_coup_de_grace(game):
    table = Table(game, f"add Bran 9d10 hp=99; {AXE}").refuses("orc attacks br coup", "isn't helpless")
    table("br is asleep; orc attacks br coup roll=1,1,1,1,19").has("Bran", "dead", hp=89)


@both
def test_the_lifeless(game):
    table = Table(game, "add zombie; zombie 9 nonlethal slashing; zombie con-damage 4; zombie 1 slashing poison=30")
    left = table["Zombie"]["max_hp"] - 1
    table.has("Zombie", "-poisoned", hp=left)(f"zombie {left} slashing").has("Zombie", "dead")


def test_the_helpless_are_easy_to_hit():
    table = Table("pathfinder", f"{BRAN} ac=20 dex=14; {AXE}; br is unconscious; orc attacks br roll=3")
    table.has("Bran", hp=20)("orc attacks br roll=4,1,1").has("Bran", hp=16)


def test_conditions():
    table = Table("pathfinder", f"{BRAN}; {AXE}; br is sickened; br is fatigued")
    table.has("Bran", attack=-3, damage=-3, save=-2, defense=-1)("br is exhausted").has("Bran", attack=-5)
    table("orc is staggered").refuses("orc attacks br full", "one action")("orc is stunned").refuses(
        "orc attacks br", "stunned"
    )


def test_35_waking_and_unaided_death():
    table = Table("dnd35", f"{BRAN}; br 21")
    assert table.campaign.outlook("br")["death_unaided"] == pytest.approx(0.9**9)
    table("br stabilize; rest 2h roll=11,10").has("Bran", "disabled stable -unconscious", hp=-1)


def test_35_con_damage_lowers_the_score():
    table = Table("dnd35", f"{BRAN}; br con-damage 1").has("Bran", hp=17, max_hp=17)
    table("rest 1d").has("Bran", hp=20)("br con-damage 14").has("Bran", "dead")


def test_35_regeneration_and_criticals():
    table = Table("dnd35", "add troll; troll 30; troll 10 fire").has("Troll", hp=53, nonlethal=30)
    table("rest 12s").has("Troll", hp=53, nonlethal=20)("add zombie; zombie 1d6 crit slashing roll=4").has(
        "Zombie", hp=12
    )


def test_pathfinder_massive_damage():
    assert not Table("pathfinder", "add Ulf 9d12 hp=101; ulf 50", massive_damage=True).last.rolls
    Table("pathfinder", "add Ulf 9d12 hp=100; ulf 50 roll=14", massive_damage=True).has("Ulf", "dead")


def test_pathfinder_nonlethal():
    Table("pathfinder", f"{BRAN}; br 25 nonlethal").has("Bran", hp=15, nonlethal=20)
    Table("pathfinder", f"{BRAN}; br 1d4-3 roll=2").has("Bran", hp=20, nonlethal=1)


def test_pathfinder_con_loss():
    table = Table("pathfinder", f"{BRAN}; br con-damage 1").has("Bran", hp=20)("br con-damage 1").has("Bran", hp=17)
    table("br con-drain 4").has("Bran", max_hp=11)("br 21").has("Bran", "dead")


def test_pathfinder_regeneration():
    table = Table("pathfinder", "add troll; troll 100; rest 6s").has("Troll", "-dead", hp=-32)
    table("troll 1 acid").has("Troll", "dead")
    Table("pathfinder", "add troll; troll 20 fire; rest 12s").has("Troll", hp=48)


def test_pathfinder_ferocity_and_diehard():
    Table("pathfinder", "add orc; orc 8; rest 12s").has("Orc", "staggered -unconscious", hp=-4)
    table = Table("pathfinder", f"{BRAN} feats=diehard; br 22; rest 1m").has("Bran", "staggered stable", hp=-2)
    table("br acts").has("Bran", "-dying", hp=-3)


def test_pathfinder_undead_use_charisma():
    Table("pathfinder", "add Wight racial_hit_dice=4d8 type=undead con=none cha=15").has("Wight", max_hp=26)


@both
def test_what_has_no_rule_is_refused_by_name(game):
    Table(game, BRAN).refuses("br wind", "second wind").refuses("br bind", "bind")


def test_each_target_of_an_area_makes_its_own_save():
    table = Table("dnd35", "add Bran 12d10 hp=100; add Mira 12d10 hp=100; br mi 10d6 fire roll=55,2,19")
    table.has("Bran", "dead").has("Mira", "-dead", hp=45)


@pytest.mark.parametrize("rules", ["pathfinder", "vigour", BODY_POINTS, "wounds-vigor"])
def test_regeneration_prevents_every_death_until_seared_for_a_round(rules):
    table = Table(rules, "add Bran 4d10; add troll; fight br=20 tr=15; tr is helpless; tr 10 coup")
    assert not table.has("Troll", "-dead").last.rolls
    table("tr 5 fire; next; tr 300").has("Troll", "dead")("undo; next; next; tr 300").has("Troll", "-dead")


@pytest.mark.parametrize("rules", ["pathfinder", "dnd35", "journey"])
def test_con_drain_is_harm(rules):
    Table(rules, "add Bran 4d10 con=14 max.hp=40; br 41; br stabilize; br con-drain 1").has("Bran", "dying")


@pytest.mark.parametrize(
    ("rules", "inner"), [(BODY_POINTS, {"bp": 4}), ("vitality", {"wounds": 4}), ("pathfinder", {"hp": -6})]
)
def test_damage_that_no_longer_fits_passes_inward(rules, inner):
    Table(rules, "add Bran 4d10 con=14 hp=40; br 38; br temp 5; br con-damage 4").has("Bran", temp=5, **inner)
