"""How much of a damaged campaign comes back, with no backup to help. Run: python benchmarks/repair.py [FLIPS]"""

import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from bloodied import Campaign, Refused
from bloodied.table.storage.repair import repair


def played(path, lines):
    """The creatures after each entry."""
    dice, creatures = Random(1), {1: []}
    with Campaign(None, "vigour", seed=1) as campaign:
        opening = ["add sample:5", "add 4 ogre", "fight"]
        while campaign.position < lines:
            who = dice.choice(["fighter", "rogue", "wizard", "o1", "o2"])
            line = dice.choice([f"{who} 1d6", f"{who} +4", f"{who} is shaken 2r", "next", "undo"])
            with suppress(Refused):
                entry = campaign.run(opening.pop(0) if opening else line)
                creatures[entry.number] = campaign.state()["creatures"]
            if not campaign.snapshot().fight and not opening:
                opening.append("fight")
        campaign.backup(path)
    return creatures


def read(path):
    with Campaign(path, create=False) as campaign:
        return campaign.state()["creatures"], campaign.log()


def outcomes(path, creatures, log):
    with suppress(Refused):
        yield "unharmed" if read(path) == (creatures[len(log)], log) else "WRONG when opened"
    (new := path.with_name("new.db")).unlink(missing_ok=True)
    try:
        whole = repair(path, new).whole
    except Refused:
        yield "nothing saved"
        return
    found, kept = read(new)
    if found != creatures[len(log) if whole else len(kept)]:
        yield "WRONG when repaired"
    yield "present state whole" if whole else "an earlier state"
    if kept == log:
        yield "log whole"


def measure(folder, lines, flips):
    creatures = played(path := folder / f"{lines}.db", lines)
    data, (_, log), dice = path.read_bytes(), read(path), Random(2)

    def flipped():
        spoiled = bytearray(data)
        spoiled[dice.randrange(len(data))] ^= 1 << dice.randrange(8)
        return spoiled

    def cut():
        return data[: dice.randrange(len(data))]

    for spoil, times in ((flipped, flips), (cut, flips // 10)):
        tally = Counter()
        for _ in range(times):
            path.write_bytes(spoil())
            tally.update(outcomes(path, creatures, log))
        shares = ", ".join(f"{name} {count / times:.1%}" for name, count in tally.most_common())
        print(f"{lines} entries, {len(data) // 1024} kB, {spoil.__name__} {times} times: {shares}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for entries in (20, 200):
            measure(Path(scratch), entries, int(sys.argv[1]) if sys.argv[1:] else 1000)
