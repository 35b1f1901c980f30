"""Totals that follow a change of armour, Dex or Strength."""

import pytest

from bloodied import load_rules
from bloodied.formats.fields import read_fields
from bloodied.library import read_text
from bloodied.table.keeping.sheets import revised

BARE = {"dex": 12, "ac": 17, "touch_ac": 11}
PLATE = {"dex": 12, "ac": 20, "touch_ac": 11, "armor": 9, "max_dex": 1}


def changed(fields, changes):
    return revised(load_rules("pathfinder").system, read_fields({"name": "Bran", "hit_dice": "4d10"} | fields), changes)


@pytest.mark.parametrize(
    ("fields", "changes", "ac", "touch"),
    [
        (BARE, {"armor": 6}, 17, 11),
        (BARE, {"armor": 4, "shield": 2}, 17, 11),
        (BARE, {"armor": 9}, 20, 11),
        (BARE, {"armor": 7, "ac": 18}, 18, 11),
        (BARE, {"natural_armor": 6}, 17, 11),
        ({"dex": 12, "ac": 17}, {"armor": 6}, 17, None),
        ({"dex": 16, "ac": 20}, {"armor": 9, "max_dex": 1}, 20, None),
        ({"dex": 16, "ac": 15, "touch_ac": 15}, {"armor": 4}, 19, 15),
        ({"dex": 16, "ac": 14, "bonuses": "ac=+1:deflection"}, {"armor": 4}, 18, None),
        ({"dex": 18, "ac": 14}, {"armor": 9, "max_dex": 1}, 20, None),
        ({"ac": 12, "bonuses": "ac=+2:armor"}, {"armor": 4}, 14, None),
        ({"ac": 16, "armor": 6}, {"dex": 14}, 18, None),
        ({"dex": 14, "ac": 18, "armor": 6}, {"armor": 7}, 19, None),
        (PLATE, {"dex": 18}, 20, 11),
        (PLATE, {"dex": 8}, 18, 9),
        (PLATE, {"dex": 18, "max_dex": ""}, 23, 14),
    ],
)
def test_armour_is_counted_once_and_caps_dex(fields, changes, ac, touch):
    sheet = changed(fields, changes)
    assert (sheet.ac, sheet.touch_ac) == (ac, touch)


@pytest.mark.parametrize(
    ("attack", "stronger", "weaker"),
    [
        ("javelin +4 (1d6+2)", 4, -1),
        ("+1 returning dagger +5 (1d4+3)", 5, 0),
        ("sling +4 (1d4+2)", 4, -1),
        ("rock +4 (1d8+3)", 6, -1),
        ("longbow +4 (1d8/x3)", 0, -1),
        ("composite longbow +4 (1d8+2/x3)", 2, -1),
        ("composite longbow (+3 Str) +4 (1d8+2/x3)", 3, -1),
        ("light crossbow +4 (1d8/19-20)", 0, 0),
        ("acid flask +4 touch (1d6 acid)", 0, 0),
    ],
)
def test_a_missile_takes_the_strength_that_its_kind_allows(attack, stronger, weaker):
    sheets = [changed({"str": 14, "ranged": attack}, {"str": score}) for score in (18, 8)]
    assert [sheet.attacks[0].damage.bonus for sheet in sheets] == [stronger, weaker]


def test_a_score_that_was_assumed_is_already_in_the_totals_that_were_given():
    system = load_rules("pathfinder").system
    (row,) = read_text("name,class,level,hp,ac,fort,melee\nBran,fighter,4,38,17,6,axe +7 (1d8+3)").sheets
    bran = revised(system, row, {"str": 16, "dex": 12, "con": 14, "armor": 6, "will": 1})
    assert (bran.hp, bran.ac, bran.fort, bran.ref, bran.attacks) == (38, 17, 6, 1, row.attacks)
    assert bran.assumed[1:] == ("only the ability modifier for Reflex", "Int, Wis, Cha 10")
    assert revised(system, bran, {"con": 16}).hp == 42


def test_an_ac_that_was_worked_out_follows_a_score_that_was_assumed():
    (row,) = read_text("name,class,level\nBran,fighter,4").sheets
    bran = revised(load_rules("pathfinder").system, row, {"dex": 14, "armor": 6})
    assert bran.ac == 18
    assert "AC 18, from Dex, size and armour" in bran.assumed
