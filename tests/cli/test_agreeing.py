"""New rules that would heal or harm anyone are asked about at a terminal."""

import json
import os

from cli.test_commands import Terminal
from tabletop import bloodied


def test_the_prompt_lists_who_will_change_and_asks(tmp_path):
    (rules := tmp_path / "mine.toml").write_text('base = "pathfinder"\n[parts]\ndying = "dnd5e"\n')
    bloodied("play", path := tmp_path / "game.db", "--rules", "pathfinder", script="add ogre\nogre 33", check=True)
    terminal = Terminal("play", path, "--rules", rules)
    for answer, then in (("n", "keeps the rules"), ("n", "Nothing has changed"), ("y", "are now")):
        if then != "keeps the rules":
            terminal.type(f'rules "{rules}"\r', then="")
        terminal.wait_for("Ogre: HP 0/30; dead")
        terminal.wait_for("Change the rules?")
        assert len(json.loads(bloodied("log", path, "--json").stdout)) == 3
        os.write(terminal.screen, f"{answer}\n".encode())
        terminal.wait_for(then)
    terminal.type("quit\r", then="")
    assert terminal.process.wait(60) == 0
