"""Who goes first in an exact duel, and the range from a merciful foe to a ruthless one that comes of it."""

from dataclasses import replace

import pytest

from bloodied import lab
from bloodied.formats.fields import read_fields
from bloodied.games import GAMES
from bloodied.lab.scenario.day import Member, PlannedFight, Scenario


@pytest.mark.parametrize("game", GAMES)
def test_the_range_is_what_each_way_of_playing_gives(game):
    duel = lab.quick_scenario("fighter:1", "orc", game=game)
    ends = {play: lab.odds(duel.with_tactics({"foes_play": play})) for play in ("merciful", "ruthless")}
    defeats = {play: odds.foe.win for play, odds in ends.items()}
    assert defeats["merciful"] < defeats["ruthless"]
    for odds in (lab.odds(duel), *ends.values()):
        assert odds.json()["range"] == pytest.approx(defeats)
    report = lab.odds(duel).document().markdown()
    assert f"{defeats['ruthless']:.2%} with a ruthless one, who strikes first. Nobody retreats" in report


def test_a_scenario_that_says_who_goes_first_has_no_range():
    duel = lab.quick_scenario("fighter:1", "orc")
    odds = lab.odds(replace(duel, fights=(duel.fights[0]._replace(first="party"),)))
    assert f"{odds.foe.win:.2%}, whether the foe is merciful or ruthless" in odds.document().markdown()


@pytest.mark.parametrize(("edge", "leads"), [(0, 0.5), (1, 229 / 400), (-1, 171 / 400), (19, 1), (-19, 0)])
def test_a_tie_goes_to_the_higher_modifier_and_then_to_a_toss(edge, leads):
    hero, foe = (
        Member(read_fields({"name": name, "hp": 5, "init": bonus, "melee": "axe +5 (1d8)"}))
        for name, bonus in (("Hero", edge), ("Foe", 0))
    )

    def win(first):
        return lab.odds(Scenario((hero,), (PlannedFight((foe,), first=first),)), "pathfinder").win

    assert win(None) == pytest.approx(leads * win("party") + (1 - leads) * win("foes"))
