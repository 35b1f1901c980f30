"""Confusion, engulfing and death throes, by the Core Rulebook and the Bestiary."""

import pytest
from tabletop import BODY_POINTS, Table

from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.abilities.descriptions.prose import described
from bloodied.formats.fields import read_fields

BRAN = 'add Bran 6d10 hp=60 str=18 ac=16 melee="sword +9 (1d8+4)"'
OGRE = 'add Ogre 6d8 hp=50 side=foes melee="club +7 (2d8)"'
POWERS = "engulf (DC 12, 1d6 acid and paralysis), paralysis (3d6 rounds, DC 20)"
CUBE = f'add Cube racial_hit_dice=4d8 hp=50 type=ooze size=large cmd=9 abilities="{POWERS}"'
BOMB = 'add Bomb hp=5 abilities="death throes (3d6 fire, Reflex DC 15)"'


def said(table):
    return " | ".join(each.text for each in table.last.reasons)


@pytest.fixture
def confused():
    return Table("pathfinder", f"{BRAN}; {OGRE}; fight Ogre=20 Bran=10; bran is confused 5r")


@pytest.mark.parametrize(
    ("face", "whim"),
    [(1, ""), (25, ""), (26, "babbling"), (50, "babbling"), (76, "lashing-out"), (100, "lashing-out")],
)
def test_confusion_rolls_for_each_turn(confused, face, whim):
    confused(f"next roll={face}").has("Bran", hp=60)
    assert set(confused["Bran"]["conditions"]) == {"confused", whim} - {""}
    assert set(confused("next; next roll=1")["Bran"]["conditions"]) == {"confused"}


def test_one_who_babbles_cannot_attack(confused):
    confused("next roll=30").refuses("bran attacks ogre", "babbling")


@pytest.mark.parametrize(("before", "left"), [("ogre 1", 51), ("bran str-damage 4", 53), ("bran set dr=5/-", 56)])
def test_its_blow_at_itself_is_a_weapons_with_its_strength(confused, before, left):
    confused(f"{before}; next roll=51,5").has("Bran", hp=left).refuses("bran attacks ogre", "self-harming")
    confused("next; next roll=1").has("Bran", hp=left)


def test_even_a_miss_turns_it_on_its_attacker_for_one_turn(confused):
    confused("ogre attacks bran roll=1; next").has("Bran", "striking-back -provoked")
    assert "it attacks Ogre" in said(confused)
    confused("bran attacks ogre roll=15,4").has("Ogre", hp=42)("next; next roll=30").has(
        "Bran", "babbling -striking-back"
    )


def test_nothing_is_rolled_for_one_who_cannot_act_or_outside_a_fight(confused):
    assert "roll for" not in said(confused("bran is stunned 2r; next"))
    assert "roll for" not in said(confused("end; rest 3r"))


@pytest.mark.parametrize("system", ["pathfinder", "vigour", BODY_POINTS])
def test_the_engulfed_are_pinned_until_the_engulfer_dies(system):
    table = Table(system, f"{BRAN}; add Mira 3d6; {CUBE}; fight Cube=20 Bran=10 Mira=5")
    table("cube uses engulf on bran mira roll=2,19,20").has("Bran", "engulfed pinned -paralyzed")
    table.has("Mira", "-engulfed").has("Cube", "-grappled").refuses("bran attacks cube", "pinned")
    table("cube 500").has("Bran", "-engulfed -pinned")


def test_the_engulfed_take_its_acid_and_its_paralysis():
    table = Table("pathfinder", f"{BRAN}; {CUBE}; fight Cube=20 Bran=10; cube uses engulf on bran roll=2,3,6")
    table.has("Bran", "engulfed paralyzed", hp=60)("next roll=4").has("Bran", hp=56)


def test_an_escape_frees_it_wholly():
    table = Table("pathfinder", f"{BRAN}; {CUBE}; fight Cube=20 Bran=10; cube uses engulf on bran roll=2,20")
    table("next roll=4; bran escapes roll=15; next; next").has("Bran", "-engulfed -pinned -grappled", hp=56)


def test_freedom_of_movement_keeps_it_out():
    table = Table("pathfinder", f"{BRAN}; {CUBE}; bran is freedom-of-movement; cube uses engulf on bran")
    table.has("Bran", "-engulfed -paralyzed")


def test_what_an_engulf_brings_is_missed_if_the_sheet_lacks_it():
    sheet = read_fields({"name": "Mud", "hp": 9, "abilities": ["engulf (DC 17, 1d6+3 bludgeoning and smother)"]})
    assert decisive(sheet) == ["smother, with engulf"]


def test_death_throes_go_off_once_and_only_at_death():
    table = Table("pathfinder", f"{BRAN}; {BOMB}").refuses("bomb uses death on bran", "as it dies")
    assert "Bomb uses death throes on" in said(table("bomb 9"))
    assert "goes off" not in said(table("bran 1"))
    table("bomb uses death on bran roll=12,2").has("Bran", hp=47).refuses("bomb uses death on bran", "once")


@pytest.mark.parametrize(
    ("name", "prose", "to", "targets"),
    [
        (
            "shatter",
            "when destroyed, it bursts. all within a 10-foot burst take 2d6 cold damage (reflex dc 13 half).",
            "cold",
            2,
        ),
        (
            "death throes",
            "when slain, it deals 40 points of damage (half fire, half holy) in 60 feet (reflex dc 20 half).",
            "half fire",
            100,
        ),
    ],
)
def test_a_paragraph_on_its_death_is_read(name, prose, to, targets):
    ability = described(name, prose)
    assert (ability.trigger, [each.to for each in ability.outcomes], ability.targets) == ("death", [to], targets)
