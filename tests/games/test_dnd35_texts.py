"""3.5 read against its text, and creatures that were kept before there were games."""

import pytest
from tabletop import Table

from bloodied.formats.converting import conversion_notes
from bloodied.formats.statblocks.listings import descriptions
from bloodied.library import shelves
from bloodied.library.own import library_folder

TOR = 'add Tor 5d10 melee="longsword +9 (1d8)"'


@pytest.fixture
def priest():
    library_folder().mkdir(parents=True, exist_ok=True)
    slays = "slay living (12d6+9, 3d6+9 on a save, Fort DC 17 negates, melee touch, CL 9)"
    (library_folder() / "priest.toml").write_text(f'name = "Priest"\nhit_dice = "9d8"\nabilities = ["{slays}"]\n')


def test_the_figures_shown_for_power_attack_include_its_damage():
    shown = Table("dnd35", f"{TOR}; tor is power-attack power=3")["Tor"]["modifiers"]
    assert (shown["attack"], shown["damage"]) == (-3, 3)


@pytest.mark.parametrize("rules", ["dnd35", "pathfinder"])
def test_an_ooze_has_no_eyes_to_blind_or_dazzle(rules):
    table = Table(rules, "add Slime hp=30 type=ooze; slime is blinded; slime is dazzled")
    table.has("Slime", "-blinded -dazzled")


@pytest.mark.parametrize(("blow", "said"), [("9 slashing", True), ("9 electricity", True), ("9 fire", False)])
@pytest.mark.parametrize("split", ['abilities="split (not modelled: blades divide it)"', "special=split"])
def test_a_blow_that_may_split_an_ooze_says_so(split, blow, said):
    table = Table("dnd35", f"add Jelly hp=60 type=ooze {split}")
    assert ("not applied" in str(table.campaign.run(f"jelly {blow}"))) == said


def test_immunity_to_criticals_is_said_of_the_target():
    table = Table("dnd35", f"{TOR}; add Vine hp=30 type=plant")
    assert "Vine is immune to criticals" in str(table.campaign.run("tor attacks vine roll=20,20,4"))


def test_a_creature_of_no_game_says_which_spells_are_pathfinders(priest):
    assert "keep pathfinder's figures: slay living" in str(Table("journey").campaign.run("add priest"))
    assert not conversion_notes(shelves.find_creature("priest", "pathfinder"))


def test_a_spell_typed_in_the_game_is_its_own():
    entry = Table("journey").campaign.run('add Ana 9d8 abilities="slay living (CL 9, DC 17)"')
    assert "pathfinder" not in str(entry)


def test_a_search_names_those_that_it_cannot_convert(priest):
    assert shelves.search(own_only=True, game="old-school").left_out == ["Priest"]
    assert shelves.search(own_only=True, game="dnd35").left_out == []


def test_a_heading_that_joins_two_names_keeps_its_paragraph():
    found = dict(descriptions("Grip (Ex): It holds.\nGulp Down/Numb (Ex): It digests."))
    assert "digests" in found["gulp down/numb"]
    assert "digests" not in found["grip"]
