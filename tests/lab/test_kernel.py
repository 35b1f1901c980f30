"""The kernel is plain Python, which Numba only makes quicker."""

import os
import subprocess
import sys
from itertools import pairwise

import pytest
from lab.scenes import SCENES
from tabletop import ROOT

from bloodied.lab import replay
from bloodied.lab.simulator.arena import Arena, Record

DAYS = f"""
from bloodied import lab
poisons = lab.read_scenario({str(ROOT / "benchmarks/venom.toml")!r})
grips = lab.quick_scenario("sample:5", "2 owlbear, wyvern").with_tactics({{"finish_fallen": True}})
for scenario, rules in ((poisons, "journey"), (grips, "vigour")):
    print(lab.simulate(scenario, rules, runs=12, workers=1).json(), lab.replay(scenario, rules, run=2))
"""


def test_it_runs_as_python_with_the_same_results():
    compiled, interpreted = (
        subprocess.check_output([sys.executable, "-X", "utf8", "-c", DAYS], env=os.environ | {"NUMBA_DISABLE_JIT": off})
        for off in "01"
    )
    assert b"any_death" in compiled
    assert compiled == interpreted


def test_a_replay_shows_how_the_summoned_stand_as_they_appear():
    lines = replay(SCENES["summoned foes"](), run=3)
    came = [(line.removesuffix(" appears").strip(), after) for line, after in pairwise(lines) if " appears" in line]
    assert came
    assert all(after.startswith(f"    → {name}: ") for name, after in came)


def test_python_checks_every_index():
    arena = Arena(1000)
    items = arena.at(arena.items([5], room=2))
    for index in (-1, 1):
        with pytest.raises(IndexError):
            items[index] = 6
    items.length = 3
    with pytest.raises(IndexError, match="room for 2"):
        items[2] = 6


def test_a_fields_name_has_one_place():
    with pytest.raises(AssertionError, match="field called room"):

        class Tent(Record):
            room: int
