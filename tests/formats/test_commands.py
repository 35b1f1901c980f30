import json

import pytest
from formats.lookalikes import BRUTE, EVERYTHING, HEXER
from tabletop import D20_SYSTEMS
from typer.testing import CliRunner

from bloodied.cli.app import app


def run(*arguments, piped=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=piped, catch_exceptions=False)


def names(result):
    return [creature["name"] for creature in json.loads(result.stdout)]


def test_a_refused_file_hides_no_other(tmp_path):
    (tmp_path / "hexer.txt").write_text(HEXER, "utf-8")
    result = run("sheet", "-", tmp_path / "none.txt", tmp_path / "hexer.txt", "--json", piped=BRUTE)
    assert (result.exit_code, names(result)) == (1, ["Marsh Brute", "Hedge Hexer"])
    assert "none.txt: Can't read it" in result.stderr


def test_toml_out_and_in_again():
    written = run("sheet", "-", "--toml", piped=BRUTE + HEXER).stdout
    assert run("sheet", "-", "--json", piped=written).stdout == run("sheet", "-", "--json", piped=BRUTE + HEXER).stdout
    assert run("sheet", "-", "--toml", "--json", piped=BRUTE).exit_code == 2


@pytest.mark.parametrize("system", D20_SYSTEMS)
def test_every_format_converts(system):
    for text in EVERYTHING:
        result = run("sheet", "-", "--rules", system, "--json", piped=text)
        assert (result.exit_code, result.stderr) == (0, "")
        assert all(creature["converted"] for creature in json.loads(result.stdout))


def test_a_name_stays_text():
    assert "[red]Imp[/] :cat:" in run("sheet", "-", piped='name = "[red]Imp[/] :cat:"\nhp = 3').stdout
    run("library", "add", "-", piped='name = "[red]Imp[/]"\nhp = 3')
    assert "[red]Imp[/]" in run("library", "search", "imp").stdout


def test_the_library():
    assert run("library", "add", "-", piped=BRUTE + HEXER).stdout.startswith("Kept 2 creatures")
    assert {"Manticore", "Marsh Brute", "Troll"} <= set(names(run("library", "search", "--cr", "5", "--json")))
    assert "greataxe" in run("library", "show", "marsh", "brute", "--rules", "vigour").stdout
    assert run("library", "add", "-", piped=BRUTE.replace("hp 57", "hp 60")).exit_code == 1
    run("library", "remove", "marsh", "brute")
    assert run("library", "search", "brute").stdout == "No creature matches.\n"
