"""Scripts as Windows' shells and editors write them."""

import subprocess

import pytest
from tabletop import COMMAND, bloodied

from bloodied import Campaign


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_script_is_read_in_its_own_encoding(encoding, tmp_path):
    (script := tmp_path / "evening.txt").write_bytes("add Zoë hp=10\r\nzoë 3\r\n".encode(encoding))
    with script.open("rb") as stdin:
        done = subprocess.run([*COMMAND, "play", tmp_path / "game.db"], stdin=stdin, capture_output=True)
    assert (done.stderr, done.returncode) == (b"", 0)
    with Campaign(tmp_path / "game.db") as campaign:
        assert [entry.line for entry in campaign.log(2)] == ["add Zoë hp=10", "zoë 3"]


def test_a_reader_that_leaves_early_gets_no_traceback(tmp_path):
    bloodied("play", path := tmp_path / "game.db", script="add 40 orc\n" + "all 0\n" * 60, check=True)
    with subprocess.Popen([*COMMAND, "log", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)
