"""The lab: exact odds, simulations and studies, all from the rules that the tracker runs."""

from typing import TYPE_CHECKING

from bloodied.core.lazily import importer

if TYPE_CHECKING:
    from bloodied.lab.estimates import Estimate as Estimate
    from bloodied.lab.exact.odds import Odds as Odds
    from bloodied.lab.exact.odds import odds as odds
    from bloodied.lab.scenario.day import Scenario as Scenario
    from bloodied.lab.scenario.day import table_scenario as table_scenario
    from bloodied.lab.scenario.reading import quick_scenario as quick_scenario
    from bloodied.lab.scenario.reading import read_scenario as read_scenario
    from bloodied.lab.scenario.reading import scenario_from as scenario_from
    from bloodied.lab.simulator.replay import replay as replay
    from bloodied.lab.simulator.simulation import Comparison as Comparison
    from bloodied.lab.simulator.simulation import Simulation as Simulation
    from bloodied.lab.simulator.simulation import compare as compare
    from bloodied.lab.simulator.simulation import simulate as simulate
    from bloodied.lab.studies.drawing import DrawnEncounter as DrawnEncounter
    from bloodied.lab.studies.drawing import draw_encounter as draw_encounter
    from bloodied.lab.studies.executors import executor_for as executor_for
    from bloodied.lab.studies.rating import Ratings as Ratings
    from bloodied.lab.studies.rating import rate as rate
    from bloodied.lab.studies.reviews.review import Review as Review
    from bloodied.lab.studies.reviews.review import review as review
    from bloodied.lab.studies.sweep import Sweep as Sweep
    from bloodied.lab.studies.sweep import sweep as sweep
    from bloodied.lab.studies.tuning.result import Tuning as Tuning
    from bloodied.lab.studies.tuning.tune import tune as tune
    from bloodied.lab.tactics.sitting import PlayedDay as PlayedDay
    from bloodied.lab.tactics.sitting import play as play

# A command loads only the study that it runs.
_HOMES = {
    "estimates": ("Estimate",),
    "exact.odds": ("Odds", "odds"),
    "scenario.day": ("Scenario", "table_scenario"),
    "scenario.reading": ("quick_scenario", "read_scenario", "scenario_from"),
    "simulator.replay": ("replay",),
    "simulator.simulation": ("Comparison", "Simulation", "compare", "simulate"),
    "studies.drawing": ("DrawnEncounter", "draw_encounter"),
    "studies.executors": ("executor_for",),
    "studies.rating": ("Ratings", "rate"),
    "studies.reviews.review": ("Review", "review"),
    "studies.sweep": ("Sweep", "sweep"),
    "studies.tuning.result": ("Tuning",),
    "studies.tuning.tune": ("tune",),
    "tactics.sitting": ("PlayedDay", "play"),
}
__all__ = [name for names in _HOMES.values() for name in names]
__getattr__ = importer(__name__, _HOMES)
