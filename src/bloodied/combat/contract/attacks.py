"""Attack rolls and damage as the base games have them."""

from bloodied.combat.contract.blows import Blow, Hit, Swing
from bloodied.combat.contract.build import Fighter
from bloodied.combat.contract.games import Game
from bloodied.core.chance import Chance
from bloodied.core.dice import Dice
from bloodied.core.sheet import Attack, Reduction, Sheet, modifier


def armor_class(target: Fighter, attack: Attack, chance: Chance | None = None) -> int:
    build, stance = target
    dexterity = modifier(build.sheet.dexterity)
    changes = {"conditions": stance.defense, "touch": -build.armor if attack.touch else 0}
    if stance.helpless:
        changes["helpless"] = -5 - dexterity - build.dodge - (4 if attack.kind == "melee" else 0)
    elif stance.flat_footed:
        changes["no Dex or dodge"] = -max(0, dexterity) - build.dodge
    if chance and any(changes.values()):
        listed = ", ".join(f"{change:+} {why}" for why, change in changes.items() if change)
        chance.explain("{}'s AC is {}, {}", build.sheet.name, build.ac, listed)
    return build.ac + sum(changes.values())


def hits(face: int, bonus: int, ac: int) -> bool:
    return face == 20 or (face > 1 and face + bonus >= ac)


def confirmed_roll(attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
    """A miss, a hit, or a threat that a second roll confirms as a critical."""

    def first(face: int) -> str:
        return "miss" if not hits(face, bonus, ac) else "threat" if face >= attack.threat else "hit"

    def second(face: int) -> str:
        return "critical" if hits(face, bonus, ac) else "hit"

    result = chance.judge(20, first, f"{attack.name} attack", bonus, f"AC {ac}")
    return chance.judge(20, second, "confirmation", bonus, f"AC {ac}") if result == "threat" else result


def unconfirmed_roll(attack: Attack, bonus: int, ac: int, twenty: str, chance: Chance) -> str:
    """A miss or a hit, with no second roll. `twenty` is what a natural 20 gives."""

    def verdict(face: int) -> str:
        return twenty if face == 20 else "hit" if hits(face, bonus, ac) else "miss"

    return chance.judge(20, verdict, f"{attack.name} attack", bonus, f"AC {ac}")


def blow_of(swing: Swing, attacker: Fighter, target: Fighter, critical: bool) -> Blow:
    attack, stance = swing.attack, attacker.stance
    exposed = swing.sneak or target.stance.flat_footed or target.stance.helpless
    modifier = stance.damage + (stance.melee_damage if attack.kind == "melee" else 0)
    return Blow(
        attack.damage if attack.energy or attack.damage == Dice() else attack.damage.plus(modifier),
        energy=attack.energy,
        extras=attack.extras,
        tags=attack.tags,
        typed=attack.damage == Dice(),  # an attack that deals none isn't raised to 1
        critical=critical,
        multiplier=attack.multiplier,
        sneak=attacker.build.sheet.sneak if exposed else 0,
        coup=swing.coup and target.stance.helpless,
        nonlethal=attack.nonlethal,
        poison=attack.poison,
    )


def best_reduction(dr: tuple[Reduction, ...], blow: Blow) -> int:
    if blow.source != "weapon" or blow.energy or blow.ignores_dr:
        return 0
    amounts = [
        each.amount - (blow.pierce if each.bypass == "-" else 0) for each in dr if not each.bypassed_by(blow.tags)
    ]
    return max([0, *amounts])


def roll_damage(blow: Blow, sheet: Sheet, dr: tuple[Reduction, ...], game: Game, chance: Chance) -> Hit:
    """Roll a blow's dice, and take off DR and resistance."""
    parts = {blow.energy: blow.damage}
    for extra in blow.extras:
        energy = extra.energy or blow.energy
        parts[energy] = parts.get(energy, Dice()).plus(extra.damage)
    rolled = {energy: chance.total(dice, f"{energy} damage".strip()) for energy, dice in parts.items()}
    nonlethal = blow.nonlethal
    if rolled[blow.energy] < 1 and not blow.typed:
        rolled[blow.energy] = 1
        nonlethal = nonlethal or (game.feeble_hits_are_nonlethal and len(rolled) == 1)
        chance.explain("a hit deals at least 1")
    if nonlethal and (sheet.lifeless or "nonlethal damage" in sheet.immune):
        chance.explain("immune to nonlethal damage:")
        return Hit(0)

    stoppers = sheet.regeneration_stopped_by
    amount = searing = 0
    for energy, points in rolled.items():
        through = _reduce(points, energy, blow, sheet, dr, chance)
        amount += through
        if energy in stoppers or (not energy and not blow.tags.isdisjoint(stoppers)):
            searing += through
    if len(rolled) > 1:
        chance.explain("{} in all:", amount)
    wounding = blow.wounding // (1 + blow.half) + (blow.rider if amount else 0)
    poison = 0 if sheet.lifeless or "poison" in sheet.immune else blow.poison
    trauma = blow.source != "spell" and not blow.energy
    return Hit(amount, wounding, nonlethal, blow.critical, trauma, searing, poison, blow.coup and not sheet.lifeless)


def _reduce(points: int, energy: str, blow: Blow, sheet: Sheet, dr: tuple[Reduction, ...], chance: Chance) -> int:
    working, figures = "{} {}" if energy else "{}{}", [points, energy]
    if blow.half:
        points //= 2
        working += ", halved"
    if energy in sheet.vulnerable:
        points += points // 2
        working += ", +50% vulnerable"
    if energy in sheet.immune:
        points = 0
        working += ", immune"
    elif stopped := (dict(sheet.resist).get(energy, 0) if energy else best_reduction(dr, blow)):
        points = max(0, points - stopped)
        working += " − {} resistance" if energy else " − {} DR"
        figures.append(stopped)
    chance.explain(working + (" damage:" if working in ("{}{}", "{} {}") else " = {}:"), *figures, points)
    return points
