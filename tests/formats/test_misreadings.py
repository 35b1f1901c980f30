"""Abilities that could be played with the wrong target, save or cost. Every creature here is invented."""

import pytest
from formats.test_block_abilities import BLOCK, PARTS, texts, thing
from formats.test_blocks import one
from lab.test_spell_play import HERO

from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.library import read_text


def recast(old, new, **parts):
    return one(BLOCK.format(**PARTS | parts).replace(old, new))


@pytest.mark.parametrize(
    ("sort", "words", "energy"),
    [
        ("NE Large aberration", "", "negative"),
        ("N Large undead", "", "negative"),
        ("NG Large aberration", "", "positive"),
        ("NE Large aberration", "positive ", "positive"),
    ],
)
def test_an_evil_or_undead_creature_channels_negative_energy(sort, words, energy):
    sheet = recast("N Large aberration", sort, offence=f"Special Attacks channel {words}energy (3d6, DC 15, 4/day)")
    assert [each.to for ability in sheet.abilities for each in ability.outcomes] == [energy]


@pytest.mark.parametrize(("how", "touch"), [("ranged touch attack", True), ("ranged attack", False)])
def test_only_a_description_may_say_that_an_attack_is_a_touch(how, touch):
    sheet = thing(offence="Ranged gob +4 (3d6 acid)", prose=f"Gob (Ex) It can spit a gob 40 feet as a {how}.")
    assert [each.touch for each in sheet.attacks] == [False, False, touch]


def test_a_save_can_halve_one_harm_and_negate_another():
    prose = (
        "Last Gasp (Su) When it dies, all creatures within a 20-foot burst take 4d6 points of cold damage and become "
        "fatigued. A creature can halve this damage and negate the fatigue with a successful DC 15 Fortitude save."
    )
    assert [each.save for each in thing(prose=prose).abilities[0].outcomes] == ["halves", "negates"]


@pytest.mark.parametrize(
    ("action", "area", "caught"),
    [
        ("standard", "10-foot-square area", 2),
        ("standard", "20-foot-radius burst", 3),
        ("free", "10-foot-radius spread", 2),
    ],
)
def test_an_area_catches_by_its_size_and_not_by_its_range(action, area, caught):
    prose = (
        f"Silt (Ex) Once every 1d4 rounds as a {action} action, it can throw silt to a range of 60 feet. The silt "
        f"fills a {area}. Any creature in this area takes 3d6 points of acid damage (Reflex DC 15 halves)."
    )
    assert thing(prose=prose).abilities[0].targets == caught


@pytest.mark.parametrize(
    ("prose", "text"),
    [
        (
            "Gnash (Ex) When a fen thing has a victim grabbed, it deals bite damage if it succeeds on a grapple check "
            "to damage that victim.",
            "gnash (on one it holds as an action, 1d6+3)",
        ),
        (
            "Dose (Ex) A fen thing that has pinned a foe can try to drug it. It does so as a standard action. The foe "
            "must succeed at a DC 15 Fortitude save or be paralyzed for 1d4 rounds.",
            "dose (on one it holds by a grapple check as an action, paralyzed for 1d4 rounds, Fort DC 15)",
        ),
    ],
)
def test_a_harm_in_a_hold_comes_once_and_costs_its_action(prose, text):
    assert texts(thing(rider=" plus grab", prose=prose)) == [text]


def test_an_energy_can_slow_a_creature_in_place_of_harming_it():
    prose = "Torpor (Ex) Though a fen thing is immune to cold, if it would take such damage it is slowed for 2 rounds."
    assert texts(thing(prose=prose)) == ["torpor (when dealt cold, unharmed by it, slowed for 2 rounds)"]


def monk(career, base, blows):
    block = BLOCK.format(**PARTS | {"offence": "Special Attacks flurry of blows"}).replace("Atk +4", f"Atk +{base}")
    block = block.replace("bite +9 (1d6+3), 2 claws +9 (1d4+3)", f"unarmed strike {blows} (1d8+3)")
    block = block.replace("N Large aberration", f"{career}\nLN Medium humanoid (human)")
    return as_fought(read_text(block).sheets[0], [HERO])


@pytest.mark.parametrize(
    ("level", "base", "blows", "flurry"),
    [
        (1, 0, "+3", (2, 2)),
        (6, 4, "+7", (7, 7, 2)),
        (8, 6, "+9/+4", (9, 9, 4, 4)),
        (20, 15, "+18/+13/+8", (21, 21, 16, 16, 11, 11, 6)),
    ],
)
def test_the_lab_works_out_a_flurry_that_is_not_printed(level, base, blows, flurry):
    sheet = monk(f"Human monk {level}", base, blows)
    assert (sheet.attacks[-1].bonuses, decisive(sheet)) == (flurry, [])


def test_a_flurry_with_no_levels_to_go_by_is_a_gap_unless_it_is_printed():
    assert decisive(monk("Human fighter 6", 6, "+9/+4")) == ["flurry of blows"]
    assert decisive(monk("Human fighter 6", 6, "+7/+7/+2")) == []


@pytest.mark.parametrize(
    ("parts", "gap"),
    [
        ({"prose": "Schooled (Ex) It gains a monk's AC bonus and stunning fist, by its Hit Dice."}, "schooled"),
        (
            {
                "rider": " plus poison",
                "prose": "Poison (Ex) Bite-injury; save Fort DC 16; frequency once; initial effect 1 Dex; secondary "
                "effect paralysis for 1d6 rounds; cure 1 save.",
            },
            "part of poison",
        ),
    ],
)
def test_a_harm_that_would_never_come_is_a_gap(parts, gap):
    assert decisive(thing(**parts)) == [gap]


def test_a_spell_among_its_defences_is_up_though_it_is_in_its_list_too():
    spells = "Spell-Like Abilities (CL 13th)\n1/day-spell turning"
    sheet = as_fought(thing(defence="Defensive Abilities spell turning", offence=spells), [HERO])
    assert [each.trigger for each in sheet.abilities if each.name == "spell turning"] == ["running"]


@pytest.mark.parametrize(
    ("words", "decides"),
    [
        ("It points at a foe as a standard action, and that target dies unless it makes a DC 18 Fortitude save.", True),
        ("Once per day it can speak a name, and the victim is slain (Will DC 18 negates).", True),
        ("As a standard action it can stop a heart, and the target dies. A DC 18 Fortitude save negates this.", True),
        ("If a humanoid is slain by a fen thing, it rises as a zombie at the next new moon.", False),
        ("A creature that dies in its lair can't be raised.", False),
    ],
)
def test_a_death_that_it_deals_is_no_affair_of_the_dead(words, decides):
    assert decisive(thing(prose=f"Oddity (Su) {words}")) == ["oddity"] * decides


def test_a_harmless_name_does_not_excuse_double_damage():
    dash = "Rush (Ex) Once per minute it can move at ten times its speed."
    assert decisive(thing(prose=dash)) == []
    assert decisive(thing(prose=f"{dash} Its attacks that round deal double damage.")) == ["rush"]
