"""How the lab plays creatures that split, wait for a wound, or are open to a few spells."""

import pytest
from lab.scenes import ANN, BO, BRUTE, FURY, MAGE, PUDDING, SCENES, SIP, SPARKS, SPLIT, fight

from bloodied.core.errors import Refused
from bloodied.lab import odds, replay, simulate


def story(scenario, runs=6):
    return "\n".join(line for run in range(1, 1 + runs) for line in replay(scenario, run=run))


def test_a_piece_fights_beside_the_whole():
    told = story(SCENES["an ooze that splits"]())
    assert "Brute splits, and its other half is Brute's piece 1" in told
    assert "Brute's piece 1 attacks" in told


def test_swordsmen_club_an_ooze_and_leave_it_whole():
    told = story(fight([ANN | {"melee": "longsword +6 (1d8+2)"}], [PUDDING | {"abilities": [SPLIT]}]))
    assert "improvised club attack" in told
    assert "splits" not in told


def test_a_fury_never_comes_before_its_wound():
    fumbler = BO | {"hp": 90, "melee": "twig +9 (1)"}
    lines = replay(fight([fumbler], [BRUTE | {"hp": 8, "melee": "nip +0 (1)", "abilities": [FURY]}]))
    before = lines[: next(place for place, line in enumerate(lines) if "uses fury" in line)]
    assert "→ Brute: HP 4/8" in "\n".join(before)


def test_a_wizard_knows_the_spell_that_gets_through():
    wizard = MAGE | {"melee": "twig +0 (1)", "abilities": ["magic missile (CL 9, 3/day)"]}
    proof = BRUTE | {"immune": "magic"}
    assert "uses magic missile" not in story(fight([wizard], [proof]), 2)
    assert "uses magic missile" in story(fight([wizard], [proof | {"special": "open to magic missile"}]), 2)


@pytest.mark.parametrize(
    "ability", [FURY, SPARKS, "knit (free action, self, once hurt, 1/day, fast healing 5 for 3 rounds)"]
)
def test_exact_odds_agree(ability):
    duel = fight([ANN | {"melee": "sword +8 (1d8+2 plus 1d4 fire)"}], [BRUTE | {"hp": 16, "abilities": [ability]}])
    assert simulate(duel, runs=40_000).win.value == pytest.approx(odds(duel).win, abs=0.01)


@pytest.mark.parametrize("gain", ["5 temporary hp for 1 hour", "1d8 temporary hp for 1 hour"])
def test_exact_odds_play_a_hit_that_gives_temporary_hit_points(gain):
    def duel(sip):
        return fight([ANN], [BRUTE | {"hp": 16, "melee": "bite +9 (1d8+2 plus sip)", "abilities": [sip]}])

    fed = duel(f"sip (on a hit, 1 Cha, Fort DC 18, its user gains {gain})")
    assert odds(fed).win < odds(duel("sip (on a hit, 1 Cha, Fort DC 18)")).win - 0.02
    assert simulate(fed, runs=40_000).win.value == pytest.approx(odds(fed).win, abs=0.008)


@pytest.mark.parametrize(("ability", "why"), [(SPLIT, "more than one foe"), (SIP, "heals or strengthens it")])
def test_exact_odds_refuse_what_they_cannot_play(ability, why):
    with pytest.raises(Refused, match=why):
        odds(fight([ANN], [BRUTE | {"melee": "bite +6 (1d4 plus sip)", "abilities": [ability]}]))
