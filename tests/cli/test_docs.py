"""The manual covers what there is, and its examples run."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from tabletop import ROOT, Table
from typer.main import get_command

from bloodied import load_rules
from bloodied.cli.app import COMMANDS as CLI_COMMANDS
from bloodied.cli.app import app
from bloodied.combat.contract.options import settings
from bloodied.lab import read_scenario
from bloodied.lab.scenario.tactics import Tactics
from bloodied.systems import system_names
from bloodied.table.language.lines import COMMANDS, VERBS

PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}
MANUAL = "\n".join(PAGES.values())


def blocks(language, page):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[ROOT / page], re.M | re.S)


def test_every_command_and_flag_is_documented():
    for name in CLI_COMMANDS:
        command = get_command(app).get_command(None, name)
        assert f"bloodied {name}" in MANUAL
        for parameter in command.params:
            assert (
                any(flag in MANUAL for flag in parameter.opts + parameter.secondary_opts)
                or "-" not in parameter.opts[0]
            )


def test_every_word_of_the_language_is_documented():
    assert {*COMMANDS, *VERBS} <= set(re.findall(r"[a-z-]+", PAGES[ROOT / "docs/table.md"]))


def test_every_option_and_tactic_is_documented():
    options = [each for name in system_names() for each in settings(load_rules(name).system.options) if each.choices]
    assert not [each.name for each in (*options, *settings(Tactics())) if f"`{each.name}" not in MANUAL]


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        assert all((path.parent / link).exists() for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text)), path


def test_the_table_example():
    table = Table("vigour", *blocks("table", "docs/table.md"))
    assert "21 − 3 DR = 18: 5 temporary, 13 VP" in "\n".join(map(str, table.campaign.log()))


def test_the_toml_examples(tmp_path):
    (path := tmp_path / "example.toml").write_text(blocks("toml", "docs/lab.md")[0])
    assert len(read_scenario(path).fights[0].foes) == 2
    path.write_text(blocks("toml", "docs/house-rules.md")[0])
    assert load_rules(path).record() == load_rules(ROOT / "examples/our-table.toml").record()


@pytest.mark.parametrize("code", blocks("python", "docs/python.md"), ids=["table", "lab"])
def test_the_python_examples(code, tmp_path):
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True).stderr == ""


@pytest.mark.parametrize("page", ["README.md", "docs/table.md", "docs/lab.md", "docs/review.md", "docs/house-rules.md"])
def test_the_shell_examples(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    script = f'PATH="{Path(sys.executable).parent}:$PATH"\necho add Bran 4d10 | bloodied play game.db\n'
    # A whole review is too long for a test, and one level shows that the command works.
    script += re.sub(
        r"(bloodied review .*?)( +#.*)?$", r"\1 --levels 1 --runs 30", "".join(blocks("sh", page)), flags=re.M
    )
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
