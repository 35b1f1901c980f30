"""What an earlier release stored opens whole. The fixtures were written by the release that brought in each format."""

import json
import shutil
import sqlite3
import tarfile
from contextlib import closing
from itertools import count

import pytest
from killing import killed_at
from tabletop import ROOT, bloodied

from bloodied import Campaign, Refused
from bloodied.systems.finding import BUILT_IN
from bloodied.table import home

FIXTURES = ROOT / "tests/fixtures"
GRIT = ROOT / "examples/grit.py"


@pytest.fixture
def fight(tmp_path):
    """One fight under each system, in format 1. Its JSON has the log, and the state as each undo left it."""

    def unpack(name):
        with tarfile.open(FIXTURES / "format-1-fights.tar.xz") as archive:
            (path := tmp_path / f"{name}.db").write_bytes(archive.extractfile(path.name).read())
            return path, name != "locked" and json.load(archive.extractfile(f"{name}.json"))

    return unpack


def figures(state):
    kept = ("id", "name", "level", "hidden", "initiative", "delaying", "ac", "dr", "pools", "modifiers", "out")
    creatures = [
        {key: each[key] for key in kept}
        | {name: value for name, value in each["counters"].items() if value}
        | {"conditions": set(each["conditions"])}
        for each in state["creatures"]
    ]
    return creatures, [state[key] for key in ("rules", "options", "clock", "round", "turn", "order", "can_undo")]


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_opens_whole(version, tmp_path):
    shutil.copy(FIXTURES / f"format-{version}.db", path := tmp_path / "old.db")
    expected = json.loads((FIXTURES / f"format-{version}.json").read_text("utf-8"))
    assert format_of(path) == version
    with Campaign(path) as campaign:
        state = campaign.state()
        assert [entry.line for entry in campaign.log()] == expected["lines"]
        assert {key: state[key] for key in expected["state"]} == expected["state"]
        for found, creature in zip(state["creatures"], expected["creatures"], strict=True):
            assert set(found["conditions"]) == set(creature.pop("conditions"))
            assert {key: found[key] for key in creature} == creature
        campaign.run("redo")
        while campaign.state()["can_undo"]:
            campaign.run("undo")
        assert campaign.state()["creatures"] == []


def test_the_actions_of_format_2_can_still_be_worked_again(tmp_path):
    shutil.copy(FIXTURES / "format-2.db", path := tmp_path / "old.db")
    with Campaign(path) as campaign:
        before = figures(campaign.state())
        campaign.run(f"amend 2 {campaign.log()[1].line}")
        assert figures(campaign.state()) == before


@pytest.mark.parametrize("name", [*(name for name in BUILT_IN if name != "old-school"), "atb", "house", "grit"])
def test_a_fight_in_format_1_has_the_same_figures_and_log_and_undoes_into_its_past(fight, name):
    path, expected = fight(name)
    before = path.read_bytes()
    with Campaign(path, GRIT if name == "grit" else None) as campaign:
        assert [entry.json() for entry in campaign.log()] == expected["log"]
        sides = {each["name"]: each["side"] for each in campaign.state()["creatures"]}
        assert [name for name, side in sides.items() if side == "foes"] == ["Troll", "Orc 1", "Captain"]
        assert path.read_bytes() == before  # looking changes nothing
        for steps, state in enumerate(expected["states"]):
            if steps:
                campaign.run("undo")
            assert figures(campaign.state()) == figures(state), steps
        assert campaign.position == len(expected["log"]) + steps


@pytest.mark.parametrize(
    ("name", "game"),
    [("body-points", "pathfinder"), ("journey", "dnd35"), ("vitality", "dnd35"), ("dnd5e", "dnd5e")],
)
def test_a_campaign_from_before_there_were_games_gets_one_and_keeps_it(fight, name, game):
    path, expected = fight(name)
    with Campaign(path, name) as campaign:
        assert (campaign.state()["game"], campaign.position) == (game, len(expected["log"]))
        campaign.run("add Imp hp=5 ac=2")
    with Campaign(path) as campaign:
        assert (campaign.state()["game"], campaign.state()["creatures"][-1]["ac"]) == (game, 2)
        campaign.run("undo")
        assert figures(campaign.state()) == figures(expected["states"][0])


@pytest.mark.parametrize("name", ["vigour", "atb"])
def test_the_fight_goes_on(fight, name):
    def having(condition):
        return [each["name"] for each in campaign.state()["creatures"] if condition in each["conditions"]]

    with Campaign(fight(name)[0]) as campaign:
        assert (having("shaken"), having("stunned")) == (["Bran"], ["Troll"])
        while campaign.state()["round"] < 6:
            campaign.run("next")
        assert having("shaken") + having("stunned") + having("flat-footed") == []
        campaign.run("end")
        bran = campaign.snapshot().creatures[1]
        assert (bran.build.sheet.constitution, bran.status.drain_due) == (12, 0)
        campaign.run("add Imp hp=5")
        assert campaign.state()["creatures"][-1]["id"] == 9


def test_the_upgrade_keeps_the_old_file_says_so_and_leaves_old_entries_as_they_are(fight):
    path, expected = fight("vigour")
    done = bloodied("play", path, script="bran 1\namend -1 bran 2\namend 5")
    assert ("format 2" in done.stderr, "older release" in done.stderr, format_of(path)) == (True, True, 2)
    kept = path.with_name("vigour.db.format-1.bak")
    with Campaign(kept, create=False) as campaign:
        assert (format_of(kept), figures(campaign.state())) == (1, figures(expected["states"][0]))


def test_an_upgrade_that_is_killed_loses_nothing(fight, tmp_path):
    path, expected = fight("journey")
    for statement in count(1, 9):
        if not killed_at(statement, path, "bran hide"):
            break
        with Campaign(path, create=False) as campaign:
            assert (campaign.position, figures(campaign.state())) == (
                len(expected["log"]),
                figures(expected["states"][0]),
            )
        assert format_of(path) == 1 or path.with_name("journey.db.format-1.bak").exists()
    assert statement > 100
    assert sorted(each.name for each in tmp_path.glob("*journey*")) == ["journey.db", "journey.db.format-1.bak"]


def test_a_users_own_system_is_shown_without_running_it(fight):
    path, expected = fight("grit")
    assert figures(json.loads(bloodied("show", path, "--json").stdout)) == figures(expected["states"][0])
    assert all("Bran" in bloodied("show", path, *form).stdout for form in ([], ["--csv"]))


def test_an_old_campaign_under_a_house_rule_keeps_what_was_set_in_play(fight, tmp_path):
    (house := tmp_path / "ours.toml").write_text('base = "body-points"\nname = "Ours"\n[options]\nbase = 20\n')
    with Campaign(fight("house")[0], house) as campaign:
        assert campaign.state()["options"] == {"base": 20, "bleeding": True}


def test_a_campaign_that_a_maximum_of_0_locked_is_repaired(fight):
    path, _ = fight("locked")
    with pytest.raises(Refused, match="bloodied repair"):
        home.open_campaign(path)
    target, report = home.repair_campaign(path)
    assert "max.wounds=0" in report[-1]
    with Campaign(target) as campaign:
        assert [pool["max"] - pool["now"] for pool in campaign.state()["creatures"][0]["pools"].values()] == [7, 0]
