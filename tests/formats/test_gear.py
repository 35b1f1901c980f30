"""Subtypes, alignment, the cap on Dex, typed bonuses and the brackets after CMB and CMD."""

import pytest

from bloodied.core.errors import Refused
from bloodied.formats.attacks import print_attacks, read_attacks
from bloodied.formats.fields import read_fields, write_fields
from bloodied.formats.values import print_bonus
from bloodied.library import read_text, write_toml


def block(ac="13, touch 13, flat-footed 10 (+3 Dex)", gear="", maneuvers="CMB +7; CMD 20", defences="", melee=""):
    (sheet,), problems = read_text(
        f"Warden CR 2\nLE Medium humanoid (elf, evil)\nInit +3\nAC {ac}\nhp 30 (4d10+8)\nFort +6, Ref +4, Will +2\n"
        f"{defences}\nMelee {melee or 'club +7 (1d6+3)'}\nStr 16, Dex 16, Con 14, Int 10, Wis 12, Cha 8\n"
        f"Base Atk +4; {maneuvers}\n{gear}"
    )
    assert (problems, read_text(write_toml([sheet])).sheets) == ([], [sheet])
    return sheet


def typed(**fields):
    return read_fields({"name": "Pip", "hit_dice": "1d8"} | fields)


def row(header, cells):
    (sheet,), problems = read_text(f"Name,Class,Level,{header}\nOsk,Fighter,4,{cells}\n")
    assert problems == []
    return sheet


def test_the_type_line():
    assert (block().alignment, block().subtypes) == ("LE", ("elf", "evil"))
    ghost = typed(type="undead (incorporeal)", alignment="true neutral")
    assert (ghost.type, ghost.subtypes, ghost.special, ghost.alignment) == ("undead", *[("incorporeal",)] * 2, "N")


@pytest.mark.parametrize(
    ("parts", "gear", "cap"),
    [
        ("+9 armor, +1 Dex", "Gear full plate", 1),
        ("+7 armor, +3 Dex", "Gear +1 mithral breastplate", 5),
        ("+6 armor, +3 Dex", "Gear elven chain", 4),
        ("+3 armor, +3 Dex", "Gear leather satchel, leather armor, studded leather", 5),
        ("+9 armor, +2 Dex", "SQ armor training 2\nGear full plate", 3),
        ("+2 armor, +2 Dex, +4 shield", "Gear leather armor, tower shield", 2),
        ("+6 armor, +2 Dex", "", 2),
        ("+6 armor, +3 Dex", "", None),
        ("+3 Dex, +2 natural", "Treasure standard (full plate)", None),
    ],
)
def test_the_cap_on_dex(parts, gear, cap):
    assert block(f"20, touch 11, flat-footed 19 ({parts})", gear).max_dex == cap


def test_typed_bonuses_come_from_the_ac_and_the_gear():
    sheet = block(
        "21, touch 16, flat-footed 18 (+3 armor, +2 deflection, +3 Dex, +1 insight, +2 natural)",
        "Gear bracers of armor +3, amulet of natural armor +1, belt of physical might +2 (Str, Con), "
        "cloak of resistance +1, ring of protection +3",
    )
    assert {*map(print_bonus, sheet.bonuses)} == {
        *("ac=+3:armor", "ac=+2:deflection", "ac=+1:insight", "ac=+1:natural", "save=+1:resistance"),
        *("str=+2:enhancement", "con=+2:enhancement"),
    }


@pytest.mark.parametrize(
    ("maneuvers", "special", "immune", "unread"),
    [
        ("CMB +7 (+11 grapple); CMD 17 (can't be tripped)", ["cmb +11 grapple"], ["trip"], []),
        ("CMB +7; CMD 20 (24 vs. bull rush or trip)", ["cmd 24 vs bull rush", "cmd 24 vs trip"], [], []),
        ("CMB +7; CMD 20 (+2 vs. disarm, 28 vs. trip)", ["cmd 22 vs disarm", "cmd 28 vs trip"], [], []),
        ("CMB +7 (+11 grapple when attached); CMD 20", [], [], ["cmb +11 grapple when attached"]),
    ],
)
def test_exceptions_to_cmb_and_cmd(maneuvers, special, immune, unread):
    sheet = block(maneuvers=maneuvers)
    assert ([*sheet.special], [*sheet.immune], [*sheet.unread]) == (special, immune, unread)


@pytest.mark.parametrize("words", ["channel resistance +4", "+4 turn resistance"])
def test_channel_resistance(words):
    assert block(defences=f"Defensive Abilities {words}").special == ("channel resistance +4",)


def test_a_sap_is_nonlethal_though_the_block_does_not_say():
    assert block(melee="mwk sap +8 (1d6+3)").attacks[0].nonlethal


@pytest.mark.parametrize("joint", ["or2 claws", " or2 claws", " orclaw", "orclaw"])
def test_an_or_that_has_lost_its_space(joint):
    attacks, unread = read_attacks(f"club +2 (1d4), orc double axe +2 (1d8){joint} +4 (1d4)")
    assert (print_attacks(attacks), unread) == (
        f"club +2 (1d4), orc double axe +2 (1d8) or {joint.strip()[2:]} +4 (1d4)",
        (),
    )


@pytest.mark.parametrize(
    ("fields", "ac", "cap"),
    [
        ({"size": "S", "armor": 3}, 18, None),
        ({"armor": 9, "max_dex": 1}, 20, 1),
        ({"armor": "+1 full plate", "shield": "heavy steel"}, 23, 1),
        ({"armor": "Mithral Breastplate +2"}, 22, 5),
        ({"armor": "chain shirt +4"}, 18, 4),
        ({"armor": "chainmail (5)"}, 17, 2),
        ({"bonuses": "ac=+2:deflection"}, 16, None),
        ({"armor": 6, "ac": 18}, 18, 2),
    ],
)
def test_typed_armour(fields, ac, cap):
    sheet = typed(dex=18, **fields)
    assert (sheet.ac, sheet.max_dex, read_fields(write_fields(sheet))) == (ac, cap, sheet)


def test_raising_dex_is_not_taken_for_a_cap():
    assert read_fields(write_fields(typed(dex=12, armor=4)) | {"dex": 18}).max_dex is None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"bonuses": "ac=+2"}, "typed bonuses"),
        ({"bonuses": "ac=+2:deflecton"}, "deflection"),
        ({"alignment": "good"}, "not an alignment"),
        ({"armor": "barrel"}, "doesn't know 'barrel'"),
    ],
)
def test_refusals(fields, cause):
    with pytest.raises(Refused, match=cause):
        typed(**fields)


def test_a_bare_party_row_says_what_it_lacks():
    assumed = row("HP,AC", "38,18").assumed
    assert "Str, Dex, Con, Int, Wis, Cha 10" in assumed
    assert any(note.startswith("no armour") for note in assumed)


@pytest.mark.parametrize(
    ("header", "cells"), [("HP", "25/38"), ("HP", "25 of 38 hp"), ("HP", "38 (25)"), ("HP,Max HP", "25,38")]
)
def test_a_row_with_hit_points_left(header, cells):
    sheet = row(header, cells)
    assert (sheet.hp, "full health, though the sheet shows 25 of 38 hp" in sheet.assumed) == (38, True)


@pytest.mark.parametrize("cell", ["18/12/16", '"18 (touch 12, flat-footed 16)"', "18 T12 FF16"])
def test_a_row_with_three_acs_in_a_cell(cell):
    sheet = row("AC", cell)
    assert (sheet.ac, sheet.touch_ac, sheet.flat_footed_ac) == (18, 12, 16)


def test_a_row_in_a_players_words():
    sheet = row("Race,Armour,Shield,AC,SR,Alignment", "Halfling,Chain shirt,yes,17,-,Chaotic")
    assert (sheet.size, sheet.subtypes, sheet.armor, sheet.max_dex) == ("small", ("halfling",), 4, 4)
    assert sheet.unread == ("Shield: yes", "Alignment: Chaotic")


def test_named_armour_takes_the_older_bonus_where_the_ac_shows_it():
    assert [row("Armor,AC", f"Chainmail,{ac}").armor for ac in (15, 16)] == [5, 6]
