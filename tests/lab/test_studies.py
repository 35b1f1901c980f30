import json

import pytest
from distributed import LocalCluster
from tabletop import ROOT

from bloodied import Refused
from bloodied.lab import executor_for, quick_scenario, review, simulate, sweep
from bloodied.lab.studies.encounters import encounters, experience
from bloodied.lab.studies.sweep import parse_values

OGRES = quick_scenario("sample:2", "ogre")
GRID = {"ogre": [1, 2], "death": ["pathfinder", "zero"]}


@pytest.fixture(scope="module")
def journey():
    return review("journey", levels=[1, 2, 5], runs=200)


def test_a_review_finds_what_is_there(journey):
    assert journey.theirs.rules.name == "dnd35"
    assert any("less swingy" in finding for finding in journey.findings)
    assert journey.theirs.levels[0].spiral.value == 0
    assert journey.ours.career().value > journey.theirs.career(1).value > journey.theirs.career(2).value
    assert journey.json()["rules"]["career_survival"]["levels"] == [1, 2]
    effects = {effect.option: effect for effect in journey.options}
    assert effects["turn_order=atb"].idle
    assert effects["rest_heals=full"].on_downtime.sign == -1


def test_a_review_in_every_format(journey):
    assert json.loads(json.dumps(journey.json()))["rules"]["levels"][2]["level"] == 5
    assert journey.document().markdown().startswith("# journey beside dnd35\n\n## Findings")
    assert journey.document().html().count("<svg") == 6


def test_a_review_finds_nothing_that_is_not():
    (finding,) = review("body-points:fatigue_label=true", levels=[1, 6], runs=100, options=False).findings
    assert finding.startswith("No difference from body-points")


@pytest.mark.parametrize("level", range(1, 21))
def test_encounters_are_near_the_level(level):
    for foes in encounters(level, 0):
        top, _, bottom = foes[0].sheet.cr.partition("/")
        assert 0.65 < len(foes) * experience(int(top) / int(bottom or 1)) / experience(level) < 1.45


def test_a_sweep_is_its_points():
    result = sweep(OGRES, ["vigour", "journey"], GRID, runs=400)
    assert (
        result.points["vigour", "2", "zero"].json()
        == simulate(quick_scenario("sample:2", "2 ogre"), "vigour:death=zero", runs=400).json()
    )
    assert [(row["rules"], row["ogre"]) for row in result.rows()][3:5] == [("vigour", 2), ("journey", 1)]
    assert "vigour, death=zero" in result.chart().svg()


def test_what_a_sweep_can_vary():
    assert parse_values("0..100/50, 7") == ["0", "50", "100", "7"]
    low, _, high, _ = sweep(
        OGRES, ["dnd35"], {"level": [1, 6], "targeting": ["focus", "random"]}, runs=400
    ).points.values()
    assert low.win.high < high.win.low
    for grid, message in (
        ({"oger": [1]}, "Did you mean 'ogre'"),
        ({"ogre": [0]}, "no foes"),
        ({"sneak": range(20_000)}, "at most"),
    ):
        with pytest.raises(Refused, match=message):
            sweep(OGRES, ["dnd35"], grid)


def test_processes_and_a_dask_cluster_give_the_local_result():
    def study(executor):
        swept = sweep(OGRES, ["vigour", ROOT / "examples/grit.py"], GRID, runs=400, executor=executor)
        return swept.json(), review("dnd5e", levels=[1], runs=40, executor=executor).json()

    with executor_for(workers=2) as processes:
        assert study(processes) == (local := study(None))
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        executor_for(scheduler=cluster.scheduler_address) as dask,
    ):
        assert study(dask) == local
