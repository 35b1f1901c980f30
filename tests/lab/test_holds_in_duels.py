"""Exact odds and the kernel play a hold, a rend's rider and rust alike."""

import pytest
from lab.scenes import ANN, BRUTE, CAT, HOOD, SPINY, fight

from bloodied import load_rules
from bloodied.lab import odds, simulate

RUSTER = BRUTE | {"hp": 20, "melee": "bite +7 (1d6+1 plus rust)", "abilities": ["rust (ruins a weapon, Reflex DC 14)"]}


@pytest.mark.parametrize(
    "foe", [CAT | {"hp": 16, "abilities": HOOD}, BRUTE | {"hp": 16, "abilities": SPINY[:2]}, RUSTER]
)
def test_the_kernel_agrees_with_exact_odds(foe):
    scenario, rules = fight([ANN], [foe]), load_rules("pathfinder")
    exact, found = odds(scenario, rules), simulate(scenario, rules, runs=60_000).win
    assert 0.05 < exact.win < 0.95
    assert abs(exact.win - found.value) < 2 * found.error
