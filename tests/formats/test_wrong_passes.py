"""Wordings that look harmless or understood, and aren't. Every creature here is invented."""

import pytest
from formats.test_block_abilities import thing

from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.items import item

GRAVE_WIND = (
    "Breath Weapon (Su) Once every 1d4 rounds, it can breathe a 30-foot cone that deals 6d6 points of cold damage. "
    "In addition, it inflicts 1d3 negative levels on all creatures struck by it. "
)


@pytest.mark.parametrize(
    ("prose", "save"),
    [
        (GRAVE_WIND + "A DC 16 Reflex save halves the damage and negates the negative levels.", "negates"),
        ("Grim Gaze (Su) 1d2 negative levels, 30 feet; Fortitude DC 15 negates.", "negates"),
        ("Energy Drain (Su) Its bite inflicts 1 negative level. The DC to remove one is 15.", "no"),
    ],
)
def test_a_save_stops_negative_levels_only_if_it_is_said_to(prose, save):
    outcomes = [each for ability in thing(prose=prose).abilities for each in ability.outcomes]
    assert [each.save for each in outcomes if each.kind == "energy-drain"] == [save]


@pytest.mark.parametrize(
    ("parts", "gap"),
    [
        (
            {
                "prose": "Lantern (Su) As a standard action, it can kindle a pale light. Creatures within 60 feet "
                "must make a DC 15 Will save on first seeing it or follow wherever it goes."
            },
            "lantern",
        ),
        (
            {
                "rider": " plus feed",
                "prose": "Feed (Su) Whenever its bite hits, it gulps its opponent's flesh and gains 20 temporary "
                "hit points.",
            },
            "feed",
        ),
        ({"offence": "Spell-Like Abilities (CL 5th)\nAt will-iron body"}, "other spells: iron body"),
        ({"feats": "Run\nSQ construction points"}, "construction points"),
    ],
)
def test_it_may_decide_a_fight(parts, gap):
    assert decisive(thing(**parts)) == [gap]


def test_feeding_on_the_dead_decides_nothing():
    prose = "Feed (Su) It can devour a corpse as a full-round action, and grows a little larger for each."
    assert decisive(thing(prose=prose)) == []


def test_a_harm_may_be_told_as_what_an_attack_is_doing():
    assert harms_in("the gum sets at once, entangling its victim.") == {"entangled"}
    assert harms_in("it runs with blinding speed.") == set()


def test_an_elixir_that_is_breathed_out_harms_foes():
    assert (item("elixir of fire breath").on, item("potion of barkskin").on) == ("foes", "self")
