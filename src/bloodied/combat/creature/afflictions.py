"""Poison and disease."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bloodied.combat.contract.game import Game
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.fitting import with_status
from bloodied.combat.creature.outcomes import befall
from bloodied.combat.creature.saves import Throw, saves
from bloodied.combat.creature.status import Affliction
from bloodied.core.abilities import Ability, Course, Outcome
from bloodied.core.clock import MINUTE, duration_words
from bloodied.core.errors import Refused

MAX_AFFLICTIONS = 30
Saves = Callable[[int], bool]  # makes the victim's save against a DC


class Bout(NamedTuple):
    """What one save comes to."""

    affliction: Affliction | None  # as it stands afterwards
    outcomes: tuple[Outcome, ...] = ()  # due now


def exposure(had: Affliction | None, ability: Ability, wound_dc: int, resists: Saves, now: Moment) -> Bout:
    """`had` is the same affliction, if it is running already."""
    course = ability.course
    assert course
    if had and (course.condition == "diseased" or course.saves_once):
        now.chance.explain("already has {}", ability.name)
        return Bout(had)
    new = Affliction(ability.name, ability.outcomes, course, ability.dc, course.times, wound_dc=wound_dc)
    resisted = resists(_dose_dc(had, new.dc))
    if course.then:
        now.chance.explain("a second save comes in a minute")
        return Bout(replace(new, left=1, due=now.clock + MINUTE, dormant=resisted), () if resisted else new.outcomes)
    if resisted:
        return Bout(had)
    if had:
        left = had.left and had.left + course.times // 2
        worse = replace(
            had, doses=had.doses + 1, left=left, saved=0, dormant=False, wound_dc=max(wound_dc, had.wound_dc)
        )
        now.chance.explain(
            "dose {}: the DC is now {}" + (", with {} times to come" if left else ""), worse.doses, worse.dc, left
        )
        return Bout(worse, next_harm(had) if course.later else new.outcomes)
    if not course.onset:
        return Bout(_after_a_time(new, now), new.outcomes)
    seconds = max(1, now.chance.total(course.onset.number, "onset")) * course.onset.unit
    now.chance.explain("{} sets in after {}", ability.name, duration_words(seconds, now.game.round))
    return Bout(replace(new, due=now.clock + seconds, dormant=True))


def _dose_dc(had: Affliction | None, dc: int) -> int:
    return dc + (2 * had.doses if had else 0)


def exposure_dc(victim: Creature, ability: Ability) -> int:
    return _dose_dc(same_as(ability, victim), ability.dc)


def next_time(affliction: Affliction, resists: Saves, now: Moment) -> Bout:
    course = affliction.course
    incubated = affliction.dormant and course.condition == "diseased" and not course.then
    if unsaved := incubated and now.game.diseases_strike_unsaved:
        now.chance.explain("{} sets in, with no new save", affliction.name)
    if unsaved or course.saves_once or not resists(affliction.dc):
        return Bout(_after_a_time(replace(affliction, saved=0, dormant=False), now), next_harm(affliction))
    if affliction.saved + 1 == course.cure:
        now.chance.explain("{} is cured", affliction.name)
        return Bout(None)
    return Bout(_after_a_time(replace(affliction, saved=course.cure and affliction.saved + 1), now))


def next_harm(affliction: Affliction) -> tuple[Outcome, ...]:
    """What its next failed save brings."""
    course = affliction.course
    return course.then or (() if affliction.dormant else course.later) or affliction.outcomes


def _after_a_time(affliction: Affliction, now: Moment) -> Affliction | None:
    if affliction.left == 1:
        if not affliction.course.saves_once:
            now.chance.explain("that is the last of {}", affliction.name)
        return None
    every = affliction.course.every
    return replace(
        affliction, left=max(0, affliction.left - 1), due=now.clock + every if every > now.game.round else None
    )


def runs_by_itself(course: Course, game: Game) -> bool:
    """Whether each dose does, as that of a 3.5 poison."""
    return bool(course.then) or (course.condition == "poisoned" and not game.doses_add_up)


def same_as(ability: Ability, victim: Creature) -> Affliction | None:
    """One with the same figures."""
    course, afflictions = ability.course, victim.status.afflictions
    if course and runs_by_itself(course, victim.build.game):
        return None
    figures = ability.outcomes, course, ability.dc
    return next((each for each in afflictions if (each.outcomes, each.course, each.printed_dc) == figures), None)


def expose(victim: Creature, ability: Ability, now: Moment, wound_dc: int = 0) -> Creature:
    had = same_as(ability, victim)
    if not had and len(victim.status.afflictions) >= MAX_AFFLICTIONS:
        raise Refused(f"A creature can have at most {MAX_AFFLICTIONS} poisons and diseases.")
    now.dice_on(victim)
    bout = exposure(had, ability, wound_dc, _saves(victim, ability.name, now), now)
    return _suffer(victim, had, bout, ability, now)


def run_their_course(victim: Creature, now: Moment, *, on_turn: bool) -> Creature:
    """The saves that have come due. Those that go by rounds wait for the victim's turn."""
    for each in victim.status.afflictions:
        by_rounds = each.course.every <= now.game.round and not each.course.then
        if (on_turn or not by_rounds) and (each.due or 0) <= now.clock and not victim.inert:
            bout = next_time(each, _saves(victim, each.name, now), now)
            victim = _suffer(victim, each, bout, Ability(each.name, each.name, course=each.course), now)
    return victim


def _saves(victim: Creature, name: str, now: Moment) -> Saves:
    def resists(dc: int) -> bool:
        saved = saves(Throw(victim, now.game.saves.body, dc, name), now)
        now.dice_on(victim)
        return saved

    return resists


def _suffer(victim: Creature, had: Affliction | None, bout: Bout, ability: Ability, now: Moment) -> Creature:
    running: list[Affliction | None] = [*victim.status.afflictions, None]
    running[running.index(had)] = bout.affliction
    victim = with_status(victim, victim.status.but(afflictions=tuple(filter(None, running))), now)
    for outcome in bout.outcomes:
        if not victim.health.dead:
            victim = befall(victim, outcome, Delivery(ability._replace(dc=0)), now)
    return victim


def festering(creature: Creature) -> set[str]:
    """The scores that can't heal, because what harms them still lasts."""
    if not creature.build.game.afflictions_stop_healing:
        return set()
    running = (each for each in creature.status.afflictions if not each.dormant)
    return {outcome.to for each in running for outcome in (*each.outcomes, *each.course.secondary)}
