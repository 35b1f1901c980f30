"""What the lab needs of a computer, and that it gives it back."""

import gc
import os
import subprocess
import sys
import weakref
from contextlib import closing
from functools import partial

import numpy as np
import psutil
import pytest
from tabletop import bloodied

from bloodied import Refused, lab, load_rules
from bloodied.lab.simulator import arena
from bloodied.lab.studies import executors
from bloodied.lab.studies.fairness import fair_fight
from bloodied.web import studies
from bloodied.web.jobs import Jobs

DUEL = ("fighter:1", "orc")
BUSY_WORKERS = """
import os, time
from bloodied import lab
with lab.executor_for(2) as executor:
    executor.submit(time.sleep, 600)
    executor.submit(os.getpid).result()
    print("busy", flush=True)
    time.sleep(600)
"""


@pytest.mark.parametrize(
    "study",
    [
        lambda duel: lab.compare(duel, ["vigour", "journey", "pathfinder"], runs=50),
        lambda duel: lab.replay(duel),
        lambda duel: lab.sweep(duel, ["vigour", "journey"], {"orc": ["1", "2"]}, runs=50),
        lambda duel: lab.review("vigour", levels=[1], encounters=2, runs=10, options=False),
        lambda duel: fair_fight(duel, load_rules(), 0.5),
        lambda duel: studies.compare(duel, [load_rules("dnd35"), load_rules("journey")], lambda news: None),
    ],
    ids=["compare", "replay", "sweep", "review", "fair", "page"],
)
def test_only_one_set_of_tables_is_held_at_a_time(study, monkeypatch):
    made, held = [], []

    def watched(self, memory, make=arena.Arena.__init__):
        make(self, memory)
        if memory:
            held.append(sum(each() is not None for each in made))
            made.append(weakref.ref(self.array))

    monkeypatch.setattr(arena.Arena, "__init__", watched)
    gc.disable()
    try:
        study(lab.quick_scenario(*DUEL))
        assert max(held) == 0
        assert [each() is None for each in made] == [True] * len(made) != []
    finally:
        gc.enable()


def test_words_take_ints_whatever_numpy_calls_its_own(monkeypatch):
    monkeypatch.setattr(np, "int64", np.uint64)  # another format of the same size, as on Windows
    words = arena.Arena(1000)
    assert list(words.at(words.items([2**40, -7]))) == [2**40, -7]


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    monkeypatch.setattr(executors, "sys", type("Windows", (), {"platform": "win32"}))
    with lab.executor_for(128) as executor:
        assert executor._max_workers == 61


def test_workers_end_with_a_parent_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", BUSY_WORKERS], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        assert len(psutil.Process(parent.pid).children(recursive=True)) >= 2
        parent.kill()
        assert parent.communicate(timeout=60)[0] == b""  # which waits for every process that shares the pipe


@pytest.fixture
def no_numba(tmp_path, monkeypatch):
    """For the processes that are started from now on."""
    (tmp_path / "numba.py").write_text("raise ModuleNotFoundError(\"No module named 'numba'\")")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.syspath_prepend(tmp_path)


def test_without_numba_only_the_simulator_is_refused(no_numba):
    duel = ("--party", DUEL[0], "--foes", DUEL[1])
    assert "chance of dying" in bloodied("play", "--sample", script="rogue 9\nrogue outlook", check=True).stdout
    assert bloodied("odds", *duel).returncode == 0
    for command in (("simulate", *duel), ("review", "vigour", "--levels", 1, "--workers", 2)):
        done = bloodied(*command)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert done.stderr.startswith("The simulator needs Numba")


def test_without_numba_the_pages_are_told_so(no_numba):
    with closing(Jobs()) as jobs, pytest.raises(Refused, match="The simulator needs Numba"):
        jobs.ask(partial(studies.risk, lab.quick_scenario(*DUEL), load_rules()))
