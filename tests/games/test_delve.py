"""What a referee meets in a delve, with sheets typed and monsters pasted as the old-school books print them."""

import pytest
from tabletop import Table

from bloodied import read_text

BRAND = "add Brand class=fighter level=4 hp=40 ac=2"


def with_pasted(block):
    table = Table("old-school", BRAND)
    (sheet,) = read_text(block, game="old-school").sheets
    table.campaign.add([sheet])
    return table, sheet


@pytest.mark.parametrize(
    ("fields", "bonus", "damage"),
    [
        ("str=16 melee='sword +1 (1d8+3)'", 5, 7),
        ("str=16 melee='+1 sword (1d8+3)'", 5, 7),
        ("melee='sword +1 (1d8+1)'", 3, 5),
        ("ranged='bow +1 (1d6+1)'", 3, 5),
        ("str=13 melee='sword +3 (1d8+1)'", 3, 0),
        ("melee='sword +3 (1d8+3)'", 3, 0),
    ],
)
def test_a_plus_after_a_weapons_name_is_magic_where_its_damage_shows_it(fields, bonus, damage):
    table = Table("old-school", f"{BRAND} {fields}; add wight; br set hp=41; br attacks wight roll=15,4")
    assert f"d20 15 + {bonus} " in str(table.last)
    assert table["Wight"]["hp"] == 13 - damage


def test_a_plus_that_may_be_magic_is_explained():
    table = Table("old-school", f"{BRAND} melee='sword +3 (1d8+3)'; br why")
    assert "a magic one is '+3 sword'" in str(table.last)


@pytest.mark.parametrize("rules", ["old-school", "body-points"])
def test_xp_is_shared_by_the_survivors_and_their_retainers(rules):
    table = Table(rules, f"{BRAND}; add Tam class=thief hp=3; add 5 Hire hp=4 side=party; add wolf side=party")
    table("add ogre; fight; tam 30; hire1 9; ogre 19; end")
    assert "125 XP, or 25 for each of 5" in str(table.last)


def test_a_rest_does_not_promise_that_a_drained_level_can_be_restored():
    table = Table("old-school", f"{BRAND}; br energy-drain 1; rest 1d")
    assert "restored" not in str(table.last)
    assert table["Brand"]["max_hp"] == 30


@pytest.mark.parametrize(
    "routine",
    [
        "#At 2 claws/1 bite + hug, Dam 1d4/1d4/1d8 + 2d6 hug",
        "#At 2 claws/1 bite + hug, Dam 1d4/1d4/1d8 + 2d6",
        "#At 2 claws, 1 bite + hug, Dam 1d4 claw, 1d8 bite + 2d6 hug",
    ],
)
def test_a_hug_comes_with_both_claws_and_not_with_the_bite(routine):
    table, sheet = with_pasted(f"Moss Bear: AC 14, HD 4, {routine}, Mv 40', Sv F4, Ml 7")
    assert not sheet.unread
    assert table("moss attacks br full roll=1,1,19,3")["Brand"]["hp"] == 37
    assert table("moss attacks br full roll=19,1,19,1,7,1")["Brand"]["hp"] == 28


@pytest.mark.parametrize(("mark", "left"), [("†", 15), ("‡", 20)])
def test_a_dagger_after_the_ac_keeps_plain_steel_out(mark, left):
    table, sheet = with_pasted(
        f"Fen Wight*: AC 15 {mark}, HD 3*, hp 20, #At 1 touch, Dam Energy drain (1 level), Sv F3"
    )
    assert (sheet.type, sheet.unread) == ("undead", ())
    assert table("fen 4; fen 5 silver")[sheet.name]["hp"] == left
    assert table("fen attacks br roll=19")["Brand"]["max_hp"] == 30


@pytest.mark.parametrize(
    ("special", "riders", "unread"),
    [
        ("paralyzing touch", [("paralysis",), ("paralysis",)], ()),
        ("poisonous bite", [(), ("poison",)], ()),
        ("poison", [(), ()], ("which attack has its poison",)),
    ],
)
def test_a_special_goes_with_the_attacks_that_it_names_or_is_reported(special, riders, unread):
    _, sheet = with_pasted(f"Lurker: HD 2; AC 6[13]; Atk 2 claws (1d3), bite (1d4); Save 16; Special: {special}.")
    assert [attack.riders for attack in sheet.attacks] == riders
    assert sheet.unread == unread


def test_a_foe_that_is_still_held_as_the_fight_ends_is_worth_its_xp_once():
    table = Table("old-school", f"{BRAND}; add ogre; fight; ogre is paralyzed 9t; end")
    assert "worth 125 XP" in str(table.last)
    assert "XP" not in str(table("fight; next; next; end").last)


def test_a_mummys_rot_says_what_it_does_as_it_is_caught():
    table = Table("old-school", f"{BRAND} spells='cure disease'; add mummy; mummy attacks br roll=19,2")
    assert "magic doesn't heal it" in str(table.last)
    assert not table("br uses cure on br")["Brand"]["conditions"]
