"""Combat manoeuvres: a d20 and CMB against CMD."""

from bloodied.combat.contract.attacks import nimbleness
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.effects.stacking import ARMOURS, stacked
from bloodied.core.chance import Chance
from bloodied.core.sheet import modifier
from bloodied.games.d20.reach import foregone
from bloodied.games.d20.sight import miss_chance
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


def succeeds(attacker: Fighter, target: Fighter, name: str, chance: Chance) -> bool:
    if (result := foregone(attacker, target, name, 0, chance)) is not None:
        return result
    other = target.build.sheet
    purpose = f"escape from {other.name}" if name == "escape" else f"{name} against {other.name}'s CMD"
    if not chance.check(manoeuvre_bonus(attacker, name), manoeuvre_defence(target, name), purpose):
        return False
    miss = 0 if name == "escape" else miss_chance(attacker, target, melee=True)
    return not (miss and chance.percent(miss, "miss chance"))
