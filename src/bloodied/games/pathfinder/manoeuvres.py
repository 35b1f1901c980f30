"""Combat manoeuvres: a d20 and CMB against CMD."""

import re

from bloodied.combat.contract.attacks import nimbleness
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.effects.stacking import ARMOURS, stacked
from bloodied.core.chance import Chance
from bloodied.core.sheet import SIZES, Sheet, modifier
from bloodied.games.pathfinder.sight import miss_chance
from bloodied.games.pathfinder.weapons import power_attack

GRAB_BONUS = 4


def manoeuvre_bonus(fighter: Fighter, name: str) -> int:
    sheet, stance = fighter.build.sheet, fighter.stance
    nimble = sheet.steps_above_medium < -1 or sheet.strength is None or sheet.has("agile maneuvers")
    derived = sheet.bab + modifier(sheet.dexterity if nimble else sheet.strength) - sheet.size_modifier
    printed = sheet.figure(f"cmb # {_as_printed(name)}")
    if printed is None:
        printed = (derived if sheet.cmb is None else sheet.cmb) + (GRAB_BONUS if name == "grab" else 0)
    moved = stance.attack + stance.melee_attack + stance.cmb + (stance.dexterity if nimble else stance.strength)
    return printed + moved + (stance.grapple if name in ("grab", "escape") else 0) - power_attack(fighter)


def _as_printed(name: str) -> str:
    return "trip" if name == "trip" else "grapple"


def manoeuvre_defence(fighter: Fighter, name: str) -> int:
    sheet, stance = fighter.build.sheet, fighter.stance
    printed = sheet.figure(f"cmd # vs {_as_printed(name)}") or sheet.cmd
    if printed is None:
        scores = modifier(sheet.strength) + modifier(sheet.dexterity)
        worn = stacked((each for each in sheet.bonuses if each.type not in (*ARMOURS, "dodge")), "ac")
        printed = 10 + sheet.bab + scores + sheet.dodge + worn - sheet.size_modifier
    # Armour limits Dex only for AC.
    moved = stance.strength + stance.defense + stance.capped + stance.against_melee + stance.cmd - stance.armor
    lost = nimbleness(fighter, capped=False) if stance.flat_footed or stance.helpless else 0
    return printed + moved - lost


def _largest(sheet: Sheet, name: str) -> int:
    """The size that it can take on, as a place in SIZES."""
    texts = " ".join((*sheet.special, *(each.text.lower() for each in sheet.abilities)))
    stated = re.search(rf"\bgrab \((?:not modelled: )?(?:up to )?({'|'.join(SIZES)}|any)\b", texts)
    if name == "grab" and stated:
        return len(SIZES) if stated[1] == "any" else SIZES.index(stated[1])
    return SIZES.index(sheet.size) + (name == "trip")


def succeeds(attacker: Fighter, target: Fighter, name: str, chance: Chance) -> bool:
    sheet, other = attacker.build.sheet, target.build.sheet
    if name != "escape" and (sheet.has("swarm") or sheet.has("incorporeal")):
        return False
    if name != "escape" and SIZES.index(other.size) > _largest(sheet, name):
        chance.explain("{} is too big for its {}", other.name, name)
        return False
    if target.stance.helpless:
        chance.explain("{} is helpless, so the {} needs no check", other.name, name)
        return True
    purpose = f"escape from {other.name}" if name == "escape" else f"{name} against {other.name}'s CMD"
    if not chance.check(manoeuvre_bonus(attacker, name), manoeuvre_defence(target, name), purpose):
        return False
    miss = 0 if name == "escape" else miss_chance(attacker, target, melee=True)
    return not (miss and chance.percent(miss, "miss chance"))
