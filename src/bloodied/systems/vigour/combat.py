"""The draft's other half: armour as DR, dodge bonuses, and new uses for Strength and Dexterity (V17 to V22)."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bloodied.combat.contract.attacks import armor_class, best_reduction, blow_of, hits
from bloodied.combat.contract.blows import Swing
from bloodied.combat.contract.build import Build, Fighter
from bloodied.combat.contract.options import Options, figure, option
from bloodied.core.dice import Dice, distribution
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Reduction, Sheet, modifier
from bloodied.systems.parts.part import Part


@dataclass(frozen=True)
class ArmourOptions(Options):
    natural_armor: bool = option(False, "Natural armour turns into DR as worn armour does (V17)")
    armor_per_dr: int = figure(3, "Every so many points of armour become 1 DR (V17)", 1, 100)


class ArmourAsReduction(Part):
    summary = "Every third point of worn armour becomes DR 1/–, in place of AC"
    rulings = (
        "V17: worn armour with its enhancement counts; shields, spells and natural armour don't."
        " It adds to a creature's own DR/–.",
    )
    reach = "everyone"
    options: ArmourOptions

    def setup(self) -> None:
        sheet, natural = self.sheet, self.options.natural_armor
        armor = sheet.armor + sheet.natural_armor if natural else sheet.armor
        if turned := armor // self.options.armor_per_dr:
            own = max((each.amount for each in sheet.dr if each.bypass == "-"), default=0)
            self.dr = (Reduction(own + turned), *(each for each in sheet.dr if each.bypass != "-"))
            self.ac, self.armor = self.ac - turned, self.armor - turned
            ruling = "natural armour too" if natural else "worn armour only"
            self.working.append(
                f"{turned} of {armor} armour becomes DR, for DR {own + turned}/– (V17; ruling: {ruling})"
            )


@dataclass(frozen=True)
class CombatOptions(Options):
    combat_changes: bool = option(True, "Armour as DR, dodge bonuses, Dex to hit and Str to damage (V17 to V22)")
    dodge_per_attack: int = figure(1, "The dodge bonus for each attack a round from BAB (V18)", 0, 20)
    strength_percent: dict[str, int] = figure(
        {"light": 100, "one_handed": 150, "two_handed": 200}, "The share of the Strength bonus added to damage (V19)"
    )


def add_dodge(build: Build[Any], options: CombatOptions) -> None:
    sheet = build.sheet
    if sheet.hit_dice:
        dodge = options.dodge_per_attack * sheet.attacks_a_round
        build.ac, build.dodge = build.ac + dodge, build.dodge + dodge
        build.working.append(f"+{dodge} dodge at BAB {sheet.bab} (V18; ruling: only with class levels)")


def strength_damage(attack: Attack, strength: int, options: CombatOptions) -> int:
    """What a Strength modifier adds under V19. Penalties aren't multiplied."""
    percent = options.strength_percent.get(attack.grip.replace("-", "_"), 100)
    return strength * percent // 100 if strength > 0 else strength


def convert_attack(attack: Attack, build: Build[Any], options: CombatOptions) -> Attack:
    """Take out what the base game put in, and apply V19 and V20."""
    if attack.kind == "ranged" or not attack.bonuses:
        return attack
    sheet = build.sheet
    strength, dexterity = modifier(sheet.strength), modifier(sheet.dexterity)
    aimed_with = sheet.aim(attack)
    working = f"{attack.name}: attack {attack.bonuses[0]:+} − ({aimed_with:+}) {dexterity:+} Dex (V20)"
    damage = attack.damage
    if attack.grip != "natural" and not attack.energy and damage != Dice():
        printed, new = attack.strength_damage(strength), strength_damage(attack, strength, options)
        damage = damage.plus(new - printed)
        working += f"; damage {attack.damage} − ({printed:+}) {new:+} Str, {attack.grip} (V19)"
    build.working.append(working)
    return attack._replace(bonuses=tuple(bonus - aimed_with + dexterity for bonus in attack.bonuses), damage=damage)


def has_brute_force(sheet: Sheet) -> bool:
    hulking = sheet.steps_above_medium > 0 and (sheet.strength or 0) > (sheet.dexterity or 0)
    return hulking or sheet.has("brute force fighter")


def finesse_pierces(attack: Attack, sheet: Sheet) -> int:
    light = attack.kind == "melee" and attack.grip in ("light", "natural")
    return max(0, modifier(sheet.dexterity)) if light and sheet.has("weapon finesse") else 0


def brute_force(swing: Swing, attacker: Fighter, target: Fighter, options: CombatOptions) -> tuple[Swing, int]:
    """The swing with Strength moved from damage to attack, and how much was moved."""
    attack, sheet = swing.attack, attacker.build.sheet
    strength = modifier(sheet.strength) + attacker.stance.strength
    able = attack.kind == "melee" and not attack.energy and attack.damage != Dice() and has_brute_force(sheet)
    most = max(0, strength) if able and swing.bonus is not None else 0
    if swing.shift and swing.shift > most:
        limit = f"shift can be at most {most}" if most else "shift needs Brute Force Fighter and a melee attack"
        raise Refused(f"{limit} (V21)")
    if not most or (swing.shift is None and swing.coup and target.stance.helpless):
        return swing._replace(shift=None), 0

    def shifted(points: int) -> Swing:
        lost = strength_damage(attack, strength, options) - strength_damage(attack, strength - points, options)
        weaker = attack._replace(damage=attack.damage.plus(-lost))
        return swing._replace(attack=weaker, bonus=(swing.bonus or 0) + points, shift=None)

    points = swing.shift
    if points is None:
        points = max(range(most + 1), key=lambda points: _expected_damage(shifted(points), attacker, target))
    return shifted(points), points


def _expected_damage(swing: Swing, attacker: Fighter, target: Fighter) -> float:
    attack = swing.attack
    bonus, ac = (swing.bonus or 0) + attacker.stance.attack, armor_class(target, attack)
    hit = _chance_to_hit(ac - bonus)
    critical = 0 if "critical hits" in target.build.sheet.immune else hit * min(hit, (21 - attack.threat) / 20)
    blow = blow_of(swing, attacker, target, critical=False)
    dr = best_reduction(target.build.dr, blow._replace(pierce=finesse_pierces(attack, attacker.build.sheet)))
    extras = sum(extra.damage.average for extra in attack.extras if extra.energy)
    sneak = 3.5 * blow.sneak + sum(extra.damage.average for extra in attack.extras if not extra.energy)
    plain, multiplied = (_through(blow.damage.times(times), dr - sneak) for times in (1, attack.multiplier))
    return round((hit - critical) * plain + critical * multiplied + hit * extras, 9)


@lru_cache(maxsize=256)
def _chance_to_hit(needed: int) -> float:
    return sum(hits(face, 0, needed) for face in range(1, 21)) / 20


@lru_cache(maxsize=4096)
def _through(damage: Dice, dr: float) -> float:
    if damage.minimum >= max(1, dr):
        return damage.average - dr
    totals = distribution(Dice(damage.terms))
    return sum(chance * max(0, max(1, total + damage.bonus) - dr) for total, chance in totals)
