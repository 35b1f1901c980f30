"""The lab: exact odds, simulations and studies, all from the rules that the tracker runs."""

from bloodied.lab.estimates import Estimate
from bloodied.lab.exact.duel import Odds, odds
from bloodied.lab.scenario.day import Scenario, table_scenario
from bloodied.lab.scenario.reading import quick_scenario, read_scenario, scenario_from
from bloodied.lab.simulator.replay import replay
from bloodied.lab.simulator.simulation import Comparison, Simulation, compare, simulate
from bloodied.lab.studies.executors import executor_for
from bloodied.lab.studies.reviews.review import Review, review
from bloodied.lab.studies.sweep import Sweep, sweep
from bloodied.lab.tactics.sitting import PlayedDay, play

__all__ = [
    "Comparison",
    "Estimate",
    "Odds",
    "PlayedDay",
    "Review",
    "Scenario",
    "Simulation",
    "Sweep",
    "compare",
    "executor_for",
    "odds",
    "play",
    "quick_scenario",
    "read_scenario",
    "replay",
    "review",
    "scenario_from",
    "simulate",
    "sweep",
    "table_scenario",
]
