"""The lab beside C and icepool, in CPU time. It needs a C compiler.

python benchmarks/lab.py gives the figures that have limits, in about 3 minutes. Add `all` for the rest.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import icepool

HERE = Path(__file__).parent
FIGHTS = 2_000_000  # as many as baseline.c plays
HOUSE_SYSTEMS = ("body-points", "vigour", "journey")


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str


class Baseline(NamedTuple):
    attacks_a_second: float
    cpu: float


def timed(job, clock=time.process_time):
    start = clock()
    return job(), clock() - start


def run(*command):
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert not status
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, megabytes, output)


def bloodied(*arguments):
    return run(sys.executable, "-m", "bloodied", *arguments)


def baseline_in_c():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-O2", HERE / "baseline.c", "-o", f"{folder}/baseline"], check=True)
        cost = run(f"{folder}/baseline")
    baseline = Baseline(json.loads(cost.output)["attacks_per_second"], cost.cpu)
    print(f"C baseline: {baseline.attacks_a_second / 1e6:.1f} M attacks/s, and {baseline.cpu:.2f} s a run")
    return baseline


def command(baseline, title, *arguments):
    cost = bloodied(*arguments, "--workers=1", "--json")
    print(f"{title}: {cost.cpu:.1f} s = {cost.cpu / baseline.cpu:.1f} C runs, {cost.megabytes:.0f} MB", flush=True)


def whole_commands(baseline):
    small = ("simulate", "--party", "sample:3", "--foes", "2 ogre")
    bloodied(*small)  # compiles the kernel, if that is still to do
    command(baseline, "a small simulate command", *small)
    day = ("simulate", HERE / "level-20-day.toml", "--rules=vigour", "--runs=100000")
    command(baseline, "level-20-day.toml, vigour, 100,000 runs (limit: 3 C runs)", *day)
    tune = ("tune", "body-points", "--vary=base=6..20", "--against=pathfinder", "--party=sample:3", "--foes=2 ogre")
    command(baseline, "tuning body points to two ogres (limit: 10 C runs)", *tune)
    command(baseline, "a default review of vigour (limits: 35 C runs, 1 GB)", "review", "vigour")


def against_c(baseline, file, systems, limit="", game="pathfinder"):
    from bloodied.lab import read_scenario
    from bloodied.lab.scenario.settling import under
    from bloodied.lab.simulator.simulation import Runner, compile_kernel

    compile_kernel()
    print(f"{file}, {FIGHTS:,} fights{limit and f' (limit: {limit})'}:")
    for name in systems:
        scenario, rules = under(read_scenario(HERE / file), name, game)
        runner = Runner(rules)

        def play(workers, runner=runner, scenario=scenario):
            return runner.simulate(scenario, runs=FIGHTS, workers=workers).attacks

        (attacks, empty), (_, filled) = timed(lambda: play(1)), timed(lambda: play(1))
        _, two = timed(lambda: play(2), time.perf_counter)
        c = attacks / baseline.attacks_a_second
        print(
            f"  {name:17} {attacks / filled / 1e6:.1f} M/s = {c / filled:.2f}x C; with filling {c / empty:.2f}x", end=""
        )
        print(f"; {FIGHTS / filled:,.0f} fights/s; two workers {filled / two:.2f}x one")


def crowds():
    from bloodied.lab import scenario_from, simulate

    def soldier(number):
        melee = f"sword +{4 + number % 7} (1d8+{number % 5}/19-20)"
        return {
            "name": f"No{number}",
            "hit_dice": "3d10",
            "hp": 20 + number % 23,
            "ac": 13 + number % 6,
            "melee": melee,
        }

    for size in (32, 128):
        party, foes = ([soldier(2 * number + side) for number in range(size)] for side in (0, 1))
        scenario = scenario_from({"party": party, "fights": {"foes": foes}})
        _, seconds = timed(lambda scenario=scenario: simulate(scenario, runs=1000, workers=1))
        print(f"{size} different creatures a side, 1,000 runs: {seconds:.1f} s")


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
    from bloodied.lab import odds, scenario_from

    fighter = {"name": "A", "hit_dice": "5d10", "max.hp": 120, "ac": 17, "melee": "sword +7 (1d8+4/19-20)"}
    duel = scenario_from(
        {"tactics": {"second_wind": False}, "party": fighter, "fights": {"first": "party", "foes": fighter}}
    )
    ours, fast = sorted(timed(lambda: odds(duel, "journey").win) for _ in range(5))[2]  # the median time
    theirs, slow = timed(icepool_duel)
    assert abs(ours - theirs) < 1e-9
    print(f"the 120 HP journey duel: {fast * 1000:.0f} ms, {slow / fast:.0f}x faster than icepool's {slow:.0f} s")


if __name__ == "__main__":
    baseline = baseline_in_c()
    whole_commands(baseline)  # before the lab is imported: a child's peak memory starts from its parent's
    against_c(baseline, "two-ogres.toml", ["vigour"], "0.17x C")
    against_c(baseline, "four-on-four.toml", HOUSE_SYSTEMS, "0.3x C")
    against_c(baseline, "fifth-edition.toml", ["dnd5e"], "300,000 fights/s", "dnd5e")
    if sys.argv[1:] == ["all"]:
        against_c(baseline, "two-ogres.toml", ["journey", "pathfinder"])
        against_c(baseline, "venom.toml", ["vigour"])
        crowds()
        against_icepool()
