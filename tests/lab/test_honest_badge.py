import json
import re
from dataclasses import replace

import pytest
from tabletop import bloodied

from bloodied import Campaign, Refused, lab
from bloodied.formats.fields import read_fields
from bloodied.lab.allowing import split
from bloodied.lab.estimates import share

BRAN = {"name": "Bran", "hit_dice": "3d10", "con": 14, "ac": 16, "melee": "axe +6 (1d8+4)"}
THUG = {"name": "Thug", "hp": 14, "melee": "club +5 (1d8+4)"}
WISP = {"name": "Wisp", "hp": 5, "melee": "touch +9 (1d4 plus soul theft)"}


def fight(*foes, hero=BRAN, **more):
    return lab.scenario_from({"party": hero | {"count": 2}, "fights": {"foes": list(foes)}} | more)


def test_the_range_is_what_merciful_and_ruthless_foes_give_and_it_comes_first():
    scenario = fight(THUG | {"count": 3})
    found = lab.simulate(scenario, runs=1000)
    for name, end in found.range.items():
        assert end == lab.simulate(scenario.with_tactics({"foes_play": name}), runs=1000).death_or_defeat
    assert found.json()["range"]["merciful"]["high"] < found.json()["range"]["ruthless"]["low"]
    answer = found.document().blocks[0].text
    assert answer.index("merciful") < answer.index("ruthless") < answer.index("fair play") < answer.index("retreats")


@pytest.mark.parametrize(
    ("deaths", "said"),
    [(10, "Merciful foes are the riskier"), (98, ""), (200, ""), (600, "Ruthless foes are the safer")],
)
def test_a_risk_outside_its_range_is_remarked_on(deaths, said):
    ends = {"merciful": share(100, 1000), "ruthless": share(300, 1000)}
    found = replace(lab.simulate(fight(THUG), runs=50), range=ends, death_or_defeat=share(deaths, 1000))
    assert re.findall(r"\w+ foes are the \w+", found.document().blocks[0].text) == [said] * bool(said)


def test_a_party_that_always_wins_is_not_said_to_retreat():
    found = lab.simulate(fight({"name": "Rat", "hp": 1, "melee": "bite +0 (1d2)"}), runs=50)
    assert found.document().blocks[0].text.endswith("The party wins in all 50 runs.")


@pytest.mark.parametrize("name", ["soul theft", " Soul  Theft", "Wisp: soul theft"])
def test_an_allowed_gap_gives_an_answer_that_says_so(name):
    assert not lab.simulate(fight(WISP), runs=50).reliable
    for found in (lab.simulate(fight(WISP), runs=50, allow=name), lab.simulate(fight(WISP, allow=[name]), runs=50)):
        assert (found.reliable, found.json()["allowed"]) == (True, {"Wisp": ["soul theft"]})
        assert "You allowed this, so the figures take no account of it: soul theft" in found.document().markdown()


def test_the_advice_names_all_that_must_be_allowed():
    imp = WISP | {"name": "Imp", "melee": "touch +9 (1d4 plus luck theft)"}
    advice = lab.simulate(fight(WISP, imp), runs=50).document().markdown()
    assert lab.simulate(fight(WISP, imp), runs=50, allow=re.findall(r'--allow "(.*?)"', advice)).reliable


def test_a_list_stands_until_all_of_it_is_allowed():
    gaps = {"Hag": ["other spells: fly, wish", "part of gaze"]}
    assert split(gaps, ["wish", "gaze"]) == (
        {"Hag": ["other spells: fly"]},
        {"Hag": ["other spells: wish", "part of gaze"]},
    )
    assert split(gaps, ["other spells", "Imp: gaze"])[0] == {"Hag": ["part of gaze"]}


@pytest.mark.parametrize("study", [lab.simulate, lambda scenario: lab.compare(scenario, ["vigour", "dnd35"])])
def test_a_name_that_is_no_gap_is_refused(study):
    with pytest.raises(Refused, match=r"'soul' is not something .* can be allowed: soul theft"):
        study(fight(WISP).allowing("soul"))


def test_an_encounter_keeps_what_it_allows_and_one_that_is_no_longer_a_gap_does_no_harm(tmp_path):
    with Campaign(path := tmp_path / "game.db", "pathfinder") as campaign:
        campaign.run("add fighter:3")
        campaign.prepare("bog", [read_fields(WISP)], allowed=["soul theft", "gaze"])
        campaign.run("add goblin in=bog")
    done = bloodied("simulate", path, "--foes", "bog", "--foes-play", "ruthless", "--runs=50", "--json")
    found = json.loads(done.stdout)
    assert (found["reliable"], found["allowed"]) == (True, {"Wisp": ["soul theft"]})
    assert found["range"]["ruthless"] == found["death_or_defeat"]


def test_a_fight_that_drags_on_is_not_called_reliable_until_it_is_allowed():
    scenario = fight({"name": "Lump", "hp": 400, "ac": 10, "melee": "nudge +0 (1)"}, tactics={"retreat": False})
    found = lab.simulate(scenario, runs=50)
    assert (found.reliable, list(found.doubts)) == (False, ["long fight"])
    assert "No reliable answer: a fight runs past 15 rounds" in found.document().markdown()
    assert lab.simulate(scenario, runs=50, allow=["long fight"]).reliable


def test_a_fight_that_is_lost_without_damage_is_reliable_only_if_outright_deaths_explain_it():
    doom = {"name": "Doom", "hp": 200, "abilities": ["knell (death, Will DC 60, 6 targets)"]}
    found = lab.simulate(fight(doom, tactics={"retreat": False}), runs=50)
    assert (found.lost_unhurt.value > 0.5, found.doubts) == (True, {})
    assert "Someone dies of what skips hit points" in found.document().markdown()
    unexplained = replace(found, outright_death=share(0, 50))
    assert (unexplained.reliable, list(unexplained.doubts)) == (False, ["lost without damage"])


def test_rules_that_cannot_be_told_apart_are_not_called_the_same():
    text = lab.compare(fight(THUG), ["pathfinder", "pathfinder:massive_damage=true"], runs=200).document().markdown()
    assert "No difference between these rules was found. These runs leave room for one of up to" in text


@pytest.mark.parametrize("rules", ["vigour", "pathfinder"])
def test_a_death_by_drain_skips_hit_points_even_where_the_drain_waits_for_the_end_of_the_fight(rules):
    hero = {"name": "Ann", "hit_dice": "8d10", "con": 10, "melee": "axe +30 (1d4+50)"}
    leech = {"name": "Leech", "hp": 1, "abilities": ["sip (10 Con drain, 1 target, 1/day)"]}
    scenario = lab.scenario_from({"party": [hero, hero | {"name": "Bo"}], "fights": {"foes": leech, "first": "foes"}})
    found = lab.simulate(scenario, rules, runs=50)
    assert (found.any_death.value, found.outright_death.value, found.wound_death.value) == (1, 1, 0)
    assert list(found.killers) == ["Leech: sip"]
