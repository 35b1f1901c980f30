"""Old-school stat blocks become sheets of that game. The creatures are made up."""

import textwrap
from dataclasses import replace

import pytest
from formats import lookalikes
from tabletop import Table

from bloodied.core.sheet import Reduction
from bloodied.formats.abilities.coverage import decisive, not_modelled
from bloodied.formats.attacks import print_attacks
from bloodied.formats.fields import read_fields, sheet_json, write_fields
from bloodied.library import read_text, write_toml

ROWS = {
    "Armour Class": "5 [14]",
    "Hit Dice": "3+1** (14hp)",
    "Attacks": "1 × touch (1d4 + energy drain)",
    "THAC0": "16 [+3]",
    "Movement": "90’ (30’)",
    "Saving Throws": "D12 W13 P14 B15 S16 (3)",
    "Morale": "11",
    "Alignment": "Chaotic",
    "XP": "1,100",
    "Number Appearing": "1d6 (2d4)",
    "Treasure Type": "B",
}
NOTES = (
    "Undead: Poison, sleep, charm and hold do nothing to it.",
    "Mundane damage immunity: Only harmed by silver weapons or magic.",
    "Energy drain: Each hit takes two experience levels. One who has none left becomes a mound thing.",
    "Initiative: It always acts last.",
    "Morale: It never leaves its mound.",
    "Treasure: Buried with it.",
)


def page(name="Mound Thing", notes=NOTES, **rows):
    figures = ROWS | {label.replace("_", " "): words for label, words in rows.items()}
    return "\n".join((name, "Old bones that walk.", *(f"{label}\t{it}" for label, it in figures.items()), *notes, ""))


def one(text, game=None):
    (sheet,), problems = read_text(text, game=game)
    assert problems == []
    assert read_fields(write_fields(sheet)) == sheet
    return replace(sheet, source="")


def played(sheet):
    return [each.text for each in sheet.abilities if each.trigger]


def test_every_figure_is_kept():
    sheet = sheet_json(one(page()))
    expected = {
        **{"game": "old-school", "hd": "3+1**", "hp": 14, "ac": 14, "thac0": 16, "saves": "D12 W13 P14 B15 S16"},
        **{"morale": 11, "xp": 1100, "appearing": "1d6 (2d4)", "alignment": "CN", "type": "undead"},
        **{"only_harmed_by": ["silver", "magic"], "unread": [], "assumed": []},
    }
    assert {key: sheet[key] for key in expected} == expected


def test_what_is_not_run_is_named():
    sheet = one(page())
    assert played(sheet) == ["energy drain (2 levels)"]
    assert set(not_modelled(sheet)) == {"create spawn", "initiative", "morale"}
    assert "habits (not modelled: treasure)" in [each.text for each in sheet.abilities]


def test_markdown_reads_as_the_page_does():
    rows = "".join(f"| {label} | {words} |\n" for label, words in ROWS.items())
    notes = "".join("- **{}:**{}\n".format(*note.split(":")) for note in NOTES)
    notes = notes.replace("silver weapons", '[silver weapons](/wiki/Metals_(rare)#Silver "Metals")')
    assert one(f"# Mound Thing\n\nOld bones that walk.\n\n---\n\n{rows}\n---\n\n{notes}") == one(page())


@pytest.mark.parametrize("width", [30, 37, 46, 60, 200])
def test_a_pdf_reads_as_the_page_does(width):
    labels = ("AC", "HD", "Att", "THAC0", "MV", "SV", "ML", "AL", "XP", "NA", "TT")
    line = ", ".join(map(" ".join, zip(labels, ROWS.values(), strict=True)))
    lines = ("Mound Thing", "Old bones that walk.", line, *(f"▶ {note}" for note in NOTES))
    assert one("\n".join(textwrap.fill(each, width) for each in lines)) == one(page())


def test_plain_steel_does_nothing_to_a_pasted_wight(tmp_path):
    (tmp_path / "thing.txt").write_text(page(), "utf-8")
    table = Table("old-school", f'load "{(tmp_path / "thing.txt").as_posix()}"')
    table("mound 5").has("Mound Thing", hp=14)
    table("mound 5 silver").has("Mound Thing", hp=9)


@pytest.mark.parametrize(
    ("attacks", "note", "ability"),
    [
        (
            "1 × bite (1d4 + poison)",
            "Poison: Causes death in 1d4 turns (save versus poison with a +2 bonus).",
            "poison (save vs poison at +2, death in 1d4 turns)",
        ),
        (
            "2 × claw (1d3 + paralysis)",
            "Paralysis: For 3d4 turns (save vs paralysis). Elves are unaffected.",
            "paralysis (save vs paralysis, paralyzed, for 3d4 turns, not elf)",
        ),
        (
            "[2 × claw (1d4), 1 × bite (2d8)] or breath",
            "Breath weapon: A cone of cold, twice per day. "
            "Damage equal to its current hit points (save versus breath for half).",
            "breath weapon (an action, cone, save vs breath, its hp cold, 2/day)",
        ),
        (
            "1 × beak (1 + sucking)",
            "Sucking: Attaches, doing 1d3 automatic damage per round.",
            "sucking (on a hit, 1d3 a round, attached)",
        ),
        ("2 × paw (1d4)", "Hug: If both paws hit, an extra 2d6 damage.", "hug (rends, 2d6)"),
        (
            "1 × bite (1d4), 1 × gaze (petrification)",
            "Petrifying gaze: Turned to stone (save versus petrify).",
            "gaze (gaze, save vs paralysis, petrified)",
        ),
    ],
)
def test_abilities_that_run(attacks, note, ability):
    sheet = one(page(Attacks=attacks, notes=[note]))
    assert (played(sheet), decisive(sheet), bool(sheet.attacks)) == ([ability], [], True)


@pytest.mark.parametrize(
    "note", ["Poison: Its victims itch for 2 turns (save versus poison).", "Poison: A 1-in-6 chance of death."]
)
def test_a_poison_that_is_told_otherwise_is_not_save_or_die(note):
    sheet = one(page(Attacks="1 × bite (1d4 + poison)", notes=[note]))
    assert [each.kind for ability in sheet.abilities for each in ability.outcomes if each.kind == "death"] == []
    assert any("poison" in gap for gap in not_modelled(sheet))


@pytest.mark.parametrize(
    ("note", "figures"),
    [
        ("Immunity: Unharmed by all attacks but fire.", {"only_harmed_by": ("fire",)}),
        ("Immunity: Only harmed by fire or magic. All damage reduced by half.", {"special": ("takes half",)}),
        ("Immunity: Unharmed by cold or lightning.", {"immune": ("cold", "electricity")}),
        ("Immunity: Unharmed by non-magical fire, or by wasps' poison.", {"immune": ()}),
        ("Mist: While it is a mist, it is immune to fire.", {"immune": ()}),
        ("Lair: It is found close to undead monsters.\n\nIt hunts undead, and is not undead.", {"type": ""}),
        ("\nLike all undead, it can only be hit by magical weapons.", {"type": "undead", "only_harmed_by": ("magic",)}),
        ("Regeneration: It gains 2hp at the start of each round.", {"fast_healing": 2, "regeneration": 0}),
        (
            "Regeneration: Regains 3hp per round. It cannot regenerate harm from acid.",
            {"regeneration": 3, "regeneration_stopped_by": ("acid",)},
        ),
    ],
)
def test_defences(note, figures):
    sheet = one(page(Attacks="1 × bite (1d4)", notes=[note]))
    assert {field: getattr(sheet, field) for field in figures} == figures


def test_a_family_shares_its_main_entry_with_its_own_alone():
    def family(name, mark):
        return f"{mark} {name}\nShapechangers.\n- Immunity: Only harmed by silver weapons or magic.\n"

    own = {"Attacks": "1 × bite (1d4)", "notes": ["- Surprise: On a 1–4."]}
    text = page("# Toad", **own) + family("Skinwalker", "#") + page("## Werecrow", **own) + page("# Newt", **own)
    assert [(each.name, bool(each.only_harmed_by)) for each in read_text(text).sheets] == [
        ("Toad", False),
        ("Werecrow", True),
        ("Newt", False),
    ]
    crow = one(family("Skinwalker", "").lstrip() + page("Werecrow", **own))
    assert (crow.only_harmed_by, crow.assumed[0]) == (
        ("silver", "magic"),
        "what the main entry for Skinwalker says holds for it",
    )


def test_of_several_sizes_it_is_the_smallest():
    sizes = {"Hit_Dice": "3 to 5* (13 / 18 / 22hp)", "THAC0": "By HD (17 [+2] to 15 [+4])", "XP": "50 / 125 / 300"}
    sheet = one(page(Attacks="1 × bite (1d6) or 1 × breath (1d6 per HD)", notes=[], Saving_Throws="By HD", **sizes))
    assert (sheet.level, sheet.hd_stars, sheet.hp, sheet.bab, sheet.xp) == (3, 1, 13, 2, 50)
    assert (str(sheet.abilities[0].outcomes[0].amount), sheet.assumed[0]) == (
        "3d6",
        "the smallest of its sizes, 3 to 5 hit dice",
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            lookalikes.BASIC_FANTASY,
            {
                "hd": "9+1**",
                "ac": 15,
                "thac0": 11,
                "saves": "D8 W9 P10 B10 S12",
                "xp": 1225,
                "appearing": "1d4",
                "only_harmed_by": ["silver", "magic"],
            },
        ),
        (lookalikes.WIZARDRY, {"hd": "4+1", "ac": 12, "thac0": 15, "save": 13, "xp": 120, "special": ["hug"]}),
        (lookalikes.HALBERDS, {"ac": 16, "morale": 7, "xp": 200, "special": ["hides among rocks"]}),
        (
            "Bog Wight: HD 3; AC 5[14]; Atk 1 claw (1hp + level drain); Save 14; AL C; CL/XP 5/240; "
            "Special: immune to sleep, charm and hold, hit only by magic or silver weapons.",
            {
                "type": "undead",
                "alignment": "CN",
                "immune": ["asleep", "charmed", "hold"],
                "only_harmed_by": ["silver", "magic"],
                "special": [],
            },
        ),
        (
            "Fen Troll: HD 6+3; AC 4[15]; Atk 2 claws (1d4); Save 11; Special: regenerate 3hp/round.",
            {"regeneration": 3},
        ),
        (
            "Gob (AC 6, HD 1-1, hp 3, #AT 1, D 1-6, MV 60', Save NM, ML 7, AL C)",
            {"hd": "1-1", "ac": 13, "thac0": 19, "saves": "D14 W15 P16 B17 S18"},
        ),
        (
            "Gnasher\nArmor Class: 4\nHit Dice: 2+1*\nMove: 90' (30')\nAttacks: 1 bite\nDamage: 2-8\n"
            "No. Appearing: 1-6 (2-12)\nSave As: Cleric: 5\nMorale: 8\nAlignment: Neutral\n"
            "These beasts are immune to fire.",
            {"ac": 15, "thac0": 17, "saves": "D9 W10 P12 B14 S12", "appearing": "1-6 (2-12)", "immune": ["fire"]},
        ),
    ],
)
def test_other_books(text, expected):
    sheet = sheet_json(one(text))
    assert {key: sheet[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("rest", "ability"),
    [
        (
            "Atk claw (1d4); Special: paralyzing touch (3d6 turns)",
            "paralysis (save vs paralysis, paralyzed, for 3d6 turns)",
        ),
        ("#At 1 touch, Dam 1d6 + energy drain (2 levels)", "energy drain (2 levels)"),
        (
            "Atk sting (1 + poison)\n\nIts poison inflicts 2d6 damage (save vs. poison for half).",
            "poison (save vs poison, 2d6, half)",
        ),
        (
            "Atk bite (1d6); Special: breathes fire (3d6, 3/day)",
            "breath weapon (an action, save vs breath, 3d6 fire, 3/day)",
        ),
    ],
)
def test_abilities_in_other_books_words(rest, ability):
    assert played(one(f"Lurker: HD 2; AC 6[13]; Save 16; {rest}")) == [ability]


def test_a_pathfinder_campaign_gets_its_own_figures():
    sheet = one(page(Attacks="1 × bite (1d4 + paralysis)", notes=NOTES[:2]), "pathfinder")
    assert (sheet.game, sheet.ac, sheet.fort, sheet.will, sheet.hp) == ("pathfinder", 14, 3, 3, 14)
    assert (sheet.dr, print_attacks(sheet.attacks)) == (
        (Reduction(1000, "silver or magic"),),
        "bite +3 (1d4 plus paralysis)",
    )
    assert played(sheet) == ["paralysis (Fort DC 15, paralyzed, for 50 minutes)"]


PARTY = """\
Name,Class,Level,HP,AC,THAC0,Str,D,W,P,B,S,XP,Weapon,Damage,Spells
Brand,Fighter,4,20/22,2,17,16 (+2),10,11,12,13,14,"8,200",Sword +1,1d8+3,
Ilse,Elf,2,7,5 [14],,,,,,,,,Long bow,,sleep x2
Odo,MU,11th,19,9,,,,,,,,,,,
Tam,Normal Human,0,3,7,,,,,,,,,Club,1d4,
"""


def test_a_party_sheet():
    sheets, problems = read_text(PARTY)
    figures = ("class", "level", "hp", "ac", "thac0", "saves", "side")
    assert (problems, [tuple(sheet_json(each)[key] for key in figures) for each in sheets]) == (
        [],
        [
            ("fighter", 4, 22, 17, 17, "D10 W11 P12 B13 S14", "party"),
            ("elf", 2, 7, 14, 19, "D12 W13 P13 B15 S15", "party"),
            ("magic-user", 11, 19, 10, 14, "D8 W9 P8 B11 S8", "party"),
            ("", 1, 3, 12, 20, "D14 W15 P16 B17 S18", "party"),
        ],
    )
    assert [print_attacks(each.attacks) for each in sheets[:2]] == ["+1 sword +5 (1d8+3)", "long bow +0 (1d6)"]
    assert (sheets[0].xp, sheets[1].abilities[0].uses) == (None, 2)
    assert read_text(write_toml(sheets)).sheets == sheets


def test_the_campaign_says_how_a_plain_sheet_is_read():
    text = "Name,Class,Level,AC,Save\nWyn,Thief,3,7,13\n"
    old, new = (read_text(text, game=game).sheets[0] for game in ("old-school", "pathfinder"))
    assert (old.hit_dice, old.ac, old.save, new.hit_dice, new.ac) == ((4,) * 3, 12, 13, (8,) * 3, 7)


@pytest.mark.parametrize(
    ("columns", "cells", "cause"),
    [
        ("Class,Level", "Paladin,3", "none of the seven classes"),
        ("Class,Level", "Fighter/Thief,3/2", "no multiclassing"),
        ("Class,Level", "Cleric,", "needs a level"),
        ("Class,Level,HD", "Cleric,3,4d6", "Make them agree"),
        ("Class,Level,AC,AAC", "Cleric,3,4,16", "disagree"),
        ("Class,Level,Con", "Cleric,3,+1", "is a modifier"),
        ("Class,Level,D,W,P,B,S", "Cleric,3,11,12,,16,15", "no save against paralysis"),
    ],
)
def test_a_row_that_is_refused(columns, cells, cause):
    sheets, (problem,) = read_text(f"Name,{columns}\nWyn,{cells}\n", game="old-school")
    assert (sheets, cause in problem) == ([], True)
