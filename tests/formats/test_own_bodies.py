"""What a creature does with its own body, read from a block's words. Every creature here is invented."""

import pytest
from formats.test_block_abilities import BLOCK, PARTS, texts, thing
from formats.test_weighing import HERO

from bloodied.core.errors import Refused
from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.formats.abilities.reading import read_ability
from bloodied.formats.fields import read_fields, write_fields
from bloodied.library.reading import read_text

SAPS = "Sap (Su) A creature struck by its bite takes 1d4 points of Strength damage. "
PLAYED = {
    "Split (Ex) Slashing weapons and acid deal no damage to a fen thing. Instead it divides into two like things, each"
    " with half of its current hit points. A fen thing with 12 hit points or fewer can't split.": (
        "split (when dealt slashing or acid, unharmed by it, splits above 12 hp)"
    ),
    "Temper (Ex) A fen thing that takes damage in combat flies into a fury on its next turn. It gains a +4 bonus to"
    " Strength and takes a -2 penalty to AC. The fury lasts for 1 minute.": (
        "temper (free action, self, once hurt, str=+4 ac=-2 for 1 minute)"
    ),
    "Cornered (Ex) When reduced to fewer than half its hit points, a fen thing gains a +2 morale bonus on attack and"
    " damage rolls and DR 5/- until the end of the battle.": (
        "cornered (free action, self, at half hp, attack=+2:morale damage=+2:morale dr=5:- for 10 minutes)"
    ),
    "Spurt (Su) Three times per day as a swift action, a fen thing can gain the benefits of haste for 1 round.": (
        "spurt (free action, self, 3/day, once a turn, hasted for 1 round)"
    ),
    "Swell (Su) Once per day as a standard action, a fen thing can grow in size, as enlarge person, for a number of"
    " rounds equal to its Hit Dice.": "swell (an action, self, 1/day, enlarged for 6 rounds)",
    "Knit (Su) Once per day as a swift action, a fen thing can heal itself of 4d8 points of damage.": (
        "knit (free action, self, at half hp, 1/day, heals 4d8)"
    ),
    "Hide (Ex) Its hide grants it a +3 natural armor bonus. Once per day as a free action, it can gain fast healing 4"
    " for five rounds.": "hide (free action, self, once hurt, 1/day, fast healing 4 for 5 rounds)",
    "Relish (Ex) Whenever a fen thing hits a creature with its bite, it gains a +2 bonus on attack rolls for 1"
    " minute.": "relish (on a hit, its user gains attack=+2 for 1 minute)",
    "Charged (Su) Whenever a fen thing takes electricity damage, it acts as if affected by haste for 1d4 rounds.": (
        "charged (when dealt electricity, hasted for 1d4 rounds)"
    ),
    "Hearth (Su) Any attack that would deal fire damage to a fen thing instead heals 1 point of damage for every 2"
    " points of damage it would otherwise deal.": "hearth (when dealt fire, unharmed by it, heals 1 in 2)",
    "Shimmer (Su) Its outline wavers. A fen thing always has concealment.": "shimmer (running, miss=20)",
    SAPS + "It heals 3 hit points for each point of Strength damage it deals. Any healing in excess of its maximum"
    " becomes temporary hit points.": "its user gains heals 3, for each point, the excess as temporary hp)",
    SAPS + "\nGlut (Su) Whenever a fen thing deals Strength damage, it gains 6 temporary hit points.": (
        "its user gains 6 temporary hp for 1 hour)"
    ),
    SAPS + "On each successful attack, the fen thing gains 5 temporary hit points.": "its user gains 5 temporary hp",
    "Flint (Su) Once per day as a swift action, a fen thing can harden, gaining hardness 5 for 1 minute.": (
        "flint (free action, self, 1/day, dr=5:adamantine resist=5:acid"
    ),
    "Wrath (Ex) Once per day as a free action, a fen thing can rage as an 11th-level barbarian.": "str=+6:morale",
    "Torpor (Ex) A fen thing that takes cold damage is slowed for 1d4 rounds.": "(when dealt cold, slowed for 1d4",
    "Shifting (Su) It is never quite where it seems. Attacks against it have a 50% miss chance.": "(running, miss=50)",
    "Vanish (Su) A fen thing can become invisible as a swift action.": "the lab assumes that it fades again",
    "Leech (Su) It heals a number of hit points equal to half the damage dealt by its bite.": "its user gains heals 3",
    "Last Gasp (Ex) When a fen thing is slain, it makes one bite attack against an adjacent foe.": (
        "last gasp (as it dies, 1 target, 1 hits +9, 1d6+3 weapon"
    ),
}
STILL_GAPS = [
    "Bud (Ex) Slashing weapons deal no damage to it. Instead it splits into three things, each with a third of its hit"
    " points. One with 9 hit points or less cannot split.",
    "Temper (Ex) As a free action, a fen thing can gain a +8 bonus to Strength for 1 minute. Its claws then paralyze.",
    "Dash (Ex) Once per day as a free action, a fen thing can act as if affected by haste for 1 round, after which"
    " it is staggered for 1 minute.",
    "Slip (Su) A fen thing can become ethereal as a free action, and can return as a free action.",
    "Mist (Su) As a standard action it takes a misty form, as gaseous form. It can still attack in this form.",
    "Knit (Su) A fen thing gains fast healing 15 while any foe is bleeding.",
    "Jinx (Su) Any foe within 30 feet must roll each saving throw twice and take the worse result.",
    "Numb (Su) Whenever a fen thing hits a creature with its bite, it is staggered for 1d4 rounds.",
    "Hum (Su) All attacks on it have a 20% miss chance while it hums, and ranged attacks a 50% miss chance.",
    "Return (Su) One round after it is destroyed, a fen thing rises again at full hit points.",
]
PASSED = {
    "Two Minds (Ex) Whenever a fen thing must make a Will save, it can roll the saving throw twice and take the better"
    " result.": "too small",
    "Puddle (Su) As a standard action, a fen thing can turn into a puddle. In this form it gains DR 10/- and is immune"
    " to critical hits, but it cannot attack.": "can only flee",
    "Gusts (Su) Ranged attacks against a fen thing suffer a 50% miss chance.": "too small",
}


@pytest.mark.parametrize("prose", PLAYED)
def test_a_description_is_played_whole(prose):
    sheet = thing(prose=prose)
    assert any(PLAYED[prose] in each for each in texts(sheet)), texts(sheet)
    assert decisive(sheet) == []
    assert read_fields(write_fields(sheet)).abilities == sheet.abilities


@pytest.mark.parametrize("prose", STILL_GAPS)
def test_one_that_holds_more_stays_a_gap(prose):
    assert decisive(thing(prose=prose))


@pytest.mark.parametrize("prose", PASSED)
def test_a_small_one_is_passed_over_with_its_reason(prose):
    sheet = thing(prose=prose)
    assert not decisive(sheet)
    assert PASSED[prose] in " ".join(explained(sheet))


def test_a_listed_split_stops_below_its_figure():
    sheet = thing(defence="Defensive Abilities split (piercing and slashing, 10 hp)")
    assert texts(sheet) == ["split (when dealt piercing or slashing, splits above 9 hp)"]


def test_a_piece_that_dies_at_0_is_left_to_the_game_master_in_so_many_words():
    told = (
        "Split (Ex) Slashing weapons deal no damage to it. It splits into two, each with half of its hit points."
        " One with 8 hit points or less cannot split, and dies when it has 0 hit points."
    )
    assert texts(thing(prose=told))[0].endswith("by hand: one that is too small to split dies at 0 hit points)")


def test_a_swordsman_takes_up_a_club_against_an_ooze():
    ooze = thing(defence="Defensive Abilities split (slashing, 10 hp)")
    fighter = read_fields({"name": "Ann", "hit_dice": "6d10", "str": 16, "melee": "longsword +10/+5 (1d8+3)"})
    club = as_fought(fighter, [ooze]).attacks[-1]
    assert (club.name, club.bonuses, str(club.damage)) == ("improvised club", (5, 0), "1d6+3")
    assert as_fought(fighter, [thing()]) == fighter


def test_the_exceptions_to_an_immunity_to_magic_are_played():
    sheet = thing(
        defence="Immune magic",
        prose="Immune to Magic (Ex) A fen thing is immune to any spell that allows spell resistance, except magic"
        " missile. A magical attack that deals cold damage slows it (as the slow spell) for 3 rounds, with no saving"
        " throw.",
    )
    assert sheet.has("open to magic missile")
    assert "answer to cold (when dealt cold, by magic, slowed for 3 rounds)" in texts(sheet)
    assert not decisive(sheet)


@pytest.mark.parametrize(
    ("prose", "special"),
    [
        ("Dogged (Ex) A fen thing continues to fight even when its hit points are below 0.", "ferocity"),
        (
            "Teeming (Ex) It has no discernible anatomy, and is not subject to critical hits. It is immune to any spell"
            " or effect that targets a specific number of creatures. It takes half again as much damage from areas.",
            "swarm",
        ),
    ],
)
def test_a_known_body_by_another_name(prose, special):
    assert thing(prose=prose).has(special)
    assert not decisive(thing(prose=prose))


def test_a_mythic_surge_is_the_bonus_that_makes_as_many_hits():
    sheet = as_fought(thing(offence="Special Attacks mythic power (4/day, surge +1d8)"), [HERO])
    # One of three blows is mended in 1 - 0.775 ** 3 = 53% of rounds, which is 3.6 faces of each d20.
    assert texts(sheet) == ["mythic surge (free action, self, attack=+4 for 7 rounds, 1/day)"]
    assert not decisive(sheet)


def test_a_second_life_is_temporary_hit_points_in_the_lab():
    prose = "Return (Su) Once per day, 1d4 rounds after it is slain, it rises again with half its normal hit points."
    assert texts(as_fought(thing(prose=prose), [HERO])) == ["return (running, 22 temporary hp)"]
    assert decisive(as_fought(thing(prose=prose + " It explodes for 9d6 points of fire damage."), [HERO]))


def test_dual_initiative_is_two_full_attacks_or_else_a_gap():
    def twice(**parts):
        block = BLOCK.format(**PARTS | parts).replace("Init +1", "Init +9/-11, dual initiative")
        return as_fought(read_text(block).sheets[0], [HERO])

    assert "double_attacks=true" in texts(twice())[0]
    assert twice().has("pounce")
    assert not decisive(twice())
    assert decisive(twice(offence="Special Attacks breath weapon (30-ft. cone, 6d6 fire, DC 15)")) == [
        "dual initiative"
    ]


@pytest.mark.parametrize(
    "words",
    [
        "a (splits above 10 hp)",
        "a (when dealt fire, 2d6 cold)",
        "a (cone, 2d6 fire, its user heals 2 for each point)",
        "a (on a hit, once hurt, 1d6 fire)",
        "a (self, hasted, its user heals 2)",
    ],
)
def test_phrases_that_make_no_ability_are_only_shown(words):
    assert not read_ability(words).trigger


def test_a_floor_of_0_is_refused():
    with pytest.raises(Refused, match="1 or more"):
        read_ability("split (when dealt slashing, splits above 0 hp)")
