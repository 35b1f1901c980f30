"""An ability's listing, its rider and its description are one thing. Every creature here is invented."""

import pytest
from formats.test_block_abilities import BLOCK, PARTS, texts, thing
from formats.test_blocks import one

from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.formats.fields import read_fields, write_fields

STUNS = "Anyone hit by its bite must make a DC 14 Fortitude save or be stunned for 1 round."
BURNS = "Its bite deals 1d4 points of Constitution drain. A DC 14 Fortitude save negates this drain."
BREATH = "Special Attacks breath weapon (30-ft. cone, {}, Reflex DC 16 half, every 1d4 rounds)"
VENOM = "Poison (Ex) Bite—injury; save Fort DC 15; frequency 1/round for 4 rounds; {}; cure 1 save."


def armed(melee, gear=""):
    block = BLOCK.format(**PARTS | {"feats": f"Run\n{gear}"})
    return one(block.replace("bite +9 (1d6+3), 2 claws +9 (1d4+3)", melee))


@pytest.mark.parametrize(
    ("rider", "prose", "name"),
    [
        ("stun", f"Thunder Jaw (Ex) {STUNS}", "thunder jaw"),
        ("jolt", f"Jolting Bite (Ex) {STUNS}", "jolting bite"),
        ("see text", f"Grievous Bite (Ex) {STUNS}", "grievous bite"),
        ("Con drain", f"Constitution Drain (Su) {BURNS}", "constitution drain"),
    ],
)
def test_a_rider_finds_its_description(rider, prose, name):
    sheet = thing(rider=f" plus {rider}", prose=prose)
    assert ([each.riders for each in sheet.attacks], decisive(sheet)) == ([(name,), ()], [])


@pytest.mark.parametrize(
    "prose",
    [
        STUNS.replace("Anyone hit by its bite", "Thunder Claw (Ex) Anyone hit by its claw"),
        "Roar (Ex) As a standard action it bares its bite, and all in a 30-foot cone must make a DC 14 Fortitude save"
        " or be stunned for 1 round.",
    ],
)
def test_another_ability_with_the_same_harm_is_not_the_rider(prose):
    assert "stun" in decisive(thing(rider=" plus stun", prose=prose))


def test_what_a_rider_spells_out_is_dealt_once():
    prose = "Gnaw (Su) Its bite deals 1d4 points of Wisdom drain and dazes the target for 1 round. A DC 14 Will save"
    sheet = thing(rider=" plus 1d4 Wis drain and daze", prose=f"{prose} negates both.")
    carried = [each for each in sheet.abilities if each.name in sheet.attacks[0].riders]
    assert [each.to for ability in carried for each in ability.outcomes] == ["wis", "dazed"]


@pytest.mark.parametrize("listed", ["dreadful howl", "howl", "dreadful howling", "dreadfull howl"])
def test_a_listing_finds_its_description(listed):
    prose = "Dreadful Howl (Su) As a standard action it howls. All creatures within 30 feet must make a DC 15 Will"
    sheet = thing(offence=f"Special Attacks {listed}", prose=f"{prose} save or be dazed for 1 round.")
    assert ([each.name for each in sheet.abilities], decisive(sheet)) == (["dreadful howl"], [])


def test_a_name_with_one_more_word_is_another_ability():
    sheet = thing(rider=" plus poison", offence="Special Attacks poison spray", prose=VENOM.format("effect 1 Con"))
    assert decisive(sheet) == ["poison spray"]


def test_a_universal_rider_that_no_attack_names_comes_with_each():
    sheet = thing(offence="Special Attacks burn (1d6, DC 14)")
    assert [each.riders for each in sheet.attacks] == [("burn",), ("burn",)]
    assert "its burn comes with every melee attack" in sheet.assumed


@pytest.mark.parametrize(
    ("effect", "read"),
    [
        ("initial effect 1 Con; secondary effect paralysis for 1d4 rounds", "on later failures paralysis for 1d4"),
        ("effect 1d2 Str and nauseated", "1d2 Str and nauseated for 1 round"),
        ("effect 1d3 Str, Dex, or Con (its choice)", "effect 1d3 Con;"),
        ("effect 1d2 Constitition", "effect 1d2 Constitution;"),
    ],
)
def test_a_poison_is_read_whole(effect, read):
    sheet = thing(rider=" plus poison", prose=VENOM.format(effect))
    assert read in texts(sheet)[0]
    assert decisive(sheet) == []
    assert read_fields(write_fields(sheet)).abilities == sheet.abilities


def test_a_coated_weapon_has_the_poison_in_its_gear():
    sheet = armed("dagger +9 (1d4+3 plus poison)", "Combat Gear giant wasp poison (2)")
    poison = next(each for each in sheet.abilities if each.name == "poison")
    assert (poison.dc, poison.course.times, [each.to for each in poison.outcomes]) == (18, 6, ["dex"])
    assert "only one hit" in poison.left_out


def test_fangs_dont_take_their_poison_from_its_gear():
    assert decisive(armed("bite +9 (1d4+3 plus poison)", "Combat Gear giant wasp poison (2)")) != []


def test_a_breath_brings_its_poison():
    sheet = thing(
        rider=" plus poison", offence=BREATH.format("4d6 acid plus poison"), prose=VENOM.format("effect 1 Str")
    )
    assert sheet.abilities[0].riders == ("poison",)
    assert sheet.abilities[0].left_out == "What it brings falls on those who save too."


def test_a_choice_of_breaths_shares_one_recharge():
    prose = (
        "Breath Weapon (Su) Alternatively, a fen thing can breathe a 30-foot cone of gas as a standard action."
        " Creatures in the cone must make a DC 16 Fortitude save or be nauseated for 1d4 rounds."
    )
    sheet = thing(offence=BREATH.format("4d6 acid"), prose=prose)
    gas, acid = sorted(sheet.abilities, key=lambda each: not each.shares)
    assert (gas.shares, gas.recharge, gas.save, gas.outcomes[0].to) == (acid.name, acid.recharge, "fort", "nauseated")
    assert ([each.to for each in acid.outcomes], decisive(sheet)) == (["acid"], [])


@pytest.mark.parametrize(
    ("melee", "deciding"),
    [
        ("+1 wounding greatsword +14 (2d6+12)", False),
        ("+1 brilliant energy longsword +6 (1d8+4/19-20)", True),
        ("+1 vorpal longsword +9 (1d8+4/19-20)", True),
        ("+1 vorpal battleaxe +9 (1d8+4/x3)", False),
        ("bite +9 (1d6+3) or net +9 touch (entangle)", False),
        ("bite +9 (1d6+3 plus sickened)", False),
        ("bite +9 (1d6+3 plus blindness)", True),
    ],
)
def test_a_weapon_and_a_bare_rider_are_weighed(melee, deciding):
    assert bool(decisive(armed(melee))) == deciding


def test_a_vorpal_axe_kills_on_a_critical():
    (vorpal,) = armed("+1 vorpal battleaxe +9 (1d8+4/x3)").abilities
    assert [(each.kind, each.on_critical) for each in vorpal.outcomes] == [("death", True)]


def test_a_threat_range_is_in_its_figures_only_if_an_attack_has_it():
    keen = "Knack (Ex) Its bite threatens a critical hit on a roll of 19-20."
    assert explained(thing(rider="/19-20", prose=keen)) == ["knack (it is in its figures)"]
    assert explained(thing(prose=keen)) == ["knack (too small to decide it)"]
    assert decisive(thing(prose="Knack (Su) When it is angry, the threat range of its attacks is 11-20.")) == ["knack"]


@pytest.mark.parametrize(
    ("rider", "riders"),
    [
        ("1 Con bleed", ("bleed 1 con",)),
        ("1d4 Str and Dex damage", ("1d4 str damage", "1d4 dex damage")),
        ("2d6 vs. good", ("2d6 if good",)),
        ("1d10 fire on crit", ("1d10 fire on a critical",)),
        ("2d6 divine damage", ()),
    ],
)
def test_a_riders_dice_are_read_in_any_wording(rider, riders):
    sheet = thing(rider=f" plus {rider}")
    assert (sheet.attacks[0].riders, len(sheet.attacks[0].extras), decisive(sheet)) == (riders, int(not riders), [])
    assert read_fields(write_fields(sheet)).attacks == sheet.attacks


def test_of_two_rolls_to_choose_from_only_one_is_dealt():
    (breath,) = thing(offence=BREATH.format("4d6 fire or 4d6 cold")).abilities
    (poison,) = thing(rider=" plus poison", prose=VENOM.format("effect 1d2 Dex or 1d2 Con")).abilities
    assert [each.to for each in (*breath.outcomes, *poison.outcomes)] == ["fire", "con"]


def test_a_frequency_that_wasnt_read_counts():
    prose = VENOM.format("effect 1 Con").replace("1/round", "2/round")
    assert decisive(thing(rider=" plus poison", prose=prose)) == ["part of poison"]


def test_a_description_may_open_as_brackets_do():
    sheet = thing(prose="Gaze (Su) Paralyzed 1d4 rounds and 2d6 cold damage, 30 feet, Fortitude DC 15 negates.")
    assert ([each.to for each in sheet.abilities[0].outcomes], decisive(sheet)) == (["paralyzed", "cold"], [])
