"""Checks on the lab's fights."""

from collections.abc import Callable
from contextlib import suppress
from math import sqrt

from bloodied.combat.contract.game import Game
from bloodied.lab.exact.odds import odds
from bloodied.lab.exact.states import TooBig
from bloodied.lab.scenario.day import Scenario
from bloodied.lab.scenario.reading import scenario_from
from bloodied.lab.scenario.tactics import TARGETING
from bloodied.lab.simulator.simulation import Runner, Simulation
from bloodied.lab.studies.conformance.trial import Breach, Examination, require

# Small enough for exact odds under any system, with something of each tactic
DUELLISTS: tuple[dict[str, object], ...] = (
    {"melee": "axe +6/+1 (1d6+1/x3)", "armor": 3, "ac": 14, "initiative": 3},
    {"melee": "dagger +4 (1d4/19-20 plus poison DC 12)", "sneak": 1, "feats": "weapon finesse", "dex": 14},
    {"melee": "club +3 (1d6)", "cures": {"1": 1}, "shield": 1},
    {"melee": "club +1 (1d6-1)", "spells": [{"name": "flame", "damage": "2d4", "energy": "fire", "dc": 12}]},
)
OLD_SCHOOL_DUELLISTS: tuple[dict[str, object], ...] = (
    {"melee": "2 axes (1d6+1)", "armor": "chain", "initiative": 1},
    {"melee": "dagger (1d4 plus poison)", "dex": 14},
    {"melee": "club (1d6)", "cures": {"1": 1}, "shield": "shield"},
    {"melee": "club (1d6-1)", "abilities": ["magic missile (CL 1, 1/day)"]},
)
OLD_SCHOOL_BRUTE = {"name": "Brute", "hd": "2", "hp": 6, "ac": 7, "melee": "2 claws (1d4)"}
BRUTE = {"name": "Brute", "racial_hit_dice": "2d8", "con": 6, "ac": 12, "dr": "1/-", "melee": "2 claws +2 (1d4+1)"}
RUNS = 50_000
SIGMAS = 4


def _heroes(game: Game) -> list[dict[str, object]]:
    duellists = enumerate(DUELLISTS if game.has_dcs else OLD_SCHOOL_DUELLISTS, 1)
    return [{"name": f"Hero {n}", "hit_dice": "1d8", "con": 8, **fields} for n, fields in duellists]


def _wins(runner: Runner, scenario: Scenario, expected: Callable[[Simulation], float], what: str) -> None:
    """A sound system strays this far about once in 16,000 samples, so a second and larger one has the last word."""
    for seed, runs in ((1, RUNS), (2, 8 * RUNS)):
        result = runner.simulate(scenario, runs=runs, seed=seed, recovers=False)
        chance = expected(result)
        if abs(result.win.value - chance) <= SIGMAS * sqrt(chance * (1 - chance) / runs) + 2 / runs:
            return
    raise Breach(f"{what} is won {result.win.value:.2%} of the time, not {chance:.2%}")


def _duel(runner: Runner, hero: dict[str, object], what: str) -> None:
    game = runner.rules.game
    foe = BRUTE if game.has_dcs else OLD_SCHOOL_BRUTE
    scenario = scenario_from({"party": hero, "fights": {"foes": foe}}, game=game.name)
    exact = odds(scenario, runner.rules).win
    _wins(runner, scenario, lambda result: exact, what)


def the_simulator_agrees_with_exact_odds(trial: Examination) -> None:
    runner, compared = Runner(trial.rules), 0
    for number, hero in enumerate(_heroes(trial.rules.game), 1):
        with suppress(TooBig):
            _duel(runner, hero, f"test duel {number}")
            compared += 1
    require(compared, "even a first-level duel has too many healths for exact odds")


def a_mirror_match_is_even(trial: Examination) -> None:
    game = trial.rules.game
    side = [hero for hero in _heroes(game) if "poison" not in str(hero["melee"])]  # which would double the states
    runner, mirror = Runner(trial.rules), scenario_from({"party": side, "fights": {"foes": side}}, game=game.name)
    for targeting in TARGETING:
        scenario = mirror.with_tactics({"targeting": targeting, "retreat": False})  # which only a party does
        _wins(
            runner, scenario, lambda result: (1 - result.draw.value) / 2, f"a mirror match with {targeting} targeting"
        )
