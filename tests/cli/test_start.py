"""start.py, as far as it goes without installing anything."""

import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest
from tabletop import ROOT


@pytest.fixture
def start(tmp_path):
    """The script's globals, for a copy in an empty folder."""
    return runpy.run_path(shutil.copy(ROOT / "start.py", tmp_path))["make_venv"].__globals__


def test_it_asks_for_the_python_that_the_package_needs(start):
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
    assert needed == ">={}.{}".format(*start["OLDEST"])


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
