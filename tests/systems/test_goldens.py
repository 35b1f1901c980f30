"""Each system's outcome distributions, frozen in `golden/`.

A line is a creature, what happens to it, and every way that can end. To freeze a change that the rules call for, run
`python tests/systems/test_goldens.py` and read the diff.
"""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from bloodied.combat.contract.passage import fight_on
from bloodied.core.chance import outcomes
from bloodied.core.clock import PASTIMES, ROUND, parse_span
from bloodied.core.sheet import Attack
from bloodied.lab.studies.conformance.healths import after_time
from bloodied.systems import Blow, Hit, Refused, Sheet, dice, load_rules

GOLDEN = Path(__file__).parent / "golden"
HERO = Sheet("Hero", "character", hit_dice=(10, 10), constitution=12, fort=4)
BRUTE = Sheet("Brute", racial_hit_dice=(8, 8), constitution=12, fort=4)
GAMES = {"body-points": "pathfinder"}  # whose sheets the cast has
CAST = {
    "hero": HERO,
    "diehard": replace(HERO, feats=("diehard",)),
    "orc": replace(BRUTE, special=("ferocity",)),
    "troll": replace(BRUTE, regeneration=3, regeneration_stopped_by=("fire",)),
    "imp": replace(BRUTE, fast_healing=2),
    "zombie": replace(BRUTE, type="undead", constitution=None, intelligence=None),
    "swarm": replace(BRUTE, special=("swarm",)),
    "plain": Sheet("Plain", hp=9),
}
# `leave N` is the hit that leaves N points in all.
STORIES = """
hero: attack
hero: hit 7
hero: temp 3, hit 7, heal 2
hero: temp 3, wounding 2
hero: temp 3, rest 8h
hero: nonlethal 9, rest 1h
hero: leave 2, nonlethal 3
hero: critical
hero: coup 3
hero: leave 3, poison 1
hero: hit 60
hero: leave 1, act
hero: leave 0
hero: leave 0, act
hero: leave 0, critical
hero: leave -3
hero: leave -3, turn, turn
hero: leave -3, aid
hero: leave -3, aid, hit 1
hero: leave -3, aid, rest 1h
hero: leave -3, heal 1
hero: leave -3, rest 10m
hero: leave 2, heal 7
hero: leave 2, cure
hero: leave 2, treat 2, treat 2
hero: leave 2, wind in a fight
hero: wind in a fight
hero: hit 9, wind at rest
hero: leave 2, rest 8h
hero: leave 2, rest 8h, hit 3, rest 8h
hero: leave 2, rest 5h, light 1m, rest 5h
hero: leave 2, rest 2d
hero: leave 2, travel 1d
diehard: leave -3, turn, act
orc: leave -3, turn, act
troll: hit 7, turn
troll: fire 7, turn
troll: fire 7, turn, turn
troll: hit 70, turn
troll: hit 70, fire 1
imp: hit 3, nonlethal 1, turn
zombie: hit 5, rest 1d
zombie: leave 0
swarm: leave 0
plain: critical
plain: hit 5, cure
plain: hit 5, rest 8h
plain: nonlethal 10
"""
# Options that change the course of play, with what shows it
VARIANTS = {
    "body-points": {
        "bleeding=true": ["hero: leave 8, rest 2m", "hero: leave 8, aid, travel 1m", "hero: leave 8, heal 1, rest 10m"],
        "second_wind=true": ["hero: hit 9, wind at rest, wind at rest", "hero: hit 9, wind at rest"],
        "wounded_recovery=initial": ["hero: leave 8, rest 12h"],
        "cure_wakes=true": ["hero: leave 8, heal 1"],
        "monsters=bp": ["orc: leave 1"],
    },
    "vigour": {
        "death=zero": ["hero: leave 0", "hero: leave 1, nonlethal 1"],
        "remainder=vp": ["hero: leave 2, heal 7"],
        "nonlethal_healing=hourly": ["hero: nonlethal 23, rest 2h"],
    },
    "journey": {
        "heal_from=zero": ["hero: leave -3, heal 1"],
        "tokens=persist": ["hero: leave -3, turn, heal 1"],
        "rest_heals=full": ["hero: leave 2, rest 6h"],
        "monsters=full": ["orc: leave -3, turn"],
    },
    "pathfinder": {"massive_damage=true,massive_damage_at=5": ["hero: hit 6", "hero: hit 12"]},
    "dnd35": {"massive_damage_at=5": ["hero: hit 6"]},
    "wounds-vigor": {},
    "wound-thresholds": {"gritty=true": ["hero: leave 2"]},
    "vitality": {},
    "dnd5e": {},
}


def happen(system, build, health, event, chance):
    def suffer(hit):
        return build.suffer(health, hit, chance)

    match [int(word) if word.lstrip("-").isdigit() else word for word in event.split()]:
        case ["hit", points]:
            return suffer(Hit(points))
        case ["leave", points]:
            return suffer(Hit(sum(pool.now for pool in build.pools(health) if pool.name != build.reserve) - points))
        case ["nonlethal", points]:
            return suffer(Hit(points, nonlethal=True))
        case ["wounding", points]:
            return suffer(Hit(0, wounding=points))
        case ["fire", points]:
            return suffer(Hit(points, trauma=False, searing=points))
        case ["coup", points]:
            return suffer(Hit(points, coup=True))
        case ["poison", points]:
            after = suffer(Hit(points))
            return after._replace(temp=build.poison_dc(health, after, 10, chance))  # shown as temp
        case ["critical"]:
            return suffer(system.damage(Blow(dice(1, 2, 1), critical=True), build, chance))
        case ["temp", points]:
            return health._replace(temp=points)
        case ["heal" | "treat" as rule, points]:
            return getattr(build, rule)(health, points, chance)
        case ["cure"]:
            return build.cure(health, 1, 1, chance)
        case ["aid"]:
            return build.first_aid(health, chance) if build.stance(health).in_danger else health
        case ["wind", *where]:
            return build.wind(health, "fight" in where, chance)
        case ["act"]:
            return build.act(health, chance) if build.stance(health).actions else health
        case ["turn"]:
            return fight_on(build, build.start_turn(health, chance), ROUND, chance)
    raise ValueError(event)


def shown(build, health):
    if health.dead:
        return "dead"
    pools = [f"{pool.name} {pool.now}/{pool.max}" for pool in build.pools(health)]
    counters = [f"{name} {n}" for name, n in build.counters(health).items() if n and name != "threshold"]
    conditions = sorted({condition.name for condition in build.conditions(health)})
    save = [f"saves {build.stance(health).save}"] if build.stance(health).save else []
    return " ".join(pools + [each for each in counters if "surge_value" not in each] + conditions + save)


def endings(system, story):
    who, events = story.split(": ")
    build = system.build(CAST[who])
    if events == "attack":
        axe = Attack("axe", "melee", (5,), dice(1, 8), threat=19, multiplier=3)
        return outcomes(lambda chance: system.attack_roll(axe, 5, 15, chance))
    ways, clock = {build.fresh: 1.0}, 0
    for event in events.split(", "):
        activity, _, span = event.partition(" ")
        until = clock + parse_span(span) if activity in PASTIMES else clock
        later = Counter()
        for health, reached in ways.items():
            if health == "refused" or health.dead:
                later[health] += reached
            elif activity in PASTIMES:
                for after, chance in after_time(system, build, health, activity, clock, until).items():
                    later[after] += reached * chance
            else:
                for after, chance in next_healths(system, build, health, event).items():
                    later[after] += reached * chance
        ways, clock = later, until
    found = Counter()
    for health, chance in ways.items():
        found[health if health == "refused" else shown(build, health)] += chance
    return found


def next_healths(system, build, health, event):
    try:
        return outcomes(lambda chance: happen(system, build, health, event, chance))
    except Refused:
        return {"refused": 1.0}


def told(system, story):
    ways = sorted((-round(chance + 1e-12, 6), end) for end, chance in endings(system, story).items())
    if len(ways) == 1:
        return f"{story} -> {ways[0][1]}"
    return "\n".join([f"{story} ->", *(f"    {-chance:.6f} {end}" for chance, end in ways if chance)])


def golden(name):
    lines = [told(load_rules(name, game=GAMES.get(name)).system, story) for story in STORIES.strip().splitlines()]
    for options, stories in VARIANTS[name].items():
        lines += [
            f"\nWith {options}",
            *(told(load_rules(f"{name}:{options}", game=GAMES.get(name)).system, story) for story in stories),
        ]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", VARIANTS)
def test_the_outcomes_are_as_frozen(name):
    assert golden(name) == (GOLDEN / f"{name}.txt").read_text("utf-8")


if __name__ == "__main__":
    for name in VARIANTS:
        (GOLDEN / f"{name}.txt").write_text(golden(name), "utf-8")
