"""The rules and subtypes of the later Bestiaries, charges in any words, and later saves. Every creature is invented."""

import pytest
from formats.test_block_abilities import BLOCK, PARTS, one, thing

from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.formats.statblocks.subtypes import KIN
from bloodied.games import PATHFINDER
from bloodied.games.d20.sight import sees_through

NAMED = (
    *("block attacks", "poisonous blood (dragon bile)", "psychic resilience", "unstoppable", "recovery", "second save"),
    *("abyssal resurrection", "mythic immortality", "soul armor", "display of strength", "dragon cantrips", "massive"),
    *("recuperation", "otherworldly insight", "easy to call", "emotional focus", "skip between", "hurl foe"),
    *("plantbringer", "seed of life", "mistsight", "demon lord traits", "mental static (DC 18)", "emotion (DC 17)"),
)
CHILL = "Chill (Su) A creature hit by its bite must succeed at a DC 15 Fortitude save or be "


def edited(old, new, **parts):
    return one(BLOCK.format(**PARTS | parts).replace(old, new))


def fought(sheet):
    return as_fought(sheet, [thing()])


@pytest.mark.parametrize("name", NAMED)
def test_a_named_rule_is_no_gap(name):
    assert decisive(thing(defence=f"Defensive Abilities {name}"), alone=True) == []


@pytest.mark.parametrize("name", ["formless", "mythic magic 3/day", "pinning stomp"])
def test_one_that_may_decide_a_fight_is_still_a_gap(name):
    assert decisive(thing(offence=f"Special Attacks {name}"))


@pytest.mark.parametrize(("counts", "twice"), [("+21/+1", True), ("+5/–15", True), ("+5/+3", False), ("+5", False)])
def test_two_counts_that_are_20_apart_are_dual_initiative(counts, twice):
    assert edited("Init +1", f"Init {counts}").has("dual initiative") == twice


@pytest.mark.parametrize("subtype", KIN)
def test_every_subtypes_defences_are_read(subtype):
    sheet = edited("aberration", "outsider", defence=f"Immune {subtype} traits")
    if subtype == "great old one":
        sheet = edited("aberration", f"outsider ({subtype})")
    assert f"the defences of any {subtype}, as it prints none" in sheet.assumed
    assert (sheet.unread, decisive(sheet)) == ((), [])


def test_a_block_that_prints_its_own_defences_is_taken_at_its_word():
    bare, own = (edited("aberration", "outsider (devil)", defence=each) for each in ("", "Immune fire"))
    assert (bare.immune, dict(bare.resist)) == (("fire", "poison"), {"acid": 10, "cold": 10})
    assert (own.immune, own.resist) == (("fire",), ())


def test_a_kaiju_is_not_flanked_and_fights_on():
    kaiju = edited("aberration", "magical beast (kaiju)")
    assert "flanking" in PATHFINDER.immunities(kaiju)
    assert (kaiju.has("ferocity"), kaiju.fast_healing, dict(kaiju.resist)["negative"]) == (True, 30, 30)


def test_a_robots_weakness_to_criticals_is_not_lost():
    robot = thing(defence="Weaknesses vulnerable to critical hits and electricity")
    assert robot.vulnerable == ("electricity",)
    assert explained(robot) == ["vulnerable to critical hits (too small to decide it)"]


def test_a_protean_heals_by_changing_shape():
    (mends,) = edited("aberration", "outsider (protean)", feats="Run\nSQ change shape (polymorph)").abilities
    assert (mends.on, mends.uses, mends.outcomes[0].kind, mends.outcomes[0].average) == ("self", 1, "heal", 60)


@pytest.mark.parametrize("sense", ["thoughtsense 60 ft.", "spiritsense"])
def test_a_sense_that_serves_as_blindsight(sense):
    assert sees_through(edited("Init +1", f"Init +1; Senses {sense}"))


def test_heat_comes_with_every_blow_unless_it_is_printed_there():
    bare, printed = (thing(offence="Special Attacks heat (1d6 fire)", rider=each) for each in ("", " plus 1d6 fire"))
    assert [each.riders for each in bare.attacks] == [("heat",), ("heat",)]
    assert [each.riders for each in printed.attacks] == [(), ()]
    assert decisive(bare) == decisive(printed) == []


def test_amazing_initiative_spends_the_power_that_surges_would():
    sheet = fought(thing(offence="Special Attacks amazing initiative, mythic power (2/day, surge +1d6)"))
    assert [each.text for each in sheet.abilities] == [
        "amazing initiative (free action, self, extra_attack=true for 2 rounds, 1/day)"
    ]
    assert decisive(sheet) == []


def test_combined_arms_is_one_routine():
    sheet = fought(thing(offence="Ranged integrated laser +7 touch (2d6 fire)\nSpecial Attacks combined arms"))
    assert [each.name for each in sheet.attacks if each.routine == 1] == ["bite", "claws", "integrated laser"]
    assert decisive(sheet) == []


def test_a_poison_may_have_a_will_save_but_a_curse_is_no_poison():
    line = "Bite-injury; save Will DC 17; frequency 1/round for 4 rounds; effect 1d2 Wis; cure 1 save."
    (poison,) = thing(prose=f"Poison (Ex) {line}", rider=" plus poison").abilities
    (curse,) = thing(prose=f"Doom (Su) Curse: {line}", rider=" plus doom").abilities
    assert (poison.save, poison.dc, poison.course.times, poison.left_out) == ("will", 17, 4, "")
    assert "poison" not in curse.kinds


@pytest.mark.parametrize(
    "words",
    [
        "paralyzed. Once per round, a creature paralyzed by this effect can attempt a new saving throw to break free.",
        "stunned for 1d6 rounds. It can attempt an additional save at the end of each of its turns to end the effect.",
        "dazed for 1d6 rounds (a new save is allowed each round to end the effect).",
        "blinded for 1 minute. The target can attempt a DC 15 Fortitude save each round to end this effect.",
        "staggered for 1 minute. The victim can repeat the saving throw each round to end the effect.",
        "paralyzed for 1 minute. Each round, the victim can attempt a new save; success ends the effect.",
    ],
)
def test_a_later_save_ends_it(words):
    (chill,) = thing(prose=CHILL + words, rider=" plus chill").abilities
    assert ([each.until_saved for each in chill.outcomes], chill.left_out) == ([True], "")


@pytest.mark.parametrize("often", ["Each day", "Every 24 hours"])
def test_a_save_a_day_later_comes_after_the_fight(often):
    sheet = thing(
        prose=f"{CHILL}petrified. {often}, the victim can attempt a new save to recover.", rider=" plus chill"
    )
    assert (sheet.abilities[0].outcomes[0].until_saved, sheet.abilities[0].uses, decisive(sheet)) == (False, 0, [])


def test_what_fells_a_foe_does_not_need_one_who_is_helpless():
    prose = f"{CHILL}lost in a dream. A dreaming creature walks where the thing wills."
    assert decisive(thing(prose=prose, rider=" plus chill")) == ["chill"]


def test_a_charge_by_any_name_is_played_if_it_may_decide_a_fight():
    sheet = fought(thing(prose="Onset (Ex) When it charges, its bite deals 8d6+14 points of damage."))
    assert ([each.text for each in sheet.abilities], decisive(sheet)) == (["onset (8d6+14)"], [])


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        ("it deals double damage with its bite.", False),
        ("its bite is resolved against touch AC.", False),
        ("it deals double damage with its bite and swallows its victim.", True),
        ("it deals triple damage to all foes in its path.", True),
    ],
)
def test_a_charge_is_weighed_as_one_blow(words, counts):
    assert bool(decisive(thing(prose=f"Onset (Ex) When it charges, {words}"))) == counts
