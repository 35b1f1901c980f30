"""The lab: exact odds, simulations and studies, all from the rules that the tracker runs."""

from bloodied.lab.duel import Odds, odds
from bloodied.lab.estimates import Estimate
from bloodied.lab.reading import quick_scenario, read_scenario, scenario_from
from bloodied.lab.scenario import Scenario, table_scenario
from bloodied.lab.simulation import Comparison, Simulation, compare, simulate
from bloodied.lab.story import replay

__all__ = [
    "Comparison",
    "Estimate",
    "Odds",
    "Scenario",
    "Simulation",
    "compare",
    "odds",
    "quick_scenario",
    "read_scenario",
    "replay",
    "scenario_from",
    "simulate",
    "table_scenario",
]
