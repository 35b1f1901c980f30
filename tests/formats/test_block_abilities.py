"""Special abilities, spells and damaged pastes in stat blocks. Every creature here is invented."""

import re

import pytest
from formats.lookalikes import BRUTE, HEXER, WARDEN
from formats.test_blocks import one, wrapped
from formats.test_properties import damaged, read_or_refused, seeded
from hypothesis import given

from bloodied.core.errors import Refused
from bloodied.core.sheet import Reduction
from bloodied.formats.abilities.coverage import decisive, not_modelled
from bloodied.formats.attacks import print_attacks, read_attacks
from bloodied.formats.fields import read_fields, write_fields
from bloodied.library import read_text

BLOCK = """\
Fen Thing CR 5
N Large aberration
Init +1
AC 15, touch 11, flat-footed 14 (+1 Dex, +4 natural)
hp 45 (6d8+18)
Fort +5, Ref +3, Will +2
{defence}
Melee bite +9 (1d6+3{rider}), 2 claws +9 (1d4+3)
{offence}
Statistics
{scores}, Int 8, Wis 10, Cha 14
Base Atk +4; CMB +8; CMD 19
Feats {feats}
Special Abilities
{prose}
"""
PARTS = {"defence": "", "rider": "", "offence": "", "scores": "Str 16, Dex 12, Con 16", "feats": "Run", "prose": ""}
# A paragraph, how it reads, and the attacks that come to carry it.
PARAGRAPHS = [
    (
        "Numbing (Ex) Anyone hit by its claw must make a DC 14 Fortitude save or be paralyzed for 1d4 rounds.",
        "numbing (on a hit, paralyzed for 1d4 rounds, Fort DC 14)",
        ["claws"],
    ),
    (
        "Energy Drain (Su): Those struck by its bite gain two negative levels. The DC is 15 for the Fortitude save to "
        "remove a negative level.",
        "energy drain (2 levels, DC 15)",
        ["bite"],
    ),
    (
        "Poison (Ex): Bite—injury, Fortitude DC 13, initial damage 1d4 Dex, secondary damage 2d4 Dex.",
        "poison (Fortitude DC 13, initial 1d4 Dex, secondary 2d4 Dex)",
        ["bite"],
    ),
    (
        "Disease (Ex): Marsh ague—claw, Fortitude DC 12, incubation period 1d3 days, damage 1d4 Str.",
        "disease (marsh ague: Fortitude DC 12; incubation period 1d3 days; effect 1d4 Str; frequency 1/day; "
        "cure 2 saves)",
        ["claws"],
    ),
    (
        "Poison (Ex) Bite—injury; save Fort DC 15; frequency 1/round for 4 rounds; effect hiccups; cure 1 save.",
        "poison (Fort DC 15; frequency 1/round for 4 rounds; cure 1 save; not modelled: hiccups)",
        ["bite"],
    ),
    (
        "Poison Bite—injury; save DC 15, frequency 1/rd. for 4 rds., effect 1 Str, cure 2 saves. It smells of almonds.",
        "poison (Fort DC 15; frequency 1/rd. for 4 rds.; effect 1 Str; cure 2 saves)",
        ["bite"],
    ),
    (
        "Bile (Ex) Once every 2d4 rounds it can spew a 30-foot line of bile. Those struck by it take 4d4 points of "
        "acid damage (Reflex DC 14 halves).",
        "bile (line, 4d4 acid, Reflex DC 14, every 2d4 rounds)",
        [],
    ),
    (
        "Moan (Su) As a standard action it moans. All creatures within 60 feet must succeed on a DC 13 Will save or "
        "become panicked for 1d4 rounds. This is a mind-affecting fear effect.",
        "moan (burst, panicked for 1d4 rounds, Will DC 13, fear effect, mind-affecting)",
        [],
    ),
    (
        "Stony Gaze (Su) Turn to stone, 30 feet, Fortitude DC 16 negates.",
        "stony gaze (petrified, Fort DC 16)",
        [],
    ),
    ("Rend (Ex): If it hits with both claws, it deals an extra 2d6+4 points of damage.", "rend (2 claws, 2d6+4)", []),
]


def thing(**parts):
    return one(BLOCK.format(**PARTS | parts))


def texts(sheet):
    return [ability.text for ability in sheet.abilities]


@pytest.mark.parametrize(("prose", "text", "carriers"), PARAGRAPHS)
def test_a_paragraph(prose, text, carriers):
    sheet = thing(prose=prose)
    assert texts(sheet) == [text]
    assert [attack.name for attack in sheet.attacks if attack.riders] == carriers
    assert one(wrapped(BLOCK.format(**PARTS | {"prose": prose}), 60)) == sheet


@pytest.mark.parametrize(
    "prose",
    [
        "Burst (Su) When angered, all creatures within 20 feet take 6d6 points of fire damage (Reflex DC 15 half).",
        "Thorns (Ex) A creature that insults it by moonlight takes 1d8 points of damage.",
        "Wither (Su) Anyone hit by its bite must make a DC 15 Will save or age ten years.",
    ],
)
def test_what_hangs_on_a_circumstance_is_only_shown(prose):
    sheet = thing(prose=prose)
    (ability,) = sheet.abilities
    assert (ability.trigger, decisive(sheet)) == ("", [ability.name])
    assert ability.left_out.lower() == prose.partition(") ")[2].lower()


def test_a_second_harm_is_not_lost():
    sheet = thing(prose=PARAGRAPHS[0][0] + " A victim that fails twice dies.")
    assert (sheet.abilities[0].left_out, decisive(sheet)) == ("A victim that fails twice dies.", ["part of numbing"])


def test_lore_decides_nothing():
    sheet = thing(prose="Mudlark (Ex) A fen thing can lie in wet mud for a whole winter, and needs no food meanwhile.")
    assert (len(sheet.abilities), decisive(sheet)) == (1, [])


def test_a_paragraph_gives_a_save_to_what_the_attack_spells_out():
    prose = "Sap (Su) Those hit by its bite must make a DC 17 Fortitude save or take 1d6 points of Constitution drain."
    sheet = thing(rider=" plus 1d6 Con drain", prose=prose)
    assert [(ability.name, ability.dc) for ability in sheet.abilities] == [("1d6 con drain", 17)]
    assert sheet.attacks[0].riders == ("1d6 con drain",)


def test_improved_grab_goes_with_the_attack_that_it_names():
    warden = one(WARDEN.replace("Chill gaze", "Improved grab, constrict 1d8+4") + "Improved Grab (Ex): It must bite.")
    assert ([attack.riders for attack in warden.attacks], texts(warden)) == ([(), ("grab",), ()], ["constrict (1d8+4)"])


def test_spell_lists():
    sheet = thing(
        offence="Spell-Like Abilities (CL 6th)\nConstant—blur, detect magic\n3/day—scorching ray\n"
        "Cleric Spells Prepared (CL 5th)\n3rd—cure serious wounds, song of sleep\n"
        "2nd—hold personD (2, DC 15) lesser restoration\n1st—bless cure light wounds (2)\n0 (at will)—light\n"
        "D Domain spell; Domains Law, War"
    )
    spells = {ability.name: ability for ability in sheet.abilities}
    assert list(spells)[:5] == ["blur", "scorching ray", "hold person", "lesser restoration", "bless"]
    assert (sheet.cures, sheet.caster_level, spells["blur"].trigger) == (((1, 2), (3, 1)), 5, "running")
    assert (spells["hold person"].dc, spells["hold person"].uses, spells["scorching ray"].caster_level) == (15, 2, 6)
    assert decisive(sheet) == ["other spells: song of sleep"]


def test_a_block_printed_with_buffs_says_so():
    hexer = one(HEXER.replace("When calm, her", "Without rage and mage armor, her"))
    assert {"already raging", "already mage-armor"} <= set(hexer.special)
    assert "its figures are as printed, with rage, mage armor already counted" in hexer.assumed
    assert "mage armor" not in [ability.name for ability in hexer.abilities]


def test_stoneskin_runs_out():
    sheet = thing(defence="DR 10/adamantine (150 points)")
    assert (sheet.dr, texts(sheet)) == ((), ["stoneskin (running, dr=10:adamantine points=150)"])


@pytest.mark.parametrize(
    ("rest", "line", "text"),
    [
        ("bite (1d6 + poison); Special: lethal poison (+2 save)", "1d6 plus poison", "poison (Fort DC 13, death)"),
        ("bite (1d6); Special: drains 2 levels with hit", "1d6 plus energy drain", "energy drain (2 levels)"),
        ("bite (1d6 + level drain)", "1d6 plus energy drain", "energy drain (1 level)"),
    ],
)
def test_old_school_poison_and_drain(rest, line, text):
    (sheet,), _ = read_text(f"Lurker: HD 2; AC 6[13]; Save 16; Atk {rest}.", game="pathfinder")
    assert (print_attacks(sheet.attacks), texts(sheet), sheet.special) == (f"bite +2 ({line})", [text], ())


def test_the_source_is_kept():
    assert read_text(BRUTE).sheets[0].source.split("\n")[-1].startswith("Poison (Ex) Bite")


def test_sides():
    assert (one(HEXER).role, one(HEXER).side) == ("character", "foes")
    assert one(HEXER.replace(" CR 6", "").replace("XP 2,400\n", "")).side == "party"
    assert read_fields({"name": "Reeve", "role": "character", "hit_dice": "6d10", "cr": "5"}).side == "party"


@pytest.mark.parametrize("text", [BRUTE, WARDEN])
def test_words_split_by_a_pdf(text):
    broken = re.sub(r"\b(elec|regen|great|Tough|poi|bludg|Re)(?=[a-z]{3})", "\\1-\n", text)
    assert one(broken.replace("fi", "ﬁ ").replace("fl", "ﬂ ").replace("eff", "eﬀ ")) == one(text)


@pytest.mark.parametrize("mark", ["B", "M", "[B]", " (B)", "*", "†", "ᴮ", "APG", "1"])
def test_marks_on_feats(mark):
    assert thing(feats=f"Diehard{mark}, Iron Will{mark}").feats == ("diehard", "iron will")


def test_base_and_present_scores():
    sheet = thing(scores="Str 16/20, Dex 12 (16), Con 14/10")
    assert (sheet.strength, sheet.dexterity, sheet.constitution) == (20, 12, 10)
    assert sheet.assumed == ("the first figure of dex 12 (16)",)


@pytest.mark.parametrize("between", [", ", "; ", " and ", ", DR ", " "])
def test_several_kinds_of_dr(between):
    sheet = thing(defence=f"DR 10/cold iron and good{between}5/—")
    assert (sheet.dr, sheet.special) == ((Reduction(10, "cold iron and good"), Reduction(5)), ())


def test_immunities():
    sheet = thing(defence="Immune stunning, mind-affecting effects sleep, magic missile, moonbeams, energy drain")
    assert sheet.immune == ("stunned", "mind-affecting", "asleep", "energy drain")
    assert sheet.unread == ("immune magic missile", "immune moonbeams")


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Crossbow, Hand +9 (1d4/19-20/x2)", "hand crossbow +9 (1d4/19-20)"),
        ("+1 Sword, Bastard +9 (1d10+4/20/x3)", "+1 bastard sword +9 (1d10+4/x3)"),
        ("axe +3 (ld6+3)", "axe +3 (1d6+3)"),
        ("axe +3 (Id1O+l plus ld6 fire)", "axe +3 (1d10+1 plus 1d6 fire)"),
        ("axe +3 (Zd6+3)", ""),
    ],
)
def test_attacks_as_builders_and_scanners_write_them(line, read):
    attacks, unread = read_attacks(line)
    assert (print_attacks(attacks), bool(unread)) == (read, not read)


def test_a_hostile_line_is_refused():
    with pytest.raises(Refused, match="limit of 20,000 stat blocks"):
        read_text("AC 5 HD 1 " * 200_000)


@seeded
@given(damaged([prose for prose, _, _ in PARAGRAPHS]), damaged(["Special Attacks web (+5 ranged, DC 12), burn (1d4)"]))
def test_damaged_paragraphs(prose, offence):
    reading = read_or_refused(read_text, BLOCK.format(**PARTS | {"prose": prose, "offence": offence}))
    for sheet in reading.sheets if reading else ():
        assert read_fields(write_fields(sheet)) == sheet


def test_spells_with_no_list_may_decide_a_fight():
    prose = "Spell-Like Abilities: At will—light. Caster level 3rd.\nSpells: It casts spells as a 9th-level cleric."
    assert decisive(one(WARDEN.replace("Chill gaze", "Spell-like abilities") + prose)) == ["spells"]


def test_a_harmless_name_hides_no_threat():
    prose = "Tongue (Ex) A creature that touches its tongue must make a DC 15 Fortitude save or die."
    assert (decisive(thing(prose=prose)), decisive(thing(prose="Tongue (Ex) It is long."))) == (["tongue"], [])


def test_figures_are_read_beside_an_unknown_harm():
    sheet = thing(rider=" plus grab", offence="Special Attacks constrict (tail slap, 2d6+4 plus brine)")
    assert texts(sheet) == ["constrict (tail slap, 2d6+4; not modelled: plus brine)"]
    assert decisive(sheet) == ["part of constrict"]


def test_special_qualities_that_fight_are_run_or_named():
    qualities = "Run\nSQ lay on hands (3d6, 5/day), rogue talents (bleeding attack +6, resiliency), wild empathy +4"
    sheet = one(BLOCK.format(**PARTS | {"feats": qualities}))
    assert [ability.name for ability in sheet.abilities] == ["lay on hands", "rogue talents"]
    assert not_modelled(sheet) == decisive(sheet) == ["rogue talents"]
