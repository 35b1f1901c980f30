"""What spares the lab work gives the same as the long way."""

import gc
import pickle
from dataclasses import replace

import pytest

from bloodied.combat.contract.attacks import confirmed_roll
from bloodied.combat.contract.blows import Hit
from bloodied.core.chance import Relay, outcomes
from bloodied.core.frozen import collecting_garbage_afterwards
from bloodied.library import bestiary, sample_party
from bloodied.systems import load_rules, system_names


@pytest.mark.parametrize("tags", [(), ("critical focus",)])
@pytest.mark.parametrize("threat", [15, 20])
@pytest.mark.parametrize("ac", [2, 17, 26, 40])
def test_rolls_taken_as_one_have_the_chances_of_each_die_in_turn(ac, threat, tags):
    attack = sample_party(1)[0].attacks[0]._replace(threat=threat, tags=frozenset(tags))
    in_turn = outcomes(lambda chance: confirmed_roll(attack, 7, ac, Relay(chance)))
    assert outcomes(lambda chance: confirmed_roll(attack, 7, ac, chance)) == pytest.approx(in_turn)


def test_a_sheet_is_compared_by_every_field_after_its_hash_is_known():
    sheet = sample_party(3)[0]
    known = {sheet: "the fighter"}
    assert known[replace(sheet)] == known[pickle.loads(pickle.dumps(sheet))] == "the fighter"
    assert replace(sheet, spell_dc=11) not in known
    assert replace(sheet, name="Another") != sheet


def test_a_health_goes_to_another_process_whole():
    fresh = load_rules("vigour").system.build(sample_party(3)[0]).fresh
    hurt = fresh._replace(vp_lost=4, stable=True)
    assert pickle.loads(pickle.dumps(hurt)) == hurt != fresh
    assert dict(zip(hurt._fields, hurt, strict=True)) == hurt._asdict()


def test_garbage_is_collected_again_after_a_job_that_fails():
    with pytest.raises(ZeroDivisionError), collecting_garbage_afterwards():
        assert not gc.isenabled()
        raise ZeroDivisionError
    assert gc.isenabled()


@pytest.mark.parametrize("rules", [*system_names(), "pathfinder:massive_damage=true", "body-points:bleeding=true"])
def test_builds_that_say_they_sort_hits_alike_do(rules):
    chosen = load_rules(rules)
    details = [
        {},
        {"critical": True},
        {"searing": 2},
        {"nonlethal": True},
        {"kinds": frozenset({"fire"}), "melee": True},
    ]
    hits = [Hit(points, **each) for points in (1, 9, 60, 400) for each in details]
    sorted_as = {}
    for sheet in (*sample_party(5, chosen.game), *bestiary(chosen.game)):
        build = chosen.system.build(sheet)
        found = [(build.shorn(hit), build.plain_points(hit)) for hit in hits]
        assert sorted_as.setdefault(build.sorts_hits_as(), found) == found, sheet.name
