import textwrap
from dataclasses import replace

import pytest
from formats import lookalikes
from formats.lookalikes import BLOCKS, BRUTE, HEXER, NEWTS, WARDEN

from bloodied.core.sheet import Reduction
from bloodied.formats.attacks import print_attacks
from bloodied.library import read_text, write_toml


def one(text):
    (sheet,), problems = read_text(text)
    assert problems == []
    return bare(sheet)


def bare(sheet):
    """Without the text that it was read from."""
    return replace(sheet, source="")


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def test_pathfinder_monster():
    brute = one(BRUTE)
    assert (brute.name, brute.role, brute.cr, brute.size) == ("Marsh Brute", "monster", "5", "large")
    assert (brute.type, brute.hp, brute.hit_dice, brute.racial_hit_dice) == ("monstrous humanoid", 57, (), (10,) * 6)
    assert (brute.ac, brute.armor, brute.natural_armor, brute.shield, brute.dodge) == (19, 4, 5, 1, 1)
    assert (brute.bab, brute.fort, brute.ref, brute.will, brute.initiative, brute.heal_skill) == (6, 9, 4, -1, -1, 3)
    assert (brute.dr, brute.resist) == ((Reduction(5, "cold iron or good"),), (("acid", 5), ("cold", 10)))
    assert (brute.immune, brute.vulnerable, brute.sneak) == (("poison", "asleep"), ("electricity",), 2)
    assert (brute.regeneration, brute.regeneration_stopped_by) == (3, ("cold iron", "fire"))
    assert brute.feats == ("dodge", "power attack", "toughness", "weapon focus (greataxe)")
    assert (set(brute.special), brute.sr, brute.side) == ({"ferocity", "+2 vs. fear"}, 14, "foes")
    assert (brute.touch_ac, brute.flat_footed_ac, brute.cmb, brute.cmd, brute.intelligence) == (9, 18, 12, 22, 6)
    assert [ability.text for ability in brute.abilities] == [
        "breath weapon (30-ft. cone, DC 17, 4d6 acid)",
        "rend (2 claws, 1d6+7)",
        "poison (Fort DC 19; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save)",
    ]
    assert print_attacks(brute.attacks[:3]) == (
        "+1 greataxe +11/+6 (3d6+8/19-20/x3 plus 1d6 fire), bite +5 (1d8+2 plus poison) "
        "or 2 claws +10 (1d6+5 plus grab)"
    )
    assert (brute.attacks[0].tags, brute.attacks[3].kind, brute.unread) == ({"magic", "evil", "slashing"}, "ranged", ())


def test_base_statistics_are_not_the_creature():
    hexer = one(HEXER)
    assert (hexer.hp, hexer.ac, hexer.strength, hexer.constitution) == (64, 14, 18, 18)
    assert print_attacks(hexer.attacks) == "mwk quarterstaff +9 (1d6+6)"


def test_class_levels():
    hexer = one(HEXER)
    assert (hexer.role, hexer.class_group, hexer.hit_dice) == ("character", "arcane", (12, 12, 6, 6, 6, 6, 6))
    assert one(HEXER.replace("barbarian 2/evoker 5", "warrior 2/adept 5")).role == "monster"
    assert one(HEXER.replace("evoker 5", "bog seer 5")).racial_hit_dice == ()
    classed = one(BRUTE.replace("XP 1,600", "XP 1,600\nMale brute rogue 2").replace("6d10+24", "6 HD; 2d8+4d10+24"))
    assert (classed.role, classed.hit_dice, classed.racial_hit_dice) == ("monster", (8, 8), (10,) * 4)


@pytest.mark.parametrize(
    ("gear", "armor"), [("spellbook", 0), ("bracers of armor +4", 0), ("chain shirt", 4), ("leather armor", 2)]
)
def test_only_worn_armour_is_armor(gear, armor):
    assert one(HEXER.replace("spellbook", gear)).armor == armor


def test_defences_with_a_proviso():
    hexer = one(HEXER)
    assert (hexer.dr, hexer.immune, hexer.has("ferocity")) == ((), (), False)
    assert hexer.unread == ("dr 10/magic (ranged attacks only; 50 points)",)
    (ward,) = [ability for ability in hexer.abilities if ability.trigger == "running"]
    assert ward.outcomes[0].modifiers == (("immune", 1, "fire"), ("points", 60, ""))


def test_commas_lost_at_line_ends():
    lost = BRUTE.replace("Dodge, Power Attack, Tough", "Dodge\nPower Attack\nTough").replace(
        "fire), bite", "fire)\nbite"
    )
    assert one(lost.replace("poison, sleep", "poison\nsleep")) == one(BRUTE)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("Brute CR", "Brute\nCR"),
        lambda text: text.replace("\nMelee", "\n**Melee**").replace("Marsh", "## Marsh"),
        lambda text: text.replace("\nMelee", "\nmelee").replace("Special Attacks", "Special attacks"),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("hp 57", "hp57").replace("6, Wis", "6Wis"),
        lambda text: text.replace("DR 5", "\x1b[1mDR\x1b[0m 5"),
    ],
)
def test_other_pathfinder_layouts(change):
    assert one(change(BRUTE)) == one(BRUTE)


def test_a_character_has_no_cr():
    assert one(HEXER.replace(" CR 6", "")) == replace(one(HEXER), cr="")


def test_srd_block():
    warden = one(WARDEN)
    assert (warden.hp, warden.hit_dice, warden.racial_hit_dice, warden.cr) == (33, (10, 10), (12, 12, 12), "1/2")
    assert (warden.ac, warden.armor, warden.shield, warden.natural_armor, warden.constitution) == (21, 6, 2, 2, None)
    assert (warden.dr, warden.fast_healing, warden.feats) == (
        (Reduction(5, "bludgeoning"),),
        2,
        ("cleave", "toughness"),
    )
    assert set(warden.immune) >= {"acid", "electricity", "asleep", "cold", "critical hits"}
    assert (warden.resist, warden.vulnerable, warden.unread) == ((("sonic", 5), ("force", 10)), ("fire",), ())
    assert [(attack.name, attack.kind, attack.routine) for attack in warden.attacks] == [
        ("longsword", "melee", 0),
        ("bite", "melee", 0),
        ("longbow", "ranged", 0),
    ]
    assert one(WARDEN.replace(":\t", "\t")) == warden


def test_a_rare_type_is_not_taken_for_the_name():
    warden = one(WARDEN.replace("Undead (Cold)", "Deathless"))
    assert (warden.name, warden.size, warden.type) == ("Barrow Warden, 2nd-Level Fighter", "medium", "deathless")


def test_size_is_told_from_ac_when_missing():
    elder = read_text(NEWTS.replace("\tSmall Animal\tLarge Animal\n", "")).sheets[1]
    assert (elder.size, elder.assumed) == ("large", ("size large, from its AC",))


def test_a_column_for_each_creature():
    newt, elder = read_text(NEWTS).sheets
    assert (newt.name, newt.size, newt.hp, newt.level, newt.strength) == ("Cave Newt", "small", 2, 1, 8)
    assert (elder.name, elder.size, elder.hp, elder.strength, elder.ac) == ("Elder Cave Newt", "large", 26, 19, 14)
    assert newt.resist == elder.resist == (("fire", 5),)
    markdown = "".join(f"| {line} |\n" for line in NEWTS.replace("\t", " | ").splitlines())
    assert read_text(markdown).sheets == [newt, elder]


def test_columns_that_lost_their_tabs_are_refused():
    sheets, (problem,) = read_text(NEWTS.replace("\t", " "))
    assert sheets == []
    assert "no tabs" in problem


@pytest.mark.parametrize(
    ("text", "figures", "line", "unread"),
    [
        (
            lookalikes.BASIC_FANTASY,
            ("Hound, Bog", 9, 41, 15, 8),
            "2 claws +8 (1d4), bite +8 (2d6 plus poison), tail +8 (1d6)",
            (),
        ),
        (lookalikes.ESSENTIALS, ("Mire Ape", 3, 13, 13, 12), "2 claw +2 (1d4), bite +2 (1d6 plus paralysis)", ()),
        (lookalikes.WIZARDRY, ("Fen Bear", 4, 19, 12, 13), "2 claws +4 (1d3), bite +4 (1d6)", ()),
        (
            lookalikes.HALBERDS,
            ("Crab, Moss", 2, 9, 16, 12),
            "attack +2 (1d6), attack +2 (1d6 plus pinch)",
            (),
        ),
        (
            "Imp (AC 7, HD 1/2, hp 3, #AT 1, D 2-8, Sv NM)",
            ("Imp", 1, 3, 12, 14),
            "attack +0 (2d4)",
            (),
        ),
        (
            "Tomb Rat\nA rat grown fat on the dead.\nArmor Class 7 [12]\nHit Dice 1-1 (3hp)\n"
            "Attacks 1 × bite (1d3) or 1 × rock (1d2)\nTHAC0 19\nSaving Throws D14 W15 P16 B17 S18 (NH)",
            ("Tomb Rat", 1, 3, 12, 14),
            "bite +0 (1d3), rock +0 (1d2)",
            (),
        ),
    ],
)
def test_old_school(text, figures, line, unread):
    (sheet,), _ = read_text(text, game="pathfinder")
    assert (sheet.name, sheet.level, sheet.hp, sheet.ac, sheet.save) == figures
    assert (print_attacks(sheet.attacks), sheet.unread) == (line, unread)


@pytest.mark.parametrize("width", [40, 80])
@pytest.mark.parametrize("text", [*BLOCKS, BRUTE.replace("Marsh", "Exceedingly Old and Bad-Tempered Northern Marsh")])
def test_wrapping_changes_nothing(text, width):
    assert one(wrapped(text, width)) == one(text)


@pytest.mark.parametrize("gap", ["", "\n"])
def test_many_games_in_one_paste(gap):
    sheets, problems = read_text("Tonight\n\n" + gap.join(BLOCKS))
    assert ([bare(sheet) for sheet in sheets], problems) == ([one(block) for block in BLOCKS], [])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (HEXER.replace("hp 64 (7 HD; 2d12+5d6+28)\n", ""), "line 29 (Hedge Hexer): It has no hp line"),
        (WARDEN.replace("3d12+3 plus 2d10", "as its master"), "Can't find hit dice"),
        ("Slug HD 2 AC soft 1d4 F1 MV 3\n", "Can't understand the armour class"),
        ("Yeti\nLarge monstrosity\nArmor Class 12\nHit Points 51 (6d10 + 18)\n\n", "line 31: There are figures here"),
    ],
)
def test_a_bad_block_is_named_and_hides_no_other(bad, cause):
    sheets, (problem,) = read_text(BRUTE + "\n" + bad + WARDEN)
    assert [bare(sheet) for sheet in sheets] == [one(BRUTE), one(WARDEN)]
    assert cause in problem


def test_toml_reads_back_the_same():
    sheets = [sheet for text in lookalikes.EVERYTHING for sheet in read_text(text).sheets]
    assert read_text(write_toml(sheets)) == (sheets, [])


def test_one_figure_for_several_resistances():
    (imp,) = read_text("Imp CR 2\nN Tiny outsider\nAC 15\nhp 16 (3d10)\nResist acid, cold, and fire 10").sheets
    assert dict(imp.resist) == {"acid": 10, "cold": 10, "fire": 10}


@pytest.mark.parametrize(
    ("line", "noted"),
    [
        ("30 (normally 34; 4d10+8)", "normally 34"),
        ("30 (currently 12) (4d10+8)", "currently 12"),
        ("30, currently 12 (4d10+8)", "currently 12"),
        ("12/30 (4d10+8)", "12/30"),
        ("30 plus 5 temporary (4d10+8)", ""),
        ("30 (HD 4d10+8)", ""),
        ("30 [4d10+8]", ""),
        ("30; 4d10+8", ""),
    ],
)
def test_words_beside_the_hit_dice(line, noted):
    (sheet,), _ = read_text(f"Warden CR 2\nLN Medium humanoid\nAC 10, touch 10\nhp {line}\nFort +6, Ref +1, Will +2")
    assert (sheet.hp, sheet.racial_hit_dice, sheet.special) == (30, (10,) * 4, ())
    assert [note.rpartition("says ")[2] for note in sheet.assumed if "health" in note] == ([noted] if noted else [])


def test_an_aura_ends_where_the_ac_begins():
    (sheet,), _ = read_text(
        "Reek CR 2\nN Medium ooze\nInit +0\nAura stench (DC 13)\nAC 15, touch 11, flat-footed 15\nhp 30 (4d8+12)"
    )
    assert ([each.name for each in sheet.abilities], sheet.special) == (["stench"], ())
