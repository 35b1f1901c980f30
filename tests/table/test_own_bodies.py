"""Creatures that split, rage once hurt, feed on their foes, or answer a kind of damage."""

from pathlib import Path

import pytest
from tabletop import Table

SPLIT = "split (when dealt slashing, unharmed by it, splits above 10 hp)"


def with_a(ability, more="", rules="pathfinder"):
    thing = f'add Thing racial_hit_dice=8d8 hp=45 abilities="{ability}" {more}'
    return Table(rules, f'add Ann 5d10 hp=40 abilities="fireball (CL 5, DC 14)"; {thing}; fight Ann=20 Thing=5')


def said(table):
    return " ".join(each.text for each in table.last.reasons)


def test_a_member_of_the_party_can_split():
    table = Table("pathfinder", f'add Glob 5d10 hp=40 abilities="{SPLIT}"; glob 9 slashing; glob splits')
    table.has("Glob", hp=20).has("Glob 2", hp=20)


def test_nothing_splits_under_rules_with_no_hit_points():
    table = with_a(SPLIT, rules=str(Path(__file__).parents[2] / "examples" / "injury.py"))("thing 9 slashing")
    table.refuses("thing splits", "too few hit points")


def test_a_blade_splits_an_ooze_and_does_it_no_harm():
    table = with_a(SPLIT)("thing is sickened; thing 9 slashing").has("Thing", hp=45)
    assert "Thing splits" in said(table)
    table("thing splits")
    whole, piece = table.state["order"][1:]
    table.has(whole, "sickened", hp=22).has(piece, "sickened", hp=22)
    assert "splitting" not in str(table.state)
    assert len(table("undo").state["creatures"]) == 2


def test_one_too_small_to_split_is_still_unharmed():
    table = with_a(SPLIT)("thing 35 bludgeoning; thing 4 slashing").has("Thing", hp=10)
    table.refuses("thing splits", "too few hit points")
    table.refuses("ann splits", "no ability")


def test_damage_of_no_named_kind_says_that_it_may_have_split():
    assert "wasn't called slashing" in said(with_a(SPLIT)("thing 9").has("Thing", hp=36))


@pytest.mark.parametrize("rules", ["vigour", "wounds-vigor", "journey", "vitality", "dnd35"])
def test_the_halves_are_alike_under_any_system(rules):
    table = with_a(SPLIT, rules=rules)("thing 5 bludgeoning; thing 9 slashing")
    before = table.state["creatures"][1]["pools"]
    whole, piece = table("thing splits; undo; redo").state["creatures"][1:]
    assert whole["pools"] == piece["pools"]
    for name, pool in before.items():
        assert (piece["pools"][name]["now"], piece["pools"][name]["max"]) == (pool["now"] // 2, pool["max"] // 2)


def test_a_split_shares_out_nonlethal_damage_too():
    table = with_a(SPLIT)("thing 30 nonlethal bludgeoning; thing 1 slashing; thing splits")
    table.has("Thing", hp=22, nonlethal=15).has("Thing 2", hp=22, nonlethal=15)
    assert "unconscious" not in str(table.state)


def test_a_rest_fills_a_piece_only_to_its_share():
    table = with_a(SPLIT)("thing 5 bludgeoning; thing 1 slashing; thing splits; end; rest 9d")
    table.has("Thing", hp=22).has("Thing 2", hp=22)


def test_one_blow_makes_one_split():
    table = with_a(SPLIT)("thing 1 slashing; thing splits")
    table.refuses("@2 splits", "No split is due").refuses("amend -2", "No split is due")


def test_splits_that_it_has_grown_too_small_for_are_dropped():
    table = with_a(SPLIT)("thing 25 bludgeoning; thing 1 slashing; thing 1 slashing; thing splits")
    assert "splitting" not in str(table.state)


@pytest.mark.parametrize(("slain", "earned"), [("foes", "3,200"), ("@3", "1,600"), ("@2", "800")])
def test_the_pieces_share_the_experience(slain, earned):
    table = with_a(SPLIT, "cr=7")("thing 1 slashing; thing splits; @2 1 slashing; @2 splits")
    assert f"worth {earned} XP" in said(table(f"{slain} 99 fire; end"))


def test_a_piece_keeps_the_mask():
    table = with_a(SPLIT)("thing mask Dark Shape; thing 1 slashing; thing splits")
    assert table.campaign.snapshot().masks == {2: "Dark Shape", 3: "Dark Shape"}


def test_a_piece_is_hidden_if_a_correction_hides_the_whole():
    table = with_a(SPLIT)("note a; thing 1 slashing; thing splits; amend -3 thing hide")
    assert table.campaign.snapshot().creatures[3].hidden


def test_a_fury_waits_for_its_wound_and_is_then_offered():
    table = with_a("fury (free action, self, at half hp, attack=+2 for 3 rounds)")
    table("thing 22").refuses("thing uses fury", "halfway to dropping")
    assert "Thing uses fury" in said(table("thing 1"))
    assert "Thing uses fury" not in said(table("thing 1"))
    table("thing uses fury").has("Thing", "fury")


def test_fast_healing_runs_for_its_rounds():
    table = with_a("knit (free action, self, fast healing 4 for 2 rounds)")("thing 20; thing uses knit")
    table("next; next; next; next; next").has("Thing", hp=33)


def test_a_drain_heals_by_the_point_and_the_excess_is_temporary():
    sip = "sip (on a hit, 2 Str, its user heals 4 for each point, the excess as temporary hp)"
    with_a(sip, 'melee="swarm (1 plus sip)"')("thing 3; thing attacks ann").has("Thing", hp=45, temp=5)


def test_a_save_leaves_nothing_to_feed_on():
    sip = "sip (1 target, 2 Str, Fort DC 30, its user heals 4)"
    with_a(sip)("thing 9; thing uses sip on ann roll=20").has("Thing", hp=36)
    with_a(sip)("thing 9; thing uses sip on ann roll=2").has("Thing", hp=40)


def test_a_spell_that_it_is_immune_to_still_heals_it():
    table = with_a("forge (when dealt fire, by magic, unharmed by it, heals 1 in 3)", "immune=magic")
    table("thing 20; ann uses fireball on thing roll=18").has("Thing", hp=31)


def test_such_a_spell_slows_it_and_does_no_damage():
    table = with_a("chill (when dealt fire, by magic, slowed for 3 rounds)", "immune=magic")
    table("ann uses fireball on thing roll=18").has("Thing", "slowed", hp=45)


def test_an_exception_to_its_immunity_harms_it():
    table = with_a("x", 'immune=magic special="open to fire"')
    table("ann uses fireball on thing roll=18 roll=1").has("Thing", hp=27)


def test_a_weapon_that_is_lost_in_two_ways_costs_its_wielder_once():
    for states in (("ruined", "stuck"), ("stuck", "ruined"), ("broken", "stuck"), ("broken", "ruined")):
        table = Table("pathfinder", 'add Ann 5d10 melee="sword +9 (1d8+3)"; add Thing hp=50 ac=10')
        table("; ".join(f"ann is {each}-weapon force" for each in states))("ann attacks thing roll=10,4")
        assert "10 + 5 = 15" in said(table.has("Thing", hp=45))
        assert "melee conditions: -4 attack, -2 damage" in said(table)


def test_energy_that_is_not_called_a_spell_says_what_a_spell_would_have_set_off():
    table = with_a("forge (when dealt fire, by magic, unharmed by it, heals 1 in 3)")
    assert "its forge, since this wasn't called a spell" in said(table("thing 20 fire").has("Thing", hp=25))
    assert "not applied" not in said(table("thing 9 fire spell").has("Thing", hp=28))


def test_ill_luck_says_which_rolls_it_leaves_alone():
    table = with_a("jinx (1 target, disadvantage=attack disadvantage=save for 1 minute)")
    assert "the second d20 for its checks and manoeuvres" in said(table("thing uses jinx on ann"))
