"""How the lab plays creatures that split, wait for a wound, or are open to a few spells."""

import pytest
from lab.agreement import disagreements, gaps, played, simulated
from lab.scenes import ANN, BO, BRUTE, FURY, MAGE, PUDDING, SCENES, SIP, SPARKS, SPLIT, fight
from tabletop import Table

from bloodied import load_rules
from bloodied.core.errors import Refused
from bloodied.lab import odds, replay, simulate, table_scenario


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


@pytest.mark.parametrize("system", ["vigour", "wounds-vigor", "journey"])
def test_the_kernel_shares_out_pools_as_the_table_does(system):
    scenario, rules = SCENES["an ooze that splits"](), load_rules(system, game="pathfinder")
    assert disagreements(gaps([(played(scenario, rules, 60), simulated(scenario, rules, 10_000))])) == {}


def test_pieces_on_the_table_are_rated_as_the_one_that_they_were():
    table = Table("pathfinder", f'add Ann 5d10; add Thing hp=60 cr=7 abilities="{SPLIT}"')
    table("thing 1 slashing; thing splits; @2 1 slashing; @2 splits")
    scenario = table_scenario(table.campaign.snapshot())
    assert scenario.challenge(scenario.fights[0]).xp == 3200


def test_a_guess_that_several_share_is_named_once():
    swordsmen = [each | {"melee": "longsword +6 (1d8+2)"} for each in (ANN, BO)]
    report = simulate(fight(swordsmen, [PUDDING | {"abilities": [SPLIT]}]), runs=100).document().markdown()
    assert "guesses, for Ann's and Bo's improvised club" in report
