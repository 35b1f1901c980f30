"""The draft's other half: armour as DR, dodge bonuses, and new uses for Strength and Dexterity (V17 to V22)."""

from functools import lru_cache

from bloodied.combat.contract.attacks import is_weapon
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Reduction, Sheet, modifier
from bloodied.systems.assembled import Assembled
from bloodied.systems.parts import Nothing, Part, Parts, expected_damage


class ArmourAsReduction(Part):
    summary = "Every third point of worn armour becomes DR 1/–, in place of AC"
    rulings = (
        "V17: worn armour with its enhancement counts; shields, spells and natural armour don't."
        " It adds to a creature's own DR/–.",
    )
    reach = "everyone"

    natural_armor: bool = option(False, "Natural armour turns into DR as worn armour does (V17)")
    armor_per_dr: int = figure(3, "Every so many points of armour become 1 DR (V17)", 1, 100)

    def setup(self) -> None:
        sheet, natural = self.sheet, self.natural_armor
        armor = sheet.armor + sheet.natural_armor if natural else sheet.armor
        if turned := armor // self.armor_per_dr:
            own = max((each.amount for each in sheet.dr if each.bypass == "-"), default=0)
            self.dr = (Reduction(own + turned), *(each for each in sheet.dr if each.bypass != "-"))
            self.ac, self.armor = self.ac - turned, self.armor - turned
            ruling = "natural armour too" if natural else "worn armour only"
            self.working.append(
                f"{turned} of {armor} armour becomes DR, for DR {own + turned}/– (V17; ruling: {ruling})"
            )


def has_brute_force(sheet: Sheet) -> bool:
    hulking = sheet.steps_above_medium > 0 and (sheet.strength or 0) > (sheet.dexterity or 0)
    return hulking or sheet.has("brute force fighter")


def finesse_pierces(attack: Attack, sheet: Sheet) -> int:
    light = attack.kind == "melee" and attack.grip in ("light", "natural")
    return max(0, modifier(sheet.dexterity)) if light and sheet.has("weapon finesse") else 0


class CombatChanges(Assembled):
    """V18 to V22, which belong to no slot."""

    combat_changes: bool = option(True, "Armour as DR, dodge bonuses, Dex to hit and Str to damage (V17 to V22)")
    dodge_per_attack: int = figure(1, "The dodge bonus for each attack a round from BAB (V18)", 0, 20)
    strength_percent: dict[str, int] = figure(
        {"light": 100, "one_handed": 150, "two_handed": 200}, "The share of the Strength bonus added to damage (V19)"
    )

    def parts_for(self, sheet: Sheet, hero: bool) -> Parts:
        parts = super().parts_for(sheet, hero)
        return parts if self.combat_changes else parts._replace(armour=Nothing)

    def build(self, sheet: Sheet) -> Part:
        build = super().build(sheet)
        if not self.combat_changes:
            return build
        if sheet.hit_dice:
            dodge = self.dodge_per_attack * sheet.attacks_a_round
            build.ac, build.dodge = build.ac + dodge, build.dodge + dodge
            build.working.append(f"+{dodge} dodge at BAB {sheet.bab} (V18; ruling: only with class levels)")
        build.attacks = tuple(self._converted(attack, build) for attack in sheet.attacks)
        return build

    def _by_grip(self, attack: Attack, strength: int) -> int:
        """What a Strength modifier adds under V19. Penalties aren't multiplied."""
        percent = self.strength_percent.get(attack.grip.replace("-", "_"), 100)
        return strength * percent // 100 if strength > 0 else strength

    def strength_damage(self, attack: Attack, strength: int) -> int:
        if self.combat_changes and attack.kind == "melee" and attack.grip != "natural" and is_weapon(attack):
            return self._by_grip(attack, strength)
        return super().strength_damage(attack, strength)

    def aim(self, attack: Attack, sheet: Sheet, stronger: int, nimbler: int) -> int:
        if self.combat_changes:
            return modifier(sheet.dexterity) + nimbler
        return super().aim(attack, sheet, stronger, nimbler)

    def _converted(self, attack: Attack, build: Part) -> Attack:
        """Take out what the base game put in, and apply V19 and V20."""
        if attack.kind == "ranged" or not attack.bonuses:
            return attack
        strength, dexterity, aim = (
            modifier(build.sheet.strength),
            modifier(build.sheet.dexterity),
            build.sheet.aim(attack),
        )
        printed, new = attack.strength_damage(strength), self.strength_damage(attack, strength)
        working = f"{attack.name}: attack {attack.bonuses[0]:+} − ({aim:+}) {dexterity:+} Dex (V20)"
        if attack.grip != "natural" and is_weapon(attack):
            working += f"; damage {attack.damage} − ({printed:+}) {new:+} Str, {attack.grip} (V19)"
        build.working.append(working)
        bonuses = tuple(bonus - aim + dexterity for bonus in attack.bonuses)
        return attack._replace(bonuses=bonuses, damage=attack.damage.plus(new - printed))

    def strike(self, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance) -> Blow | None:
        if not self.combat_changes:
            return super().strike(swing, attacker, target, chance)
        pierce = finesse_pierces(swing.attack, attacker.build.sheet)
        blow = super().strike(self._brute_force(swing, attacker, target, pierce, chance), attacker, target, chance)
        if not blow or not pierce or not target.build.dr:
            return blow
        chance.explain("Weapon Finesse ignores up to {} DR/– (V22)", pierce)
        return blow._replace(pierce=pierce)

    def _brute_force(self, swing: Swing, attacker: Fighter, target: Fighter, pierce: int, chance: Chance) -> Swing:
        """The swing with Strength moved from damage to attack."""
        attack, sheet = swing.attack, attacker.build.sheet
        strength = modifier(sheet.strength) + attacker.stance.strength
        able = attack.kind == "melee" and is_weapon(attack) and swing.bonus is not None and has_brute_force(sheet)
        most = max(0, strength) if able else 0
        if swing.shift and swing.shift > most:
            limit = f"shift can be at most {most}" if most else "shift needs Brute Force Fighter and a melee attack"
            raise Refused(f"{limit} (V21)")
        if not most or (swing.shift is None and swing.coup and target.stance.helpless):
            return swing._replace(shift=None)
        points = _best_shift(self, swing, attacker, target, pierce, strength) if swing.shift is None else swing.shift
        if points:
            chance.explain("Brute Force Fighter moves {} Strength from damage to attack (V21)", points)
        return self.shifted(swing, strength, points)

    def lost_by_shift(self, attack: Attack, strength: int, points: int) -> int:
        return self._by_grip(attack, strength) - self._by_grip(attack, strength - points)

    def shifted(self, swing: Swing, strength: int, points: int) -> Swing:
        attack = swing.attack
        weaker = attack._replace(damage=attack.damage.plus(-self.lost_by_shift(attack, strength, points)))
        return swing._replace(attack=weaker, bonus=(swing.bonus or 0) + points, shift=None)


@lru_cache(maxsize=64)  # exact odds ask again for each way that the attack's dice can fall
def _best_shift(rules: CombatChanges, swing: Swing, attacker: Fighter, target: Fighter, pierce: int, most: int) -> int:
    worth = expected_damage(swing, attacker, target, pierce)
    return max(range(most + 1), key=lambda points: worth(points, -rules.lost_by_shift(swing.attack, most, points)))
