"""Exact odds and the simulator agree on rakes, leeches, criticals and second saves."""

import pytest
from lab.scenes import ANN, BRIAR, BRUTE, CAT, CLUB, FUMES, LEECH, fight

from bloodied import Refused
from bloodied.lab import odds, simulate

FOES = {
    "a pounce and a rake": CAT | {"hp": 14, "special": "pounce"},
    "a leech": LEECH | {"count": 1, "hp": 30},
    "criticals and a second save": BRUTE
    | {"hp": 12, "melee": "club +7 (1d6+2/15-20 plus daze)", "abilities": [CLUB, FUMES]},
}


@pytest.mark.parametrize("foe", FOES)
def test_they_agree(foe):
    scenario = fight([ANN], [FOES[foe]])
    assert simulate(scenario, runs=40_000).win.value == pytest.approx(odds(scenario).win, abs=0.01)


def test_exact_odds_refuse_a_reprisal():
    with pytest.raises(Refused, match="thorns, which harms those who hit it"):
        odds(fight([ANN], [BRIAR]))
