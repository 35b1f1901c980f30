import csv
import json
import os
import select
import signal
import subprocess
import sys
import time

import pytest
from tabletop import COMMAND, ROOT, Table, bloodied

SCRIPT = 'add "=Bran [red]" 4d10 con=14\nadd ogre\n@1 30\n'


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.db"
    assert not bloodied("play", path, "--rules", "vigour", "--set", "death=zero", script=SCRIPT).returncode
    return path


def test_a_script_stops_at_the_first_refusal_and_keeps_what_came_before(file):
    done = bloodied("play", file, "--rules", "vigour", script="\ufeffogre 3\r\n\r\nogre hael 3\r\nogre 3\r\n")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("Line 3, 'ogre hael 3'")
    state = json.loads(bloodied("show", file, "--json").stdout)
    assert (state["options"], state["creatures"][1]["pools"]["vp"]["now"]) == ({"death": "zero"}, 20)


def test_names_stay_text(file):
    assert "=Bran [red]" in bloodied("show", file).stdout
    assert next(csv.DictReader(bloodied("show", file, "--csv").stdout.splitlines()))["name"] == "'=Bran [red]"
    assert list(csv.DictReader(bloodied("log", file, "--csv").stdout.splitlines()))[-1]["line"] == '"=Bran [red]" 30'
    assert r"=Bran \[red\]" in bloodied("log", file, "--markdown").stdout


def test_the_last_campaign_opens_by_itself(file):
    assert "Ogre" in bloodied("play", script="show").stdout
    assert "Orc 3" in bloodied("play", "--sample", script="show").stdout
    assert "Orc 3" in bloodied("play", script="show").stdout


def test_a_seed_repeats_the_dice_however_the_script_is_cut(tmp_path):
    lines = ["add Orc hp=999", "orc 20d6", "orc 20d6"]
    whole = bloodied("play", tmp_path / "a.db", "--seed", 5, script="\n".join(lines)).stdout
    assert whole == "".join(bloodied("play", tmp_path / "b.db", "--seed", 5, script=line).stdout for line in lines)


def test_exit_codes(file):
    assert [bloodied(*words).returncode for words in (["rules"], ["rules", "vigr"], ["show"], ["odds"])] == [0, 1, 2, 2]
    assert "isn't a report" in bloodied("compare", file, "--html", file).stderr


def test_the_tracker_starts_without_the_labs_libraries(file):
    run = [sys.executable, "-X", "importtime", *COMMAND[1:], "play", file]
    imported = subprocess.run(run, input="ogre 1", capture_output=True, text=True).stderr
    assert "typer" in imported
    assert not [name for name in ("numpy", "numba", "scipy", "matplotlib", "fastapi") if f" {name}" in imported]


def test_the_labs_json(file):
    assert {"win", "rounds", "unresolved"} <= json.loads(bloodied("odds", file, "--json").stdout).keys()
    result = json.loads(bloodied("simulate", file, "--foes", "2 orc", "--runs", 99, "--seed", 3, "--json").stdout)
    assert (result["runs"], result["seed"], result["label"], set(result["win"])) == (
        99,
        3,
        "vigour (death=zero)",
        {"p", "low", "high"},
    )
    compared = bloodied(
        "compare", file, "--rules", "journey", "--rules", "body-points", "--set", "base=5", "--runs", 9, "--csv"
    )
    assert [row["rules"] for row in csv.DictReader(compared.stdout.splitlines())] == ["journey", "body-points (base=5)"]


class Terminal:
    def __init__(self, *arguments):
        if sys.platform == "win32":
            pytest.skip("This needs a pseudo-terminal.")
        self.screen, end = os.openpty()
        how = {
            "stdin": end,
            "stdout": end,
            "stderr": end,
            "env": os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
            # A shell's background jobs ignore Ctrl-C, and so would their children.
            "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        }
        self.process, self.shown = subprocess.Popen([*COMMAND, *map(str, arguments)], **how), b""

    def wait_for(self, text):
        deadline = time.monotonic() + 120
        while text.encode() not in self.shown:
            assert select.select([self.screen], [], [], max(0, deadline - time.monotonic()))[0], self.shown
            self.shown += os.read(self.screen, 65536)
        self.shown = self.shown[self.shown.index(text.encode()) + len(text.encode()) :]

    def type(self, keys, then):
        self.wait_for("\x1b[?2004h")  # a prompt has begun to read
        os.write(self.screen, keys.encode())
        self.wait_for(then)


def test_the_prompt_asks_for_real_dice(tmp_path):
    terminal = Terminal("play", tmp_path / "game.db", "--rules", "journey")
    terminal.type("add sample:1\r", then="Wizard")
    terminal.type("rogue hael\r", then="Did you mean")
    terminal.type("fight\r", then="")
    terminal.type("20\r", then="")
    terminal.type("r", then="'s turn")
    terminal.type("quit\r", then="")
    assert terminal.process.wait(60) == 0
    rolls = json.loads(bloodied("log", tmp_path / "game.db", "--json").stdout)[-1]["rolls"]
    assert [roll["result"] if roll["typed"] else None for roll in rolls] == [20, None, None, None]


def test_the_prompt_shows_an_amendment_before_making_it(tmp_path):
    script = "add Mira 6d4 max.hp=32\nfight Mira=10\nmira 25\nnext"
    bloodied("play", path := tmp_path / "game.db", "--rules", "journey", script=script, check=True)
    terminal = Terminal("play", path)
    for answer, then in (("n", "Nothing has changed"), ("y", "Mira")):
        terminal.type("amend 4 mira 35\r", then="")
        terminal.type("5\r", then="HP 7/32")
        terminal.type(answer, then=then)
    terminal.type("quit\r", then="")
    assert terminal.process.wait(60) == 0
    log = json.loads(bloodied("log", path, "--json").stdout)
    assert (len(log), log[-1]["amends"], [roll["result"] for roll in log[-1]["rolls"]]) == (6, 4, [5])


@pytest.mark.parametrize(
    "command",
    [["simulate", ROOT / "benchmarks/four-on-four.toml", "--runs", 10**9], ["review", "vigour", "--runs", 10**7]],
)
def test_ctrl_c_stops_the_lab_cleanly(command):
    terminal = Terminal(*command)
    terminal.wait_for("0%")
    time.sleep(3)
    terminal.process.send_signal(signal.SIGINT)
    assert terminal.process.wait(120) == 130
    assert b"Traceback" not in os.read(terminal.screen, 65536)


def test_the_board_shows_every_kind_of_dr(tmp_path):
    script = "add Lich hp=9 dr=15/magic\nadd Grok hp=9 dr=2/-"
    bloodied("play", path := tmp_path / "game.db", "--rules", "pathfinder", script=script, check=True)
    lich, grok = (line.split("AC 10 ")[1].strip() for line in bloodied("show", path).stdout.splitlines()[1:])
    assert (lich, grok) == ("DR 15/magic", "DR 2")


def test_effects_lists_what_was_named_before_its_cures():
    names = [each.who for each in Table("pathfinder", "effects paralysis").last.reasons]
    assert names.index("paralyzed") < names.index("freedom-of-movement")
