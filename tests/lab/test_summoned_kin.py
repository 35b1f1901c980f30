"""A summoning of creatures that the bestiary lacks. Every summoner here is invented."""

import pytest
from formats.test_block_abilities import thing
from lab.agreement import disagreements, gaps, played, simulated
from lab.scenes import ANN, BO, IMP, fight
from lab.test_spell_play import RULES, casters, foes_of

from bloodied import load_rules
from bloodied.formats.abilities.summonings import rated
from bloodied.formats.fields import read_fields
from bloodied.lab import replay
from bloodied.lab.scenario.combatants import cast_of
from bloodied.library.made_up import TYPICAL, plain_monster
from bloodied.library.own import write_own


def caller(words, cr="9"):
    return IMP | {"name": "Hag", "cr": cr, "hp": 20, "abilities": [f"call (summons {words}, 1/day)"]}


@pytest.mark.parametrize(
    ("name", "cr"),
    [("bone devil", "9"), ("vrock", "9"), ("succubi", "7"), ("dretche", "2"), ("giant frog", "1"), ("grue", None)],
)
def test_a_creature_is_rated_by_any_usual_form_of_its_name(name, cr):
    assert (rated(name) and rated(name).cr) == cr


@pytest.mark.parametrize("kind", ["outsider", "undead", "animal", "fey"])
@pytest.mark.parametrize("cr", ["1", "7", "18"])
def test_a_stand_in_has_the_tables_figures_and_no_powers(cr, kind):
    sheet, row = plain_monster(cr, kind), TYPICAL[cr]
    dealt = sum(each.damage.average * each.number for each in sheet.attacks)
    assert (sheet.type, sheet.ac, sheet.attacks[0].bonuses, sheet.abilities) == (kind, row.ac, (row.high_attack,), ())
    assert (sheet.hp, dealt) == (pytest.approx(row.hp, rel=0.1), pytest.approx(row.high_damage, rel=0.25))


def test_lesser_kin_come_as_plain_monsters_and_the_report_says_so():
    (hag,) = foes_of(read_fields(caller("2 dretch for 1 hour, 40% chance")))
    assert ([(who.name, who.fresh.sheet.cr) for _, who in hag.calls], hag.decisive) == ([("Dretch", "2")], ())
    assert "call (the lab assumes that the dretch fights as a plain outsider of CR 4)" in hag.left_out
    assert hag.calls[0][1].fresh.sheet.ac == TYPICAL["4"].ac


@pytest.mark.parametrize(("chance", "is_gap"), [(30, False), (40, True)])
def test_kin_as_strong_as_their_summoner_are_a_gap_at_a_good_chance(chance, is_gap):
    (hag,) = foes_of(read_fields(caller(f"1 vrock for 1 hour, {chance}% chance")))
    assert hag.decisive == ("call, as no vrock is in the bestiary or the library",) * is_gap


@pytest.mark.parametrize(("kin", "cr", "played_as"), [("vrock", "20", 12), ("dretch", "3", 3), ("vrock", "7", 9)])
def test_a_stand_in_is_raised_for_its_powers_but_not_past_its_summoner(kin, cr, played_as):
    (hag,) = foes_of(read_fields(caller(f"1 {kin} for 1 hour, 10% chance", cr)))
    assert hag.calls[0][1].fresh.sheet.ac == TYPICAL[str(played_as)].ac


def test_the_users_own_creature_comes_first():
    write_own(read_fields(IMP | {"name": "Vrock", "hp": 77}))
    (hag,) = foes_of(read_fields(caller("1 vrock for 1 hour")))
    assert ([who.fresh.sheet.hp for _, who in hag.calls], hag.decisive) == ([77], ())


def test_another_game_has_no_such_ratings():
    scenario = fight([ANN, BO], [caller("1 dretch for 1 hour")], game="dnd35")
    assert cast_of(scenario, load_rules("dnd35")).decisive()["Hag"]


def test_the_kernel_agrees_with_the_table():
    scenario = fight([ANN, BO], [caller("1d2 giant leech for 1 hour, 80% chance")])
    assert any("Giant Leech" in line and "attacks" in line for run in (1, 2, 3) for line in replay(scenario, run=run))
    assert disagreements(gaps([(played(scenario, RULES, 60), simulated(scenario, RULES, 600))])) == {}


@pytest.mark.parametrize(
    ("listed", "called"),
    [
        ("summon (level 4, 1d3 dretches 80% or 1 vrock 30%)", ("vrock", 30)),
        ("summon (level 3, 1d3 bat or bird swarms [the same], or 1d2 dogs)", ("bat swarm", 100)),
        ("summon wasps (level 5, 1d3 giant wasps)", ("giant wasp", 100)),
        ("summon nature's ally V (swimming creatures only)", ("large water elemental", 100)),
        ("summon monster VI (invisible stalker only)", ("invisible stalker", 100)),
    ],
)
def test_of_several_choices_it_takes_what_brings_most(listed, called):
    (ability,) = casters(f"1/day-{listed}", heading="Spell-Like Abilities").abilities
    assert (ability.outcomes[0].to, ability.chance) == called


@pytest.mark.parametrize(
    ("prose", "called"),
    [
        (
            "Once per day it can attempt to summon 2d10 dretches with a 35% chance of success. This ability is the "
            "equivalent of a 3rd-level spell.",
            ("2d10", 35, 1),
        ),
        ("It can summon two wolves three times per day as a standard action.", ("2", 100, 3)),
        ("Once per day it can summon a storm that deals 4d6 points of cold damage.", None),
        ("Once per day it can summon 1d4 wolves. Each explodes for 3d6 points of fire damage when slain.", None),
        ("Once per day it can summon a flaming sword.", None),
    ],
)
def test_a_described_summoning(prose, called):
    (ability,) = thing(prose=f"Call (Sp) {prose}").abilities
    calls = [(str(each.amount), ability.chance, ability.uses) for each in ability.outcomes if each.kind == "summon"]
    assert calls == [called] * bool(called)
