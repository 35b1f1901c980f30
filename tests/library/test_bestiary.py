"""The built-in monsters have their entries' figures, and play or name each of their abilities."""

import pytest
from tabletop import Table

from bloodied.core.sheet import modifier
from bloodied.formats.abilities.coverage import not_modelled
from bloodied.formats.fields import read_fields, write_fields
from bloodied.library import bestiary, find_creature

every_monster = pytest.mark.parametrize("sheet", bestiary(), ids=lambda sheet: sheet.name)


def given(sheet, *kinds):
    return sum(each.amount for each in sheet.bonuses if each.stat == "ac" and each.type in kinds)


@every_monster
def test_its_figures_add_up(sheet):
    dex, size = modifier(sheet.dexterity), sheet.size_modifier
    parts = sheet.armor + sheet.natural_armor + sheet.shield + sheet.dodge
    assert sheet.ac == 10 + size + dex + parts + given(sheet, "deflection", "armor")
    assert (sheet.max_dex is not None) == bool(sheet.armor)
    assert sheet.initiative == dex + 4 * sheet.has("improved initiative")
    if not sheet.has("swarm"):
        trained = sheet.level if sheet.has("defensive combat training") else sheet.bab
        assert sheet.cmb == sheet.bab + (dex if sheet.strength is None else modifier(sheet.strength)) - size
        assert (
            sheet.cmd == 10 + trained + modifier(sheet.strength) + dex + sheet.dodge + given(sheet, "deflection") - size
        )


@every_monster
def test_all_of_it_is_read(sheet):
    assert (sheet.role, sheet.unread, sheet.assumed, sheet.attacks[0].kind) == ("monster", (), (), "melee")
    assert [each.text for each in sheet.abilities if not each.trigger and "not modelled:" not in each.text] == []
    assert read_fields(write_fields(sheet)) == sheet


@pytest.mark.parametrize(
    ("name", "bonus"), [("ghoul", 2), ("shadow", 2), ("greater shadow", 2), ("wraith", 2), ("vampire", 4), ("lich", 4)]
)
def test_channel_resistance(name, bonus):
    assert find_creature(name).has(f"channel resistance +{bonus}")


def test_figures_that_are_easy_to_get_wrong():
    lich, ghoul, naga, marilith = map(find_creature, ("lich", "ghoul", "dark naga", "marilith"))
    assert (lich.cmd, [each.dc for each in ghoul.abilities], str(naga.attacks[0].damage)) == (25, [13, 13], "1d4+2")
    assert "cold iron" in marilith.attacks[0].tags


@pytest.mark.parametrize(
    ("name", "ability"),
    [
        ("wight", "create spawn"),
        ("iron golem", "immunity to magic"),
        ("elder earth elemental", "earth mastery"),
        ("adult red dragon", "crush"),
        ("kraken", "tenacious grapple"),
        ("balor", "vorpal strike"),
    ],
)
def test_what_is_not_played_is_named(name, ability):
    assert ability in not_modelled(find_creature(name))


def test_a_cockatrice_turns_to_stone_whoever_has_no_dex_left():
    table = Table("pathfinder", "add cockatrice; add Slow hit_dice=9d10 dex=1 fort=-20 ac=1")
    table("cockatrice attacks slow roll=15,1,2,1").has("Slow", "petrified")


@pytest.mark.parametrize(("subtype", "after"), [("elf", "-paralyzed"), ("human", "paralyzed")])
def test_a_ghoul_paralyses_anyone_but_an_elf(subtype, after):
    table = Table("pathfinder", f"add ghoul; add Ann hit_dice=9d10 subtypes={subtype} fort=-20 ac=1")
    table("ghoul attacks ann").has("Ann", after)


@pytest.mark.parametrize(("dice", "after"), [(4, "frightened -shaken"), (5, "shaken -frightened -panicked")])
def test_a_lich_frightens_the_weak_and_shakes_the_rest(dice, after):
    table = Table("pathfinder", f"add lich; add Ann hit_dice={dice}d10")
    table("lich uses fear on ann roll=2").has("Ann", after)


def test_a_linnorm_moves_freely():
    Table("pathfinder", "add ice linnorm; ice is entangled").has("Ice Linnorm", "-entangled")


@pytest.mark.parametrize(("alignment", "rolls", "left"), [("NG", "10,2,12", 873), ("N", "10,2", 885)])
def test_an_unholy_weapon_hurts_the_good_more(alignment, rolls, left):
    table = Table("pathfinder", f"add balor; add Ann hp=900 ac=1 alignment={alignment}")
    table(f"balor attacks ann longsword roll={rolls}").has("Ann", hp=left)
