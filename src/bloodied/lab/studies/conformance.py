"""The checks that every system has to pass, built in or not."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import sqrt
from pathlib import Path
from random import Random
from typing import Any

from bloodied.combat.contract.blows import Hit, swings
from bloodied.combat.contract.build import Fighter
from bloodied.combat.contract.conditions import Stance
from bloodied.combat.contract.options import settings
from bloodied.combat.contract.passage import futures
from bloodied.core.clock import DAY, HOUR, PASTIMES
from bloodied.core.errors import Refused
from bloodied.lab.exact.duel import odds
from bloodied.lab.scenario import steps
from bloodied.lab.scenario.combatants import Cure
from bloodied.lab.scenario.reading import quick_scenario, scenario_from
from bloodied.lab.scenario.steps import hurt_by
from bloodied.lab.scenario.tactics import TARGETING
from bloodied.lab.simulator.runner import Simulator
from bloodied.lab.simulator.simulation import play, simulate
from bloodied.library import bestiary, sample_party
from bloodied.systems import Rules
from bloodied.systems.registry import blame
from bloodied.table.campaign import Campaign
from bloodied.table.rolls import Rolls
from bloodied.table.state import Creature

CAST = (
    'add Bran 4d10 con=14 str=16 ac=18 armor=6 dr=2/silver feats=toughness melee="longsword +7 (1d8+4/19-20)"',
    'add Mira 2d6 con=8 dex=16 sneak=1 feats="weapon finesse, diehard" melee="dagger +4 (1d4 plus poison DC 12)"',
    "add Grunt hp=14",
    "add troll",
    "add zombie",
    "add orc",
)
NAMES = ("bran", "bran", "mira", "mira", "grunt", "troll", "zombie", "orc")
HARM = (
    *("{n}", "{n}", "{n} nonlethal", "1d6+1 crit", "{n} crit sneak=2", "{n} wounding=2", "{n} poison=14", "{n} fire"),
    *(
        "55",
        "fall 20",
        "con-damage 2",
        "con-drain 1",
        "attacks bran",
        "attacks troll full",
        "attacks mira coup",
        "acts",
    ),
)
CARE = (
    "heal {n}",
    "cure 1",
    "cure 2",
    "treat {n}",
    "stabilize",
    "bind",
    "wind",
    "temp {n}",
    "is shaken {n}r",
    "level d8",
)
TIME = (
    "fight",
    "next",
    "next",
    "next",
    "end",
    "rest {n}r",
    "rest {n}m",
    "rest {n}h",
    "light {n}h",
    "travel {n}h",
    "rest 2d",
)
# Small enough for exact odds under any system, with something of each tactic
DUELLISTS: tuple[dict[str, object], ...] = (
    {"melee": "axe +6/+1 (1d6+1/x3)", "armor": 3, "ac": 14, "initiative": 3},
    {"melee": "dagger +4 (1d4/19-20 plus poison DC 12)", "sneak": 1, "feats": "weapon finesse", "dex": 14},
    {"melee": "club +3 (1d6)", "cures": {"1": 1}},
    {"melee": "club +1 (1d6-1)", "spells": [{"name": "flame", "damage": "2d4", "energy": "fire", "dc": 12}]},
)
BRUTE = {"name": "Brute", "racial_hit_dice": "2d8", "con": 6, "ac": 12, "dr": "1/-", "melee": "2 claws +2 (1d4+1)"}
SCRIPTS, LINES = 6, 45
SIGMAS = 4  # a sound system fails a sampled check about once in 16,000 seeds


class Fault(Exception):
    pass


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def _script(seed: int) -> Iterator[str]:
    dice = Random(seed)
    for _ in range(LINES):
        kind = dice.choice((HARM, HARM, CARE, TIME, TIME))
        line = dice.choice(kind).format(n=dice.randint(1, 12))
        yield line if kind is TIME else f"{dice.choice(NAMES)} {line}"


def _table(rules: Rules, seed: int, path: Path | None = None) -> Campaign:
    campaign = Campaign(path, rules, seed=seed)
    for line in CAST:
        campaign.run(line)
    return campaign


def _accepts(campaign: Campaign, line: str) -> bool:
    try:
        campaign.run(line)
    except Refused:
        return False
    return True


def _everything(campaign: Campaign) -> object:
    state = campaign.snapshot()
    creatures = [(each.sheet, replace(each, build=None)) for each in state.creatures.values()]  # type: ignore[arg-type]
    return state.clock, state.fight, creatures


def _plays(rules: Rules) -> Iterator[tuple[Campaign, str]]:
    """Seeded tables, each with the next line for the caller to run on it."""
    for seed in range(SCRIPTS):
        with _table(rules, seed) as campaign:
            yield from ((campaign, line) for line in _script(seed))


def _creatures(rules: Rules) -> Iterator[Creature]:
    seen = set()
    for campaign, line in _plays(rules):
        _accepts(campaign, line)
        for creature in campaign.snapshot().creatures.values():
            if (key := (creature.sheet, creature.health)) not in seen:
                seen.add(key)
                yield creature


def every_creature_converts(rules: Rules) -> None:
    choices = [{each.name: choice} for each in settings(rules.system.options) for choice in each.choices]
    for options in ({}, *choices):
        system = rules.with_options(options).system
        for sheet in (*bestiary(), *sample_party(1), *sample_party(20)):
            build = system.build(sheet)
            fields = build.fresh._asdict()
            needed = {"dead", "temp", *(f"{pool.name}_lost" for pool in build.pools(build.fresh))}
            _require(
                needed <= fields.keys(), f"its health needs the fields {', '.join(sorted(needed - fields.keys()))}"
            )
            _require(all(isinstance(value, int) for value in fields.values()), "health may hold only ints and bools")
            _require(build.fit(build.fresh) and not build.stance(build.fresh).out, f"a fresh {sheet.name} isn't fit")


def every_rule_returns_a_health(rules: Rules) -> None:
    build, dice = rules.system.build(sample_party(1)[0]), Rolls("")
    rules_of_health: dict[str, tuple[object, ...]] = {
        "hit": (Hit(3), dice),
        "settle": (),
        "elapse": (1, "rest", dice),
        **dict.fromkeys(("heal", "treat", "con_damage", "con_drain"), (1, dice)),
        **dict.fromkeys(("turn", "acted", "stabilize", "bind", "end_fight", "end_day"), (dice,)),
        "wind": (not rules.system.wind_takes, dice),
    }
    health = build.fresh
    for _ in range(20):
        for name, arguments in rules_of_health.items():
            with suppress(Refused):
                result = getattr(build, name)(health, *arguments)
                _require(isinstance(result, type(build.fresh)), f"{name} returns {result!r} for {health}")
        if (health := build.hit(health, Hit(3), dice)).dead:
            break


def chances_sum_to_one(rules: Rules) -> None:
    rules_of_health = (steps.turn_starts, steps.acts, steps.round_passes, steps.is_aided, steps.is_cured(Cure(1, 3, 1)))
    strikes, ogre = (
        steps.Strikes(rules.system),
        rules.system.build(next(each for each in bestiary() if each.name == "Ogre")),
    )
    for creature in (each for each in _creatures(rules) if not each.health.dead):
        build, health = creature.build, creature.health
        found: list[dict[Any, float]] = [
            steps.ways_if_useful(step, build, health, at_once=False) for step in rules_of_health
        ]
        found.append(
            strikes.of_swing(swings(ogre.attacks[0])[0], Fighter(ogre, Stance()), Fighter(build, creature.stance))
        )
        found.append(hurt_by(Hit(7, poison=12), build, health))
        _require(
            found[-1] == hurt_by(Hit(7, poison=12), build, health), "a hit gives different results when asked twice"
        )
        totals = [sum(ways.values()) for ways in found if ways] + [
            sum(end.chance for end in futures(build, health, "rest", 0, 120))
        ]
        _require(
            all(abs(total - 1) < 1e-9 for total in totals),
            f"the chances for {creature.name} at {health} total {totals}",
        )


def pools_stay_in_range(rules: Rules) -> None:
    for creature in _creatures(rules):
        build, health = creature.build, creature.health
        fallen = health.dead or build.peril(health) >= 1
        for pool in build.pools(health):
            _require(
                pool.now <= pool.max and (pool.now >= 0 or fallen),
                f"{creature.name} has {pool.name} {pool.now}/{pool.max}: see hit, heal and settle",
            )
        _require(
            min(build.counters(health).values(), default=0) >= 0, f"{creature.name} has a negative counter: {health}"
        )


def damage_never_heals(rules: Rules) -> None:
    for creature in _creatures(rules):
        build, health = creature.build, creature.health
        for after in (
            after for hit in (Hit(1), Hit(9, nonlethal=True), Hit(40)) for after in hurt_by(hit, build, health)
        ):
            pairs = zip(build.pools(health), build.pools(after), strict=True)
            healed = not after.dead and (health.dead or any(now.now > was.now for was, now in pairs))
            _require(not healed, f"a hit takes {creature.name} from {health} to {after}")


def a_refused_line_changes_nothing(rules: Rules) -> None:
    for campaign, line in _plays(rules):
        before = _everything(campaign), campaign.position
        # No die gives 0, so the first form is refused only after the line has done its work.
        for form in (f"{line} roll=0", line):
            if not _accepts(campaign, form):
                _require(
                    (_everything(campaign), campaign.position) == before, f"{form!r} is refused, but changes the table"
                )


def undo_restores_exactly(rules: Rules) -> None:
    for campaign, line in _plays(rules):
        before = _everything(campaign)
        if _accepts(campaign, line):
            after = _everything(campaign)
            campaign.run("undo")
            _require(_everything(campaign) == before, f"undoing {line!r} leaves a different table")
            campaign.run("redo")
            _require(_everything(campaign) == after, f"redoing {line!r} leaves a different table")


def a_span_in_pieces_equals_the_whole(rules: Rules) -> None:
    for seed in range(SCRIPTS):
        dice = Random(seed)
        with _table(rules, seed) as whole, _table(rules, seed) as pieces:
            for number, line in enumerate(_script(seed)):
                _accepts(whole, line), _accepts(pieces, line)
                if number % 4 or whole.snapshot().fight:
                    continue
                activity, parts = (
                    dice.choice(("rest", *PASTIMES)),
                    [dice.randint(1, most) for most in (20, dice.choice((90, 9 * HOUR, 2 * DAY)), 600)],
                )
                whole.run(f"{activity} {sum(parts)}s")
                for seconds in parts:
                    pieces.run(f"{activity} {seconds}s")
                _require(
                    _everything(whole) == _everything(pieces), f"{activity} for {parts} seconds differs from their sum"
                )


def reloading_changes_nothing(rules: Rules) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(2):
            path = Path(folder, f"{seed}.db")
            _table(rules, seed, path).close()
            with _table(rules, seed) as kept:
                for line in _script(seed):
                    with Campaign(path, rules) as reloaded:
                        same = _accepts(kept, line) == _accepts(reloaded, line)
                        _require(
                            same and _everything(kept) == _everything(reloaded),
                            f"after a reload, {line!r} goes differently",
                        )


def _agrees(sampled: float, runs: int, chance: float, what: str) -> None:
    close = abs(sampled - chance) <= SIGMAS * sqrt(chance * (1 - chance) / runs) + 2 / runs
    _require(close, f"{what} is won {sampled:.2%} of the time, not {chance:.2%}")


def the_simulator_agrees_with_exact_odds(rules: Rules) -> None:
    for number, fields in enumerate(DUELLISTS, 1):
        hero = {"name": "Hero", "hit_dice": "1d8", "con": 8, **fields}
        scenario = scenario_from({"party": hero, "fights": {"foes": BRUTE}})
        result = simulate(scenario, rules, runs=100_000)
        _agrees(result.win.value, result.runs, odds(scenario, rules).win, f"test duel {number}")


def a_mirror_match_is_even(rules: Rules) -> None:
    simulator = Simulator(quick_scenario("sample:1", "sample:1"), rules)
    for targeting in TARGETING:
        simulator.narrow(targeting=targeting, recovers=False)
        result = play(simulator, 200_000, seed=1)
        _agrees(result.win.value, result.runs, 0.5, f"a mirror match with {targeting} targeting")


CHECKS: tuple[Callable[[Rules], None], ...] = (
    every_creature_converts,
    every_rule_returns_a_health,
    chances_sum_to_one,
    pools_stay_in_range,
    damage_never_heals,
    a_refused_line_changes_nothing,
    undo_restores_exactly,
    a_span_in_pieces_equals_the_whole,
    reloading_changes_nothing,
    the_simulator_agrees_with_exact_odds,
    a_mirror_match_is_even,
)


def run_checks(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each check's name, with what is wrong, or "" if it passes."""
    for check in CHECKS:
        fault = ""
        try:
            check(rules)
        except (Fault, Refused) as error:
            fault = str(error)
        except Exception as error:  # a crash in someone's new rules is a result, and they need to know where
            fault = blame(error) or f"{type(error).__name__}: {error}"
        yield check.__name__.replace("_", " "), fault
