"""Descriptions in other words than the plainest, and those that only sound as if they mattered. All are invented."""

import pytest
from formats.test_block_abilities import thing

from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.formats.fields import read_fields, write_fields

CRY = "Cry (Su) As a standard action, a fen thing can loose a cry in a 30-foot cone. "
STING = "Sting (Ex) Anyone hit by its claw must make a DC 14 Fortitude save or "


@pytest.mark.parametrize(
    ("prose", "phrases"),
    [
        (
            "Sap (Su) Each time a fen thing damages a creature with its claw, it deals 1d4 points of Wisdom damage."
            " A successful DC 15 Will save negates the Wisdom damage.",
            "on a hit, 1d4 Wisdom damage, Will DC 15",
        ),
        (
            CRY + "Those in it must make a DC 15 Will save or be stunned for a number of rounds equal to its"
            " Charisma modifier (typically 3 rounds).",
            "stunned for 3 rounds",
        ),
        (CRY + "Those in it must make a DC 15 Will save or be dazed for 1 round per Hit Die.", "dazed for 6 rounds"),
        (
            CRY + "Large or smaller creatures in it must make a DC 15 Will save or be dazed for 2 rounds.",
            "only below huge",
        ),
        (CRY + "Any intelligent creature in it must make a DC 15 Will save or be dazed for 2 rounds.", "only 3 Int"),
        (CRY + "Those in it must make a DC 15 Will save or be unable to act for 2 rounds.", "dazed for 2 rounds"),
        (
            CRY + "Those in it must make a DC 15 Will save or be affected as if by hold monster (CL 9th).",
            "paralyzed for 9 rounds until a save",
        ),
        (
            CRY + "Those in it must make a DC 15 Will save or be affected as if by a fear spell for 2 rounds.",
            "panicked for 2 rounds, shaken for 1 round on a save",
        ),
        (
            STING + "be stunned (if it has 4 or fewer Hit Dice) or shaken (if it has more than 4 Hit Dice)"
            " for 2 rounds.",
            "stunned for 2 rounds if 4 hit dice or fewer, shaken for 2 rounds if 5 hit dice or more",
        ),
        (STING + "be shaken, stunned, or sickened for 2 rounds (the fen thing's choice).", "stunned for 2 rounds"),
        (
            STING + "become fatigued. Fatigued creatures that fail a DC 14 Fortitude save become exhausted for 1 hour.",
            "exhausted for 1 hour if fatigued",
        ),
        (
            STING + "be stunned for 1 round. A creature that is already stunned and fails its save gains"
            " 1 negative level.",
            "if stunned negated by a save",
        ),
    ],
)
def test_it_is_played(prose, phrases):
    sheet = thing(prose=prose)
    assert phrases in sheet.abilities[0].text.partition("not modelled")[0]
    assert decisive(sheet) == []
    assert read_fields(write_fields(sheet)).abilities == sheet.abilities


def test_a_choice_says_that_there_are_others():
    sheet = thing(prose=STING + "be shaken or stunned for 2 rounds (its choice).")
    assert "other choices" in sheet.abilities[0].left_out


def test_what_comes_with_a_rend_does_not_come_with_every_hit():
    prose = "Flay (Su) Whenever a fen thing damages a foe with its rend, it must make a DC 15 Will save or be stunned."
    assert not thing(prose=prose).abilities[0].trigger


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        (
            {"prose": "Knack (Su) A creature that it touches must make a DC 15 Will save or forget the last hour."},
            "known or remembered",
        ),
        (
            {"prose": "Knack (Su) It seems a man. A foe can see through this illusion with a DC 15 Will save."},
            "how it looks",
        ),
        (
            {"prose": "Knack (Su) Creatures within 30 feet must make a DC 15 Reflex save or be pushed to the shore."},
            "there is no map",
        ),
        (
            {"prose": "Knack (Su) Any mind-affecting effect that fails to affect it is reflected back on its caster."},
            "too small",
        ),
        (
            {"prose": "Knack (Su) As a standard action it can bind a foe's tongue. A DC 12 Will save resists it."},
            "better to do",
        ),
    ],
)
def test_it_is_passed_over_with_its_reason(parts, why):
    sheet = thing(**parts)
    assert (decisive(sheet), why in explained(sheet)[0]) == ([], True), explained(sheet)


@pytest.mark.parametrize(
    "prose",
    [
        "A creature that it touches must make a DC 15 Will save or forget how to fight, and take no actions for a day.",
        "Creatures within 30 feet must make a DC 15 Reflex save or be pulled into its mouth.",
        "It can teleport a creature that it touches to another world, as plane shift (Will DC 15 negates).",
        "As a standard action it can take control of a creature's body. A DC 12 Will save resists this.",
        "As a standard action it can bind the tongues of all creatures within 30 feet. A DC 12 Will save resists this.",
        "It can repair damage done to itself as a swift action, healing 0d10 points of damage.",
    ],
)
def test_its_like_with_more_to_it_may_decide_a_fight(prose):
    assert decisive(thing(prose=f"Knack (Su) {prose}")) == ["knack"]


def test_one_that_leads_other_monsters_counts_only_with_an_ally():
    sheet = thing(prose="Knack (Su) It can control any ooze within 60 feet. An ooze can resist with a DC 15 Will save.")
    assert (decisive(sheet, alone=True), decisive(sheet)) == ([], ["knack"])


@pytest.mark.parametrize(
    ("more", "deciding"), [("", []), (" It can do so in addition to its other attacks.", ["glob"])]
)
def test_a_printed_attack_is_only_told_again(more, deciding):
    prose = "Glob (Ex) As a standard action it can spit at a foe as a ranged touch attack. Creatures struck take 4d6"
    sheet = thing(offence="Ranged glob +5 touch (4d6 acid)", prose=f"{prose} points of acid damage.{more}")
    assert decisive(sheet) == deciding


def test_a_gift_to_another_counts_only_with_an_ally():
    sheet = thing(prose="Knack (Su) A creature that carries its token gains a +4 bonus on attack rolls.")
    assert (decisive(sheet, alone=True), decisive(sheet)) == ([], ["knack"])


def test_any_creature_in_the_area_is_more_than_one():
    spews = "Slag (Su) As a standard action it can spew slag on the ground. Any creature in this area takes"
    assert thing(prose=f"{spews} 9d6 points of fire damage (Reflex DC 15 halves).").abilities[0].targets == 3


def test_a_printed_attack_that_bursts_is_more_than_its_figures():
    prose = "Pod (Ex) It can hurl a pod, which deals 4d6 points of fire damage in a 10-foot-radius burst."
    assert decisive(thing(offence="Ranged pod +5 touch (4d6 fire)", prose=prose)) == ["pod"]


HUM = (
    "Hum (Su) Three times per day as a standard action, a fen thing can hum in a 30-foot cone. {}"
    " Ache: Creatures in the area take 6d6 points of sonic damage (Reflex DC 15 half)."
    " Awe: Creatures in the area must succeed at a DC 15 Will save or be stunned for 1 round.{}"
)


def test_each_option_of_an_action_is_an_ability_and_they_share_their_uses():
    sheet = thing(prose=HUM.format("It chooses one of the following effects.", ""))
    ache, awe = sheet.abilities
    assert (ache.name, ache.uses, ache.targets, ache.save) == ("hum of ache", 3, 3, "ref")
    assert (awe.name, awe.shares, awe.outcomes[0].to) == ("hum of awe", "hum of ache", "stunned")
    assert decisive(sheet) == []
    assert read_fields(write_fields(sheet)).abilities == sheet.abilities


def test_an_option_that_is_not_understood_is_a_gap_of_its_own():
    more = " Rule: Creatures in the area must succeed at a DC 15 Will save or obey it."
    assert decisive(thing(prose=HUM.format("It chooses one of the following effects.", more))) == ["hum of rule"]


def test_options_that_are_rolled_for_are_not_its_to_choose():
    sheet = thing(prose=HUM.format("Roll 1d2 for one of the following effects.", ""))
    assert decisive(sheet) in (["hum"], ["part of hum"])
