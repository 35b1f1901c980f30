"""What the tests play on."""

import subprocess
import sys
from pathlib import Path

import pytest

from bloodied import Campaign, Refused
from bloodied.core.abilities import SCORES
from bloodied.systems import load_rules, system_names

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "bloodied"]
NO_LOSSES = {f"{score}_{loss}": 0 for score in SCORES for loss in ("damage", "drain")} | {"negative_levels": 0}

# Body points are at home in the old-school game. These are for tests whose lines and sheets are Pathfinder's.
BODY_POINTS = str(ROOT / "tests/fixtures/body-points.toml")
# Those that take the d20 games' lines and sheets, with their DCs and feats
D20_SYSTEMS = [name for name in system_names() if load_rules(name).game.has_dcs] + [BODY_POINTS]


class Table:
    """A campaign in memory. `table("br 7; next")` plays lines, and `table["Bran"]` gives that creature's figures."""

    def __init__(self, rules, script="", game=None, **options):
        self.campaign = Campaign(None, rules, options, seed=1, game=game)
        self(script)

    def __call__(self, script):
        for line in script.replace(";", "\n").splitlines():
            self.last = self.campaign.run(line)
        return self

    def __getitem__(self, name):
        (creature,) = (each for each in self.state["creatures"] if each["name"] == name)
        figures = NO_LOSSES | creature | creature["counters"] | creature["modifiers"] | creature["saves"]
        for pool, points in creature["pools"].items():
            figures |= {pool: points["now"], f"max_{pool}": points["max"]}
        return figures

    @property
    def state(self):
        return self.campaign.state()

    def has(self, name, conditions="", **expected):
        """Check figures, and conditions such as "dying -stable", where a minus means absent."""
        found = self[name]
        assert {key: found[key] for key in expected} == expected
        for condition in conditions.split():
            assert (condition.lstrip("-") in found["conditions"]) != condition.startswith("-"), found["conditions"]
        return self

    def refuses(self, line, message):
        before = self.state
        with pytest.raises(Refused, match=message):
            self.campaign.run(line)
        assert self.state == before
        return self


def bloodied(*arguments, script="", **how):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=script, capture_output=True, encoding="utf-8", timeout=300, **how)
