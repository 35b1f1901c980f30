"""An unplayed description is judged by the most that it could do, and how often. Every creature here is invented."""

import pytest
from formats.test_block_abilities import thing

from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.formats.abilities.judging.mentions import without_mentions
from bloodied.formats.abilities.judging.rests import share_of_rest

SMALL = "too small to decide it"
NUMB = "Numbing (Ex) Anyone hit by its claw must make a DC 14 Fortitude save or be staggered for 1 round. "


@pytest.mark.parametrize(
    ("sentence", "left"),
    [
        ("when OWNER is poisoned, it sings.", "~ it sings."),
        ("it has a +4 bonus on saves against poison, paralysis, and sleep.", "it has a +4 bonus on saves ~."),
        ("a creature that is stunned by it must save against poison or die.", "a creature ~ must save ~ or die."),
        ("it takes 1d4 points of damage as the barbs drain its will.", "it takes 1d4 points of damage~."),
        ("creatures without eyes are immune to this effect.", ""),
        ("if it hits it deals 2d6 points of damage, and flees.", "~ deals 2d6 points of damage, and flees."),
    ],
)
def test_what_is_only_mentioned_is_struck_out(sentence, left):
    assert without_mentions(sentence) == left


@pytest.mark.parametrize(
    ("prose", "why"),
    [
        ("It does not age. Barring death from violence or disease, it can live for a thousand years.", "longer"),
        ("It gains a profane bonus to AC and on all saving throws equal to its Charisma modifier.", "in its figures"),
        (
            "By concentrating for 1 minute, it grows a shell. In this form, it gains damage reduction 10/magic.",
            "longer",
        ),
        ("A destroyed thing can be worn as armor. Such a suit functions as +1 full plate.", "only on the dead"),
        (
            "This works like the druid's wild empathy, but only on eels. It has a +4 bonus on the check.",
            "senses or speech",
        ),
        (
            "It must make a Bluff check to mimic a voice. The listener takes a -8 penalty on Sense Motive checks.",
            "skills",
        ),
        ("As a full-round action, it deals 12d6+20 points of damage to an adjacent structure.", "only on things"),
        ("Whenever it scores a critical hit, the target must make a DC 15 Will save or lose its own name.", SMALL),
        ("When it kills a foe, it gains a +2 morale bonus on attack rolls and to Strength for 1 minute.", SMALL),
        ("As a standard action, it can give one creature a -2 penalty on Will saves for 1 minute.", "better to do"),
        ("In combat, there is a cumulative 1% chance each round that it goes berserk and attacks anyone.", SMALL),
        ("Its carrying capacity is triple that of a horse.", "no harm to a foe"),
    ],
)
def test_a_description_that_cant_decide_a_fight_is_passed_over_with_its_reason(prose, why):
    sheet = thing(prose=f"Knack (Ex) {prose}")
    (told,) = (each for each in explained(sheet) if each.startswith("knack"))
    assert (decisive(sheet), why in told) == ([], True), told


@pytest.mark.parametrize(
    "prose",
    [
        # A mention of one thing doesn't hide a deed beside it.
        "When it is reduced to 0 hit points, its bones reform 1d4 rounds later into two smaller things.",
        "While it is immune to its own fumes, any creature that comes within 5 feet is affected (see below).",
        "When it hits with a claw, it can, as a swift action, use one of its spell-like abilities.",
        "Whenever a foe moves next to it, it can make an attack of opportunity against that foe and one more.",
        "A creature bitten by it cannot cast spells for 1 round.",
        "If it succeeds at a Will save against a spell, it is completely unaffected by that spell.",
        "When a creature within 30 feet casts a spell, it can attempt a check to turn that spell on another target.",
        "Any creature that strikes it while it is angry becomes stuck fast.",
        # Nor does a word of moving, of senses or of skills.
        "It can take a liquid form as a swift action. In this form its DR becomes 15/adamantine or silver.",
        "It flies into a frenzy whenever it hits, and adds its Charisma modifier (+7) to all damage rolls.",
        "Any creature that sees it must make a DC 18 Will save or stand and stare until it is out of sight.",
        "It can make a Stealth check to hide in plain sight. Attacks against it then have a 50% miss chance.",
        "It exudes an aura that functions as calm emotions (Will DC 15 negates).",
        "It twists aside as it moves, and gains a +30 dodge bonus against any touch attack.",
        "It can shift from the Ethereal to the Material Plane as a free action, and shift back as a move action.",
        "When it is hurt, its bite is resolved against the target's touch AC. It ignores an object's hardness.",
        "It can force a hood onto an opponent. Doing so does not provoke an attack of opportunity.",
        # What comes seldom may still kill, and what takes an action may be worth it.
        "On a critical hit, its claw acts as a vorpal weapon.",
        "Whenever it scores a critical hit, the target must make a DC 15 Fortitude save or die.",
        "As a standard action, it can make all who look on it take a -6 penalty on attack rolls and AC for 1 minute.",
        "As a standard action, it can fade from sight, as greater invisibility, in any shadow.",
        "Its thrown rocks burst, dealing 1d6 points of fire damage for every Hit Die that it has.",
        "A creature slain by it rises as a thing under its control in 1d4 rounds, and fights for it.",
        # The rules are somewhere else.
        "Rules for its immortality and its other traits can be found on page 306.",
        "It knows a number of songs, each of which has its own effect.",
    ],
)
def test_one_that_may_is_not(prose):
    assert decisive(thing(prose=f"Knack (Su) {prose}")) != []


@pytest.mark.parametrize(
    ("rest", "deciding"),
    [
        ("This duration stacks with multiple hits.", []),
        ("A creature with a chaotic alignment gains a +4 bonus on this save.", []),
        ("If the hit is a critical hit, the target is instead stunned for 1d4 rounds.", []),
        ("As long as a creature is staggered by this effect, it takes a -2 penalty on Will saves.", []),
        ("Whether or not it saves, a creature cannot be affected again for 1 minute.", []),
        ("The victim must also make a DC 14 Will save or be subject to a warp of reality.", ["part of numbing"]),
    ],
)
def test_the_rest_of_a_played_ability(rest, deciding):
    assert decisive(thing(prose=NUMB + rest)) == deciding


def test_the_same_harm_once_more_is_not_a_retelling():
    sheet = thing(prose=NUMB)
    retold, again = (
        f"the victim must {also}make a dc 14 fort save or be staggered for 1 round." for also in ("", "also ")
    )
    assert [share_of_rest(sheet.abilities[0], rest, sheet) for rest in (retold, again)] == [0, 1]
