import pytest

from bloodied.core.errors import Refused
from bloodied.formats.abilities.coverage import decisive
from bloodied.library import bestiary, find_creature, sample_party


def test_the_bestiary_has_every_challenge_rating():
    assert {sheet.cr for sheet in bestiary()} >= {"1/3", "1/2", *map(str, range(1, 21))}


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
