"""Damage and healing, as they reach a creature."""

from collections.abc import Callable
from typing import Any

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.build import Build, Health, cure_dice
from bloodied.combat.contract.damage import figures_of, not_applied
from bloodied.combat.creature.affecting import end_on, put_on, take_off, wear_down
from bloodied.combat.creature.concentration import after_damage
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import warded, with_health, with_status
from bloodied.combat.creature.gaining import stirred
from bloodied.combat.creature.saves import INCIDENTAL, Throw, saves
from bloodied.combat.creature.status import added, tallied
from bloodied.core.chance import Chance, outcomes
from bloodied.core.errors import ImpossibleRoll, Refused

Rule = Callable[[Build[Any], Any, Chance], Health]
UNHEALING = "unhealing"  # a kind of effect


def apply(creature: Creature, rule: Rule, now: Moment) -> Creature:
    """Run one of its system's rules on its health, unless it is dead."""
    if creature.health.dead:
        return creature
    health = rule(creature.build, creature.health, now.dice_of(creature))
    return with_health(creature, _unhealed(creature, health, now) if creature.status.effects else health, now)


def _unhealed(creature: Creature, health: Health, now: Moment) -> Health:
    """Without the points that it has gained, if an effect keeps it from healing."""
    if bar := next((each.name for each in creature.status.effects if UNHEALING in each.effect.kinds), ""):
        had = {pool.name: pool.now for pool in creature.build.pools(creature.health)}
        for pool in creature.build.pools(health):
            if pool.now > had[pool.name] and pool.name != creature.build.reserve:
                now.say(creature, "but it regains no {} while it is {}", pool.label, bar)
                health = creature.build.override(health, pool.name, had[pool.name])
    return health


def offer(creature: Creature, help: Callable[[Creature], Creature], now: Moment) -> Creature:
    """Help that nobody asked for by name. If the rules refuse it, the log says why and the line goes on."""
    try:
        with now.chance.attempt():
            return help(creature)
    except ImpossibleRoll:
        raise
    except Refused as refusal:
        now.say(creature, "{}", refusal)
        return creature


def disturb(creature: Creature) -> Creature:
    """Break the rest that heals scores, uses and fatigue. The system sees to that of its pools."""
    rest = creature.status.rest
    if not rest.rested and not rest.slept:
        return creature
    return creature.but(status=creature.status.but(rest=rest._replace(rested=0, slept=False)))


def act(creature: Creature, now: Moment) -> Creature:
    """A standard action, which breaks a rest and costs the disabled."""
    return apply(disturb(creature), lambda build, health, chance: build.act(health, chance), now)


def roll_blow(target: Creature, blow: Blow, now: Moment, *, spell_checked: bool = False) -> Hit:
    """The dice are those of whoever the chance last spoke of."""
    if target.inert and not target.health.dead:
        now.say(target, "takes no harm while it is {}:", "banished" if target.has("banished") else "stone")
        return Hit(0)
    hit = now.system.damage(blow, target.build, now.chance)
    now.chance.hand_over(target.name)
    own = now.game.unsettled(blow, target.sheet, figures_of(target.build.imposed))
    if missed := ", ".join(not_applied(blow, target.sheet, spell_checked=spell_checked) if own is None else own):
        now.chance.caution(target.name, f"not applied: {missed}")
    return hit


def take_hit(target: Creature, hit: Hit, now: Moment) -> Creature:
    if hit.stirs:
        return stirred(take_hit(target, hit._replace(stirs=()), now), hit, now)
    if hit.heals and not target.health.dead:
        now.say(target, "negative energy heals the undead:")
        target = offer(target, lambda patient: heal(patient, hit.heals, now), now)
        if not hit.amount:
            return target
    if now.game.has_advantage:
        target, hit = _cling(target, hit, now)
    before = target.health
    health = target.build.suffer(target.health, hit, now.dice_of(target))
    if health != target.health:
        target = with_health(disturb(target), health, now)
        if target.status.waived:
            target = with_status(target, target.status.but(waived=frozenset()), now)
        target = end_on(target, "damage", now)
        if (name := target.build.on_dropping) and not health.dead and target.build.drops(before, health):
            target = put_on(target, now.catalogue[name], 0, now)
    if target.status.effects:
        target = after_damage(target, hit.amount + hit.wounding, now)
    return wear_down(target, hit.stopped, now) if hit.stopped else target


def _cling(target: Creature, hit: Hit, now: Moment) -> tuple[Creature, Hit]:
    """A ward or a trait may leave it 1 point from a hit that would drop it."""
    build, health, ward = target.build, target.health, warded(target.status).get("dropping")
    trait, dc = (ward, 0) if ward else now.game.clings(target.fighter, hit)
    if not trait or health.dead or tallied(target.status.spent, trait):
        return target, hit
    if not all(build.drops(health, way) for way in outcomes(lambda dice: build.hit(health, hit, dice))):
        return target, hit
    if dc and not saves(Throw(target, now.game.saves.body, dc, trait, kinds=frozenset({INCIDENTAL})), now):
        return target, hit
    now.say(target, "{} keeps it up", trait)
    if ward:
        target = take_off(target, lambda each: each.name == ward, now, "is used up")
    elif not dc:
        target = target.but(status=target.status.but(spent=added(target.status.spent, trait, 1)))
    return target, hit._replace(at_zero="spares")


def hurt(target: Creature, blow: Blow, now: Moment, *, spell_checked: bool = False) -> Creature:
    """A blow whose dice no player holds."""
    now.dice_on(target)
    return take_hit(target, roll_blow(target, blow, now, spell_checked=spell_checked), now)


def check_alive(creature: Creature) -> None:
    if creature.health.dead:
        pools = creature.build.pools(creature.health)
        way = f", or set now.{min(pools[::-1], key=lambda pool: pool.now).name} to overrule it" if pools else ""
        raise Refused(f"{creature.name} is dead. Use undo for a mistake, raise for the spell{way}.")


def tend(patient: Creature, rule: Rule, now: Moment) -> Creature:
    """Magic or first aid. It ends a bleed, even where the system finds nothing else for it to do."""
    check_alive(patient)
    if patient.sheet.has("swarming"):
        raise Refused("a swarm can't regain hit points")
    try:
        with now.chance.attempt():
            patient = apply(patient, rule, now)
    except Refused as refusal:
        bleeds = any("healing" in each.effect.ended_by for each in patient.status.effects)
        if isinstance(refusal, ImpossibleRoll) or not bleeds:
            raise
    return end_on(patient, "healing", now)


def heal(patient: Creature, points: int, now: Moment) -> Creature:
    """A total that is already settled, which restores any creature."""
    return tend(patient, lambda build, health, chance: build.heal(health, points, chance), now)


def cure(patient: Creature, tier: int, level: int, now: Moment, *, pool: str = "") -> Creature:
    check_alive(patient)
    if patient.sheet.type == "construct":
        raise Refused("a cure does nothing for a construct. Use heal N for a repair")
    if patient.sheet.healed_by_negative and not now.game.cures_harm_undead:
        raise Refused("a cure works only on the living")
    if patient.sheet.healed_by_negative:
        now.say(patient, "a cure harms the undead")
        return hurt(patient, Blow(cure_dice(tier, level), "spell", "positive"), now)
    if pool:
        return tend(patient, lambda build, health, chance: build.cure_pool(health, pool, tier, level, chance), now)
    return tend(patient, lambda build, health, chance: build.cure(health, tier, level, chance), now)
