"""Trips and grapples: their checks, and who holds whom. There is no map, so a grip lasts until either drops."""

import re

from bloodied.combat.contract.attacks import miss_chance, nimbleness
from bloodied.combat.contract.traits import figure_after
from bloodied.combat.creature.affecting import immunity, put_on, take_off
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import OWN_GRIP
from bloodied.combat.effects.stacking import ARMOURS, stacked
from bloodied.core.sheet import SIZES, Sheet, modifier

MANOEUVRES = {"trip": "prone", "grab": "grappled"}
GRAB_BONUS = 4
AGAINST_THE_STUNNED = 4


def manoeuvre_bonus(creature: Creature, name: str = "") -> int:
    """For a "trip", a "grab", an "escape", or with no name any other."""
    sheet, stance = creature.sheet, creature.stance
    nimble = sheet.steps_above_medium < -1 or sheet.strength is None or sheet.has("agile maneuvers")
    derived = sheet.bab + modifier(sheet.dexterity if nimble else sheet.strength) - sheet.size_modifier
    printed = figure_after(f"cmb # {_as_printed(name)}", sheet) if name else None
    if printed is None:
        printed = (derived if sheet.cmb is None else sheet.cmb) + (GRAB_BONUS if name == "grab" else 0)
    moved = stance.attack + stance.melee_attack + stance.cmb + (stance.dexterity if nimble else stance.strength)
    return printed + moved + (stance.grapple if name in ("grab", "escape") else 0) - _power_attack(creature)


def _power_attack(creature: Creature) -> int:
    return 1 + creature.sheet.bab // 4 if creature.stance.power_attack else 0


def _as_printed(name: str) -> str:
    return "trip" if name == "trip" else "grapple"


def manoeuvre_defence(creature: Creature, name: str = "") -> int:
    sheet, stance = creature.sheet, creature.stance
    printed = (name and figure_after(f"cmd # vs {_as_printed(name)}", sheet)) or sheet.cmd
    if printed is None:
        scores = modifier(sheet.strength) + modifier(sheet.dexterity)
        worn = stacked((each for each in sheet.bonuses if each.type not in (*ARMOURS, "dodge")), "ac")
        printed = 10 + sheet.bab + scores + sheet.dodge + worn - sheet.size_modifier
    # Armour limits Dex only for AC.
    moved = stance.strength + stance.defense + stance.capped + stance.against_melee + stance.cmd - stance.armor
    lost = nimbleness(creature.fighter, capped=False) if stance.flat_footed or stance.helpless else 0
    return printed + moved - lost


def _largest(sheet: Sheet, name: str) -> int:
    """The size that it can take on, as a place in SIZES."""
    texts = " ".join((*sheet.special, *(each.text.lower() for each in sheet.abilities)))
    stated = re.search(rf"\bgrab \((?:not modelled: )?(?:up to )?({'|'.join(SIZES)}|any)\b", texts)
    if name == "grab" and stated:
        return len(SIZES) if stated[1] == "any" else SIZES.index(stated[1])
    return SIZES.index(sheet.size) + (name == "trip")


def overpowers(attacker: Creature, target: Creature, name: str, now: Moment) -> bool:
    """The check of a trip or a grab."""
    if immunity(target, (name, MANOEUVRES[name])):
        now.say(target, "immune to {}", name)
        return False
    if attacker.sheet.has("swarm") or attacker.sheet.has("incorporeal") or (name == "trip" and target.has("prone")):
        return False
    if SIZES.index(target.sheet.size) > _largest(attacker.sheet, name):
        now.say(target, "too big for {}'s {}", attacker.name, name)
        return False
    if target.stance.helpless:
        now.say(target, "helpless, so the {} needs no check", name)
        return True
    dice, bonus = now.dice_of(attacker), manoeuvre_bonus(attacker, name) + AGAINST_THE_STUNNED * target.has("stunned")
    if not dice.check(bonus, manoeuvre_defence(target, name), f"{name} against {target.name}'s CMD"):
        return False
    miss = miss_chance(attacker.fighter, target.fighter, melee=True)
    return not (miss and dice.percent(miss, "miss chance"))


def overpowered(target: Creature, name: str, holder: int, now: Moment) -> Creature:
    return put_on(target, now.catalogue[MANOEUVRES[name]], 0, now, cause=name, holder=holder if name == "grab" else 0)


def is_gripping(creature: Creature) -> bool:
    return any(each.cause == OWN_GRIP for each in creature.status.effects)


def grip(holder: Creature, now: Moment) -> Creature:
    """One who holds another is grappled too."""
    return holder if is_gripping(holder) else put_on(holder, now.catalogue["grappled"], 0, now, cause=OWN_GRIP)


def let_go(holder: Creature, now: Moment) -> Creature:
    return take_off(holder, lambda each: each.cause == OWN_GRIP, now, "ends")


def is_swallowed(creature: Creature) -> bool:
    return any(each.swallows for each in creature.status.effects)


def is_held_by(victim: Creature, holder: int) -> bool:
    """And not swallowed, which leaves the swallower free."""
    return any(each.holder == holder for each in victim.status.effects) and not is_swallowed(victim)


def is_let_go(held: Creature) -> bool:
    """Whether it has dropped, and is no longer worth holding. Nobody lets go of what it has swallowed."""
    return held.health.dead or (held.has("unconscious") and not is_swallowed(held))


def escape(victim: Creature, holder: Creature, now: Moment) -> Creature:
    """The check that it spends its turn on. From a stomach, that brings it back only as far as the mouth."""
    purpose, bonus = f"escape from {holder.name}", manoeuvre_bonus(victim, "escape")
    defence = manoeuvre_defence(holder, "grab")
    free = immunity(victim, ["grappled"]) or now.dice_of(victim).check(bonus, defence, purpose)
    inside = is_swallowed(victim)
    return take_off(victim, lambda each: free and each.holder == holder.id and each.swallows == inside, now, "ends")
