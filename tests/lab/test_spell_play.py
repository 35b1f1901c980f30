"""Spells that hold, banish or silence, and a caster's animals, in the lab. Every creature here is invented."""

import pytest
from formats.test_block_abilities import thing
from lab.agreement import disagreements, gaps, played, simulated
from lab.scenes import ANN, BO, BRUTE, IMP, MAGE, fight

from bloodied import load_rules
from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.formats.fields import read_fields
from bloodied.formats.followers import as_summoned_by, companion, stand_in
from bloodied.games import DND35, PATHFINDER
from bloodied.lab import replay
from bloodied.lab.scenario.combatants import cast_of
from bloodied.lab.scenario.day import Member, PlannedFight, Scenario
from bloodied.library import read_text
from bloodied.library.shelves import find_creature

RULES = load_rules("pathfinder")
HERO = read_fields(ANN | {"alignment": "NG"})
BLASTER = MAGE | {"melee": "staff +0 (1d3)", "abilities": ["magic missile (CL 5)"]}
RANGER = """\
Warden CR 7
XP 3,200
Human fighter 1/ranger 7
N Medium humanoid (human)
Init +2
AC 18, touch 12, flat-footed 16
hp 60 (8d10+16)
Fort +7, Ref +7, Will +3
Melee longsword +12/+7 (1d8+4/19-20)
Statistics
Str 18, Dex 14, Con 14, Int 10, Wis 12, Cha 8
Base Atk +8; CMB +12; CMD 24
SQ hunter's bond (wolf)
"""


def one(text):
    return read_text(text).sheets[0]


def casting(*spells):
    return BRUTE | {"melee": "bite +4 (1d4+1)", "abilities": list(spells)}


def casters(rows, feats="Run", heading="Wizard Spells Prepared", **parts):
    return thing(offence=f"{heading} (CL 12th)\n{rows}", feats=feats, **parts)


def foes_of(*sheets, party=2):
    return cast_of(Scenario((Member(HERO),) * party, (PlannedFight(tuple(map(Member, sheets))),)), RULES).foes[0]


@pytest.mark.parametrize(
    "spells",
    [
        ["silence (CL 9, DC 16, 1/day)", "black tentacles (CL 1, 1/day)"],
        ["prismatic spray (CL 13, DC 8, 1/day)"],
        ["wall of force (CL 12, 1/day)", "forcecage (CL 13, DC 8, 1/day)", "spiritual weapon (CL 6, 1/day)"],
    ],
)
def test_the_kernel_agrees_with_the_table(spells):
    scenario = fight([ANN, BO, BLASTER], [casting(*spells), IMP])
    assert disagreements(gaps([(played(scenario, RULES, 60), simulated(scenario, RULES, 600))])) == {}


def test_silence_is_kept_for_a_caster_who_then_casts_nothing():
    lines = list(replay(fight([ANN, BLASTER], [casting("silence (CL 20, DC 60, 1/day)") | {"hp": 45}]), run=1))
    after = "\n".join(lines).partition("Mo: silenced")[2]
    assert after
    assert "magic missile" not in after
    assert not any("Ann: silenced" in line for line in lines)


def test_a_sorcerer_casts_its_best_spell_from_a_higher_slot():
    rows = "5th (3/day)-hold monster (DC 17)\n3rd (5/day)-fireball (DC 15)\n1st (6/day)-magic missile, sleep (DC 13)"
    sheet = casters(rows, "Empower Spell, Maximize Spell, Quicken Spell", "Sorcerer Spells Known")
    spells = {each.name: (each.trigger, each.uses) for each in sheet.abilities}
    assert (spells["empowered fireball"], spells["quickened magic missile"]) == (("action", 3), ("aura", 3))
    assert decisive(sheet) == ["maximize spell"]  # no 4th-level slot is listed


def test_several_quickened_spells_share_one_swift_action():
    sheet = as_fought(casters("7th-quickened fireball (DC 15)\n5th-quickened magic missile (2)"), [HERO])
    assert [(each.name, each.uses) for each in sheet.abilities if each.trigger] == [("quickened fireball", 3)]
    assert decisive(sheet) == []


def test_a_wall_is_no_reason_to_pass_over_another_spell():
    assert decisive(casters("5th-wall of force (3), magic jar (DC 17)")) == ["other spells: magic jar"]


def test_a_servant_that_only_the_tactics_name_is_a_gap():
    sheet = casters("1st-entangle (DC 13)\nTactics\nBefore Combat It casts liveoak each week.")
    assert decisive(sheet) == ["other spells: liveoak"]


def test_an_aura_of_law_matters_only_against_the_chaotic():
    sheet, rogue = casters("8th-shield of law"), read_fields(ANN | {"alignment": "CG"})
    assert (decisive(sheet, [HERO]), decisive(sheet, [rogue])) == ([], ["the reprisal of shield of law"])


def test_a_constant_fire_shield_burns_in_the_lab():
    sheet = casters("Constant-fire shield\nAt will-fireball (DC 15)", heading="Spell-Like Abilities")
    assert decisive(sheet) == ["other spells: fire shield"]
    fought = as_fought(sheet, [HERO])
    assert (decisive(fought), str(fought.abilities[-1].outcomes[0].amount)) == ([], "1d6+12")


def test_wild_shape_is_one_more_routine():
    sheet = as_fought(thing(offence="Special Attacks wild shape 2/day"), [HERO])
    assert [(each.name, each.bonuses, str(each.damage)) for each in sheet.attacks if each.routine] == [
        ("bite", (8,), "2d6+5"),
        ("claws", (8,), "2d4+5"),
    ]


def test_a_companion_follows_the_druids_table():
    wolf = companion("Wolf", "wolf", 7)
    assert (wolf.size, wolf.level, wolf.strength, wolf.dexterity, wolf.natural_armor) == ("large", 6, 24, 15, 8)
    assert (wolf.bab, wolf.fort, wolf.ref, wolf.will, wolf.ac) == (4, 9, 7, 3, 19)
    assert [(each.bonuses, str(each.damage), each.riders) for each in wolf.attacks] == [((11,), "1d8+10", ("trip",))]


def test_a_foe_brings_its_companion_unless_an_animal_is_there_or_it_is_a_duel():
    ranger = one(RANGER)
    master, wolf = foes_of(ranger)
    assert (master.decisive, wolf.name, wolf.fresh.sheet.level) == ((), "Warden's wolf", 4)
    assert foes_of(ranger, companion("Rex", "dog", 1))[0].decisive == ("hunter's bond",)
    assert [each.decisive for each in foes_of(ranger, party=1)] == [("hunter's bond",)]


def test_a_creature_of_the_same_list_stands_in_for_one_that_the_bestiary_lacks():
    assert [stand_in(*each) for each in [("roc", PATHFINDER), ("vrock", PATHFINDER), ("roc", DND35)]] == [
        "tyrannosaurus",
        "",
        "",
    ]
    (fiend,) = foes_of(casters("1/day-summon (level 3, 1 dire ape 40%)", heading="Spell-Like Abilities"))
    assert ([who.name for _, who in fiend.calls], fiend.decisive) == (["Dire Wolf"], ())
    assert any("stands in" in each for each in fiend.left_out)


def test_a_rider_with_a_hawk_brings_both_animals():
    text = (
        RANGER.replace("(wolf)", "(hawk)").replace("+12/+7 (1d8+4", "+6 (1d4").replace("SQ", "Feats Mounted Combat\nSQ")
    )
    master, *animals = foes_of(one(text + "Gear light horse (combat trained)"))
    assert (master.decisive, [each.name for each in animals]) == ((), ["Warden's hawk", "Warden's horse"])


def test_an_item_that_fights_counts_wherever_it_is_listed():
    sheet = one(RANGER.replace("SQ hunter's bond (wolf)", "Other Gear rope, elemental gem (earth), boots of speed"))
    assert decisive(sheet) == ["combat gear: elemental gem"]
    assert "boots of speed" in [each.name for each in sheet.abilities if each.trigger]


def test_quickened_invisibility_hides_between_blows():
    sheet = casters("At will-invisibility\n3/day-quickened invisibility", heading="Spell-Like Abilities")
    assert (decisive(sheet), decisive(as_fought(sheet, [HERO]))) == (["other spells: quickened invisibility"], [])


def test_a_great_cleave_is_a_second_blow_that_hits_less_often():
    sheet = read_fields(IMP | {"melee": "bite +14 (2d6+6)", "feats": "cleave, great cleave"})
    fought = as_fought(sheet, [HERO])
    (first, second), *_ = (each.bonuses for each in fought.attacks if each.routine)
    assert (decisive(sheet), decisive(fought), first) == (["cleave", "great cleave"], [], 14)
    assert 0 < second < first


def test_augment_summoning_strengthens_what_a_spell_calls():
    wolf = find_creature("wolf")
    called = as_summoned_by(casters("2nd-summon monster II", "Augment Summoning"), wolf, "summon monster ii")
    assert (called.hp - wolf.hp, called.attacks[0].bonuses[0] - wolf.attacks[0].bonuses[0]) == (4, 2)
