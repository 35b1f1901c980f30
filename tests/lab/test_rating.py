import json

import pytest
from tabletop import bloodied

from bloodied import Refused, lab
from bloodied.formats.fields import read_fields
from bloodied.games import GAMES
from bloodied.lab.reports.answers import span_words


def risk_at(level, foes, rules):
    return lab.simulate(lab.quick_scenario(f"sample:{level}", foes), rules, runs=1000).death_or_defeat.value


def test_the_level_lies_where_the_risk_crosses_the_one_asked_for():
    (rated,) = lab.rate("2 ogre", "pathfinder", risk=0.2, runs=1000).monsters
    level = rated.ours.level
    assert risk_at(int(level - 0.06), "2 ogre", "pathfinder") > 0.2 > risk_at(int(level + 1.05), "2 ogre", "pathfinder")
    assert (rated.title, rated.base, rated.change) == ("2 × Ogre", rated.ours, 0)


def test_a_rating_comes_with_the_range_of_the_foes_play_and_the_chance_of_a_retreat():
    ratings = lab.rate("2 ogre", "pathfinder", risk=0.2, runs=500)
    (rated,), (row,) = ratings.json(), ratings.rows()
    fight = lab.quick_scenario(f"sample:{row['risk_level']}", "2 ogre")
    simulated = lab.simulate(fight, "pathfinder", runs=500)
    assert (rated["range"], rated["fled"]) == (simulated.json()["range"], simulated.json()["fled"])
    assert row["merciful"] < row["ruthless"] == pytest.approx(simulated.range["ruthless"].value)
    assert span_words(simulated) in ratings.document().markdown()


def test_the_command_shows_a_monster_that_the_rules_make_harder():
    done = bloodied("rate", "ogre", "--rules", "body-points:base=2", "--game", "pathfinder", "--runs=1000", "--json")
    (ogre,) = json.loads(done.stdout)
    assert (ogre["name"], ogre["cr"], ogre["change"]) == ("Ogre", "3", "harder")
    assert ogre["level"] > ogre["base_level"]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_rates_a_crowd_above_one_of_it(game):
    one, many = (each.ours for each in lab.rate(["goblin", "12 goblin"], game=game, risk=0.3, runs=300).monsters)
    assert (one.level, one.bound, str(one)) == (1, "below", "under 1")
    assert many.level > 1


def test_a_monster_with_a_gap_is_marked_until_that_is_allowed():
    wisp = read_fields({"name": "Wisp", "hp": 5, "melee": "touch +9 (1d4 plus soul theft)"})
    ratings = lab.rate([wisp], runs=50)
    assert not ratings.json()[0]["reliable"]
    assert "Wisp: soul theft" in ratings.document().markdown()
    assert '--allow "soul theft"' in ratings.document().markdown()
    assert lab.rate([wisp], allow="soul theft", runs=50).json()[0]["reliable"]
    with pytest.raises(Refused, match="can be allowed: soul theft"):
        lab.rate([wisp], allow="gaze", runs=50)


def test_an_unknown_monster_is_named():
    with pytest.raises(Refused, match=r"^Unknown creature 'ogr'"):
        lab.rate("orc, ogr")


PARTY = lab.quick_scenario("sample:2", "goblin")


def test_a_drawn_encounter_has_the_risk_asked_for_on_other_dice_too():
    drawn = lab.draw_encounter(PARTY, "pathfinder", 0.2, source="goblin, orc, wolf, hobgoblin, gnoll", seed=3)
    assert drawn.near
    assert 0.13 < lab.simulate(drawn.found.scenario, "pathfinder", runs=2000, seed=9).death_or_defeat.value < 0.28
    assert sum(each["count"] for each in drawn.json()["foes"]) == len(drawn.foes)


def test_a_draw_says_when_nothing_comes_near():
    drawn = lab.draw_encounter(PARTY, "pathfinder", 0.01, source="troll, hill giant", seed=1)
    assert not drawn.near
    assert "Nothing that was tried came near 1%" in drawn.document().markdown()
