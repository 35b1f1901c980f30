"""A block's combat gear and special qualities are named, unless they have no part in a fight."""

from formats.test_block_abilities import BLOCK, PARTS, thing
from formats.test_blocks import one

from bloodied.formats.abilities.coverage import decisive, not_modelled


def test_combat_gear():
    sheet = thing(feats="Run\nCombat Gear potion of cure light wounds, wand of spiritual ally (9 charges), acid (2)")
    assert decisive(sheet) == ["combat gear: wand of spiritual ally"]
    assert not_modelled(sheet)[1:] == ["minor gear: potion of cure light wounds, acid"]


def test_a_quality_that_is_not_known_may_decide_a_fight():
    sheet = thing(feats="Run\nSQ nature bond (animal companion), split, trackless step, wild empathy +4")
    assert not_modelled(sheet) == decisive(sheet) == ["nature bond", "split"]


def test_the_senses_that_a_rule_plays_are_kept():
    senses = "Init +1; Senses all-around vision, blindsight 60 ft., darkvision 60 ft."
    sheet = one(BLOCK.format(**PARTS).replace("Init +1", senses))
    assert (sheet.special, not_modelled(sheet)) == (("all-around vision", "blindsight"), [])
