"""Whether a tactic applies, for whole creatures. The kernel asks the same of its tables."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.grips import is_swallowed
from bloodied.combat.creature.kinds import kind_of, usual_points
from bloodied.combat.creature.reaching import hit_points_now
from bloodied.core.abilities import Ability
from bloodied.lab.scenario import deeds, purposes, steps
from bloodied.lab.tactics import retreat
from bloodied.lab.tactics.rows import DROPPING, Tactic, When, Whom


def is_able(creature: Creature) -> bool:
    return bool(creature.stance.actions) and not creature.stance.no_attacks and not creature.stance.out


def provoker(creature: Creature) -> str:
    """The name of the one at whom it must strike back this turn, if it must."""
    return next((each.cause for each in creature.status.effects if each.name == "striking-back"), "")


def is_own_master(creature: Creature) -> bool:
    return not (creature.stance.turncoat or creature.stance.strikes_wildly or provoker(creature))


def has_fallen(creature: Creature) -> bool:
    return creature.stance.out and (creature.stance.helpless or creature.inert or not creature.stance.turncoat)


def is_turncoat(creature: Creature) -> bool:
    return creature.stance.out and not has_fallen(creature)


def peril(creature: Creature) -> int:
    return steps.peril_of(creature.build, creature.health)


def points_left(creature: Creature) -> int:
    return retreat.points_left(round(usual_points(creature.sheet)), peril(creature))


def is_hurting(creature: Creature, *, curably: bool = False) -> bool:
    """An effect harms it each turn."""
    effects = (each.effect for each in creature.status.effects if not curably or "healing" in each.effect.ended_by)
    return not creature.inert and any(one.kind != "heal" for each in effects for one in each.each_turn)


def holds(tactic: Tactic, me: Creature, allies: Sequence[Creature], *, first_round: bool, aloft: bool = False) -> bool:
    match when := tactic.when:
        case When.ALWAYS | When.SOMETIMES:  # whoever has the dice rolls for that
            return True
        case When.FIRST_ROUND:
            return first_round
        case When.WORSENING:
            return any(is_hurting(each) or is_among(each, Whom.ILL) for each in allies)
        case When.LANDED:
            return not aloft
        case When.CUED:
            return peril(me) >= tactic.peril
        case When.TWO_DOWN:
            return sum(peril(each) >= DROPPING and not each.health.dead for each in allies) > 1
    assert_never(when)


def is_among(ally: Creature, whom: Whom) -> bool:
    match whom:
        case Whom.ANYONE:
            return True
        case Whom.UNABLE:
            return not ally.stance.actions or ally.stance.no_attacks
        case Whom.ILL:
            return bool(ally.status.afflictions) and not ally.inert
        case Whom.BLEEDING:
            return is_hurting(ally, curably=True)
    assert_never(whom)


def helps(ability: Ability, ally: Creature, now: Moment, *, at_once: bool) -> bool:
    if ally.health.dead:
        return False
    best = steps.at_best(ability, ally, now)
    ended = {each.to for each in ability.outcomes if each.kind == "end"}
    if not ally.inert and any(each.course.condition in ended for each in ally.status.afflictions):
        return True
    if purposes.heals(ability):
        return not ally.inert and steps.can_heal(ally) and steps.mends(best, ally.build, ally.health, at_once=at_once)
    return steps.changes(best, ally, now, buff=purposes.is_buff(ability), at_once=at_once)


def help_for(tactic: Tactic, me: Creature, ally: Creature, now: Moment) -> Iterator[Ability]:
    """Those of its abilities that would help this ally, if the ally meets its conditions."""
    for ability in tactic.abilities if peril(ally) >= tactic.peril and is_among(ally, tactic.whom) else ():
        barred = (ability.on == "self" and ally.id != me.id) or (ally.stance.out and purposes.is_buff(ability))
        if not barred and helps(ability, ally, now, at_once=tactic.at_once):
            yield ability


def needs_aid(ally: Creature) -> bool:
    saved = ally.stance.in_danger and steps.mends([deeds.FirstAid()], ally.build, ally.health, at_once=False)
    return saved or is_among(ally, Whom.BLEEDING)


def wants_wind(me: Creature, least: int, *, fighting: bool = True) -> bool:
    return peril(me) >= least and steps.mends([deeds.SecondWind(fighting)], me.build, me.health, at_once=True)


def is_wasted(ability: Ability, foe: Creature, now: Moment) -> bool:
    """The foe is engulfed or disabled already, or has more hit points than it can affect."""
    if any(kind_of(each).links for each in ability.outcomes) and is_swallowed(foe):
        return True
    if ability.trigger == "action" and not is_able(foe) and purposes.only_disables(ability, now):
        return True
    return bool(ability.limit) and hit_points_now(foe) > ability.limit
