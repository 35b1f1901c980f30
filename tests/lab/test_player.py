"""The player that follows the tactics through `resolve`, and the exact duel that reads the same ones."""

from statistics import fmean

import pytest

from bloodied import Refused
from bloodied.lab import odds, play, quick_scenario, scenario_from

HERO = {"name": "Ann", "hit_dice": "2d10", "ac": 14, "melee": "sword +5 (1d8+2)"}
FOE = {"name": "Ugh", "racial_hit_dice": "2d8", "ac": 12, "melee": "club +4 (1d6+1)"}
BOMB = FOE | {"hp": 1, "con": 1, "ac": 1, "abilities": ["death throes (40d6 fire, Reflex DC 15)"]}
CUBE = FOE | {"size": "large", "abilities": ["engulf (DC 9, 1d6 acid and paralysis)", "paralysis (1d2 rounds, DC 12)"]}


def duel(foe, **tactics):
    return scenario_from({"tactics": tactics, "party": HERO, "fights": {"foes": foe, "first": "party"}})


def test_a_day_is_told_with_its_dice_and_a_seed_tells_the_same_one():
    scenario = quick_scenario("sample:3", ["2 ogre", "2 ghoul"])
    day = play(scenario, "vigour", seed=4)
    assert day.log == play(scenario, "vigour", seed=4).log != play(scenario, "vigour", seed=5).log
    assert [each.name for each in day.party] == ["Fighter", "Rogue", "Cleric", "Wizard"]
    assert "Round 1" in day.log
    assert any(line.startswith("  Ogre 2: initiative 1d20") for line in day.log)
    assert "Ghoul: left out: details of disease" in day.log


def test_death_throes_can_lose_a_fight_that_was_won():
    day = play(duel(BOMB))
    assert (day.won, day.party[0].health.dead) == (False, True)


def test_exact_odds_refuse_death_throes():
    with pytest.raises(Refused, match="Ugh: exact odds can't play death throes"):
        odds(duel(BOMB))


@pytest.mark.parametrize(
    "scenario",
    [
        duel(CUBE),
        duel(FOE | {"abilities": ["confusion (CL 4, DC 18, 1/day)"]}),
        duel(FOE | {"melee": "club +4 (1d3 plus bleed 2)"}, first_aid="during"),
    ],
    ids=["engulf", "confusion", "first aid"],
)
def test_the_exact_duel_goes_as_it_is_played(scenario):
    exact, days = odds(scenario), [play(scenario, seed=seed) for seed in range(400)]
    assert exact.reliable
    assert fmean(day.won for day in days) == pytest.approx(exact.win, abs=0.075)
    assert fmean(day.rounds for day in days) == pytest.approx(exact.mean_rounds, rel=0.1)
