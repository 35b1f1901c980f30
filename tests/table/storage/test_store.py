"""Every acknowledged line survives, and no half line."""

import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from itertools import count
from random import Random

import pytest
from killing import killed_at
from tabletop import COMMAND, bloodied

from bloodied import Campaign, Conflict, Refused
from bloodied.table.storage import store
from bloodied.table.views import creatures as views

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


def test_killed_before_each_statement_of_a_line(file):
    for statement in count(1):
        if not killed_at(statement, file, "all 1"):
            break
        assert hits_in(file) == 0
    assert statement > 10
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
    resource, limit = pytest.importorskip("resource"), file.stat().st_size + 30_000

    def cap():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    out, error = (process := writer(file, 1000, preexec_fn=cap)).communicate()
    assert (process.returncode, error.count("\n")) == (1, 1)
    assert "Nothing changed" in error
    assert 0 < out.count("> all 1") == hits_in(file) < 1000


def test_play_goes_on_after_a_full_disk(file, monkeypatch):
    def cramped(path, connect=store.connect):
        (db := connect(path)).execute("PRAGMA max_page_count = 9")
        return db

    with Campaign(file) as campaign:
        with monkeypatch.context() as patch:
            patch.setattr(store, "connect", cramped)
            with pytest.raises(Refused, match="disk is full"):
                for _ in range(1000):
                    campaign.run("all 1")
        seen = FULL - campaign.state()["creatures"][0]["pools"]["hp"]["now"]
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
        (sql("PRAGMA user_version = 3"), "newer Bloodied"),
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
    with pytest.raises(Refused, match=f"{message}.*bloodied repair"), Campaign(file) as campaign:
        campaign.run("all 1")
    assert file.read_bytes() == before


def test_a_backup_never_overwrites(file):
    with Campaign(file) as campaign, pytest.raises(Refused, match="already exists"):
        campaign.backup(file)


def test_looking_creates_nothing(tmp_path):
    assert bloodied("show", tmp_path / "none.db").returncode == 1
    assert bloodied("play", tmp_path / "none.db", "--set", "x=1").returncode == 1
    assert not (tmp_path / "none.db").exists()


@pytest.fixture
def other(tmp_path):
    """Of the same length as `file`, so that nothing but its contents tells them apart."""
    with Campaign(path := tmp_path / "other.db", "vigour") as campaign:
        campaign.run(f"add 3 Imp hp={FULL}")
    return path


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
@pytest.mark.parametrize("polled", [False, True])
def test_a_file_put_in_its_place_is_noticed_and_not_written_blind(file, other, put, polled):
    with Campaign(file) as campaign:
        stamp, contents = campaign.stamp, other.read_bytes()
        campaign.state()
        put(other, file)
        if polled:
            assert (campaign.position, campaign.stamp != stamp) == (2, True)
        with pytest.raises(Conflict, match="Another file has taken the place"):
            campaign.run("all 1", seen=2)
        assert (file.read_bytes(), campaign.replacements) == (contents, 1)
        campaign.run("all 1")
        assert [entry.line for entry in campaign.log(2)] == [f"add 3 Imp hp={FULL}", "all 1"]
    assert hits_in(file) == 1


def test_an_older_copy_is_another_file_but_another_writer_is_not(file, tmp_path):
    with Campaign(file) as campaign, Campaign(file) as second:
        campaign.backup(tmp_path / "older.db")
        second.run("all 1")
        campaign.run("all 1")
        assert campaign.replacements == 0
        shutil.copyfile(tmp_path / "older.db", file)
        assert (campaign.state()["position"], campaign.replacements) == (2, 1)
        campaign.run("all 1")  # having looked


def test_a_deleted_file_is_not_written_to_or_made_again(file):
    with Campaign(file) as campaign:
        file.unlink()
        with pytest.raises(Refused, match="no campaign at"):
            campaign.run("all 1")
    assert not file.exists()


def test_no_line_commits_a_state_that_cant_be_shown(file, monkeypatch):
    with Campaign(file) as campaign:
        monkeypatch.setattr(views, "status_word", lambda creature: 1 / 0)
        with pytest.raises(Refused, match="can't be shown"):
            campaign.run("all 1")
        monkeypatch.undo()
    assert hits_in(file) == 0
