"""The lab beside C and icepool, on an idle machine with a C compiler. Run: python benchmarks/lab.py"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import icepool

from bloodied.lab import odds, read_scenario, scenario_from
from bloodied.lab.simulator.runner import Simulator
from bloodied.lab.simulator.simulation import play
from bloodied.systems import load_rules, system_names

HERE = Path(__file__).parent
RUNS = 2_000_000


def timed(job):
    start = time.perf_counter()
    return job(), time.perf_counter() - start


def against_c():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-O2", HERE / "baseline.c", "-o", f"{folder}/baseline"], check=True)
        baseline = json.loads(subprocess.check_output(f"{folder}/baseline"))["attacks_per_second"]
    print(f"C baseline: {baseline / 1e6:.1f} M attacks/s. {RUNS:,} fights of four on four:")
    scenario = read_scenario(HERE / "four-on-four.toml")
    play(Simulator(scenario, load_rules()), 1, 1)  # loads the kernel
    for name in system_names():
        simulator = Simulator(scenario, load_rules(name))
        runs = [timed(lambda s=simulator, w=workers: play(s, RUNS, 1, workers=w)) for workers in (1, 1, 2)]
        empty, filled, two = (result.attacks / seconds for result, seconds in runs)
        print(f"  {name:17} {filled / 1e6:.1f} M/s = {filled / baseline:.2f}x C", end="")
        print(f"; {empty / baseline:.2f}x from empty tables; two workers {two / filled:.2f}x one")


def command(*arguments):
    """Seconds and peak MB for a whole `bloodied` command."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "bloodied", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def whole_commands():
    command("simulate", "--party", "sample:1", "--foes", "orc")
    print(
        "a small run, compiled before: {:.1f} s, {:.0f} MB".format(
            *command("simulate", "--party", "sample:3", "--foes", "2 ogre")
        )
    )
    for runs in (100_000, 1_000_000):
        cost = command(
            "simulate", HERE / "level-20-day.toml", "--rules=vigour", f"--runs={runs}", "--workers=1", "--json"
        )
        print("the level-20 day under vigour, {:,} runs on one core: {:.1f} s, {:.0f} MB".format(runs, *cost))
    print(f"review vigour: {command('review', 'vigour')[0]:.0f} s")


def icepool_duel():
    """By recursion on the next wound, which is far faster than icepool's own `repeat`."""

    @cache
    def damage(edge):
        once = icepool.d8 + 4
        threat = (icepool.d20 + 7 + edge >= 17).if_else(2 @ once, once)
        return icepool.d20.map(lambda face: threat if face >= 19 else once if face + 7 + edge >= 17 else 0)

    @cache
    def next_wound(edge):
        """Above 0 if the one to move deals it. Rounds in which both miss are rolled again."""
        return damage(edge).map(lambda dealt: dealt or -damage(-edge)).reroll([0], depth="inf")

    @cache
    def wins(mine, theirs):
        """For the one to move."""
        if min(mine, theirs) <= 0:
            return icepool.Die([int(mine > 0)])
        wound = next_wound(2 * (theirs <= 30) - 2 * (mine <= 30))
        return wound.map(
            lambda dealt: 1 - wins(theirs - dealt, mine) if dealt > 0 else wins(mine + dealt, theirs)
        ).simplify()

    return float(wins(120, 120).probability(1))


def against_icepool():
    fighter = {"name": "A", "hit_dice": "5d10", "max.hp": 120, "ac": 17, "melee": "sword +7 (1d8+4/19-20)"}
    duel = scenario_from(
        {"tactics": {"second_wind": False}, "party": fighter, "fights": {"first": "party", "foes": fighter}}
    )
    ours, fast = sorted(timed(lambda: odds(duel, "journey").win) for _ in range(5))[2]  # the median time
    theirs, slow = timed(icepool_duel)
    assert abs(ours - theirs) < 1e-9
    print(f"the 120 HP journey duel: {fast * 1000:.0f} ms, {slow / fast:.0f}x faster than icepool's {slow:.0f} s")


if __name__ == "__main__":
    whole_commands()  # first, while this process is small: a child's peak memory starts from its parent's
    against_c()
    against_icepool()
