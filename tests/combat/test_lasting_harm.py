"""Bleed, ability damage, negative levels, poison and disease."""

from fractions import Fraction
from math import prod

import pytest
from combat.test_effects import EVERY_SYSTEM, outer, play
from tabletop import BODY_POINTS, Table

from bloodied import load_rules, sample_party
from bloodied.combat.creature.creature import Moment
from bloodied.combat.creature.fitting import enter
from bloodied.combat.creature.scores import shake_off_levels
from bloodied.combat.creature.status import NegativeLevel, Status
from bloodied.core.chance import outcomes


def test_e11_n_rounds_are_n_times_even_on_the_victims_own_turn():
    table = play("post set resist='fire 1' dr=5/-; fight post=20 br=5; post ongoing 3 fire 2r; post bleed 1")
    table("n; n; n; n; n; n").has("Post", "bleed -ongoing", hp=93)


def test_e11_bleed_comes_before_the_roll_to_stabilise():
    table = play("br 41; br bleed 2; light 1r roll=20").has("Bran", "stable", hp=-3)
    table("br stabilize").has("Bran", "-bleed")


def test_e11_magic_ends_a_bleed_without_wasting_a_surge():
    Table("journey", "add Bran 4d10; br bleed 2; br cure 1").has("Bran", "-bleed", surges=9)


def test_e12_damage_lowers_the_score_only_in_dnd35():
    play("br str-damage 1").has("Bran", attack=0)
    play("br str-damage 1", "dnd35").has("Bran", attack=-1)
    play("br str-drain 1; rest 1w").has("Bran", attack=-1, str_drain=1)


def test_e12_restoring_takes_damage_first():
    play("br dex-damage 2; br dex-drain 3; br restore dex 4").has("Bran", dex_damage=0, dex_drain=1)


def test_e12_what_the_lifeless_can_lose():
    table = play("add wight; add iron golem; wi ir str-damage 2; wi ir wis-damage 2; wi ir wis-drain 2")
    table.has("Wight", str_damage=0, wis_damage=2).has("Iron Golem", wis_damage=0)
    table.has("Wight", wis_drain=0)


@pytest.mark.parametrize("rules", [each for each in EVERY_SYSTEM if each != "dnd5e"])  # whose game has neither
def test_every_system_has_con_loss_and_negative_levels(rules):
    table = play("", rules)
    fresh = table["Bran"]
    table("br energy-drain 1").has("Bran", attack=-1, negative_levels=1)
    assert outer(table["Bran"])["max"] == outer(fresh)["max"] - 5
    assert table("br restore")["Bran"] == fresh
    table("br con-damage 4")
    assert sum(pool["now"] for pool in table["Bran"]["pools"].values()) < sum(p["now"] for p in fresh["pools"].values())
    table("br con-drain 14").has("Bran", "dead")


def test_e13_each_level_gets_one_save_a_day_later():
    table = play("br energy-drain 2 dc=14; rest 23h").has("Bran", negative_levels=2)
    table("rest 1h roll=10,8").has("Bran", negative_levels=1, max_hp=35)("rest 9d").has("Bran", negative_levels=1)
    table("br restore levels 1").has("Bran", hp=40)


def test_e14_a_poison_ticks_on_its_victims_turn():
    table = play("fight post=20 br=5; br poison 1 str dc=30 for=3r roll=2; n roll=2").has("Bran", str_damage=2)
    table("n; n roll=2").has("Bran", "-poisoned", str_damage=3)


def test_e14_a_failure_breaks_the_run_of_saves():
    table = play("br poison 1 str dc=15 cure=2 roll=2; light 3r roll=19,2,19").has("Bran", "poisoned")
    table("light 1r roll=19").has("Bran", "-poisoned", str_damage=2)


def test_e14_damage_heals_only_once_its_cause_is_gone():
    table = play("br disease 2 dex dc=30 every=1d roll=2; br str-damage 2; rest 1d roll=2")
    table.has("Bran", dex_damage=4, str_damage=0)("br not diseased; rest 1d").has("Bran", dex_damage=2)


def test_e15_another_dose():
    dose = "br poison 1 str dc=15 for=4r"
    table = (
        play(f"{dose} roll=2; {dose} roll=11").has("Bran", str_damage=1)(f"{dose} roll=10").has("Bran", str_damage=2)
    )
    table("light 9r roll=10,11,10,10,10").has("Bran", "-poisoned", str_damage=6)


def test_e15_the_higher_dc_of_a_wound_holds_for_every_save():
    poison = "poison (Fort DC 15, frequency 1/round, effect 1 Str, cure 1 save)"
    sting = f"melee='sting +10 (1 plus poison)' abilities='{poison}'"
    table = Table("vigour", f"add Bran 4d10 fort=6 max.vp=1; br 1; add Wasp hp=9 {sting}; wa attacks br roll=15,2")
    table("light 1r roll=12").has("Bran", "poisoned")("light 1r roll=13").has("Bran", "-poisoned")


@pytest.mark.parametrize(("first", "damage"), [("2,3", 10), ("19", 7)])
def test_e16_the_second_save_comes_whatever_the_first_gave(first, damage):
    table = play(f'br poison 1d6 str dc=15 then="2d6 str" roll={first}; light 59s', "dnd35").has("Bran", "poisoned")
    table("light 1s roll=2,7").has("Bran", "-poisoned", str_damage=damage)


def test_the_outlook_counts_poison():
    # Three saves at DC 17 are left: at +4, and at +1 after a failure. Two failures take the last of its Con.
    table = Table("pathfinder", "add Bran 1d10 hp=400 con=14 fort=6; br poison 5 con dc=17 for=4r roll=2")
    fail_first, fail_second = Fraction(12, 20), Fraction(15, 20)
    ways = [(1 - fail_first) ** first * fail_first * (1 - (1 - fail_second) ** (2 - first)) for first in range(2)]
    outlook = table.campaign.outlook("br")
    assert outlook["death_unaided"] == pytest.approx(float(sum(ways)))
    assert "counting its poison" in outlook["words"]


def test_the_outlook_counts_a_bleed_and_the_end_of_a_con_bonus():
    assert play("br bleed 1").campaign.outlook("br")["death_unaided"] == 1
    assert play("br is bears-endurance 1m; br 55; br stabilize").campaign.outlook("br")["death_unaided"] > 0.9


def test_the_outlook_gives_a_range_when_strain_makes_it_a_toss_up():
    outlook = Table(BODY_POINTS, "add Bran 2d10 hp=9; br 10; br set now.hp=9; travel 1h").campaign.outlook("br")
    assert outlook["hours_range"] == [24, 48]
    assert "typically" in outlook["words"]


@pytest.mark.parametrize("rules", ["pathfinder", "vigour"])
def test_a_span_in_pieces_equals_the_whole(rules):
    plight = "br disease 1d3 dex and 1 con dc=16 every=1d cure=3 roll=2; br str-damage 5; br energy-drain 1"
    plight += "; br is exhausted; br ongoing 1 fire 4r; br is bears-endurance 30h"
    whole, pieces = play(f"{plight}; rest 9d", rules), play(plight, rules)
    pieces("rest 7s; rest 3593s; rest 7h; rest 17h; rest 191h")
    assert whole.campaign.snapshot().creatures == pieces.campaign.snapshot().creatures


def test_a_disease_that_has_done_nothing_yet_holds_back_no_healing():
    play("br str-damage 2; br disease 1 str dc=40 onset=3d every=1d roll=2; rest 8h").has("Bran", str_damage=1)


@pytest.mark.parametrize(("con", "change"), [(15, "+1"), (14, "-1")])
def test_an_odd_point_of_con_moves_nothing(con, change):
    Table("pathfinder", f"add Bran 4d10 hp=40 con={con}; br is odd con={change}").has("Bran", max_hp=40, fort=2)


def test_many_negative_levels_are_shaken_off_in_few_steps():
    """Nineteen saves fall 524,288 ways, which is past the limit on one step."""
    rules, fighter = load_rules(), sample_party(20)[0]
    drained = enter(rules.system, fighter, 1, Status(levels=(NegativeLevel(30, 0),) * 19))
    ways = outcomes(lambda chance: shake_off_levels(drained, Moment(rules.system, chance)))
    assert sorted(len(each.status.levels) for each in ways) == list(range(20))
    rid_of_all = prod(max(1, 21 - 30 + fighter.fort - held) / 20 for held in range(1, 20))
    assert next(chance for each, chance in ways.items() if not each.status.levels) == pytest.approx(rid_of_all)
