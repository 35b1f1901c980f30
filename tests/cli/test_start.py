"""start.py, as far as it goes without installing anything."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from tabletop import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.fixture
def start(tmp_path):
    """The script's globals, for a copy in an empty folder."""
    return runpy.run_path(shutil.copy(ROOT / "start.py", tmp_path))["make_venv"].__globals__


def test_it_asks_for_the_python_that_the_package_needs(start):
    assert PROJECT["requires-python"] == ">={}.{}".format(*start["OLDEST"])


def test_an_old_python_is_named_and_leaves_nothing_behind(start):
    start["OLDEST"] = (3, 99)
    with pytest.raises(SystemExit, match=rf"needs Python 3\.99 or later, and this is 3\.{sys.version_info.minor}\."):
        start["make_venv"]()
    assert not start["VENV"].exists()


def test_a_half_made_venv_does_not_block_the_retry(start):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", start["VENV"]], check=True)
    (start["VENV"] / "installed").touch()
    start["make_venv"]()
    assert start["will_do"](start["PYTHON"], "pip")
    assert not (start["VENV"] / "installed").exists()


def test_it_runs_this_folders_code_though_the_folder_has_moved(start, tmp_path):
    (code := tmp_path / "src" / "bloodied").mkdir(parents=True)
    (code / "__init__.py").touch()
    (code / "__main__.py").write_text("raise SystemExit(7)")
    start["PYTHON"] = sys.executable
    assert start["run"]([]) == 7


@pytest.mark.parametrize(
    ("system", "machine", "python", "newest"),
    [
        ("win32", "AMD64", "3.14", ["0.68"]),
        ("linux", "x86_64", "3.11", ["0.68"]),
        ("darwin", "arm64", "3.15", ["0.68"]),
        ("darwin", "x86_64", "3.13", ["0.62"]),
        ("darwin", "x86_64", "3.14", []),
        ("win32", "AMD64", "3.16", []),
    ],
)
def test_numba_is_asked_for_only_where_it_is_built(system, machine, python, newest):
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    numbas = [each for each in map(Requirement, PROJECT["dependencies"]) if each.name == "numba"]
    versions = [f"0.{minor}" for minor in range(60, 100)]
    assert [max(each.specifier.filter(versions)) for each in numbas if each.marker.evaluate(computer)] == newest


@pytest.mark.parametrize("name", ["start", "start-with-phones"])
def test_launchers_have_their_own_systems_line_endings(name):
    windows, mac = ((ROOT / f"{name}.{kind}").read_bytes() for kind in ("bat", "command"))
    assert windows.count(b"\n") == windows.count(b"\r\n") > 0
    assert b"\r" not in mac


@pytest.mark.parametrize(("name", "given"), [("start", "[]"), ("start-with-phones", "['serve', '--lan']")])
def test_a_launcher_finds_its_folder_from_anywhere(name, given, tmp_path):
    kind = "bat" if os.name == "nt" else "command"
    (folder := tmp_path / "My Games").mkdir()
    for launcher in ROOT.glob(f"*.{kind}"):
        shutil.copy(launcher, folder)
    (folder / "start.py").write_text("import sys; print(sys.argv[1:])")
    done = subprocess.run([folder / f"{name}.{kind}"], cwd=tmp_path, input="", capture_output=True, text=True)
    assert done.stdout.strip() == given
