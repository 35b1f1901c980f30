import json
from dataclasses import fields, replace

import pytest

from bloodied.core.dice import dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import DamageShorthand, Reduction, Sheet
from bloodied.formats import fifth_sheets
from bloodied.formats.fields import read_fields, sheet_json, write_fields

BRAN = {"name": "Bran", "hit_dice": "4d10"}
EVERY_FIELD = {
    **{"subtypes": "elf, evil", "alignment": "CE", "max_dex": 1, "bonuses": "ac=+2:deflection, str=+2:enhancement"},
    **{"name": "Ysolde", "role": "character", "hit_dice": "2d12+1d6", "racial_hit_dice": "1d8", "hp": 30, "cr": "1/3"},
    **{"max": {"vp": 9}, "size": "large", "type": "fey", "str": 18, "dex": 12, "con": "none", "wis": 8, "cha": 14},
    **{"npc_levels": 1, "drained": 2, "ac": 20, "armor": 4, "natural_armor": 1, "shield": 2, "dodge": 1, "bab": 3},
    **{"fort": 4, "ref": 1, "int": "none", "touch_ac": 0, "flat_footed_ac": 18, "cmb": 0, "cmd": 19, "sr": 15},
    "hidden": True,
    **{"abilities": ["paralysis (1d4+1 rounds, DC 13)", "pounce"], "notes": "Owes Bran\n5 gp", "source": "a\tb\nc"},
    **{"will": -2, "save": 14, "initiative": 5, "heal_skill": 7, "class_group": "fighting", "bloodied_at": 60},
    **{"wounded_at": 0, "dead_at": -50, "feats": ["dodge"], "special": ["ferocity"], "dr": "5/silver, 2/-"},
    **{"resist": "fire 10", "immune": ["poison"], "vulnerable": ["cold"], "fast_healing": 1, "regeneration": 2},
    **{"regeneration_stopped_by": ["acid"], "sneak": 2, "melee": "bite +5 (1d6+4)", "ranged": "sling +4 (1d4+4)"},
    **{"cures": {"1": 3}, "caster_level": 4, "spells": "frost (2d6 cold)", "unread": ["a, b"], "assumed": ["c"]},
}


def test_defaults_follow_abilities_and_dice():
    sheet = read_fields({"name": "Ulf", "hit_dice": "2d12+2d8", "dex": 14, "con": 16, "wis": 8})
    assert (sheet.role, sheet.hp, sheet.hit_dice, sheet.bab) == ("character", None, (12, 12, 8, 8), 3)
    assert (sheet.ac, sheet.fort, sheet.ref, sheet.will, sheet.initiative, sheet.heal_skill) == (12, 3, 2, -1, 2, -1)
    assert read_fields({"name": "Mule", "racial_hit_dice": "2d8"}).role == "monster"
    assert read_fields(BRAN | {"armor": 6, "shield": 2}).ac == 18


@pytest.mark.parametrize(
    ("given", "attribute", "value"),
    [
        ({"CON": " 14 "}, "constitution", 14),
        ({"Con": "—"}, "constitution", None),
        ({"Will": "−1"}, "will", -1),
        ({"Natural Armour": "+2"}, "natural_armor", 2),
        ({"hp": 12.0}, "hp", 12),
        ({"Max.VP": "25", "max": {"wp": 3}}, "maxima", (("vp", 25), ("wp", 3))),
        ({"cures": "1:3, 2=1"}, "cures", ((1, 3), (2, 1))),
        ({"cures.2": "1"}, "cures", ((2, 1),)),
        ({"dr": "5/Cold Iron or good; 3/–"}, "dr", (Reduction(5, "cold iron or good"), Reduction(3))),
        ({"dr": 2}, "dr", (Reduction(2),)),
        ({"resist": {"Fire": 10}}, "resist", (("fire", 10),)),
        ({"sneak": "+3d6"}, "sneak", 3),
        ({"cr": 0.33}, "cr", "1/3"),
        ({"dead_at": "-50%"}, "dead_at", -50),
        ({"type": "Undead (incorporeal)"}, "type", "undead"),
        ({"feats": "Weapon Focus (bite, claw), Dodge"}, "feats", ("weapon focus (bite, claw)", "dodge")),
        ({"spells": [{"name": "zap", "damage": "2d6"}]}, "spells", (DamageShorthand("zap", dice(2, 6)),)),
        (
            {"spells": "zap (2d6 fire, DC 14 fort, 3 targets, 2/day)"},
            "spells",
            (DamageShorthand("zap", dice(2, 6), "fire", 14, "fort", 3, 2),),
        ),
    ],
)
def test_spellings(given, attribute, value):
    assert getattr(read_fields(BRAN | given), attribute) == value


def test_a_hit_dice_bonus_becomes_hit_points():
    assert read_fields({"name": "Ogre", "racial_hit_dice": "4d8+8"}).hp == 26
    assert read_fields({"name": "Bran", "hit_dice": "2d10+4"}).hp == 19
    assert read_fields({"name": "Ogre", "racial_hit_dice": "4d8+8", "hp": 30}).hp == 30


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"armr": 3}, "Did you mean 'armor'"),
        ({"hit_dice": ""}, "needs hp or hit dice"),
        ({"hit_dice": "4d7"}, "not hit dice"),
        ({"hit_dice": "201d8"}, "limit of 200 hit dice"),
        ({"hp": 0}, "hp: '0' is outside"),
        ({"hp": True}, "expected text or a number"),
        ({"ac": "14.5"}, "not a whole number"),
        ({"size": "larg"}, "Did you mean 'large'"),
        ({"dr": "5/slver"}, "Did you mean 'silver'"),
        ({"resist": "fier 5"}, "Did you mean 'fire'"),
        ({"max": 5}, "max.vp=25"),
        ({"cures": {"5": 1}}, "outside the range 1 to 4"),
        ({"name": "Br\x1b[2Jan"}, "control character"),
        ({"name": " "}, "needs a name"),
        ({"melee": "longsword 1d8+4"}, "melee: can't understand"),
        ({"melee": "longsword +7"}, "melee: can't understand"),
        ({"melee": "longsword +7 (1d8+)"}, "melee: can't understand"),
        ({"ranged": "bow +3 (1d6) [silvr]"}, "ranged: can't understand"),
    ],
)
def test_refusals_name_the_cause(given, cause):
    with pytest.raises(Refused, match=cause):
        read_fields(BRAN | given)


def test_every_part_of_a_sheet_can_be_given_and_written():
    sheet, blank = read_fields(EVERY_FIELD, "pathfinder"), Sheet("")
    unset = [part.name for part in fields(Sheet) if getattr(sheet, part.name) == getattr(blank, part.name)]
    other_games = {"grapple", "morale", "career", "saves", "hd_bonus", "hd_stars", "xp", "appearing", "only_harmed_by"}
    other_games |= {"follower", "speed"}  # which have tests of their own
    assert set(unset) - other_games - set(fifth_sheets.OWN_FIELDS) == {"sapped"}  # only play sets it
    assert read_fields(json.loads(json.dumps(write_fields(sheet)))) == sheet


def test_later_keys_win():
    sheet = read_fields(EVERY_FIELD)
    changed = read_fields(write_fields(sheet) | {"AC": "18", "max.wp": "4", "max.vp": "11", "dr": "none"})
    assert changed == replace(sheet, ac=18, maxima=(("vp", 11), ("wp", 4)), dr=())


def test_a_change_of_strength_keeps_the_grip():
    sheet = read_fields(BRAN | {"str": 18, "melee": "man-catcher +8 (1d8+6)"})
    assert read_fields(write_fields(sheet) | {"str": 22}).attacks[0].grip == "two-handed"


def test_json_shape():
    shown = sheet_json(read_fields(BRAN | {"con": "-", "melee": "longsword +7/+2 (1d8+4), touch +7 (1d4 Wis drain)"}))
    sword, touch = shown["attacks"]
    assert (shown["level"], shown["con"], shown["size"], shown["unread"]) == (4, None, "medium", [])
    assert sword.items() >= {"name": "longsword", "kind": "melee", "bonuses": [7, 2], "dice": "1d8", "bonus": 4}.items()
    assert (touch["dice"], touch["deals"], sword["deals"]) == ("1d4", "wis drain", "damage")
