"""The later sentences of an ability that is played: those that add to it, and those that matter little."""

import pytest
from formats.test_block_abilities import texts, thing

from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.fields import read_fields, write_fields

BLAST = (
    "Blast (Su) As a standard action once every 1d4 rounds, a fen thing can fill a 30-foot cone with sparks that deal"
    " 6d6 points of fire damage (Reflex DC 16 half). "
)
NUMB = "Numbing (Ex) Anyone hit by its bite must make a DC 18 Fortitude save or be paralyzed for 1d4 rounds. "
SAP = "Sap (Su) Anyone hit by its bite must make a DC 18 Fortitude save or take 1d6 points of Dexterity damage. "


@pytest.mark.parametrize(
    ("prose", "phrase"),
    [
        (
            BLAST + "Creatures damaged by the blast must also succeed at a DC 15 Will save or be dazed for 1 round.",
            "dazed for 1 round even on a save with its own will DC 15",
        ),
        (BLAST + "Those who fail their saves also catch on fire.", "1d6 fire a round until a reflex save"),
        (NUMB + "A successful save reduces the duration to 1 round.", "paralyzed for 1 round on a save"),
        (
            NUMB + "Each round a creature is affected, it takes 1d4 points of Wisdom damage.",
            "1d4 wisdom damage a round for 1d4 rounds",
        ),
        (
            NUMB + "A paralyzed creature struck by the bite again must make another save or gain 1 negative level.",
            "1 level negated by a save if paralyzed",
        ),
        (
            NUMB + "Creatures with 10 or more Hit Dice are merely staggered for 1 round.",
            "1d4 rounds if 9 hit dice or fewer, Fort DC 18, staggered for 1 round if 10 hit dice or more",
        ),
        (
            NUMB + "Creatures with fewer than 5 Hit Dice are unconscious for 1 minute instead.",
            "unconscious for 1 minute if 4 hit dice or fewer",
        ),
        (
            BLAST + "On the following round, those that failed the save take 3d6 points of fire damage.",
            "3d6 fire a round for 1 round negated by a save",
        ),
        (SAP + "A successful save halves this damage.", "1d6 Dexterity damage halved by a save"),
        (
            BLAST + "A creature that fails the save by 5 or more is also stunned for 1 round.",
            "stunned for 1 round if it fails by 5",
        ),
        (SAP + "A creature reduced to 0 Dexterity in this way turns to stone.", "petrifies at 0"),
    ],
)
def test_a_later_sentence_is_played(prose, phrase):
    sheet = thing(prose=prose)
    assert phrase.lower() in texts(sheet)[0].lower()
    assert (sheet.abilities[0].left_out, decisive(sheet)) == ("", [])
    assert read_fields(write_fields(sheet)).abilities == sheet.abilities


@pytest.mark.parametrize(
    "prose",
    [
        BLAST + "Creatures with the water subtype take double damage from it.",
        BLAST + "A creature slain by the blast crumbles to ash, and only a wish can restore it.",
        BLAST + "A creature in metal armor takes a -2 penalty on this save.",
        BLAST + "Creatures that fail their saves are also pushed 10 feet away.",
        BLAST + "A creature already suffering from a bleed effect takes a -4 penalty on the saving throw.",
        SAP + "At the end of any round in which it moves, the victim takes 1d6 points of Dexterity damage.",
        NUMB + "A remove paralysis spell or a restoration spell ends the effect.",
        NUMB + "Any creature that touches a victim of it must make a DC 18 Fortitude save or be paralyzed too.",
    ],
)
def test_a_trifle_is_passed_over(prose):
    assert decisive(thing(prose=prose)) == []


@pytest.mark.parametrize(
    "prose",
    [
        BLAST + "Creatures that fail their saves are pushed 10 feet away and affected as by dispel magic.",
        BLAST + "A creature that fails takes 6d6 points of fire damage each round until it is doused.",
        BLAST + "Humanoids take double damage from it.",
        BLAST + "It can instead do this as a move action.",
        BLAST + "Undead within the cone, including the fen thing, are treated as having fast healing 20.",
        BLAST + "Creatures damaged by the blast must also succeed at a DC 15 Will save or be stunned.",
        NUMB + "Whether or not it saves, a creature cannot be affected again for 1 minute.",
        NUMB + "The paralysis ends if the fen thing attacks its victim.",
        NUMB + "Victims that succeed at the save take half damage.",
    ],
)
def test_what_may_decide_a_fight_still_counts(prose):
    assert decisive(thing(prose=prose)) != []
