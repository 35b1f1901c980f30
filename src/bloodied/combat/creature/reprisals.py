"""What a creature's body does to one who strikes it from close by, as a fire elemental's does."""

from bloodied.combat.contract.game import Game
from bloodied.combat.creature.abilities import in_hands_of
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.kinds.wear import make_of
from bloodied.combat.creature.reaching import inflict, strike_home
from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice
from bloodied.core.sheet import EDGES, Attack, Sheet

TOUCH = Attack("touch", "melee", (0,), Dice(), grip="natural")


def reprisals_of(sheet: Sheet) -> list[Ability]:
    return [each for each in sheet.abilities if each.trigger == "struck"]


def sets_off(attack: Attack, reprisal: Ability) -> bool:
    """Whether a hit with it is of a sort that the reprisal answers."""
    bare = attack.grip == "natural" or "unarmed" in attack.name
    sorts = {*attack.tags, "natural" if bare else "manufactured", attack.grip}
    sorts |= set() if bare else {make_of(attack).material}
    if sorts.isdisjoint(EDGES):  # a weapon of no known kind is taken for a blade
        sorts.add("slashing")
    return attack.kind == "melee" and (not reprisal.attack or not sorts.isdisjoint(reprisal.attack.split(" or ")))


def answering(attack: Attack, reprisal: Ability) -> Ability:
    """One that harms a weapon is told which has struck."""
    return reprisal._replace(attack=attack.name) if any(each.kind == "wear" for each in reprisal.outcomes) else reprisal


def brought_by(ability: Ability, sheet: Sheet, game: Game) -> list[Ability]:
    """Those of its user's abilities that come with it, as a poison does with a spine."""
    brought = (each for each in sheet.abilities if each.trigger == "hit" and each.name in ability.riders)
    return [in_hands_of(sheet, each, game) for each in brought]


def meet_reprisals(attacker: Creature, struck: Creature, attack: Attack, now: Moment) -> Creature:
    """After a hit in melee, even one that has killed."""
    for ability in () if "far" in now.said else reprisals_of(struck.sheet):
        if not sets_off(attack, ability):
            continue
        now.say(struck, "{}, on {}", ability.name, attacker.name)
        answer = answering(attack, in_hands_of(struck.sheet, ability, now.game))
        attacker, reached = strike_home(attacker, Delivery(answer, holder=struck.id), now)
        for rider in brought_by(ability, struck.sheet, now.game) if reached and not attacker.inert else ():
            attacker = inflict(attacker, Delivery(rider, holder=struck.id), now)
        if ability.unplayed:
            now.chance.caution(struck.name, f"this part of {ability.name} is yours to settle: {ability.unplayed}")
    return attacker


def name_reprisals(struck: Creature, now: Moment) -> None:
    """Where the line doesn't say who struck it, or whether that was a touch."""
    for ability in reprisals_of(struck.sheet):
        line = f"{struck.name} uses {ability.name} on …"
        now.chance.caution(struck.name, f"not applied: {ability.name}. For a touch or a hit from close by: {line}")
