"""The tracker's start-up, and what a long log and a long rest cost. Run: python benchmarks/tracker.py"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from bloodied import Campaign
from bloodied.systems import system_names


def side_by_side(*jobs, repeats):
    """Median seconds for each job, taking turns so that the machine's moods fall on all alike."""
    times = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def campaign_with(path, entries, creatures=6):
    with Campaign(None, "vigour", seed=1) as campaign:
        campaign.run("add sample:5")
        campaign.run(f"add {creatures - 4} ogre")
        for number in range(entries - 3):
            campaign.run("fighter +9" if number % 2 else "fighter 9")
        campaign.backup(path)
    return path


def start_up(folder):
    def python(*arguments):
        return lambda: subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)

    path = campaign_with(folder / "show.db", 20)
    show, bare, working = side_by_side(
        python("-m", "bloodied", "show", path),
        python("-c", "import typer, rich, pydantic"),
        python("-c", "import typer, rich.console; from pydantic import BaseModel"),
        repeats=15,
    )
    print(f"show: {show * 1000:.0f} ms, {show / bare:.2f}x `import typer, rich, pydantic`", end="")
    print(f" and {show / working:.2f}x importing their Console and BaseModel too")


def long_log(folder):
    def open_and_hit(path):
        with Campaign(path) as campaign:
            campaign.run("o1 1")

    short, long = (campaign_with(folder / f"{entries}.db", entries) for entries in (20, 20_000))
    few, many = side_by_side(lambda: open_and_hit(short), lambda: open_and_hit(long), repeats=30)
    print(f"opening and one line: {many * 1000:.1f} ms with 20,000 entries, {many / few:.2f}x that with 20")


def growth(folder):
    for creatures in (6, 200):
        path = campaign_with(folder / f"growth-{creatures}.db", 3, creatures)
        before = path.stat().st_size
        with Campaign(path) as campaign:
            for number in range(200):
                campaign.run(f"o{number % 2 + 1} 1 fire")
        print(f"a hit among {creatures} creatures adds {(path.stat().st_size - before) / 200:.0f} bytes")


def a_year(folder):
    def rest(rules):
        with Campaign(folder / f"{rules}.db", rules, seed=1) as campaign:
            for number in range(50):
                campaign.run(f"add Hero{number} {1 + number % 10}d10 con=14")
                hero = campaign.snapshot().creatures[number + 1]
                while hero.build.peril(hero.health) < 0.9:
                    campaign.run(f"hero{number} 3")
                    hero = campaign.snapshot().creatures[number + 1]
            return side_by_side(lambda: campaign.run("rest 365d"), repeats=1)[0]

    print("a year's rest for 50 wounded:", ", ".join(f"{rules} {rest(rules):.2f} s" for rules in system_names()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for measure in (start_up, long_log, growth, a_year):
            measure(Path(scratch))
