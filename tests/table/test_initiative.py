"""Initiative by side and for each round, morale, and the referee's timers."""

import pytest
from tabletop import Table

from bloodied import Campaign, Refused
from bloodied.systems import load_rules

CAST = "add Brand 3d8 hp=15; add Ana 2d6 hp=9; add 4 Gob hp=3 morale=7"


def said(table):
    return " | ".join(each.text for each in table.last.reasons)


def turn(table):
    return table.state["round"], table.state["turn"]


@pytest.fixture
def delve():
    return Table("old-school", CAST)


def test_a_round_is_two_presses_and_ties_are_rolled_again(delve):
    assert turn(delve("fight roll=2,5")) == (1, "foes")
    assert turn(delve("next")) == (1, "party")
    assert turn(delve("next roll=3,3,6,1")) == (2, "party")
    assert delve.state["order"][:2] == ["Brand", "Ana"]


def test_a_surprised_side_misses_one_round(delve):
    assert turn(delve("fight surprised=party")) == (0, "foes")
    assert turn(delve("next roll=1,2")) == (1, "foes")


def test_nobody_gains_where_both_sides_are_surprised(delve):
    assert turn(delve("fight surprised=all roll=4,1")) == (1, "party")


@pytest.mark.parametrize(("rolls", "after_one"), [("6,1", "-asleep"), ("1,6", "asleep")])
def test_a_duration_ends_as_its_makers_side_starts(delve, rolls, after_one):
    delve(f"fight party=6 foes=1; gob1 is asleep 1r; next; next roll={rolls}").has("Gob 1", after_one)
    delve("next").has("Gob 1", "-asleep")


def test_a_duration_follows_its_maker_through_a_new_order():
    table = Table("pathfinder:initiative=each-round", "add Bran 4d10; add Imp hp=6; fight Bran=20 Imp=5")
    table("imp is shaken 1r; next; next roll=3,18").has("Imp", "shaken")
    assert turn(table) == (2, "Imp")
    table("next").has("Imp", "-shaken")


def test_what_falls_due_comes_as_its_side_starts():
    table = Table("pathfinder:initiative=side", "add Bran 4d10 hp=30; add Mira 4d6 hp=20; add Imp hp=6")
    table("fight party=1 foes=6; party bleed 2; next").has("Bran", hp=28).has("Mira", "-flat-footed", hp=18)


def test_a_newcomer_acts_with_its_side(delve):
    delve("fight party=6 foes=1; add Orc hp=4")
    assert delve["Orc"]["initiative"] == 1


@pytest.mark.parametrize("line", ["delay", "brand init 3", "brand before ana", "option initiative=individual"])
def test_a_creature_has_no_place_of_its_own(delve, line):
    delve("fight party=6 foes=1").refuses(line, "side initiative|during a fight")


def test_a_rising_count_refuses_both():
    with pytest.raises(Refused, match="no rounds"):
        load_rules("journey:turn_order=atb,initiative=side")


def test_morale_is_checked_at_the_first_death_and_at_half(delve):
    delve("fight party=6 foes=1; gob1 3; next roll=7").has("Gob 2", "-fleeing")
    assert "morale" not in said(delve("next roll=6,1; next"))
    delve("next roll=6,1; gob2 is asleep 4t; next roll=8").has("Gob 3", "fleeing").has("Gob 2", "-fleeing")


def test_two_causes_at_once_take_one_roll_and_each_score_counts(delve):
    delve("gob4 set morale=9; fight party=6 foes=1; gob1 gob2 3; gob1 remove; next roll=8")
    delve.has("Gob 3", "fleeing").has("Gob 4", "-fleeing")


def test_two_passes_end_the_checks(delve):
    assert "morale" not in said(delve("fight party=6 foes=1; foes morale roll=2; foes morale roll=2; gob1 3; next"))


@pytest.mark.parametrize(("score", "flees"), [(7, "fleeing"), (12, "-fleeing")])
def test_one_alone_checks_at_half_its_hit_points(score, flees):
    table = Table("old-school", f"add Brand 3d8; add Ox hp=10 morale={score}; fight party=6 foes=1; ox 5")
    table("next roll=12" if score < 12 else "next").has("Ox", flees)


def test_the_referee_can_shift_a_check(delve):
    delve("gob1 morale -1 roll=7").has("Gob 1", "fleeing").refuses("brand morale", "None of them")


def test_a_torch_burns_for_six_turns_and_outlives_a_restart(tmp_path):
    with Campaign(tmp_path / "game.db", "old-school") as campaign:
        campaign.run("timer torch")
        campaign.run("light 5t")
    with Campaign(tmp_path / "game.db") as campaign:
        assert campaign.state()["timers"] == {"torch": 600}
        assert any("torch ran out" in each.text for each in campaign.run("light 2t").reasons)
        assert campaign.state()["timers"] == {}


def test_timers_have_any_name_and_can_be_stopped(delve):
    assert delve("timer rising water 3 turns; timer torch 2 1t").state["timers"] == {
        "rising water": 1800,
        "torch 2": 600,
    }
    assert list(delve("timer rising water off").state["timers"]) == ["torch 2"]
    delve.refuses("timer gong", "How long")


def test_the_wandering_check_and_the_hourly_rest_come_up(delve):
    lines = [said(delve("light 1t")) for _ in range(5)]
    assert ["wandering" in each for each in lines] == [False, True, False, True, False]
    assert ["without a rest" in each for each in lines] == [False] * 4 + [True]
    assert "without a rest" not in said(delve("rest 1t; light 1t"))


def test_rolls_and_notes_go_in_the_log(delve):
    assert said(delve("roll 2d6 reaction roll=9")) == "reaction 2d6: 9"
    assert said(delve("note the north door is spiked {0}")) == "note: the north door is spiked {0}"


def test_a_correction_keeps_the_sides_dice_and_all_that_the_referee_noted(delve):
    delve("brand 5; timer torch; note dark; roll 1d6; fight roll=2,5; next; gob1 3; next roll=1,6,12")
    delve("amend -8 brand 2").has("Brand", hp=13).has("Gob 2", "fleeing")
    assert (turn(delve), list(delve.state["timers"])) == ((2, "foes"), ["torch"])
