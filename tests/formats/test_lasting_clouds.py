"""Clouds and pools that stay. Every description here is invented."""

import pytest
from formats.test_block_abilities import thing

from bloodied.formats.abilities.coverage import decisive, explained

BREATHES = (
    "As a standard action once every 1d4 rounds, it can breathe a 30-foot cone of embers, dealing 6d6 points of fire "
    "damage (Reflex DC 17 half). "
)
PUFFS = "Once per day as a standard action, it can release a cloud of spores in a {}-foot radius. "
CHOKES = (
    "Any creature that enters or begins its turn in the cloud must succeed at a DC 16 Fortitude save or be nauseated "
    "for 1d4 rounds. "
)
STAYS = "The cloud persists for 5 rounds before dispersing. A strong wind disperses it at once."


def harms(prose):
    sheet = thing(prose=f"Fumes (Su) {prose}")
    assert decisive(sheet) == []
    assert any("the lab assumes that those whom it catches walk out" in each for each in explained(sheet))
    return [(str(each.amount), each.to, each.own_dc) for each in sheet.abilities[0].outcomes]


def test_a_cloud_catches_its_foes_once():
    assert harms(PUFFS.format(20) + CHOKES + STAYS) == [("0", "nauseated", 0)]


def test_what_comes_a_round_later_is_walked_out_of():
    later = "The smoke lingers for 1d4 rounds. One who ends its turn in the smoke takes 2d6 fire damage."
    assert harms(BREATHES + later) == [("6d6", "fire", 0)]


def test_a_cloud_with_a_save_of_its_own_comes_with_the_blow():
    assert harms(BREATHES + CHOKES + STAYS) == [("6d6", "fire", 0), ("0", "nauseated", 16)]


def test_a_pool_left_by_a_death():
    prose = (
        "When it is slain, it bursts into a pool of acid, dealing 3d6 points of acid damage to all creatures within 10 "
        "feet (Reflex DC 15 half). The pool remains for 1 minute. Any creature that ends its turn in the pool takes "
        "1d6 points of acid damage."
    )
    assert harms(prose) == [("3d6", "acid", 0)]


@pytest.mark.parametrize(
    "prose",
    [
        PUFFS.format(100) + CHOKES + STAYS,
        PUFFS.format(20) + "The cloud moves with it. " + CHOKES + STAYS + " Those in it lose their spells.",
        BREATHES + "The smoke lingers for 1 round. On the next round, each victim bursts, and is slain.",
    ],
)
def test_what_nobody_can_walk_out_of_is_no_such_guess(prose):
    assert decisive(thing(prose=f"Fumes (Su) {prose}"))


@pytest.mark.parametrize(
    ("sense", "why"), [("", "it hides both sides alike"), ("blindsight", "too small to decide it")]
)
def test_a_fog_that_only_hides(sense, why):
    prose = "Murk (Su) As a standard action, it can raise a fog that lasts for 1 minute. The fog obscures all sight."
    assert f"murk ({why})" in explained(thing(prose=prose, defence=f"Defensive Abilities {sense}" * bool(sense)))
