"""Caliburn101's draft for Pathfinder: vigour, wounds and severe wounds, with armour as DR."""

from dataclasses import dataclass

from bloodied.combat.contract.attacks import is_weapon
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.build import Fighter
from bloodied.combat.contract.options import figure
from bloodied.core.chance import Chance
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.systems.assembled import Assembled
from bloodied.systems.parts.assembly import Nothing, Parts
from bloodied.systems.parts.part import Part
from bloodied.systems.vigour import combat
from bloodied.systems.vigour.pools import PathfindersOrZero, ThreePools, WoundConditions, WoundingSneaks
from bloodied.systems.vigour.recovery import CostlyWounds, SteadyHealing


@dataclass(frozen=True)
class OwnOptions(combat.CombatOptions):
    fall_wounding: int = figure(1, "Wounding damage for each 10 ft fallen (V8)", 0, 100)


class Vigour(Assembled):
    name = "vigour"
    summary = "Three pools: vigour returns in hours, wounds sicken for days, severe wounds stagger for weeks"
    credit = "Caliburn101, a draft for Pathfinder posted on the Paizo forums"
    parts = Parts(
        pools=ThreePools,
        thresholds=WoundConditions,
        dying=PathfindersOrZero,
        healing=CostlyWounds,
        rest=SteadyHealing,
        criticals=WoundingSneaks,
        armour=combat.ArmourAsReduction,
    )
    own_model = OwnOptions
    own_rulings = (
        "V8: both parts of a fall stop at 200 ft, and the dice overflow from VP as usual.",
        "V18: only creatures with class levels get the dodge bonus.",
        "V19: it rounds down, and penalties aren't multiplied. Natural and ranged attacks keep their damage.",
        "V21: melee only, and multiplied after the shift. Left out, the shift gives the most expected damage.",
        "V22: natural weapons are light.",
    )
    options: OwnOptions

    def parts_for(self, sheet: Sheet, hero: bool) -> Parts:
        parts = super().parts_for(sheet, hero)
        return parts if self.options.combat_changes else parts._replace(armour=Nothing)

    def build(self, sheet: Sheet) -> Part:
        build = super().build(sheet)
        if self.options.combat_changes:
            combat.add_dodge(build, self.options)
            build.attacks = tuple(combat.convert_attack(attack, build, self.options) for attack in sheet.attacks)
        return build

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

    def fall(self, feet: int) -> Blow:
        blow = super().fall(feet)
        return blow._replace(wounding=blow.damage.number * self.options.fall_wounding)
