"""Sets Bloodied up in .venv the first time, and runs it, on Windows, macOS or Linux: python3 start.py [COMMAND ...]

With no command it runs `serve`. An old Python can run this file, so that it can find a newer one or say what is needed.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def will_do(python, needs="sys"):
    if not shutil.which(python):
        return False
    check = f"import sys, {needs}; sys.exit(sys.version_info < {OLDEST})"
    return subprocess.call([python, "-c", check], stderr=subprocess.DEVNULL) == 0


def make_venv():
    """One left by an old Python, or half made, is made again."""
    if will_do(PYTHON, "pip"):
        return
    others = [f"python3.{minor}" for minor in range(OLDEST[1], 20)]
    python = next(filter(will_do, [sys.executable, *others, "py"]), None)
    if not python:
        sys.exit(
            f"Bloodied needs Python {OLDEST[0]}.{OLDEST[1]} or later, and this is {sys.version.split()[0]}. "
            "Install a newer one from https://www.python.org/downloads/, and try again."
        )
    if subprocess.call([python, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not make .venv. On Debian and Ubuntu, that needs the package python3-venv.")


def install():
    done = VENV / "installed"
    if done.exists() and done.stat().st_mtime >= (HERE / "pyproject.toml").stat().st_mtime:
        return
    print("Installing Bloodied in .venv, which takes a few minutes.", file=sys.stderr)
    # Without constraints.txt, whose versions aren't built for every machine: Numba's leave out Intel Macs.
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable", str(HERE)]):
        sys.exit(
            "The install failed. If pip says above that it can't connect, Bloodied needs the internet this once. If it "
            "can't find or build a library, that isn't made for this Python on this computer: install the Python "
            "before this one, delete the .venv folder, and start again with it."
        )
    done.touch()


def run(arguments):
    # The install points at where this folder was then, and it may have been moved since.
    paths = os.pathsep.join(filter(None, [str(HERE / "src"), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen([PYTHON, "-m", "bloodied", *arguments], env={**os.environ, "PYTHONPATH": paths}) as bloodied:
        while True:
            try:
                return bloodied.wait()
            except KeyboardInterrupt:  # it gets Ctrl-C too, and decides whether to stop
                continue


if __name__ == "__main__":
    make_venv()
    install()
    sys.exit(run(sys.argv[1:] or ["serve"]))
