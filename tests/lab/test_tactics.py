"""The lab's creatures fight as a table's do, and the kernel and the player agree about it."""

import pytest
from lab.agreement import disagreements, gaps, played, simulated
from lab.scenes import (
    ANN,
    ARCHER,
    BO,
    BONES,
    BRUTE,
    CALLER,
    DRAKE,
    EMBER,
    FLIER,
    GAZER,
    IMP,
    MAW,
    SCENES,
    SWARM,
    WAND,
    WOLF,
    fight,
    old,
)
from tabletop import Table

from bloodied import load_rules
from bloodied.lab import odds, play, quick_scenario, replay, scenario_from, simulate, table_scenario

DUMMY = {"name": "Post", "racial_hit_dice": "9d8", "hp": 900, "ac": 1}


def day(scenario, runs=4000):
    return simulate(scenario, runs=runs, workers=1)


def rounds_of(scenario, run=1):
    """The lines of each round of a replay."""
    return [each.splitlines() for each in "\n".join(replay(scenario, run=run)).split("\nRound ")[1:]]


def swings(lines, who):
    return sum(line.startswith(f"  {who} attacks") for line in lines)


@pytest.mark.parametrize("runs", [60, pytest.param(4000, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("scene", SCENES)
def test_the_kernel_agrees_with_the_player(scene, runs):
    scenario = SCENES[scene]()
    rules = load_rules(game=scenario.game)
    assert disagreements(gaps([(played(scenario, rules, runs), simulated(scenario, rules, 10_000))])) == {}


@pytest.mark.parametrize(
    ("distance", "extra", "expected"),
    [
        ("melee", {}, [2, 2, 2]),
        ("near", {}, [1, 2, 2]),
        ("far", {}, [0, 1, 2]),
        ("near", {"special": "pounce"}, [2, 2, 2]),
    ],
)
def test_the_first_melee_attack_waits_on_the_distance(distance, extra, expected):
    scenario = fight([DUMMY, DUMMY], [BRUTE | extra], distance=distance, retreat=False)
    assert [swings(each, "Brute") for each in rounds_of(scenario)[:3]] == expected


def test_a_move_costs_no_attacks_in_the_old_school_game():
    foe = old("Brute", hd=4, melee="2 claws (1d4)")
    scenario = fight([old("Post", hd=9, hp=70, melee="tap (1d2)", count=2)], [foe | {"hp": 32}], "old-school")
    assert swings(rounds_of(scenario)[0], "Brute") == 2


def test_from_far_off_those_who_have_a_bow_shoot():
    first = rounds_of(fight([ANN, BO], [BRUTE], distance="far"))[0]
    assert (swings(first, "Ann"), swings(first, "Bo")) == (1, 0)


def test_a_duel_opens_in_melee_and_nobody_leaves_it():
    settings = ({}, {"distance": "far"}, {"distance": "melee", "retreat": False})
    found = [day(fight([ANN], [FLIER], **each)) for each in settings]
    assert len({each.win for each in found}) == 1
    assert found[0].fled.value == 0


def test_swords_never_reach_a_flier_that_shoots():
    assert not any(swings(each, "Bo") for each in rounds_of(SCENES["a flier that shoots"]()))
    assert day(fight([BO, BO], [FLIER])).win.value == 0 < day(fight([BO, BO], [FLIER | {"speed": 30}])).win.value


def test_a_flier_comes_down_to_bite_once_its_breath_is_spent():
    first, second, *_ = rounds_of(fight([BO | {"hp": 60}] * 2, [DRAKE], then={"first": "foes"}))
    assert not swings(first, "Bo 1")
    assert "  Brute comes down to fight" in second
    assert swings(second, "Bo 1")


def test_an_adult_red_dragon_bites():
    scenario = quick_scenario("sample:14", "adult red dragon")
    assert any(swings(each, "Adult Red Dragon") for run in (1, 2) for each in rounds_of(scenario, run))


def test_a_buff_is_cast_only_when_it_beats_attacking():
    def casts(melee):
        foe = BRUTE | {"melee": melee, "abilities": ["haste (CL 5, 1/day)"]}
        return any("uses haste" in line for line in replay(fight([ANN, BO], [foe, *[BRUTE | {"name": "Mate"}] * 3])))

    assert casts("tap +0 (1d2)")
    assert not casts("4 claws +15 (2d6+9)")


def test_the_party_leaves_a_swarm_that_it_cannot_hurt():
    leaves, stays = (day(fight([ANN, BO], [SWARM], retreat=each)) for each in (True, False))
    assert (leaves.fled.value, leaves.death_or_defeat.value, leaves.any_death.value, leaves.wipe.value) == (1, 1, 0, 0)
    assert (leaves.rounds.value, stays.wipe.value) == (2, 1)
    assert play(fight([ANN, BO], [SWARM])).fled


@pytest.mark.parametrize(("speed", "foes_play", "rounds"), [(30, "fair", 2), (40, "fair", 3), (40, "merciful", 1)])
def test_faster_foes_get_a_second_round_at_those_who_run(speed, foes_play, rounds):
    assert day(fight([ANN, ANN], [SWARM | {"speed": speed}], foes_play=foes_play), 200).rounds.value == rounds


def test_a_retreat_saves_lives_and_gives_up_few_wins():
    scenario = quick_scenario("sample:2", "3 ogre")
    leaves, stays = (day(scenario.with_tactics({"retreat": each})) for each in (True, False))
    assert leaves.deaths.high < 0.8 * stays.deaths.low
    assert leaves.win.value > stays.win.value - 0.05


def test_morale_is_off_in_the_d20_games_until_asked_for_and_never_moves_the_mindless():
    def rounds(foe, **tactics):
        return day(fight([ANN, BO], [foe | {"count": 4}], retreat=False, **tactics)).rounds

    assert rounds(IMP, morale="on").high < rounds(IMP).low
    mindless = IMP | {"int": "none"}
    assert rounds(mindless, morale="on").value == pytest.approx(rounds(mindless).value, abs=0.1)


def test_morale_can_be_turned_off_in_the_old_school_game():
    scenario = quick_scenario("sample:1", "8 kobold", game="old-school")
    assert day(scenario).rounds.high < day(scenario.with_tactics({"morale": False})).rounds.low


def test_looking_away_guards_against_a_gaze_and_stoning_is_counted_apart():
    ignore, avert, wary = (day(fight([ANN, BO], [GAZER], gazes=each)) for each in ("ignore", "avert", "wary"))
    assert wary.outright_death.value == 0 < avert.outright_death.high < ignore.outright_death.low
    assert ignore.wound_death.value < 0.02


def test_the_surprised_meet_a_gaze_with_their_eyes_open():
    assert day(fight([ANN, BO], [GAZER], then={"surprise": "foes"})).outright_death.value == pytest.approx(
        0.58, abs=0.04
    )


@pytest.mark.parametrize(
    "scenario",
    [
        fight([ANN], [GAZER], gazes="avert"),
        fight([ANN], [EMBER]),
        fight([ARCHER | {"feats": "rapid shot, manyshot, deadly aim"}], [BRUTE]),
    ],
    ids=["gaze", "halo", "archery"],
)
def test_exact_odds_play_the_same(scenario):
    sampled = day(scenario, 40_000).win
    assert abs(odds(scenario).win - sampled.value) < 2 * sampled.error


def test_exact_odds_say_that_they_summon_nobody():
    assert odds(fight([ANN], [CALLER])).decisive == {"Hag": ["pack, which exact odds don't play"]}


def test_the_swallowed_cut_their_way_out():
    tough = MAW | {"abilities": ["swallow whole (1d8 acid, AC 11, 600 hp)"]}
    assert day(fight([ANN, BO], [MAW])).any_death.high < day(fight([ANN, BO], [tough])).any_death.low


def test_a_followers_death_is_not_the_partys():
    found = day(fight([ANN | {"hp": 300}, WOLF | {"hp": 1, "con": 3}], [BRUTE]))
    assert found.any_death.value == 0
    assert found.follower_deaths.value > 0.5


def test_charges_are_spent_only_when_asked_for_and_no_night_brings_them_back():
    fights = [{"foes": BRUTE, "then": "rest 1d"}] * 4
    scenario = scenario_from({"party": [ANN | WAND | {"hp": 60}, ANN], "fights": fights})
    assert day(scenario).consumables_spent.value == 0
    assert 2.5 < day(scenario.with_tactics({"consumables": True})).consumables_spent.value <= 3


def test_foes_are_deadlier_the_more_ruthless_they_are():
    merciful, fair, ruthless = (
        day(fight([ANN, BO, BO], [BRUTE, IMP], foes_play=each)).any_death for each in ("merciful", "fair", "ruthless")
    )
    assert merciful.high < fair.low < fair.high < ruthless.low


@pytest.mark.parametrize("feat", ["rapid shot", "manyshot", "deadly aim"])
def test_each_feat_for_the_bow_shortens_a_fight(feat):
    plain, trained = (
        day(fight([ARCHER | {"feats": each}] * 2, [DUMMY | {"hp": 90, "ac": 8}])).rounds for each in ("", feat)
    )
    assert trained.high < plain.low


def test_the_summoned_come_at_once_and_leave_on_time():
    hag = CALLER | {"hp": 300, "abilities": ["pack (summons 2 wolf for 3 rounds, 1/day)"]}
    post = DUMMY | {"melee": "tap +0 (1)", "ac": 25}
    rounds = rounds_of(fight([post, post], [hag | {"melee": "tap -5 (1)"}], targeting="focus", retreat=False))
    assert [swings(each, "Hag's Wolf 2") for each in rounds[:5]] == [1, 1, 1, 0, 0]


def test_one_summoned_at_the_table_stays_as_a_follower():
    scenario = table_scenario(Table("pathfinder", "add sample:3; add ogre; wizard summons wolf 1r").campaign.snapshot())
    assert "the end of its summoning" in day(scenario, 10).not_modelled["Wolf"]
    assert len(play(scenario).party) == 5


def test_a_summoning_of_what_is_unknown_is_named():
    hag = CALLER | {"abilities": ["pack (summons 2 grue for 3 rounds, 1/day)"]}
    assert "pack, as no grue is in the bestiary or the library" in day(fight([ANN, BO], [hag]), 10).decisive["Hag"]


def test_a_cleric_turns_the_undead():
    turning = day(SCENES["turning"]())
    assert turning.reliable
    assert turning.win.low > day(fight([ANN, BO], [BONES], "dnd35")).win.high


def test_an_old_school_cleric_who_has_turned_some_tries_again():
    replays = ("\n".join(replay(SCENES["old-school turning"](), run=run)) for run in range(1, 40))
    assert max(each.count("tries to turn the undead") for each in replays) > 1
