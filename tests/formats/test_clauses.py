"""Descriptions read clause by clause, and judged so where they aren't played. Every creature here is invented."""

import pytest
from formats.test_block_abilities import BLOCK, PARTS, texts, thing
from formats.test_blocks import one
from formats.test_weighing import GHOUL, HERO, REEVE

from bloodied.combat.creature.attacking import with_a_grab
from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.formats.abilities.descriptions.clauses import named, parse
from bloodied.formats.fields import read_fields, write_fields

BLAST = "Blast (Su) As a standard action, a fen thing can spray a 30-foot cone. "
VENOM = "Poison (Ex) Bite—injury; save Fort DC 15; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save."


def test_a_sentence_comes_apart_into_clauses():
    words = "anyone bitten by the fen thing must make a dc 14 will save or be dazed for 1d4 rounds."
    parsed = parse(named(words, "Fen Thing"))
    assert [(each.kind, each.says) for each in parsed.clauses] == [
        ("WHEN", "on a hit"),
        ("SAVE", "will dc 14"),
        ("ELSE", ""),
        ("HARM", "dazed"),
        ("TIME", "1d4 rounds"),
    ]


@pytest.mark.parametrize(
    ("prose", "phrases"),
    [
        (
            BLAST + "It deals 3d6 points of cold damage and staggers those in the area for 1d4 rounds. A DC 15"
            " Fortitude save negates the staggered effect but not the cold damage.",
            "3d6 cold even on a save, staggered for 1d4 rounds, Fort DC 15",
        ),
        (
            BLAST + "Creatures in the area take 6d6 points of acid damage, and 2d6 points of acid damage on the"
            " following round. A DC 15 Reflex save halves the initial damage and negates the ongoing damage.",
            "6d6 acid, 2d6 acid a round for 1 round, Reflex DC 15",
        ),
        (
            BLAST + "Creatures in the area must succeed at a DC 15 Will save or be stunned for 1d4 rounds. A creature"
            " that successfully saves is instead staggered for 1 round.",
            "stunned for 1d4 rounds, staggered for 1 round on a save",
        ),
        (
            BLAST + "Creatures in the area take 1d6 points of Wisdom damage (DC 15 Will half).",
            "1d6 Wisdom damage halved by a save",
        ),
        (
            "Gloom (Su) A creature hit by a fen thing's claw must make a DC 15 Will save or be overcome by grief for"
            " 1d6 rounds. Affected creatures take a -2 penalty on attack and damage rolls.",
            "on a hit, attack=-2 damage=-2 for 1d6 rounds",
        ),
        (
            "Gouge (Ex) If a fen thing hits with both claws, its target must make a DC 15 Fortitude save or take 1"
            " point of Charisma damage.",
            "rends, 2 claws, 1 Charisma damage",
        ),
        (
            "Hum (Su) Any creature that begins its turn within 10 feet must make a DC 15 Will save or be dazed for 1"
            " round.",
            "aura, 2 targets, once a turn, dazed for 1 round",
        ),
        (
            "Sting (Ex) Its claw deals 1d4+3 points of damage, and the target must make a DC 15 Fortitude save or be"
            " blinded for 1 round.",
            "(on a hit, blinded for 1 round",
        ),
        (
            "Spit (Ex) As a standard action, a fen thing can spit its venom as a ranged touch attack. " + VENOM,
            "ranged touch; Fort DC 15; frequency 1/round for 4 rounds",
        ),
        (
            "Surge (Ex) A creature hit by its bite takes 2d8 points of acid damage, sickening the target for 1d4 rounds"
            " (Fortitude DC 15 negates).",
            "2d8 acid, sickened for 1d4 rounds",
        ),
        (
            "Rot (Su) A creature hit by its claw must make a DC 15 Fortitude save or wither. This deals 1 point of"
            " Strength damage.",
            "on a hit, 1 Strength damage, Fort DC 15",
        ),
        (
            "Barbs (Ex) A creature that strikes a bogling with a melee weapon takes 1d6 points of piercing damage.",
            "when hit in melee, 1d6",
        ),
        ("Haze (Su) The air wavers around it. This functions as a blur spell.", "running, miss=20"),
    ],
)
def test_several_clauses_are_played_together(prose, phrases):
    sheet = thing(prose=prose)
    assert (phrases in sheet.abilities[0].text, decisive(sheet)) == (True, []), sheet.abilities[0].text
    assert read_fields(write_fields(sheet)).abilities == sheet.abilities


@pytest.mark.parametrize(
    "prose",
    [
        BLAST + "Those in the area are blinded for 1 round and affected by a feeblemind effect (DC 15 Will negates).",
        BLAST + "Those in the area take 4d6 points of fire damage and are stunned for 1 round (DC 15 Reflex half).",
        BLAST + "Those in the area must make a DC 15 Will save or be confused for 1 round. It can maintain this effect"
        " as a move action.",
        "Dart (Ex) As a standard action it can fire a dart. If the attack hits, the target must make a DC 15 Fortitude"
        " save or be stunned for 1 round.",
        "Pit (Su) As a standard action it can open a pit of four 5-foot squares (Reflex DC 14 avoids).",
        "Stings (Su) Its claws each drain a different score on a hit. One drains 1d4 points of Strength, and another"
        " drains 1d4 points of Dexterity (Fortitude DC 15 negates).",
        "Hide (Ex) A fen thing is immune to slashing weapons.",
        "Call (Sp) Once per day a fen thing can summon another fen thing.",
        "Mend (Su) As a swift action it heals 30 points of damage for each foe in sight.",
    ],
)
def test_what_is_not_understood_may_decide_a_fight(prose):
    assert decisive(thing(prose=prose), [HERO], alone=True)


def test_what_a_sentence_denies_is_not_played():
    prose = "Those in the area must make a DC 15 Will save or be shaken for 1 round. It doesn't make them panicked."
    assert [each.to for each in thing(prose=BLAST + prose).abilities[0].outcomes] == ["shaken"]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("Its claws ignore the first 10 points of an object's hardness.", "only on things"),
        ("An observer must succeed at a DC 20 Perception check to notice that it is alive.", "only on skills"),
        ("Its claws have the ghost touch ability.", "no foe is incorporeal"),
        ("A fen thing is immune to damage from water pressure.", "too small"),
        ("Once per day as an immediate action, it may reroll a Will save.", "too small"),
        ("There is a 25% chance that a critical hit against it is negated.", "too small"),
        ("Animals do not willingly attack a fen thing.", "no foe is animal"),
        ("Any creature that grapples a fen thing takes 2d6 points of fire damage.", "no foe fights unarmed"),
        ("As a full-round action it can devour a corpse to heal 40 points of damage.", "needs a corpse"),
    ],
)
def test_a_clause_that_does_little_is_passed_over(words, why):
    sheet = thing(prose=f"Knack (Ex) {words}")
    assert (decisive(sheet, [HERO]), why in explained(sheet, [HERO])[0]) == ([], True)


def test_what_needs_allies_matters_only_with_them():
    sheet = thing(prose="Chorus (Su) Two or more fen things can together use holy word as a spell-like ability.")
    assert (decisive(sheet, [HERO], alone=True), decisive(sheet, [HERO])) == ([], ["chorus"])


@pytest.mark.parametrize(
    ("listed", "deciding"),
    [("spirit touch, winding", []), ("mythic power (2/day, surge +1d6)", []), ("stony defense", ["stony defense"])],
)
def test_a_subtypes_traits_go_by_their_names(listed, deciding):
    assert decisive(thing(offence=f"Special Attacks {listed}"), [HERO, GHOUL]) == deciding


def test_a_bare_energy_among_weaknesses_is_a_vulnerability():
    assert thing(defence="Weaknesses cold").vulnerable == ("cold",)


def test_hardness_comes_off_weapons_and_energy():
    (ward,) = thing(defence="Defensive Abilities hardness 5").abilities[0].outcomes
    assert {("dr", 5, "adamantine"), ("resist", 5, "fire"), ("resist", 5, "force")} <= set(ward.modifiers)


def test_a_touch_that_a_save_halves():
    sheet = one(BLOCK.format(**PARTS).replace("bite +9 (1d6+3)", "chilling touch +6 (7d6, Fort. DC 18 half)"))
    (touch,) = sheet.abilities
    assert (sheet.attacks[0].riders, touch.dc, touch.outcomes[0].save) == (("chilling touch",), 18, "halves")


def test_a_constriction_brings_its_poison():
    sheet = thing(rider=" plus grab and poison", offence="Special Attacks constrict (1d6+3 plus poison)", prose=VENOM)
    grabs = next(each for each in sheet.attacks if "grab" in each.riders)
    assert ([each.name for each in with_a_grab(sheet, grabs)], decisive(sheet)) == (["constrict", "poison"], [])


def test_a_ghosts_moan_runs_from_its_dc():
    assert "panicked for 2d4 rounds, Will DC 18" in texts(thing(offence="Special Attacks frightful moan (DC 18)"))[0]


@pytest.mark.parametrize(("energy", "deciding"), [("fire", ["kindred energy"]), ("cold", [])])
def test_a_dragons_kindred_energy_matters_against_that_energy(energy, deciding):
    own = "breath weapon (cone, 6d6 fire, DC 15); kindred energy (not modelled: it always saves against its own kind)"
    mage = read_fields(REEVE | {"abilities": f"bolt (5d6 {energy}, Reflex DC 15)"})
    assert decisive(read_fields(REEVE | {"abilities": own.split("; ")}), [mage]) == deciding


def test_a_rogue_that_flanks_in_a_crowd_matters_only_in_one():
    prose = "Throng (Ex) It is quick on its feet. When it shares a square, it is considered to be flanking its foe."
    sheet = thing(offence="Special Attacks sneak attack +1d6", prose=prose)
    assert (decisive(sheet, [HERO], alone=True), decisive(sheet, [HERO])) == ([], ["throng"])


def test_a_mist_that_can_still_strike_may_decide_a_fight():
    assert decisive(
        thing(prose="Mist (Su) It can take a shape as gaseous form. It can make slam attacks in that form.")
    )


def test_a_stomach_hurts_though_its_poison_is_not_played():
    sheet = thing(rider=" plus grab", offence="Special Attacks swallow whole (2d6 acid plus poison, AC 15, 7 hp)")
    assert (sheet.abilities[0].outcomes[0].to, decisive(sheet)) == ("acid", ["part of swallow whole"])


def test_an_attacks_own_dice_are_not_dealt_twice():
    sheet = thing(prose="Bite (Ex) Its bite is a fearful weapon that deals 1d6 points of damage.")
    assert [each.riders for each in sheet.attacks] == [(), ()]
