"""Caliburn101's draft for Pathfinder: vigour, wounds and severe wounds, with armour as DR."""

from typing import Any

from bloodied.combat.contract.attacks import is_weapon
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.build import Build, Fighter
from bloodied.core.chance import Chance
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.systems.system import System
from bloodied.systems.vigour import combat
from bloodied.systems.vigour.options import VigourOptions
from bloodied.systems.vigour.pools import ThreePools


class Vigour(System[VigourOptions]):
    name = "vigour"
    summary = "Three pools: vigour returns in hours, wounds sicken for days, severe wounds stagger for weeks"
    credit = "Caliburn101, a draft for Pathfinder posted on the Paizo forums"
    rulings = (
        "V1: only a character's first class die is at its maximum. Each die gives at least 1 VP, a d4 counts as a d6,"
        " and monsters convert too.",
        "V4: temporary HP are spent first, and wounding damage passes them by.",
        "Nonlethal damage drains the same pools, which remember it, and heals first. Once WP and SWP are empty, more"
        " damage turns it lethal, WP first. At 0 SWP with any of it, a creature is unconscious, even with death=zero.",
        "Death: the draft has no rule, so Pathfinder's is read on SWP: disabled at 0, dying below, dead at minus the"
        " Con score. Sickened lowers the check to stabilise. Undead and constructs are destroyed at 0 and take no"
        " V6 conditions.",
        "V8: both parts of a fall stop at 200 ft, and the dice overflow from VP as usual.",
        "V9: Con damage wounds point for point, in place of its usual effects.",
        "V10: Con drain wounds at once. The score and VP fall when the fight ends, and the wounds stay.",
        "V11: the threshold counts current and temporary VP.",
        "V12: the wounding is the number of sneak dice, and none if DR stops the whole hit.",
        "V13: only the larger increase applies. The damage lands first, so this hit's sickened counts.",
        "V14: while wounds remain, healing too small to close one is lost. Any magic stabilises.",
        "V15: treatment heals point for point, and surplus is lost.",
        "V16: light activity is active. The pools heal side by side, and progress carries over until a pool is full."
        " Fast healing and regeneration heal point for point, SWP first.",
        "V17: worn armour with its enhancement counts; shields, spells and natural armour don't."
        " It adds to a creature's own DR/–.",
        "V18: only creatures with class levels get the dodge bonus.",
        "V19: it rounds down, and penalties aren't multiplied. Natural and ranged attacks keep their damage.",
        "V21: melee only, and multiplied after the shift. Left out, the shift gives the most expected damage.",
        "V22: natural weapons are light.",
    )
    model = VigourOptions
    builds = ThreePools
    drain_waits = True

    def build(self, sheet: Sheet) -> Build[Any]:
        build = super().build(sheet)
        if self.options.combat_changes:
            combat.convert_defences(build, self.options)
            build.attacks = tuple(combat.convert_attack(attack, build, self.options) for attack in sheet.attacks)
        return build

    def convert(self, sheet: Sheet) -> ThreePools:
        return ThreePools(sheet, self.options)

    def aim(self, attack: Attack, sheet: Sheet, stronger: int, nimbler: int) -> int:
        if self.options.combat_changes:
            return modifier(sheet.dexterity) + nimbler
        return super().aim(attack, sheet, stronger, nimbler)

    def strength_damage(self, attack: Attack, strength: int) -> int:
        if self.options.combat_changes and attack.kind == "melee" and attack.grip != "natural" and is_weapon(attack):
            return combat.strength_damage(attack, strength, self.options)
        return super().strength_damage(attack, strength)

    def strike(self, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance) -> Blow | None:
        if not self.options.combat_changes:
            return super().strike(swing, attacker, target, chance)
        swing, shift = combat.brute_force(swing, attacker, target, self.options)
        if shift:
            chance.explain("Brute Force Fighter moves {} Strength from damage to attack (V21)", shift)
        blow = super().strike(swing, attacker, target, chance)
        pierce = combat.finesse_pierces(swing.attack, attacker.build.sheet)
        if not blow or not pierce or not target.build.dr:
            return blow
        chance.explain("Weapon Finesse ignores up to {} DR/– (V22)", pierce)
        return blow._replace(pierce=pierce)

    def critical(self, blow: Blow, target: Build[Any], chance: Chance) -> Blow:
        if blow.sneak:
            chance.explain("a critical sneak attack also wounds, by its {} dice (V12)", blow.sneak)
        return super().critical(blow._replace(rider=blow.sneak * self.options.sneak_wounding), target, chance)

    def fall(self, feet: int) -> Blow:
        blow = super().fall(feet)
        return blow._replace(wounding=blow.damage.number * self.options.fall_wounding)
