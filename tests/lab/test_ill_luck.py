"""Ill luck, in the games that have no advantage: two d20s, and the worse. Every creature here is invented."""

from formats.test_block_abilities import thing
from lab.agreement import disagreements, gaps, played, simulated
from lab.scenes import ANN, BO, BRUTE, fight

from bloodied import load_rules
from bloodied.formats.abilities.coverage import decisive
from bloodied.lab import replay

JINX = "jinx (aura, disadvantage=attack disadvantage=save for 1 minute)"
JINXER = BRUTE | {"melee": "2 claws +6 (1d6+3 plus stun)", "abilities": [JINX, "stun (DC 8)"]}


def test_an_aura_of_it_is_read():
    rolls = "must roll two d20s whenever a situation calls for a d20 roll and must use the lower result."
    sheet = thing(prose=f"Jinx Aura (Su) Any creature within 20 feet {rolls}")
    assert "disadvantage=attack disadvantage=save, for 1 minute" in sheet.abilities[0].text
    assert decisive(sheet) == []


def test_the_better_of_two_is_not_taken_for_it():
    rolls = "must roll two d20s whenever a situation calls for a d20 roll and take the higher result."
    assert not thing(prose=f"Jinx Aura (Su) Any creature within 20 feet {rolls}").abilities[0].trigger


def test_its_bearer_takes_the_worse_on_attacks_and_saves():
    lines = [line for run in (1, 2, 3) for line in replay(fight([ANN, BO], [JINXER]), run=run)]
    swayed = "\n".join(line for line in lines if "with disadvantage" in line)
    assert "sword attack" in swayed
    assert "Fortitude save" in swayed
    assert "claw attack" not in swayed
    assert not any("no advantage" in line for line in lines)


def test_the_kernel_agrees_with_the_table():
    scenario, rules = fight([ANN, BO], [JINXER]), load_rules("pathfinder")
    assert disagreements(gaps([(played(scenario, rules, 60), simulated(scenario, rules, 600))])) == {}
