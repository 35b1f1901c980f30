"""Every acknowledged line survives, and no half line."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest
from tabletop import COMMAND, ROOT, bloodied

from bloodied import Campaign, Refused

FULL = 100_000


@pytest.fixture
def file(tmp_path):
    with Campaign(path := tmp_path / "game.db", "vigour") as campaign:
        campaign.run(f"add 3 Orc hp={FULL}")
    return path


def hits_in(path):
    """How many `all 1` lines the file holds, having checked that state and log agree on it."""
    with Campaign(path, create=False) as campaign:
        (lost,) = {FULL - each["pools"]["hp"]["now"] for each in campaign.state()["creatures"]}
        assert lost == sum(entry.line == "all 1" for entry in campaign.log())
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    return lost


def writer(path, lines, **how):
    (script := path.with_suffix(".txt")).write_text("all 1\n" * lines)
    with script.open() as stdin:
        return subprocess.Popen(
            [*COMMAND, "play", path], stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **how
        )


def test_killed_at_random_moments(file):
    dice, before = Random(1), 0
    for _ in range(12):
        process = writer(file, 5000)
        first = process.stdout.readline()
        time.sleep(dice.uniform(0, 0.03))
        process.kill()
        acknowledged = (first + process.stdout.read()).count("> all 1")
        process.communicate()
        kept = hits_in(file)
        assert 0 < acknowledged <= kept - before <= acknowledged + 1
        before = kept


KILL_AT_STATEMENT = """
import os, signal, sys
from bloodied import Campaign
campaign, left = Campaign(sys.argv[1]), int(sys.argv[2])
campaign._store.db.execute("PRAGMA cache_size = 1")
def count(statement):
    global left
    if not (left := left - 1):
        os.kill(os.getpid(), signal.SIGKILL)
campaign._store.db.set_trace_callback(count)
campaign.run("all 1")
"""


def test_killed_before_each_statement_of_a_line(file):
    for statement in range(1, 30):
        if not subprocess.run([sys.executable, "-c", KILL_AT_STATEMENT, file, str(statement)]).returncode:
            break
        assert hits_in(file) == 0
    assert statement > 6
    assert hits_in(file) == 1


def test_two_writers_and_a_backup(file, tmp_path):
    other = writer(file, 150)
    other.stdout.readline()
    with Campaign(file) as campaign:
        for number in range(150):
            campaign.run("all 1")
            if number == 75:
                campaign.backup(tmp_path / "copy.db")
    assert (other.communicate()[1], other.returncode) == ("", 0)
    assert hits_in(file) == 300
    assert 76 < hits_in(tmp_path / "copy.db") <= 226


def test_a_file_that_can_grow_no_more(file):
    limit = file.stat().st_size + 30_000

    def cap():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    out, error = (process := writer(file, 1000, preexec_fn=cap)).communicate()
    assert (process.returncode, error.count("\n")) == (1, 1)
    assert "Nothing changed" in error
    assert 0 < out.count("> all 1") == hits_in(file) < 1000


def test_play_goes_on_after_a_full_disk(file):
    with Campaign(file) as campaign:
        campaign._store.db.execute("PRAGMA max_page_count = 8")
        with pytest.raises(Refused, match="disk is full"):
            for _ in range(1000):
                campaign.run("all 1")
        seen = FULL - campaign.state()["creatures"][0]["pools"]["hp"]["now"]
        campaign._store.db.execute("PRAGMA max_page_count = 1000")
        campaign.run("all 1")
    assert hits_in(file) == seen + 1


def sql(statement):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute(statement)

    return change


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (sql("PRAGMA application_id = 7"), "not a Bloodied campaign"),
        (sql("PRAGMA user_version = 2"), "newer Bloodied"),
        (sql("DROP TABLE state"), "damaged"),
        (sql("DELETE FROM state WHERE key = 'creature:2'"), "damaged"),
        (sql("DELETE FROM state WHERE key = 'sheet:2'"), "damaged"),
        (sql("DELETE FROM log"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"100000", b"100001")), "checksum"),
        (lambda path: os.truncate(path, 5000), "damaged"),
        (lambda path: path.write_text("Dear diary, " * 50), "isn't a Bloodied campaign"),
        (lambda path: path.write_text("x"), "Bloodied campaign"),
    ],
)
def test_a_foreign_newer_or_damaged_file_is_left_alone(file, spoil, message):
    spoil(file)
    before = file.read_bytes()
    with pytest.raises(Refused, match=message), Campaign(file) as campaign:
        campaign.run("all 1")
    assert file.read_bytes() == before


def test_a_backup_never_overwrites(file):
    with Campaign(file) as campaign, pytest.raises(Refused, match="already exists"):
        campaign.backup(file)


def test_looking_creates_nothing(tmp_path):
    assert bloodied("show", tmp_path / "none.db").returncode == 1
    assert bloodied("play", tmp_path / "none.db", "--set", "x=1").returncode == 1
    assert not (tmp_path / "none.db").exists()


def test_a_format_1_file_opens_whole(tmp_path):
    shutil.copy(ROOT / "tests/fixtures/format-1.db", path := tmp_path / "old.db")
    expected = json.loads((ROOT / "tests/fixtures/format-1.json").read_text("utf-8"))
    with Campaign(path) as campaign:
        state = campaign.state()
        assert [entry.line for entry in campaign.log()] == expected["lines"]
        assert {key: state[key] for key in expected["state"]} == expected["state"]
        for found, creature in zip(state["creatures"], expected["creatures"], strict=True):
            assert {key: found[key] for key in creature} == creature
        campaign.run("redo")
        while campaign.state()["can_undo"]:
            campaign.run("undo")
        assert campaign.state()["creatures"] == []
