"""The old-school game's monsters, sample party, sample fight and wandering monsters."""

from random import Random

import pytest
from tabletop import Table

from bloodied.core.errors import Refused
from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.fields import read_fields, write_fields
from bloodied.games import OLD_SCHOOL
from bloodied.games.old_school.draw import wandering
from bloodied.games.old_school.tables import CLASSES, monster_thac0
from bloodied.library import bestiary, find_creature, sample_party

MONSTERS = bestiary(OLD_SCHOOL)
HERO = "add Ann class=fighter level=6 hp=40 ac=9"


def test_each_monster_is_read_whole_and_its_figures_agree():
    for sheet in MONSTERS:
        assert (sheet.name, sheet.unread, sheet.assumed) == (sheet.name, (), ())
        assert sheet.attacks and sheet.type and sheet.morale and sheet.xp and sheet.appearing
        assert all(each.trigger or "not modelled:" in each.text for each in sheet.abilities)
        assert read_fields(write_fields(sheet)) == sheet
        if sheet.name not in ("Normal Human", "Hydra"):
            average = int(sum(sides + 1 for sides in sheet.racial_hit_dice) / 2) + sheet.hd_bonus
            thac0 = monster_thac0(sheet.level, sheet.hd_bonus)
            assert (sheet.name, sheet.hp, 19 - sheet.bab) == (sheet.name, average, thac0)


@pytest.mark.parametrize(
    ("monster", "lines", "conditions", "hp"),
    [
        ("ghoul", "ghoul attacks ann bite roll=15,2,1,4", "paralyzed", 38),
        ("wyvern", "wyvern attacks ann sting roll=15,2,1", "dead", None),
        ("wight", "wight attacks ann roll=15", "", 34),
        ("cockatrice", "cockatrice attacks ann roll=15,2,1", "petrified", 38),
        ("white dragon", "white 7; white uses breath on ann roll=20", "", 30),
    ],
)
def test_what_they_do(monster, lines, conditions, hp):
    table = Table("old-school", f"add {monster}; {HERO}")
    table(lines).has("Ann", conditions, **({"hp": hp} if hp else {}))


@pytest.mark.parametrize(
    ("monster", "blow", "lost"),
    [
        ("wraith", "6", 0),
        ("wraith", "6 silver", 3),
        ("wraith", "6 magic", 6),
        ("mummy", "6 fire", 3),
        ("gargoyle", "6 silver", 0),
    ],
)
def test_what_harms_them(monster, blow, lost):
    sheet = find_creature(monster, OLD_SCHOOL)
    Table("old-school", f"add {monster}")(f"{monster} {blow}").has(sheet.name, hp=sheet.hp - lost)


@pytest.mark.parametrize("level", range(1, 15))
def test_the_sample_party_is_legal(level):
    for sheet in sample_party(level, OLD_SCHOOL):
        career = CLASSES[sheet.career]
        assert (sheet.level, sheet.unread, decisive(sheet)) == (min(level, career.top), (), [])
        used = [0] * 6
        for tier, casts in sheet.cures:
            used[(0, 3)[tier - 1]] += casts
        for spell in sheet.abilities:
            used[OLD_SCHOOL.spells[spell.name].level - 1] += spell.uses
        assert all(cast <= slots for cast, slots in zip(used, (*career.spells(level), *[0] * 6), strict=False))
        arms = {attack.name.split()[-1] for attack in sheet.attacks}
        assert arms <= {"cleric": {"mace", "sling"}, "magic-user": {"dagger"}}.get(sheet.career, arms)
        assert sheet.armor + sheet.shield <= {"magic-user": 0, "thief": 4}.get(sheet.career, 9)


def test_there_are_no_samples_above_the_classes():
    with pytest.raises(Refused, match="levels 1 to 14"):
        sample_party(15, OLD_SCHOOL)


def test_the_sample_fight_stops_on_the_partys_turn():
    table = Table(OLD_SCHOOL.sample_rules, "; ".join(OLD_SCHOOL.sample_fight), game="old-school")
    table.has("Ogre", "-dead")


@pytest.mark.parametrize(
    ("appearing", "most"), [("2d4 (6d10)", 8), ("1-6", 6), ("0 (1d4)", 0), ("1d4 x 10", 20), ("", 6)]
)
def test_number_appearing(appearing, most):
    assert wandering(read_fields({"name": "Gob", "hd": 1, "appearing": appearing}, OLD_SCHOOL)).maximum == most


@pytest.mark.parametrize("level", [1, 3, 6])
def test_wandering_monsters_suit_the_level_and_come_in_their_numbers(level):
    party, random = sample_party(level, OLD_SCHOOL), Random(1)
    drawn = [OLD_SCHOOL.draw_encounter(party, 0, MONSTERS, random) for _ in range(50)]
    assert {foes[0].level for foes in drawn} == {level}
    assert all(1 <= len(foes) <= wandering(foes[0]).maximum for foes in drawn)
    assert len({foes[0].name for foes in drawn}) >= 5


def test_more_come_below_their_own_level_and_fewer_above_it():
    ogres = [read_fields({"name": "Brute", "hd": 4, "appearing": "4"}, OLD_SCHOOL)]
    party = sample_party(4, OLD_SCHOOL)
    assert [len(OLD_SCHOOL.draw_encounter(party, step, ogres, Random(0))) for step in (-2, 0, 4)] == [2, 4, 8]
    assert OLD_SCHOOL.draw_encounter(party, 0, [], Random(0)) == ()
