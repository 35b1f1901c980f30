"""Where a spell's row must not guess, and where the lab's guess could be far off. All here is invented."""

from dataclasses import replace

import pytest
from combat.test_spells import casting as at_table
from combat.test_spells import said
from formats.test_block_abilities import thing
from lab.agreement import disagreements, gaps, played, simulated
from lab.scenes import ANN, BO, fight
from lab.test_spell_lists import innate, open_gaps, sage
from lab.test_spell_play import HERO, RULES, casting

from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.abilities.judging.spell_gaps import of_spells
from bloodied.lab import replay


@pytest.mark.parametrize("rules", ["pathfinder", "dnd35"])
def test_feeblemind_takes_its_penalty_and_does_not_ask_for_it_again(rules):
    table = at_table("feeblemind (CL 9, DC 20)", "9d4 class_group=arcane", rules)("mage uses feeble on foe")
    assert said(table).count("-4") == 1


def test_the_awed_lose_no_wisdom_until_they_recover():
    table = at_table("overwhelming presence (CL 17, DC 20)", "9d8")
    table("mage uses overwhelming on foe roll=1").has("Foe", "helpless", wis_drain=0)


@pytest.mark.parametrize(
    ("spell", "rule", "guess"),
    [
        ("hungry pit", "4d6 damage a turn", "3d6"),
        ("acid fog", "acid damage 2d6", "ongoing"),
        ("firefall", "catch fire", "Ref save on its turn"),
        ("obsidian flow", "entangled until cleared", "Ref save on its turn"),
        ("forbid action", "forbid action for 1r", "captivated"),
    ],
)
def test_the_table_applies_the_rule_and_no_guess(spell, rule, guess):
    table = at_table(f"{spell} (CL 11, DC 60)", "9d8")(f"mage uses {spell.split()[0]} on foe")
    assert (rule in said(table), guess in said(table)) == (True, False)


def test_frostbite_spares_one_who_is_immune_to_cold():
    table = at_table("frostbite (CL 4)", "9d8 immune=cold")
    table("mage uses frostbite on foe").has("Foe", "-fatigued")


@pytest.mark.parametrize("rules", ["pathfinder", "dnd35"])
def test_spell_turning_does_not_stop_a_thing_of_force(rules):
    table = at_table("resilient sphere (CL 9, DC 40)", "4d8", rules)
    table("foe is spell-turning; mage uses resilient on foe roll=2").has("Foe", "caged")


@pytest.mark.parametrize(
    "spell",
    [
        *("wish", "miracle", "reverse gravity", "wall of thorns", "icy prison", "mass icy prison", "creeping doom"),
        *("telekinesis", "acid fog", "repel metal or stone", "call construct", "instant armor", "flash fire"),
    ],
)
def test_one_that_could_be_far_off_is_a_gap(spell):
    assert spell in " ".join(decisive(sage(f"At will-{spell}", cr=4), [HERO], alone=True))


def test_telekinesis_is_no_gap_for_one_with_better_to_do():
    assert decisive(sage("At will-telekinesis, cone of cold", cr=9), [HERO]) == []


@pytest.mark.parametrize("ward", ["antilife shell", "repulsion"])
def test_keeping_foes_off_is_a_gap_for_one_who_strikes_from_afar(ward):
    assert decisive(sage(f"At will-fireball\n1/day-{ward}", cr=9), [HERO]) == [f"other spells: {ward}"]


def test_an_antimagic_field_may_serve_an_ally():
    assert decisive(sage("At will-cone of cold\n1/day-antimagic field"), [HERO]) == ["other spells: antimagic field"]


@pytest.mark.parametrize(("spell", "award"), [("liveoak", 4_800), ("shambler", 14_400), ("elemental swarm", 33_600)])
def test_servants_are_weighed_by_their_ratings(spell, award):
    (gap,) = of_spells("other spells", [spell], sage("At will-light", cr=20))
    assert gap.share == pytest.approx(award / 307_200)


@pytest.mark.parametrize("name", ["corrupting touch", "primal scream", "lock gaze"])
def test_a_bare_power_is_not_taken_for_a_small_spell_of_its_name(name):
    assert (open_gaps(thing(offence=f"Special Attacks {name}")), open_gaps(innate(f"1/day-{name}"))) == ([name], [])


def test_a_feat_against_giants_counts_against_giants():
    sheet, giant = thing(feats="Twin Thunders"), replace(HERO, subtypes=("giant",))
    human = replace(HERO, subtypes=("human",))
    assert ("twin thunders" in decisive(sheet, [giant]), "twin thunders" in decisive(sheet, [human])) == (True, False)


def test_a_spell_that_strikes_each_round_takes_a_turn_to_cast():
    scenario = fight([ANN, BO], [casting("mage's sword (CL 13, 1/day)")])
    strikes = [line for line in replay(scenario, run=1) if "uses mage's sword" in line]
    assert sorted("sword again" in line for line in strikes) == [False, True, True]
    assert disagreements(gaps([(played(scenario, RULES, 60), simulated(scenario, RULES, 600))])) == {}
