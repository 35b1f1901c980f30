"""How many an area catches in the lab is a guess, which the table neither enforces nor reports as the rule."""

import pytest
from tabletop import Table

from bloodied.formats.abilities.fifth_spells import Spellcaster, cast_by
from bloodied.formats.abilities.spells import cast
from bloodied.formats.dialect import reading_in
from bloodied.games import GAMES
from bloodied.table.views.choices import ability_choices


@pytest.mark.parametrize("name", GAMES)
def test_no_area_spell_has_a_number_of_targets(name):
    game = GAMES[name]
    areas = [spell for spell, formula in game.spells.items() if formula.area]
    assert areas
    for spell in areas:
        with reading_in(game):
            made = cast_by(Spellcaster(15, 7, 4), spell) if name == "dnd5e" else cast(spell, 9, 15, 1)
        made = game.spells.as_spell(made, 9)
        assert not game.most_targets(made)
        assert " targets" not in game.ability_words(made).partition("not modelled")[0]


def test_sleep_reaches_all_who_are_named_and_fit():
    table = Table("dnd5e", 'add Mira 5d8 slots=4 spell_dc=14 casts="sleep, bane, moonbeam at will"; add 5 goblin')
    table("mira uses sleep on goblin* roll=40").has("Goblin 5", "asleep")
    assert "5d8 hp in all, an area," in str(table.last)
    table.refuses("mira uses bane on goblin*", "takes 3 targets, not 5")
    choices = {each["name"]: each for each in ability_choices(table.campaign.snapshot().creatures[1])}
    assert "3 targets," in choices["bane"]["words"]
    assert choices["moonbeam"]["targets"] == "many"


def test_an_action_with_a_spells_name_is_not_held_to_the_labs_number():
    table = Table("dnd5e", 'add Golem hp=99 abilities="slow (sluggish for 1 minute, Wis DC 40, 2 targets)"; add 3 orc')
    table("golem uses slow on orc*").has("Orc 3", "sluggish")
    assert "2 targets in the lab" in str(table.last)


def test_a_spell_for_several_takes_them_though_the_sheet_gives_no_number():
    table = Table("pathfinder", 'add Mage 9d6 abilities="slow (slowed for 7 rounds, Will DC 40, CL 7)"; add 2 orc')
    table("mage uses slow on orc* roll=5,5").has("Orc 2", "slowed")
