"""What the tracker's work costs, in CPU time. Run: python benchmarks/tracker.py [MEASURE ...]"""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from bloodied import Campaign, Refused
from bloodied.systems import system_names


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def side_by_side(*jobs, repeats):
    """Median seconds for each job, taking turns so that the machine's moods fall on all alike."""
    times = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            start = cpu_seconds()
            job()
            taken.append(cpu_seconds() - start)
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


def played(path, *lines, rules="vigour"):
    campaign = Campaign(path, rules, seed=1)
    for line in lines:
        campaign.run(line)
    return campaign


def hits(*campaigns):
    return side_by_side(*(partial(campaign.run, "o1 1 fire") for campaign in campaigns), repeats=200)


def effects(folder):
    five = [f"all is {name} 1h" for name in ("blessed", "shaken", "hasted", "dazzled", "sickened")]
    add = "add 100 Ogre racial_hit_dice=4d8 max.vp=5000"
    none, some = hits(played(folder / "plain.db", add), played(folder / "effects.db", add, *five))
    print(f"a hit among 100 creatures with five effects each: {some * 1000:.1f} ms, {some / none:.2f}x that with none")


def encounters(folder):
    add = "add 6 Ogre racial_hit_dice=4d8 max.vp=5000"
    prepared = [f"add {1 + number % 4} {('orc', 'ogre', 'troll')[number % 3]} in=e{number}" for number in range(200)]
    none, some = hits(played(folder / "bare.db", add), played(folder / "prepared.db", add, *prepared))
    print(f"a hit with 200 prepared encounters: {some * 1000:.1f} ms, {some / none:.2f}x that with none")


def disease(folder):
    def year(campaigns):
        return lambda: campaigns.pop().run("rest 365d")

    for rules in ("pathfinder", "vigour"):
        wounded = ("add 50 Hero 6d10 con=14 fort=7", "all 20")
        fever = "all disease 1d3 dex dc=14 onset=1d3d every=1d cure=2 roll=" + ",".join(["1"] * 100)
        well = [played(folder / f"well-{rules}-{n}.db", *wounded, rules=rules) for n in range(5)]
        ill = [played(folder / f"ill-{rules}-{n}.db", *wounded, fever, rules=rules) for n in range(5)]
        none, some = side_by_side(year(well), year(ill), repeats=5)
        print(f"a year's rest for 50 diseased, {rules}: {some * 1000:.0f} ms, {some / none:.2f}x that for the wounded")


def amending(folder):
    campaign = played(folder / "amend.db", "add sample:5", "add 8 troll", "fight", "rogue 9")
    number = campaign.position
    turn = [
        "fighter attacks t1",
        "next",
        "t2 attacks wizard",
        "wizard +30",
        "all is shaken 2r",
        "next",
        "t3 2d4",
        "next",
    ]
    while campaign.position < number + 200:
        with suppress(Refused):
            campaign.run(turn[0])
        turn.append(turn.pop(0))
    amounts = count(10)

    def amend():
        campaign.run(f"amend {number} rogue {next(amounts)}")

    (seconds,) = side_by_side(amend, repeats=7)
    print(f"amending 200 entries back, in a fight of 12: {seconds:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for measure in (start_up, long_log, growth, a_year, effects, disease, encounters, amending):
            if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
                measure(Path(scratch))
