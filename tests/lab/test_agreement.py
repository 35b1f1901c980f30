"""The three ways of running the rules give one answer."""

import json
import tomllib
from random import Random
from statistics import fmean, stdev

import icepool
import pytest
from lab.slow import FOE, PARTY, SlowFight
from tabletop import ROOT

from bloodied import Campaign, load_rules
from bloodied.lab import odds, quick_scenario, read_scenario, scenario_from, simulate
from bloodied.library import read_creatures
from bloodied.systems import system_names

DUELS = json.loads((ROOT / "tests/cases/duels.json").read_text("utf-8"))
SLOW_RUNS = 500


@pytest.mark.parametrize("duel", DUELS, ids=lambda duel: duel["rules"])
def test_known_duels(duel):
    rules = load_rules(duel["rules"], dict(each.split("=") for each in duel["set"]))
    result = odds(scenario_from(tomllib.loads(duel["scenario"])), rules)
    assert result.win == pytest.approx(duel["win"], abs=1e-9)
    assert sum(result.rounds.values()) == pytest.approx(1) == result.win + result.foe.win


def icepool_duel(hp, wounded_at, penalty, dr):
    """+5 for 1d6+2/19-20 against AC 14, written from the rule books."""

    def damage(attacker, target):
        bonus = 5 - penalty * (attacker <= wounded_at) + penalty * (target <= wounded_at)
        hits = icepool.d20.map(lambda face: face == 20 or (face > 1 and face + bonus >= 14))
        plain, critical = ((times @ (icepool.d6 + 2) - dr).clip(0) for times in (1, 2))
        threat = hits.if_else(critical, plain)
        return icepool.d20.map(lambda face: threat if face >= 19 else plain if face > 1 and face + bonus >= 14 else 0)

    def turn(mine, theirs, my_turn):
        if not mine or not theirs:
            return mine, theirs, my_turn
        if my_turn:
            return damage(mine, theirs).map(lambda dealt: (mine, max(0, theirs - dealt), False))
        return damage(theirs, mine).map(lambda dealt: (max(0, mine - dealt), theirs, True))

    ends = icepool.Die([(hp, hp, True)]).map(turn, star=True, repeat="inf")
    return float(ends.map(lambda mine, theirs, _: mine > 0, star=True).probability(True))


@pytest.mark.parametrize(("rules", "penalty", "dr"), [("pathfinder", 0, 0), ("dnd35", 0, 4), ("journey", 2, 1)])
def test_against_icepool(rules, penalty, dr):
    fields = {"name": "A", "hit_dice": "2d10", "max.hp": 10, "ac": 14, "melee": "sword +5 (1d6+2/19-20)"} | (
        {"dr": f"{dr}/-"} if dr else {}
    )
    data = {"tactics": {"second_wind": False}, "party": fields, "fights": {"first": "party", "foes": fields}}
    assert odds(scenario_from(data), rules).win == pytest.approx(icepool_duel(10, 3, penalty, dr), abs=1e-11)


@pytest.mark.parametrize("rules", ["body-points", "vigour", "journey", "pathfinder", "wounds-vigor"])
def test_rounds_agree_with_exact_odds(rules):
    scenario = quick_scenario("fighter:6", "troll")
    exact, sampled = odds(scenario, rules), simulate(scenario, rules, runs=50_000)
    assert abs(sampled.rounds.value - exact.mean_rounds) < 2 * sampled.rounds.error
    assert abs(sampled.win.value - exact.win) < 2 * sampled.win.error


@pytest.mark.parametrize("rules", system_names())
def test_four_on_four_is_even(rules):
    win = simulate(read_scenario(ROOT / "benchmarks/four-on-four.toml"), rules, runs=300_000).win
    assert abs(win.value - 0.5) < 2 * win.error


@pytest.mark.parametrize("rules", [*system_names(), "body-points:bleeding=true"])
def test_against_the_tracker_played_line_by_line(rules):
    fast = simulate(scenario_from({"party": PARTY, "fights": {"foes": FOE}}), rules, runs=30_000)
    sheets, results = [sheet for fields in (*PARTY, FOE) for sheet in read_creatures(fields, None)], []
    for seed in range(SLOW_RUNS):
        with Campaign(None, rules, seed=seed) as campaign:
            campaign.add(sheets)
            results.append(SlowFight(campaign, Random(seed)).play())
    for figure in results[0]:
        values = [float(result[figure]) for result in results]
        error = (stdev(values) + 0.02) / SLOW_RUNS**0.5
        assert abs(fmean(values) - getattr(fast, figure).value) < 3.5 * error, figure
