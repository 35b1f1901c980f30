"""The lab: exact odds, simulations and studies, all from the rules that the tracker runs."""

from bloodied.lab.estimates import Estimate
from bloodied.lab.exact.odds import Odds, odds
from bloodied.lab.scenario.day import Scenario, table_scenario
from bloodied.lab.scenario.reading import quick_scenario, read_scenario, scenario_from
from bloodied.lab.simulator.replay import replay
from bloodied.lab.simulator.simulation import Comparison, Simulation, compare, simulate
from bloodied.lab.studies.drawing import DrawnEncounter, draw_encounter
from bloodied.lab.studies.executors import executor_for
from bloodied.lab.studies.rating import Ratings, rate
from bloodied.lab.studies.reviews.review import Review, review
from bloodied.lab.studies.sweep import Sweep, sweep
from bloodied.lab.studies.tuning.result import Tuning
from bloodied.lab.studies.tuning.tune import tune
from bloodied.lab.tactics.sitting import PlayedDay, play

__all__ = [
    "Comparison",
    "DrawnEncounter",
    "Estimate",
    "Odds",
    "PlayedDay",
    "Ratings",
    "Review",
    "Scenario",
    "Simulation",
    "Sweep",
    "Tuning",
    "compare",
    "draw_encounter",
    "executor_for",
    "odds",
    "play",
    "quick_scenario",
    "rate",
    "read_scenario",
    "replay",
    "review",
    "scenario_from",
    "simulate",
    "sweep",
    "table_scenario",
    "tune",
]
