"""Rough guesses at what an attack or an ability will do, in points of damage. They only ever choose between them."""

from collections.abc import Iterable
from itertools import groupby

from bloodied.combat.contract.blows import Blow, Swing, swings
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.creature.abilities import shrugs_off
from bloodied.combat.creature.attacking import rider_named
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.outcomes import Delivery, effect_of, harms, immune_to
from bloodied.combat.creature.saves import save_bonus
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.chance import outcomes
from bloodied.core.clock import ROUND
from bloodied.core.dice import Dice
from bloodied.core.sheet import Sheet, modifier
from bloodied.lab.scenario.steps import Routine, chance_of, swings_of

ROUNDS = 3  # that a foe would otherwise have gone on fighting
HINDRANCE = 0.15  # of putting it out


def hit_points(sheet: Sheet) -> float:
    return sheet.hp or 7 * sheet.level


def stance_from(outcome: Outcome, now: Moment) -> Stance:
    effect = effect_of(outcome, now)
    stance = Condition(effect.name, "", effect.modifiers).stance
    for name in effect.includes:
        stance = stance.plus(Condition(name, "").stance)
    return stance


def disables(outcome: Outcome, now: Moment) -> bool:
    if outcome.kind != "effect":
        return False
    stance = stance_from(outcome, now)
    return stance.out or stance.no_attacks or not stance.actions


def _rounds(outcome: Outcome) -> float:
    return min(ROUNDS, outcome.lasts.number.average * outcome.lasts.unit / ROUND) if outcome.lasts else ROUNDS


def _outcome_worth(outcome: Outcome, victim: Sheet, now: Moment) -> float:
    whole, points = hit_points(victim), outcome.amount.average
    match outcome.kind:
        case "damage" | "channel":
            return points
        case "bleed" | "ongoing":
            return points * min(2, _rounds(outcome))
        case "ability-damage" | "ability-drain":
            return whole * points / (victim.score(outcome.to) or 10)
        case "energy-drain":
            return points * (whole / victim.level + 5)
        case "death":
            return whole
        case "effect" if disables(outcome, now):
            return whole * _rounds(outcome) / ROUNDS
        case "effect" if stance_from(outcome, now) != Stance():
            return whole * HINDRANCE * _rounds(outcome) / ROUNDS
    return 0


def _times(ability: Ability) -> float:
    """How often its outcomes come within a fight."""
    if not ability.course:
        return 1
    return 0 if ability.course.onset else 1 if ability.course.every > ROUND or ability.course.then else 2


def _riders(swing: Swing, sheet: Sheet) -> Iterable[Ability]:
    return filter(None, (rider_named(sheet, name) for name in swing.attack.riders))


def best_routine(sheet: Sheet, now: Moment) -> tuple[Routine | None, float]:
    """The printed full attack that does most to a foe like itself, so that every system gets the same one."""

    def worth(swing: Swing) -> float:
        attack = swing.attack
        points = attack.damage.average + sum(extra.damage.average for extra in attack.extras)
        if attack.kind == "melee":
            points += 1.75 * sheet.sneak
        for rider in _riders(swing, sheet):
            felt = sum(_outcome_worth(each, sheet, now) for each in rider.outcomes)
            points += felt * _times(rider) * (0.4 if rider.dc else 1)
        if swing.bonus is None:
            return points
        return points * chance_of((12 if attack.touch else 12 + sheet.level) - swing.bonus)

    routines = groupby(sheet.attacks, lambda attack: (attack.kind, attack.routine))
    worths = {key: sum(worth(swing) for attack in attacks for swing in swings(attack)) for key, attacks in routines}
    return max(worths.items(), key=lambda each: each[1], default=(None, 0.0))


def _through(blow: Blow, foe: Creature, now: Moment) -> float:
    hits = outcomes(lambda chance: now.system.damage(blow, foe.build, chance).amount)
    return min(hit_points(foe.sheet), sum(amount * chance for amount, chance in hits.items()))


def _flat(dice: Dice) -> Dice:
    return Dice((), round(dice.average))


def ability_worth(ability: Ability, user: Sheet, foe: Creature, now: Moment) -> float:
    """Against this one foe."""
    delivery, sheet = Delivery(ability), foe.sheet
    if shrugs_off(foe, Delivery(ability._replace(limit=0)), now) or (ability.caster_level and "magic" in sheet.immune):
        return 0
    saved = chance_of(ability.dc - save_bonus(foe, ability.save)) if ability.dc else 0
    evades = ability.save == "ref" and (sheet.has("evasion") or sheet.has("improved evasion"))
    shares = {"negates": 1 - saved, "halves": 1 - saved / (1 if evades else 2), "no": 1, "only": saved}
    total = 0.0
    for outcome in ability.outcomes:
        if not harms(foe, outcome) or immune_to(foe, outcome, delivery, now):
            continue
        if outcome.kind == "damage" and outcome.to != "weapon":
            blow = Blow(_flat(outcome.amount), "spell", outcome.to, typed=True, area=ability.targets > 1)
            total += shares[outcome.save] * _through(blow, foe, now)
        else:
            total += shares[outcome.save] * _outcome_worth(outcome, sheet, now)
    if ability.caster_level and sheet.sr:
        total *= min(20, max(0, 21 - sheet.sr + ability.caster_level)) / 20
    if ability.touch:
        aim = max(modifier(user.strength), modifier(user.dexterity))
        total *= chance_of(_touch_ac(sheet) - user.bab - aim)
    return min(hit_points(sheet), total * _times(ability))


def _touch_ac(sheet: Sheet) -> int:
    return sheet.ac - sheet.armor - sheet.natural_armor - sheet.shield if sheet.touch_ac is None else sheet.touch_ac


def attack_worth(me: Creature, routine: Routine | None, foe: Creature, now: Moment) -> float:
    total = 0.0
    for each in swings_of(me, routine):
        attack = now.system.readied(each, me.fighter).attack
        extras = tuple(extra._replace(damage=_flat(extra.damage)) for extra in attack.extras)
        damage = _flat(attack.damage).plus(round(1.75 * me.sheet.sneak))
        points = _through(Blow(damage, energy=attack.energy, extras=extras, tags=attack.tags, typed=True), foe, now)
        points += sum(ability_worth(rider, me.sheet, foe, now) for rider in _riders(each, me.sheet))
        ac = _touch_ac(foe.sheet) if attack.touch else foe.build.ac
        total += points if each.bonus is None else points * chance_of(ac - each.bonus)
    return total
