"""Modifiers, saves and durations, beyond the scripts in tests/cases."""

import pytest
from tabletop import D20_SYSTEMS, ROOT, Table

from bloodied import RollNeeded
from bloodied.games import PATHFINDER

BRAN = 'add Bran 4d10 hp=40 str=18 con=14 ac=18 armor=5 fort=6 ref=2 will=1 melee="greatsword +8 (2d6+6)"'
POST = "add Post hp=100 ac=15"
EVERY_SYSTEM = [*D20_SYSTEMS, str(ROOT / "examples/grit.py")]


def play(script, rules="pathfinder"):
    return Table(rules, f"{BRAN}; {POST}; {script}")


def outer(creature):
    return next(iter(creature["pools"].values()))


def test_e2_a_type_counts_once_across_general_and_single_saves():
    play("br is heroism; br is raging").has("Bran", will=3, ref=4, fort=10, save=2)


def test_e2_armour_overlaps_the_sheets_own_and_touch_ignores_it():
    table = play("br is mage-armor").has("Bran", defense=0)("br is shield; br is barkskin").has("Bran", defense=6)
    table('add Zap hp=5 melee="shock +0 touch (1d6 electricity)"; zap attacks br roll=13,4').has("Bran", hp=36)


def test_e2_the_flat_footed_lose_a_dodge_bonus():
    table = play("post is hasted; br attacks post roll=7").has("Post", hp=100)
    table("post is flat-footed; br attacks post roll=7,2").has("Post", hp=92)


def test_e2_one_effect_counts_once_at_its_strongest():
    table = play("br is inspired 10r; br is inspired 10r").has("Bran", attack=1)
    table("br is inspired 2r attack=+3").has("Bran", attack=3, damage=1)("light 2r").has("Bran", attack=1)


def test_e3_fatigue_goes_by_the_grip():
    play("br is fatigued; br attacks post roll=8,7").has("Post", hp=89)


def test_e3_finesse_follows_dexterity():
    table = play('add Ro 3d8 dex=18 feats="weapon finesse" melee="rapier +6 (1d6)"; ro is cats-grace')
    table("ro attacks post roll=7,3").has("Post", hp=97)


@pytest.mark.parametrize("rules", [each for each in EVERY_SYSTEM if each != "dnd5e"])
def test_e4_a_con_bonus_leaves_things_as_it_found_them(rules):
    table = play("br 3 spell", rules)
    before = table["Bran"]
    table("br is bears-endurance").has("Bran", fort=8)
    assert outer(table["Bran"])["max"] > outer(before)["max"] or rules == "wounds-vigor"
    assert table("br not bears-endurance")["Bran"] == before


def test_e5_temporary_hp_from_elsewhere_outlast_the_effect():
    play("br is aid 2r temp=4; br temp 9; light 2r").has("Bran", temp=9)


def test_e5_a_protection_ends_when_it_has_stopped_its_points():
    table = play("br is protection-from-energy fire points=12; br is resist-energy fire; br 30 fire")
    table.has("Bran", "-protection-from-energy resist-energy", hp=32)
    table("br is stoneskin points=15; br 12; br 12 adamantine").has("Bran", "stoneskin", hp=18)
    table("br 12").has("Bran", "-stoneskin", hp=11)


def test_resisting_two_energies():
    play("br is resist-energy fire; br is resist-energy cold; br 12 fire; br 12 cold; br 1 acid").has("Bran", hp=35)


def test_e6_the_miss_chance_comes_before_the_confirmation():
    table = play("post is displaced; br attacks post roll=20,50").has("Post", hp=100)
    table("br attacks post roll=20,51,20,2,2").has("Post", hp=84)("br attacks post roll=2").has("Post", hp=84)


def test_the_blind_miss_and_the_unseen_hit():
    play("br is blinded; br attacks post roll=15,50").has("Post", hp=100)
    play("post set dex=16; br is invisible; br attacks post roll=5,2").has("Post", hp=92)


def test_haste_and_slow_end_each_other():
    table = play("br is slowed").has("Bran", "staggered", attack=-1).refuses("br attacks post full", "one action")
    table("br is hasted").has("Bran", "-slowed -hasted -staggered", attack=0)


def test_a_rage_tires_for_twice_as_long_as_it_ran():
    table = play("br is raging 3r; light 3r").has("Bran", "fatigued -raging")
    table("light 5r").has("Bran", "fatigued")("light 1r").has("Bran", "-fatigued")


def test_flanking_brings_sneak_dice():
    play("br set sneak=1; br is flanking; br attacks post roll=5,2,3").has("Post", hp=89)


def test_the_petrified_take_no_turns_or_harm():
    table = play("br is petrified; br 30; fight br=20 post=5").has("Bran", "unconscious", hp=40)
    assert table.state["turn"] == "Post"


def test_e7_evasion():
    table = play('add Ro 4d8 hp=30 ref=7 special="improved evasion"; ro 20 fire dc=17 roll=2').has("Ro", hp=20)
    table("ro 6 fire dc=17 save=fort roll=20").has("Ro", hp=17)
    table("ro is paralyzed; ro 6 fire dc=17 roll=20").has("Ro", hp=14)


def test_e7_players_are_asked_for_all_their_saves_at_once():
    campaign = play("add Mira 4d8 ref=7; add Cy 4d8").campaign
    with pytest.raises(RollNeeded) as asked:
        campaign.run("br post mi cy 6d6 fire dc=17", ask=True)
    assert [(each.who, each.bonus) for each in (asked.value, *asked.value.also)] == [
        ("Bran", 2),
        ("Mira", 7),
        ("Cy", 0),
    ]
    entry = campaign.run("br post mi cy 6d6 fire dc=17", ask=True, answers=[3, 4, 5])
    assert [roll.result for roll in entry.rolls if roll.typed] == [3, 4, 5]


def test_e9_temporary_hp_count_towards_a_limit():
    play("br temp 1; br is stunned 2r limit=40").has("Bran", "-stunned")("br 1; br is stunned limit=40").has(
        "Bran", "stunned"
    )


def test_e10_spell_resistance():
    table = play("post set sr=18; post 10 fire level=7 roll=10").has("Post", hp=100)
    table("post 10 fire level=7 roll=11").has("Post", hp=90)
    assert "not applied: spell resistance 18" in str(table("post 10 fire").last)


def test_fear_builds_up_and_lasts_while_its_causes_do():
    table = play("br is shaken 2r; br is frightened 4r").has("Bran", "panicked -frightened", attack=0, save=-2)
    assert table["Bran"]["durations"] == {"panicked": 12}
    table.refuses("br attacks post", "panicked")("light 2r").has("Bran", "frightened -panicked")


def test_conditions_from_wounds_take_no_part_in_that():
    table = Table("vitality", "add Bran 4d10 con=14 max.vitality=5; br 6 roll=20").has("Bran", "fatigued")
    table("br is fatigued").has("Bran", "-exhausted", attack=-1)


def test_force_overrides_immunity():
    table = play("add zombie; zo is asleep").has("Zombie", "-asleep")
    assert "immune to sleep" in str(table.last)
    table("zo is asleep force").has("Zombie", "asleep")("zo 1 slashing magic wounding=1").has("Zombie", "-asleep")


def test_a_table_adds_its_own_effects():
    table = play('effect "war song" attack=+2:morale lasts=3r; br is war song; br is blessed').has("Bran", attack=2)
    table("light 3r").has("Bran", attack=1)('effect "war song" drop; br is "war song"').has("Bran", attack=1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("br is lucky atack=2", "Did you mean 'attack'"),
        ("br is lucky attack=+2:lcuk", "Did you mean 'luck'"),
        ("br is lucky attack=lots", "needs a number"),
        ("br is lucky miss=150", "from 1 to 100"),
        ("br is lucky temp=0", "above 0"),
        ("br is lucky points=5", "there is none"),
        ("br is lucky dr=5/cheese", "way past DR"),
        ("br is resist-energy", "needs its energy"),
        ("br is blessed fire", "doesn't take an energy"),
        ("br is stunned save=fort", "needs its DC"),
        ("br is bleed", "line of its own"),
        ("br 7 fire save=will", "needs its DC"),
        ("br poison 1d4 con", "its DC"),
        ("br poison 1d4 luck dc=12", "luck"),
        ("br poison 1 con dc=12 every=1d for=1h", "shorter"),
        ("br poison 1 con dc=12 for=2r then=death", "can't go with for="),
        ("br bleed 0", "comes to nothing"),
        ("br restore", "nothing to restore"),
        ("br uses breath on post", "no abilities"),
        ("effect lucky", "name and figures"),
        ("effect dying attack=1", "own word"),
    ],
)
def test_a_senseless_effect_is_refused_by_name(line, message):
    play("").refuses(line, message)


@pytest.mark.parametrize("name", sorted(set(PATHFINDER.catalogue) - {"dying", "disabled", "dead", "in-tentacles"}))
def test_every_effect_in_the_catalogue_is_explained_and_ends_cleanly(name):
    table = play("br 3", "vigour")
    before, energy = table["Bran"], "fire" if "energy" in name else ""
    table(f"br is {name} 2r {energy}").has("Bran", name)
    assert any(line.startswith(f"{name}: put on") for line in table.campaign.why("br"))
    assert table("light 1m")["Bran"] == before
