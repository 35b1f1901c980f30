"""The lab: exact odds, simulations and studies, all from the rules that the tracker runs."""

from bloodied.lab.duel import Odds, odds
from bloodied.lab.estimates import Estimate
from bloodied.lab.executors import executor_for
from bloodied.lab.reading import quick_scenario, read_scenario, scenario_from
from bloodied.lab.reviews import Review, review
from bloodied.lab.scenario import Scenario, table_scenario
from bloodied.lab.simulation import Comparison, Simulation, compare, simulate
from bloodied.lab.story import replay
from bloodied.lab.sweeps import Sweep, sweep

__all__ = [
    "Comparison",
    "Estimate",
    "Odds",
    "Review",
    "Scenario",
    "Simulation",
    "Sweep",
    "compare",
    "executor_for",
    "odds",
    "quick_scenario",
    "read_scenario",
    "replay",
    "review",
    "scenario_from",
    "simulate",
    "sweep",
    "table_scenario",
]
