"""Reports name ferocity and Diehard as not played under just those systems that lack them."""

import pytest
from tabletop import bloodied

SCENARIO = """
[[party]]
from = "fighter:1"

[[fights]]
[[fights.foes]]
name = "Raider"
hit_dice = "1d10"
hp = 6
ac = 13
melee = "axe +4 (1d8+3)"
{}
"""


@pytest.mark.parametrize(
    ("field", "listed", "said"),
    [('special = "ferocity"', "ferocity", "ferocity"), ('feats = "diehard"', "diehard", "Diehard feat")],
)
def test_a_comparison_says_where_fighting_on_is_played(tmp_path, field, listed, said):
    (path := tmp_path / "raid.toml").write_text(SCENARIO.format(field))
    command = ["compare", path, "--rules", "pathfinder", "--rules", "dnd5e", "--runs", "200", "--workers", "1"]
    printed = bloodied(*command)
    report = " ".join(printed.stdout.split())
    assert f"Not modelled for Raider: {listed} (under dnd5e)" in report
    assert f"The {said} of Raider is played under pathfinder, and not under dnd5e." in report
