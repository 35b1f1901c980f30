"""An attack roll, and the monsters that ordinary weapons don't harm."""

from bloodied.combat.contract.attacks import hits, is_weapon
from bloodied.combat.contract.blows import FIGMENT, Blow, Swing
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.contract.game import Strike
from bloodied.core.chance import Chance
from bloodied.core.dice import dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Extra, Sheet
from bloodied.games.old_school.figures import ac_words, attack_bonus, takes_strength

BACK_STAB = 4
HALFLING_DODGE = 2
HALVES_ALL, HALVES_SILVER = "takes half", "silver halved"  # in `special`


def attack_roll(attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
    def verdict(face: int) -> str:
        return "hit" if hits(face, bonus, ac) else "miss"

    return chance.judge(20, verdict, f"{attack.name} attack", bonus, f"AC {ac_words(ac)}")


def readied(swing: Swing, attacker: Fighter, chance: Chance | None) -> Swing:
    attack, bonus, stance = swing.attack._replace(touch=False), swing.bonus, attacker.stance
    if "spell" in attack.tags:  # a caster's touch is an ordinary attack
        bonus = attack_bonus(attacker.build.sheet, attack)
    moved = stance.melee_attack + stance.strength if attack.kind == "melee" else stance.dexterity
    if moved and bonus is not None and chance:
        chance.explain("{:+} to hit with its {}", moved, attack.name)
    if stance.strength and takes_strength(attack):
        attack = attack._replace(damage=attack.damage.plus(stance.strength))
    if stance.striking and is_weapon(attack):
        attack = attack._replace(extras=(*attack.extras, Extra(dice(1, 6))), tags=attack.tags | {"magic"})
    return swing._replace(attack=attack, bonus=None if bonus is None else bonus + moved)


def swing_at(swing: Swing, attacker: Fighter, target: Fighter, strike: Strike, chance: Chance) -> Blow | None:
    stance, stabs, melee = target.stance, swing.sneak, swing.attack.kind == "melee"
    if stabs and (attacker.build.sheet.career != "thief" or not melee):
        raise Refused("only a thief can back-stab, and only in melee")
    if stance.images:
        chance.explain("the attack destroys a mirror image, whether or not it would hit")
        return FIGMENT
    if stance.helpless and melee:
        chance.explain("{} is helpless, and is hit with no roll", target.build.sheet.name)
        swing = swing._replace(bonus=None)
    elif stabs and swing.bonus is not None:
        chance.explain("a back-stab is {:+} to hit", BACK_STAB)
        swing = swing._replace(bonus=swing.bonus + BACK_STAB)
    if target.build.sheet.career == "halfling" and attacker.build.sheet.steps_above_medium > 0:
        stance = stance._replace(defense=stance.defense + HALFLING_DODGE)
    blow = strike(swing._replace(coup=False), attacker, target._replace(stance=stance), chance)
    if blow and (stabs or attacker.stance.double_damage):
        return blow._replace(times=(1 + stabs) * (1 + attacker.stance.double_damage))
    return blow


def share_taken(sheet: Sheet, blow: Blow, energy: str) -> tuple[int, str]:
    magic = blow.source == "spell" or "magic" in blow.tags
    kinds = {energy, *blow.tags, "magic" if magic else ""}
    # Damage by the round that has no energy doesn't say what it comes from.
    if sheet.only_harmed_by and kinds.isdisjoint(sheet.only_harmed_by) and (energy or blow.source != "ongoing"):
        hint = " (add spell if this was magic)" if energy and "magic" in sheet.only_harmed_by else ""
        return 0, f"only {' or '.join(sheet.only_harmed_by)} harms it{hint}"
    if sheet.has(HALVES_ALL):
        return 50, "halved, as all damage to it is"
    if sheet.has(HALVES_SILVER) and "silver" in kinds and not magic:
        return 50, "halved for silver"
    return 100, ""
