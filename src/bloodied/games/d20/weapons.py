"""An attack in its wielder's hands."""

import re

from bloodied.combat.contract.attacks import is_weapon
from bloodied.combat.contract.blows import Swing
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.core.chance import Chance
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.core.whom import ALIGNMENTS
from bloodied.games.d20.sight import UNSEEN
from bloodied.games.d20.stances import RAPID_SHOT, grown

AttackChanges = dict[str, tuple[int, int]]  # to hit and to damage, by their reason


def is_heavy(attack: Attack, sheet: Sheet) -> bool:
    """A lone natural weapon, or a dragon's bite, shows half as much Str again in its damage."""
    strength = modifier(sheet.strength)
    return attack.grip == "natural" and strength > 1 and attack.damage.bonus >= strength * 3 // 2


def enlarged(swing: Swing, attacker: Fighter, chance: Chance | None, *, bows_grow: bool) -> Swing:
    """With the dice of a larger weapon. What is thrown shrinks as it leaves the hand."""
    attack, sheet = swing.attack, attacker.build.sheet
    grows = attack.kind == "melee" or (bows_grow and re.search("bow|sling", attack.name))
    if not attacker.stance.larger or not grows or not attack.damage.terms or attack.energy:
        return swing
    damage = grown(attack.damage, sheet.size)
    if chance and damage:
        chance.explain("enlarged: {} in place of {}", damage, attack.damage)
    elif chance:
        chance.caution(sheet.name, f"not applied: larger dice for its {attack.name}, which the table of sizes lacks")
    return swing._replace(attack=attack._replace(damage=damage or attack.damage))


def readied(swing: Swing, attacker: Fighter, system: Wielding, own: AttackChanges, chance: Chance | None) -> Swing:
    """With the changes that depend on the weapon: those of scores, and the game's `own`."""
    attack, sheet, stance = swing.attack, attacker.build.sheet, attacker.stance
    melee, strength = attack.kind == "melee", modifier(sheet.strength)
    if melee and (stance.melee_attack or stance.melee_damage):
        swing = swing._replace(bonus=None if swing.bonus is None else swing.bonus + stance.melee_attack)
        if chance:  # the blow adds the damage
            shown = stance.melee_attack, stance.melee_damage * is_weapon(attack)
            chance.explain("melee conditions: {:+} attack, {:+} damage", *shown)
    changes = {"unseen": (UNSEEN * stance.unseen, 0), "Rapid Shot": (RAPID_SHOT * swing.rapid, 0)}
    if stance.strength or stance.dexterity:
        stronger = strength + stance.strength
        more = max(0, stronger) // 2 - strength // 2 if is_heavy(attack, sheet) and is_weapon(attack) else 0
        changes["Str and Dex"] = (
            system.aim(attack, sheet, stance.strength, stance.dexterity) - system.aim(attack, sheet, 0, 0),
            system.strength_damage(attack, stronger) - system.strength_damage(attack, strength) + more,
        )
    for why, (to_hit, to_damage) in (changes | own).items():
        if to_hit or to_damage:
            attack = attack._replace(damage=attack.damage.plus(to_damage))
            swing = swing._replace(bonus=None if swing.bonus is None else swing.bonus + to_hit)
            if chance:
                chance.explain("{}: {:+} attack, {:+} damage", why, to_hit, to_damage)
    return swing._replace(attack=counted(attack, sheet), flanks=swing.flanks or (stance.sneak and melee))


def counted(attack: Attack, sheet: Sheet) -> Attack:
    """With all that its wielder makes it count as."""
    tags = {*attack.tags, *(each for each in sheet.subtypes if each in ALIGNMENTS)}
    if attack.grip == "natural":
        beaten_by = {word for each in sheet.dr for word in each.bypass.split()}
        tags |= {"magic", "epic"} if "epic" in beaten_by else beaten_by & {"magic"}
    touches = sheet.has("incorporeal") and attack.kind == "melee" and "spell" not in tags
    if sheet.has("incorporeal"):
        tags |= {"ghost touch", "incorporeal"} if touches else {"ghost touch"}
    return attack._replace(touch=attack.touch or touches, tags=frozenset(tags))
