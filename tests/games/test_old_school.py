"""The old-school game at the table. Each figure is worked from its text."""

import pytest
from tabletop import Table

from bloodied import Refused
from bloodied.formats.fields import read_fields, sheet_json, write_fields
from bloodied.games import OLD_SCHOOL
from bloodied.games.old_school import tables, turning
from bloodied.table.language.completion import completions
from bloodied.table.language.help import help_for
from bloodied.table.language.lines import parse
from bloodied.table.language.words import split_line, take_rolls
from bloodied.table.views.chips import chips
from bloodied.table.views.exports import stat_block, state_rows

BRAND = "add Brand class=fighter level=3 hp=15 ac=2 melee='sword (1d8)'"
GOB = "add Gob hp=3 ac=6 thac0=19 melee='spear (1d6)' ranged='sling (1d4)'"
WIGHT = "add Wight hd=3* hp=13 ac=5 type=undead only_harmed_by='silver, magic' melee='touch (energy drain)'"


def sheet(**fields):
    return read_fields({"name": "It", "game": "old-school", **fields})


def said(table):
    return " ".join(each.text for each in table.last.reasons)


@pytest.fixture
def table():
    return Table("old-school", f"{BRAND}; {GOB}")


def test_modifiers():
    assert [tables.modifier(score) for score in range(3, 19)] == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("hd", "hp", "thac0", "death", "xp"),
    [
        ("1/2", 2, 19, 12, 5),
        ("1-1", 3, 19, 12, 5),
        ("1+1", 5, 18, 12, 15),
        ("2*", 9, 18, 12, 25),
        ("4+1", 19, 15, 10, 125),
        ("6+3*", 30, 13, 10, 650),
        ("7+1", 32, 12, 8, 450),
        ("9**", 40, 12, 8, 2300),
        ("16*", 72, 8, 2, 2300),
        ("21+1", 95, 5, 2, 2500),
        ("36*", 162, 5, 2, 12000),
    ],
)
def test_hit_dice_give_a_monster_its_figures(table, hd, hp, thac0, death, xp):
    table(f"add It hd={hd}").has("It", max_hp=hp, death=death, role="monster")
    found = sheet_json(sheet(hd=hd))
    assert (found["hd"], found["thac0"], found["xp"]) == (hd, thac0, xp)


@pytest.mark.parametrize(
    ("fields", "level", "hp", "thac0", "saves"),
    [
        ("class=cleric level=10 con=16", 10, 50, 14, "D6 W7 P9 B11 S9"),
        ("9d8+6 class=dwarf", 11, 46, 12, "D2 W3 P4 B4 S6"),
        ("class=MU level=6 con=3", 6, 6, 17, "D11 W12 P11 B14 S12"),
        ("class=thief", 1, 2, 19, "D13 W14 P13 B16 S15"),
    ],
)
def test_a_class_gives_a_character_its_figures(table, fields, level, hp, thac0, saves):
    table(f"add It {fields}").has("It", level=level, max_hp=hp, side="party")
    assert f"THAC0 {thac0} [" in (why := said(table("it why"))) and saves in why


@pytest.mark.parametrize(
    "fields",
    [
        {"hd": "6+3*", "ac": -2, "melee": "2 x talon (1d6), 1 x bite (1d10 + poison)", "regeneration": 3, "xp": 0},
        {"hp": 4, "aac": 9, "attack_bonus": -1, "saves": "NH", "melee": "club 1d4", "morale": 6, "alignment": "law"},
        {"class": "elf", "level": 10, "armor": "chain", "shield": "yes", "spells": "sleep x2, fire ball, knock"},
        {"hd": "1/2*", "save": 18, "ranged": "+1 bow (1d6+1)", "appearing": "1d6 (1d8)", "only_harmed_by": "fire"},
        {"racial_hit_dice": "3d10+2", "melee": "bite +5 (1d6 plus grab)"},
    ],
)
def test_a_sheet_reads_back_as_itself(fields):
    first = sheet(**fields)
    assert read_fields(write_fields(first)) == first


@pytest.mark.parametrize(
    ("fields", "ascending"),
    [({"ac": 9}, 10), ({"ac": -3}, 22), ({"ac": 10}, 10), ({"dac": 10}, 9), ({"armor": "plate mail", "dex": 16}, 18)],
)
def test_both_kinds_of_ac(fields, ascending):
    assert sheet(hp=1, **fields).ac == ascending


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"ac": "5 [15]"}, "add up to 19"),
        ({"fort": 3}, "save=14"),
        ({"saves": "12 13"}, "five saves"),
        ({"class": "bard"}, "thac0 and saves"),
        ({"melee": "sword +6/+1 (1d8)"}, "extra attacks"),
        ({"melee": "sword (1d8/19-20)"}, "threat"),
        ({"abilities": "paralysis (1d4 rounds, DC 13)"}, "save vs"),
    ],
)
def test_the_figures_of_other_games_are_refused(fields, why):
    with pytest.raises(Refused, match=why):
        sheet(hp=5, **fields)


def test_an_attack_takes_its_bonus_from_thac0_and_follows_it(table):
    table("add Pip class=halfling level=3 str=16 dex=13 melee='+1 sword (1d6+3)' ranged='sling (1d4)'")
    table("gob set hp=99; pip attacks gob roll=9; pip attacks gob sling roll=10").has("Gob", hp=99)
    table("pip attacks gob roll=10,1; pip attacks gob sling roll=11,1").has("Gob", hp=94)
    table("pip level; pip set str=18; pip attacks gob roll=7,1").has("Gob", hp=89).has("Pip", death=6)


def test_the_helpless_are_hit_with_no_roll_only_in_melee(table):
    table("brand is paralyzed; gob attacks brand roll=4; gob attacks brand sling roll=16").has("Brand", hp=11)


def test_a_back_stab_doubles_the_total(table):
    table("add Tam class=thief melee='dagger (1d4+1)'; tam attacks brand sneak roll=13,2").has("Brand", hp=9)
    table.refuses("gob attacks brand sneak", "only a thief")


def test_a_blade_kills_a_sleeper(table):
    table.refuses("brand attacks gob coup", "isn't asleep")("gob is asleep 4t; brand attacks gob coup").has(
        "Gob", "dead"
    )


def test_subdual_damage_has_no_penalty_and_ends_in_surrender(table):
    table("brand attacks gob nonlethal roll=13,5").has("Gob", "subdued -dead", hp=3)


def test_a_save_has_no_natural_rolls_and_wisdom_helps_against_magic(table):
    table("add Sage 1d6 save=1 hp=20; sage 8 save=breath roll=1").has("Sage", hp=16)
    table("sage set save=20 wis=16; sage 8 save=spells roll=18; sage 8 save=breath roll=18").has("Sage", hp=4)
    table("brand is paralyzed save=spells-5 roll=20").has("Brand", "paralyzed")
    assert "success" in said(table("sage save roll=20")) and "failure" in said(table("brand save vs poison -1 roll=12"))
    table.refuses("brand save", "five saves").refuses("brand save poison 15", "no DC")


def test_poison_kills_at_once_or_after_its_delay(table):
    table("add Spider hd=3* melee='bite (1d4 plus poison)' abilities='poison (save vs poison at +2, death in 1 turn)'")
    table("spider attacks brand roll=20,1,10").has("Brand", "-poisoned", hp=14)
    table("spider attacks brand roll=20,1,9; light 9m").has("Brand", "poisoned")("light 1m").has("Brand", "dead")
    table("gob poison roll=12").has("Gob", "-dead")("gob poison roll=11").has("Gob", "dead")


def test_breath_deals_what_its_user_has_left(table):
    table("add Drake hd=6 hp=27 abilities='breath (its hp fire, 3/day)'; drake 16")
    table("drake uses breath on brand gob roll=15,1").has("Brand", hp=10).has("Gob", "dead")


def test_drain_takes_levels_for_good(table):
    table(f"{WIGHT}; brand level; brand set hp=22; brand 2").has("Brand", death=10)
    table("wight attacks brand roll=15").has("Brand", level=3, max_hp=17, hp=15, death=12, attack=-2)
    table("rest 9d").has("Brand", max_hp=17).has("Wight", temp=0)
    table("brand energy-drain 2").has("Brand", max_hp=6, level=1)("brand energy-drain 1").has("Brand", "dead")


def test_only_silver_or_magic(table):
    table(f"{WIGHT}; wight 5; wight 5 fire; wight fall 10; brand attacks wight roll=20,8").has("Wight", hp=13)
    table("wight 2 silver; wight 1 magic; wight 4 fire save=spells roll=20").has("Wight", hp=8)
    table("wight poison; wight is charmed; wight is asleep").has("Wight", "-dead -charmed -asleep")
    table.refuses("wight cure 1", "only on the living")


def test_a_troll_regrows_all_but_its_burns(table):
    table("add Troll hd=6+3 regeneration=3; troll 4 fire; troll 7; light 2r").has("Troll", hp=19)
    table("light 1r").has("Troll", hp=22)("light 1t").has("Troll", hp=26)
    table("troll 40; light 3r roll=4").has("Troll", "-dead", hp=0)("light 1r").has("Troll", hp=3)
    table("troll 3; troll 1 acid").has("Troll", "dead")


def test_strength_returns_after_eight_turns(table):
    table("brand str-damage 2").has("Brand", attack=-1, damage=-1)("light 7t").has("Brand", str_damage=2)
    table("light 1t").has("Brand", str_damage=0)


def test_cures_and_rest(table):
    table("brand 14; brand cure 1 roll=1; brand cure 2 roll=2").has("Brand", hp=7)
    table("rest 23h; light 1t; rest 23h").has("Brand", hp=7)("rest 1h roll=3").has("Brand", hp=10)
    table("gob 2; rest 8h").has("Gob", hp=1)


def test_sleep_takes_the_weakest_first_or_one_ogre(table):
    table("add Mira class=magic-user spells='sleep x2'; add Ogre hd=4+1; add Bug hd=3+1; add Wolf hd=2")
    table("mira uses sleep on ogre bug wolf gob roll=5,8").has("Wolf", "asleep").has("Bug", "-asleep")
    assert "8t" in said(table)
    table.has("Ogre", "-asleep")("mira uses sleep on ogre roll=4").has("Ogre", "asleep")


def test_hold_is_harder_to_resist_alone_and_holds_only_persons(table):
    table("add Ana class=cleric level=5 spells='hold person x3'; add Giant hd=8")
    table("ana uses hold on gob giant roll=16").has("Gob", "-paralyzed").has("Giant", "-paralyzed")
    table("ana uses hold on gob roll=17").has("Gob", "paralyzed")("light 9t").has("Gob", "-paralyzed")


def test_spells_that_guard_their_caster(table):
    table(
        "add Mira class=magic-user level=6 hp=20 dex=16 spells='shield, mirror image, magic missile'; mira uses shield"
    )
    table("gob attacks mira roll=14; gob attacks mira sling roll=16; gob attacks mira roll=15,1").has("Mira", hp=19)
    table("mira uses mirror roll=1; gob attacks mira").has("Mira", "-mirror-image", hp=19)
    table("mira uses magic missile on brand roll=1,1,1").has("Brand", hp=9)


@pytest.mark.parametrize("name", [name for name in OLD_SCHOOL.spells if "(" not in name])
@pytest.mark.parametrize("career", ["cleric", "elf"])
def test_every_spell_is_played_or_says_what_is_not(name, career):
    (spell,) = sheet(**{"class": career, "level": 9, "spells": [name]}).abilities
    assert spell.trigger == "action" if OLD_SCHOOL.spells[name].does else spell.left_out
    assert {each.to for each in spell.outcomes if each.kind in ("effect", "end")} <= {*OLD_SCHOOL.catalogue, name}


@pytest.mark.parametrize(
    ("level", "row"), [(1, "7 9 11 - - - - -"), (4, "D T T 7 9 11 - -"), (7, "D D D D T T 7 9"), (11, "D " * 8)]
)
def test_the_turning_table(level, row):
    columns = [sheet(hd=hd) for hd in ("1", "2", "2*", "3*", "4**", "5+1*", "6**", "9**")]
    assert [turning.result(level, each) or "-" for each in columns] == row.split()


def test_one_turning_roll_serves_a_mixed_group(table):
    table("add Ana class=cleric level=2; add Ghoul hd=2* type=undead; add 2 Zombie hd=2 type=undead")
    table("add Bones hd=1 type=undead; ana turns ghoul zombie* bones roll=8,4")
    table.has("Bones", "fleeing").has("Zombie 1", "fleeing").has("Zombie 2", "-fleeing").has("Ghoul", "-fleeing")
    table.refuses("brand turns ghoul", "no cleric").refuses("ana turns gob", "Only the undead")


@pytest.mark.parametrize(
    "line",
    [
        "7 crit",
        "7 x3",
        "7 sneak=2",
        "6d6 fire dc=17",
        "treat 4",
        "con-damage 2",
        "is big str=+4",
        "energy-drain 1 dc=14",
    ],
)
def test_the_lines_of_other_games_are_refused(table, line):
    table.refuses(f"brand {line}", "no ")


def test_body_points_play_by_its_modifiers_and_saves():
    table = Table("body-points:bleeding=true", game="old-school")
    table(f"add Ana class=cleric level=2 con=17; {GOB}; gob attacks ana roll=20").has("Ana", max_hp=11, hp=5, bp=9)
    table("ana 5; light 1m roll=12").has("Ana", bp=9)("light 1m roll=11").has("Ana", bp=8)
    table("ana bind; rest 1t; rest 1d").has("Ana", bp=10)


def test_the_conditions_of_other_games_are_only_labels(table):
    table("brand is fatigued; brand is fatigued; brand is prone; rest 9h").has("Brand", "fatigued -exhausted", attack=0)


def test_each_line_of_its_help_is_one_that_it_takes(table):
    table("add Mira class=elf; add Ana class=cleric; add 2 Orc hd=1; add Skel hd=1 type=undead; add Ogre from=ogre")
    table("add Dragon hd=6 abilities='breath (its hp fire)'; add ogre in=bridge")
    lines = [line.strip() for examples, _ in help_for(OLD_SCHOOL) for line in examples.split(",")]
    for line in (line for line in lines if not line.startswith(("load", "u", "redo", "amend", "log", "quit"))):
        assert parse(take_rolls(split_line(line))[0], table.campaign.snapshot()) is not None


def test_completion_offers_only_its_own_words(table):
    state = table.campaign.snapshot()
    assert completions(state, "brand set th") == ["thac0="] and completions(state, "brand set cm") == []
    assert (
        completions(state, "brand 7 cr")
        == completions(state, "brand tre")
        == completions(state, "brand is x for")
        == []
    )


def test_it_is_shown_and_exported_in_its_own_words(table):
    state = table("brand is asleep 4t").campaign.snapshot()
    assert state_rows(table.state)[0]["ac"] == "2 [17]" and table["Brand"]["ac"] == 17
    assert chips(state.creatures[1], state)[0]["left"] == "4t"
    block = dict(stat_block(state.creatures[1].sheet, state.rules))
    assert (block["Defence"], block["Saves"], block["Offence"]) == ("AC 2 [17]", "D12 W13 P14 B15 S16", "THAC0 19 [+0]")


def test_bless_steadies_morale(table):
    table("add 2 Orc hd=1 morale=8; orc1 is blessed; fight party=6 foes=1; orc* morale roll=9")
    table.has("Orc 1", "-fleeing", attack=1).has("Orc 2", "fleeing")
