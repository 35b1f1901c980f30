"""Checks on a system's own rules, one health at a time."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from bloodied.combat.contract.blows import Hit, swings
from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import Stance
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.contract.options import settings
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.plights import Plights
from bloodied.core.chance import NO_DICE, Chance, outcomes
from bloodied.core.clock import HOUR, PASTIMES, Activity
from bloodied.core.errors import Refused
from bloodied.lab.scenario.deeds import acts, round_passes, turn_starts
from bloodied.lab.scenario.steps import hurt_by, unscratched
from bloodied.lab.studies.conformance.trial import Examination, require
from bloodied.library import bestiary, sample_party
from bloodied.systems import System
from bloodied.table.rolls import Rolls

Step = Callable[[Health, Chance], Health]
# Each rule of a build, with what it takes between the health and the chance
RULES: dict[str, tuple[object, ...]] = {
    "hit": (Hit(3),),
    "elapse": (1, "rest"),
    "cure": (1, 3),
    **dict.fromkeys(("heal", "treat", "con_damage", "con_drain"), (1,)),
    **dict.fromkeys(("start_turn", "acted", "stabilize", "bind", "end_fight", "end_day"), ()),
}
HITS = (
    *(Hit(2), Hit(7), Hit(25), Hit(60), Hit(9, nonlethal=True), Hit(6, wounding=2), Hit(5, critical=True)),
    *(Hit(6, trauma=False, searing=6, kinds=frozenset({"fire"})), Hit(8, kinds=frozenset({"negative"}), dice=2)),
    *(Hit(4, melee=True), Hit(30, melee=True), Hit(4, missile=True), Hit(7, trauma=False, failed_save=True)),
)


def every_creature_converts(trial: Examination) -> None:
    rules = trial.rules
    game = rules.game.name
    sheets = (*bestiary(game), *sample_party(1, game), *sample_party(rules.game.top_level, game))
    choices = [{each.name: choice} for each in settings(rules.system.options) for choice in each.choices]
    for options in ({}, *choices):
        try:
            system = rules.with_options(options).system
        except Refused:
            continue  # that choice clashes with another, and says so
        for sheet in sheets:
            build = system.build(sheet)
            fields = build.fresh._asdict()
            lacks = {"dead", "temp", *(f"{pool.name}_lost" for pool in build.pools(build.fresh))} - fields.keys()
            require(not lacks, "its health needs the fields {}", ", ".join(sorted(lacks)))
            require(all(isinstance(value, int) for value in fields.values()), "health may hold only ints and bools")
            require(build.fit(build.fresh) and not build.stance(build.fresh).out, "a fresh {} isn't fit", sheet.name)


def every_rule_returns_a_health(trial: Examination) -> None:
    build, dice = trial.rules.system.build(sample_party(1, trial.rules.game.name)[0]), Rolls("")
    rules = RULES | {"wind": (not trial.rules.system.wind_takes,)}
    health = build.fresh
    for _ in range(20):
        results = {"settle": build.settle(health)}
        for name, arguments in rules.items():
            with suppress(Refused):
                results[name] = getattr(build, name)(health, *arguments, dice)
        for name, result in results.items():
            require(isinstance(result, type(build.fresh)), "{} returns {!r} for {}", name, result, health)
        if (health := build.hit(health, Hit(3), dice)).dead:
            break


def _struck(
    system: System[Any], attacker: Build[Any], target: Build[Any], stance: Stance, chance: Chance
) -> Hit | None:
    blow = system.swing(swings(attacker.attacks[0])[0], Fighter(attacker, Stance()), Fighter(target, stance), chance)
    return system.damage(blow, target, chance) if blow else None


def chances_sum_to_one(trial: Examination) -> None:
    system, struck = trial.rules.system, set()
    attacker = system.build(trial.cast["Mira"])
    for build, health in trial.healths:
        if health.dead:
            continue
        found: list[dict[Any, float]] = [hurt_by(Hit(7), build, health)]
        require(found[0] == hurt_by(Hit(7), build, health), "a hit gives different results when asked twice")
        for name, arguments in RULES.items():
            with suppress(Refused):
                found.append(outcomes(partial(getattr(build, name), health, *arguments)))
        if (key := (build.sheet.name, build.stance(health).helpless)) not in struck:
            struck.add(key)
            found.append(outcomes(partial(_struck, system, attacker, build, build.stance(health))))
        found.append(after_time(system, build, health, "rest", 0, 120))
        totals = [sum(ways.values()) for ways in found]
        sound = all(abs(total - 1) < 1e-9 for total in totals)
        require(sound, "the chances for {} at {} total {}", build.sheet.name, health, totals)


def pools_stay_in_range(trial: Examination) -> None:
    for build, health in trial.healths:
        name, fallen = build.sheet.name, health.dead or build.peril(health) >= 1
        for pool in build.pools(health):
            sound = pool.now <= pool.max and (pool.now >= 0 or fallen)
            require(sound, "{} has {} {}/{}: see hit, heal and settle", name, pool.name, pool.now, pool.max)
        require(min(build.counters(health).values(), default=0) >= 0, "{} has a negative counter: {}", name, health)


def damage_never_heals(trial: Examination) -> None:
    if trial.rules.system.hits_can_heal:
        return
    for build, health in trial.healths:
        for hit in (Hit(1), Hit(9, nonlethal=True), Hit(40)):
            for after in hurt_by(hit, build, health):
                pairs = zip(build.pools(health), build.pools(after), strict=True)
                healed = not after.dead and (health.dead or any(now.now > was.now for was, now in pairs))
                fault = "a hit takes {} from {} to {}. If that is meant, set hits_can_heal = True in the System"
                require(not healed, fault, build.sheet.name, health, after)


def plain_damage_adds_up_where_it_is_said_to(trial: Examination) -> None:
    """The simulator fills its tables on the word of `shorn` and `plain_points`."""
    for build, health in trial.healths:
        for hit in () if health.dead else HITS:
            whole = hurt_by(hit, build, health)
            same = build.shorn(hit) == hit or hurt_by(build.shorn(hit), build, health) == whole
            require(same, "reads or shorn leaves out something that matters from {}, at {}", hit, health)
            if (points := build.plain_points(hit)) and (end := _point_by_point(build, health, hit, points)):
                same = all(after == end or (after.dead and end.dead) for after in whole)
                require(same, "plain_points is wrong: {} takes {} to {}, and not to {}", hit, health, [*whole], end)


def scratches_are_ignored_where_they_are_said_to_be(trial: Examination) -> None:
    """The simulator shares one health's cells among all its scratches, on the word of `minds_scratches`."""
    for build, health in trial.healths:
        if not (found := unscratched(build, health)):
            continue
        whole, outer = found
        inward: list[Step] = [partial(rule, build) for rule in (turn_starts, acts, round_passes)]
        inward.append(_hit(build, Hit(0, wounding=3)))
        scratch, fault = _hit(build, Hit(outer.max - outer.now)), "scratches make a difference at {}"
        require(build.stance(health) == build.stance(whole), fault, health)
        for rule in inward:
            require(_alike(_in_turn(health, rule), _in_turn(whole, rule, scratch)), fault, health)
        spilling = _in_turn(health, _hit(build, Hit(outer.now)), _hit(build, Hit(4)))
        require(_alike(_in_turn(health, _hit(build, Hit(outer.now + 4))), spilling), fault, health)


def _hit(build: Build[Any], hit: Hit) -> Step:
    return lambda health, chance: build.suffer(health, hit, chance)


def _in_turn(health: Health, *rules: Step) -> dict[Health, float]:
    return outcomes(lambda chance: chance.in_turn(health, rules))


def _alike(one: dict[Health, float], other: dict[Health, float]) -> bool:
    """The dead are all the same."""
    return all(end.dead or abs(one.get(end, 0) - other.get(end, 0)) < 1e-9 for end in one | other)


def _point_by_point(build: Build[Any], health: Health, hit: Hit, points: int) -> Health | None:
    """The rest of the hit, and then its plain points one at a time. None if a die decides anything on the way."""
    left = hit.amount - points
    first = [hit._replace(amount=left, searing=min(hit.searing, left))] if left or hit.wounding else []
    for step in (*first, *[Hit(1)] * points):
        if health.dead:
            break
        health, *others = hurt_by(step, build, health)
        if others:
            return None
    return health


def time_in_pieces_equals_the_whole(trial: Examination) -> None:
    """Exactly, and so at moments that no seeded script would hit on."""
    choices = Random(0)
    for build, health in trial.healths:
        activity = choices.choice(("rest", *PASTIMES.values()))
        until = choices.randint(2, 60 if build.stance(health).in_danger else 30 * HOUR)
        stop = choices.randint(1, until - 1)
        whole, pieces = (
            after_time(trial.rules.system, build, health, activity, 0, *cut, until) for cut in ((), (stop,))
        )
        same = all(abs(whole[end] - pieces[end]) < 1e-9 for end in whole | pieces)
        require(same, "from {}, {} for {} seconds differs if it stops at {}", health, activity, until, stop)


def after_time(
    system: System[Any], build: Build[Any], health: Health, activity: Activity, clock: int, *stops: int
) -> dict[Health, float]:
    ways, plights = {health: 1.0}, Plights(activity, Moment(system, NO_DICE))
    for stop in stops:
        later: dict[Health, float] = defaultdict(float)
        for start, reached in ways.items():
            for end in plights.futures(Creature(1, build.sheet, build, start), clock, stop):
                later[end.creature.health] += reached * end.chance
        ways, clock = later, stop
    return ways
