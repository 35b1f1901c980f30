"""Spells, feats and class features: how a block prints them, and what the lab makes of each. All here is invented."""

import pytest
from combat.test_spells import casting as at_table
from combat.test_spells import said
from formats.test_block_abilities import thing
from lab.agreement import disagreements, gaps, played, simulated
from lab.scenes import ANN, BO, IMP, fight
from lab.test_spell_play import BLASTER, HERO, RULES, casting

from bloodied.combat.creature.abilities import usable
from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.games import PATHFINDER
from bloodied.lab import replay
from bloodied.library import read_text

SAGE = """\
Sage CR {cr}
N Medium humanoid (human)
Init +1
AC 15, touch 11, flat-footed 14
hp 80 (15d6+28)
Fort +5, Ref +5, Will +9
Melee {melee}
Spell-Like Abilities (CL 15th)
{rows}
Statistics
Str 10, Dex 12, Con 14, Int 20, Wis 10, Cha 14
Base Atk +7; CMB +7; CMD 18
"""


def innate(row, **parts):
    return thing(offence=f"Spell-Like Abilities (CL 10th)\n{row}", **parts)


def sage(rows, cr=14, melee="staff +7 (1d6)"):
    return as_fought(read_text(SAGE.format(rows=rows, cr=cr, melee=melee)).sheets[0], [HERO])


def run(sheet):
    return {each.name: each for each in sheet.abilities if each.trigger}


def open_gaps(sheet):
    return decisive(as_fought(sheet, [HERO]), [HERO], alone=True)


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("hold person, mass (DC 20)", "mass hold person"),
        ("frigid touch*\n* See the Other Book.", "frigid touch"),
        ("frigid touchUM", "frigid touch"),
        ("frigid touch (UM)", "frigid touch"),
        ("inflict crit. wounds (DC16)", "inflict critical wounds"),
        ("summon monster 3", "summon monster iii"),
        ("silent fireball", "fireball"),
    ],
)
def test_each_way_of_printing_a_name_reaches_its_row(printed, name):
    assert [each.name for each in innate(f"At will-{printed}").abilities] == [name]


def test_a_degree_that_starts_the_next_name_stays_with_it():
    assert list(run(innate("At will-fireball, greater shout, mass suggestion"))) == [
        "fireball",
        "greater shout",
        "mass suggestion",
    ]


@pytest.mark.parametrize(
    ("printed", "field", "value"),
    [
        ("confusion (single target only, DC 14)", "targets", 1),
        ("magic missile (2 missiles only)", "shots", 2),
        ("bestow curse (ranged touch attack, 30 ft.)", "touch", "ranged"),
        ("lightning bolt (CL 5th)", "caster_level", 5),
        ("lightning bolt (DC16)", "dc", 16),
        ("cold ice strike (DC 20)", "trigger", "aura"),
    ],
)
def test_its_brackets_change_it(printed, field, value):
    (spell,) = innate(f"At will-{printed}").abilities
    assert (getattr(spell, field), spell.left_out.count("changes it")) == (value, 0)


@pytest.mark.parametrize("printed", ["hold monster (vermin only)", "entangle (in water only)", "silence (self only)"])
def test_one_that_can_reach_no_character_is_not_cast(printed):
    sheet = innate(f"At will-{printed}")
    assert (run(sheet), open_gaps(sheet)) == ({}, [])


@pytest.mark.parametrize(
    ("row", "gap"),
    [
        ("At will-suggestion (only against those who drank its wine)", "other spells: suggestion"),
        ("At will-fear (DC 15, victims age ten years)", "other spells: fear"),
        ("Constant-invisibility", "other spells: invisibility"),
    ],
)
def test_what_is_not_understood_is_a_gap(row, gap):
    assert open_gaps(innate(row)) == [gap]


def test_a_feat_that_quickens_an_ability_is_no_heading():
    sheet = innate("At will-fireball (DC 15)", feats="Quicken Spell-Like Ability (fireball), Toughness")
    quick = run(sheet)["quickened fireball"]
    assert (sheet.has("toughness"), quick.trigger, quick.uses, open_gaps(sheet)) == (True, "aura", 3, [])


@pytest.mark.parametrize("rules", ["pathfinder", "dnd35"])
def test_a_globe_stops_spells_up_to_its_level(rules):
    table = at_table("fireball (CL 5, DC 40), cone of cold (CL 9, DC 40)", "4d8", rules)
    table("foe is globe; mage uses fireball on foe").has("Foe", hp=200)
    assert "no spell of level 3 gets through" in said(table)
    table("mage uses cone on foe roll=30,2").has("Foe", hp=170)


def test_spell_turning_stops_what_is_aimed_and_no_ray():
    table = at_table("magic missile (CL 1), scorching ray (CL 3)", "4d8")
    table("foe is spell-turning; mage uses magic on foe").has("Foe", hp=200)
    table("mage uses scorch on foe roll=10,12").has("Foe", hp=188)


def test_the_lab_puts_up_spell_turning_against_a_caster():
    warded = casting("spell turning (CL 13, 1/day)")
    assert not any("uses magic missile" in line for line in replay(fight([ANN, BLASTER], [warded]), run=1))
    assert any("uses magic missile" in line for line in replay(fight([ANN, BLASTER], [casting()]), run=1))


def test_a_sword_of_force_strikes_each_round_by_its_caster_level():
    strikes = usable(sage("1/day-mage's sword"), PATHFINDER)
    assert [(each.trigger, each.uses, each.attack_bonus) for each in strikes] == [("action", 1, 23), ("aura", 2, 23)]


def test_a_spell_that_is_used_again_keeps_its_guess():
    sheet = sage("1/day-storm of vengeance (DC 20)")
    assert run(sheet)["storm of vengeance"].uses == 3
    assert any("the lab assumes that the harm of its first four rounds" in gap for gap in explained(sheet))


@pytest.mark.parametrize(
    ("rows", "parts", "is_a_gap"),
    [
        ("At will-cone of cold\n1/day-antimagic field", {}, False),
        ("At will-cone of cold\n1/day-antimagic field", {"melee": "2 claws +28 (2d8+12)"}, True),
        ("1/day-antilife shell", {}, False),
        ("1/day-antilife shell, fireball", {}, True),
        ("1/day-time stop, fireball", {}, False),
        ("1/day-time stop, summon monster ix", {}, True),
        ("1/day-greater polymorph", {"cr": 12}, True),
        ("1/day-greater polymorph", {"cr": 12, "melee": "2 claws +28 (2d8+12)"}, False),
        ("1/day-liveoak", {}, False),
        ("1/day-liveoak", {"cr": 10}, True),
        ("1/day-animal growth", {"cr": 6}, False),
    ],
)
def test_a_spell_is_judged_by_what_else_its_caster_has(rows, parts, is_a_gap):
    assert bool(decisive(sage(rows, **parts), [HERO], alone=True)) == is_a_gap


def test_time_stop_gives_two_lasting_spells_and_no_attack():
    sheet = sage("1/day-time stop, polar ray, cloudkill, wall of force, displacement")
    free = [each.name for each in sheet.abilities if each.trigger == "aura"]
    assert (free, decisive(sheet)) == (["quickened cloudkill", "quickened wall of force"], [])
    assert "cloudkill" not in run(sheet)  # its one use is spent


@pytest.mark.parametrize(
    "spells",
    [
        ["earthquake (CL 15, 1/day)", "firefall (CL 7, DC 12, 1/day)"],
        ["clenched fist (CL 1, DC 12, 1/day)", "crushing hand (CL 1, 1/day)", "globe of invulnerability (CL 9, 1/day)"],
        ["aqueous orb (CL 5, DC 14, 1/day)", "icy prison (CL 1, DC 10, 1/day)", "acidic spray (CL 2, DC 14, 1/day)"],
    ],
)
def test_the_kernel_agrees_with_the_table(spells):
    scenario = fight([ANN, BO, BLASTER], [casting(*spells), IMP])
    assert disagreements(gaps([(played(scenario, RULES, 60), simulated(scenario, RULES, 600))])) == {}


@pytest.mark.parametrize(
    ("feature", "name", "words"),
    [
        ("hexes (cackle, evil eye, slumber [6 rounds]; DC 13)", "slumber", "asleep for 6 rounds"),
        ("judgment 2/day", "judgment", "attack=+2:sacred"),
        ("bane (5 rounds/day)", "bane weapon", "attack=+2 damage=+9 for 5 rounds"),
        ("quivering palm (1/day, DC 24)", "deadly palm", "death, Fort DC 24, 1/day"),
        ("unholy aura (DC 20)", "the reprisal of unholy aura", "1d6 Str"),
        ("spell turning", "spell turning", "running"),
        ("bramble armor (1d6+4, 8 rounds/day)", "bramble armor", "when hit in melee, 1d6+4"),
        ("bardic performance 20 rounds/day (as a 7th-level bard)", "inspire courage", "attack=+2"),
    ],
)
def test_a_class_feature_is_played(feature, name, words):
    sheet = thing(offence=f"Special Attacks {feature}")
    assert words in run(as_fought(sheet, [HERO]))[name].text
    assert open_gaps(sheet) == []


@pytest.mark.parametrize(
    "parts",
    [
        {"offence": "Special Attacks hexes (cackle, death curse)"},
        {"offence": "Special Attacks bardic performance 40 rounds/day (as a 16th-level bard)"},
        {"prose": "Energy Absorption (Su) It swallows any spell, and then spits it out for 10d6 points of damage."},
        {"feats": "Stunning Assault"},
    ],
)
def test_a_strong_one_stays_a_gap(parts):
    assert open_gaps(thing(**parts))


def test_a_sure_stunning_fist_is_played():
    sheet = sage("At will-light", melee="fist +30 (2d6+5)\nSpecial Attacks stunning fist (6/day, DC 30)")
    assert (run(sheet)["stunning blow"].attack_bonus, decisive(sheet)) == (30, [])


def test_a_teamwork_feat_needs_an_ally():
    sheet = thing(feats="Outflank, Rending Claws, Sea Legs")
    assert ("outflank" in decisive(sheet, [HERO], alone=True), "outflank" in decisive(sheet, [HERO])) == (False, True)
