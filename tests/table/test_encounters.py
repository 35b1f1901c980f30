"""Prepared encounters, and newer sheets for those on the table."""

import pytest
from tabletop import Table

from bloodied import Campaign
from bloodied.games.pathfinder.challenge import challenge


@pytest.mark.parametrize(
    ("ratings", "levels", "expected"),
    [
        (["3", "3"], [5] * 4, (1600, "5", "average")),
        (["1/3"] * 3, [1] * 4, (405, "1", "average")),
        (["1/2"], [1] * 4, (200, "1/2", "easy")),
        (["7"], [5, 5, 6], (3200, "7", "epic")),
        (["7"], [5, 5, 5, 6, 6, 6], (3200, "7", "average")),
        (["20"], [1] * 4, (307_200, "20", "beyond epic")),
    ],
)
def test_challenge(ratings, levels, expected):
    assert challenge(ratings, levels)[:3] == expected


def test_an_encounter_is_rated_kept_and_undone(tmp_path):
    with Campaign(tmp_path / "c.db") as campaign:
        for line in ("add sample:3", "add ogre in=Bridge", "add ogre in=bridge", "add Rat hp=2 in=bridge", "undo"):
            campaign.run(line)
    with Campaign(tmp_path / "c.db") as campaign:
        (bridge,) = campaign.state()["encounters"]
    expected = {"name": "Bridge", "creatures": ["Ogre 1", "Ogre 2"], "xp": 1600, "cr": "5", "difficulty": "hard"}
    assert bridge.items() >= expected.items()


def test_an_encounter_joins_a_fight_as_it_was_prepared():
    table = Table("pathfinder", "add Al hp=9 side=party; fight al=10; add 2 orc in=camp hidden; add ogre in=camp")
    table("bring ca together roll=7").has("Orc 2", "flat-footed", hidden=True, initiative=7).has("Ogre", hidden=False)
    table("bring camp init=3").has("Orc 4", initiative=3)


def test_renaming_and_dropping():
    table = Table("pathfinder", "add orc in=camp; add orc in=cave").refuses("bring ca", "could be camp, cave")
    table.refuses("encounters rename camp to Cave", "already")(
        "encounters rename camp to old ford; encounters drop cave"
    )
    assert str(table("encounters").last) == "old ford: Orc; CR 1/3, 135 XP"


def test_fields_after_a_file_apply_to_all_of_it(tmp_path):
    (file := tmp_path / "my npcs.csv").write_text("name,hp\nAl,6\nBo,7\n")
    Table("pathfinder", f"load {file} side=party dr=5/cold iron hidden; party 6").has("Bo", hp=6, hidden=True)


def test_a_newer_file_keeps_the_wounds_and_what_was_rolled(tmp_path):
    (file := tmp_path / "party.csv").write_text("name,hit dice,con,ac\nBran,5d10,14,21\nMira,1d6,10,10\n")
    table = Table("vigour", "add Bran 4d10 con=14 max.vp=30; br 33 spell; br is blessed")
    table.refuses(f"load {file}", "Put update after")(f"load {file} update")
    table.has("Bran", "blessed", level=5, max_vp=36, vp=6, max_wp=15, wp=12).has("Mira", level=1)
