import pytest
from distributed import LocalCluster
from tabletop import ROOT

from bloodied import Refused
from bloodied.lab import executor_for, quick_scenario, review, simulate, sweep
from bloodied.lab.studies.sweep import parse_values

OGRES = quick_scenario("sample:2", "ogre")
GRID = {"ogre": [1, 2], "death": ["pathfinder", "zero"]}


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
        return swept.json(), review("dnd5e", levels=[1], runs=10, encounters=4, executor=executor).json()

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
