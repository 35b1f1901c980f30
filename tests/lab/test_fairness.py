"""What "Make it fair" suggests is what the list of encounters then shows."""

import pytest

from bloodied import lab
from bloodied.lab.reports.answers import DANGERS, danger
from bloodied.lab.studies.fairness import fair_fight
from bloodied.systems import load_rules
from bloodied.web import studies

BRAN = {"name": "Bran", "hit_dice": "3d10", "con": 14, "ac": 16, "melee": "axe +6 (1d8+4)", "count": 4}
THUG = {"name": "Thug", "cr": "1/2", "hp": 9, "melee": "club +3 (1d6+2)"}
BOSS = {"name": "Boss", "cr": "3", "hp": 30, "ac": 15, "melee": "maul +7 (2d8+7)"}
PLAGUE = "disease (Fort DC 19; onset 1 day; frequency 1/day; effect 1d6 Con; cure 2 saves)"
RAT = {"name": "Rat", "cr": "1/3", "hp": 3, "melee": "bite +1 (1 plus disease)", "abilities": [PLAGUE]}


def fight(*foes):
    return lab.scenario_from({"party": BRAN, "fights": {"foes": list(foes)}})


@pytest.mark.parametrize(("foes", "risk"), [([RAT], 0.5), ([THUG], 0.01), ([THUG], 0.05), ([THUG, BOSS], 0.2)])
def test_the_suggestion_has_the_lists_figure_and_no_worse_a_word_than_was_chosen(foes, risk):
    rules = load_rules("pathfinder")
    counts, found, within = fair_fight(fight(*foes), rules, risk)
    suggested = fight(*(foe | {"count": counts[foe["name"]]} for foe in foes if counts[foe["name"]]))
    assert within
    assert studies.risk(suggested, rules, print)["chance"] == found.death_or_defeat.value
    assert danger(found) in [word for most, word in DANGERS.items() if most <= risk]


@pytest.mark.parametrize("cr", ["3", ""])
def test_a_boss_that_fits_alone_is_kept_before_its_minions(cr):
    rules, boss = load_rules("pathfinder"), BOSS | {"cr": cr}
    just_enough = studies.risk(fight(boss), rules, print)["high"]
    assert fair_fight(fight(THUG | {"count": 4}, boss), rules, just_enough).counts == {"Thug": 0, "Boss": 1}
