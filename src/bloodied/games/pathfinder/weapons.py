"""An attack in its wielder's hands."""

from bloodied.combat.contract.attacks import is_weapon
from bloodied.combat.contract.blows import Swing
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.core.chance import Chance
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.core.whom import ALIGNMENTS
from bloodied.games.pathfinder.sight import UNSEEN

# What a weapon counts as against DR, from this enhancement bonus up
COUNTS_AS = {3: ("cold iron", "silver"), 4: ("adamantine",), 5: tuple(ALIGNMENTS)}


def power_attack(fighter: Fighter) -> int:
    """What it gives up on melee attacks and manoeuvres."""
    return 1 + fighter.build.sheet.bab // 4 if fighter.stance.power_attack else 0


def readied(swing: Swing, attacker: Fighter, system: Wielding, chance: Chance | None) -> Swing:
    """With the changes that depend on the weapon: those of scores and Power Attack."""
    attack, sheet, stance = swing.attack, attacker.build.sheet, attacker.stance
    melee, strength = attack.kind == "melee", modifier(sheet.strength)
    # A lone natural weapon, or a dragon's bite, shows half as much Str again in its damage.
    heavy = attack.grip == "natural" and strength > 1 and attack.damage.bonus >= strength * 3 // 2
    changes = {"melee conditions": (stance.melee_attack * melee, 0), "unseen": (UNSEEN * stance.unseen, 0)}
    if stance.strength or stance.dexterity:
        stronger = strength + stance.strength
        more = max(0, stronger) // 2 - strength // 2 if heavy and is_weapon(attack) else 0
        changes["Str and Dex"] = (
            system.aim(attack, sheet, stance.strength, stance.dexterity) - system.aim(attack, sheet, 0, 0),
            system.strength_damage(attack, stronger) - system.strength_damage(attack, strength) + more,
        )
    if stance.power_attack and melee and is_weapon(attack) and swing.bonus is not None:
        steps, halves = (
            power_attack(attacker),
            1 if attack.off_hand else 3 if heavy or attack.grip == "two-handed" else 2,
        )
        changes["Power Attack"] = -steps, 0 if attack.touch else steps * halves
    for why, (to_hit, to_damage) in changes.items():
        if to_hit or to_damage:
            attack = attack._replace(damage=attack.damage.plus(to_damage))
            swing = swing._replace(bonus=None if swing.bonus is None else swing.bonus + to_hit)
            if chance:
                chance.explain("{}: {:+} attack, {:+} damage", why, to_hit, to_damage)
    return swing._replace(attack=attack, flanks=swing.flanks or (stance.sneak and melee))


def counted(attack: Attack, sheet: Sheet, *, by_enhancement: bool) -> Attack:
    """With all that it counts as, by its enhancement and its wielder."""
    tags = {*attack.tags, *(each for each in sheet.subtypes if each in ALIGNMENTS)}
    if by_enhancement:
        tags.update(tag for least, more in COUNTS_AS.items() if attack.enhancement >= least for tag in more)
    if attack.grip == "natural":
        beaten_by = {word for each in sheet.dr for word in each.bypass.split()}
        tags |= {"magic", "epic"} if "epic" in beaten_by else beaten_by & {"magic"}
    if sheet.has("critical focus"):
        tags.add("critical focus")
    touches = sheet.has("incorporeal") and attack.kind == "melee" and "spell" not in tags
    if sheet.has("incorporeal"):
        tags |= {"ghost touch", "incorporeal"} if touches else {"ghost touch"}
    return attack._replace(touch=attack.touch or touches, tags=frozenset(tags))
