import pytest

from bloodied.core.errors import Refused
from bloodied.core.sheet import SIZES, modifier
from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.fields import read_fields, write_fields
from bloodied.library import bestiary, find_creature, sample_party


def test_the_bestiary_has_every_challenge_rating():
    assert {sheet.cr for sheet in bestiary()} >= {"1/3", "1/2", *map(str, range(1, 21))}


@pytest.mark.parametrize("sheet", bestiary(), ids=lambda sheet: sheet.name)
def test_bestiary_figures_add_up(sheet):
    size = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))[sheet.size]
    # Deflection, and the lich's mage armor.
    others = {"Balor": 4, "Marilith": 4, "Shadow": 2, "Greater Shadow": 2, "Wraith": 5, "Vampire": 2, "Lich": 6}
    parts = sheet.armor + sheet.natural_armor + sheet.shield + sheet.dodge
    assert sheet.ac == 10 + size + modifier(sheet.dexterity) + parts + others.get(sheet.name, 0)
    assert sheet.initiative == modifier(sheet.dexterity) + 4 * sheet.has("improved initiative")
    assert (sheet.role, sheet.unread, sheet.assumed, sheet.attacks[0].kind) == ("monster", (), (), "melee")
    assert read_fields(write_fields(sheet)) == sheet


@pytest.mark.parametrize("level", range(1, 21))
def test_samples(level):
    fighter, rogue, cleric, wizard = party = sample_party(level)
    assert [(sheet.level, sheet.role, sheet.hp, sheet.unread) for sheet in party] == [
        (level, "character", None, ())
    ] * 4
    assert len(fighter.attacks[0].bonuses) == 1 + (level - 1) // 5
    assert (rogue.sneak, cleric.cures[-1][0], wizard.armor) == ((level + 1) // 2, min(4, (level + 1) // 2), 0)
    assert (cleric.abilities[0].outcomes[0].amount.number, cleric.abilities[0].uses) == ((level + 1) // 2, 4)
    assert all(ability.trigger and ability.uses for ability in (*cleric.abilities, *wizard.abilities))
    assert [decisive(sheet) for sheet in party] == [[]] * 4
    assert ({"restoration", "heal"} <= {ability.name for ability in cleric.abilities}) == (level >= 11)
    assert find_creature(f"Rogue:{level}") == rogue


@pytest.mark.parametrize(
    ("typed", "name"),
    [("OGRES", "Ogre"), ("dire_wolves", "Dire Wolf"), ("Giant, Hill", "Hill Giant"), ("zombies", "Zombie")],
)
def test_finding(typed, name):
    assert find_creature(typed).name == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("oger", "Did you mean 'ogre'"), ("fighter:21", "1 to 20"), ("../ogre.toml", "Unknown creature")],
)
def test_not_finding(typed, cause):
    with pytest.raises(Refused, match=cause):
        find_creature(typed)
