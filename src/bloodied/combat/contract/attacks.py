"""Attack rolls as the base games have them."""

from collections.abc import Callable
from functools import partial

from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.fighter import Fighter
from bloodied.core.chance import Chance
from bloodied.core.dice import NOUGHT
from bloodied.core.sheet import Attack

CRITICAL_FOCUS = 4


def nimbleness(fighter: Fighter, *, capped: bool = True) -> int:
    """The Dex and dodge bonuses in its AC, which the flat-footed lose. Its CMD has them without armour's cap."""
    build, stance = fighter
    sheet, worn = build.sheet, build.worn
    dexterity = worn.dex_in_ac(stance.dexterity) if capped else worn.dexterity + stance.dexterity
    usual = max(0, worn.dex_in_ac())
    printed = usual + sheet.dodge if sheet.flat_footed_ac is None else sheet.ac - sheet.flat_footed_ac
    return max(0, printed + max(0, dexterity) - usual) + build.dodge - sheet.dodge + stance.dodge


def _force_armour(fighter: Fighter) -> int:
    """What an incorporeal touch can't pass."""
    sheet = fighter.build.sheet
    return fighter.stance.against_incorporeal + 4 * sum(map(sheet.has, ("already mage-armor", "already shield")))


def _armour(fighter: Fighter) -> int:
    """What a touch ignores."""
    build, stance = fighter
    sheet = build.sheet
    if sheet.touch_ac is None:
        return build.armor + stance.armor
    converted = build.armor - (sheet.armor + sheet.natural_armor + sheet.shield)
    return sheet.ac - sheet.touch_ac + converted + stance.armor


def armor_class(target: Fighter, attack: Attack, chance: Chance | None = None) -> int:
    build, stance = target
    melee = attack.kind == "melee"
    changes = {"conditions": stance.defense + (stance.against_melee if melee else stance.against_ranged)}
    if attack.touch:
        changes["touch"] = -_armour(target)
    if "incorporeal" in attack.tags:
        changes["force"] = _force_armour(target)
    if stance.helpless:
        clumsiness = min(0, build.worn.dexterity + stance.dexterity)
        changes["helpless"] = -nimbleness(target) - 5 - clumsiness - (4 if melee else 0)
    elif stance.flat_footed:
        changes["no Dex or dodge"] = -nimbleness(target)
    if chance and chance.is_heard and any(changes.values()):
        listed = ", ".join(f"{change:+} {why}" for why, change in changes.items() if change)
        chance.explain("{}'s AC is {}, {}", build.sheet.name, build.ac, listed)
    return build.ac + sum(changes.values())


def plain_armor_class(target: Fighter, attack: Attack, words: Callable[[int], str], chance: Chance | None) -> int:
    """In a game where nobody is flat-footed, and no attack needs only a touch."""
    build, stance = target
    melee = attack.kind == "melee"
    ac = max(build.ac, stance.least_ac if melee else stance.least_ac_ranged) if stance.least_ac else build.ac
    ac += stance.defense + (stance.against_melee if melee else stance.against_ranged)
    if chance and ac != build.ac:
        chance.explain("{}'s AC is {}, from {}", build.sheet.name, words(ac), words(build.ac))
    return ac


def hits(face: int, bonus: int, ac: int) -> bool:
    return face == 20 or (face > 1 and face + bonus >= ac)


def confirmed_roll(attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
    """A miss, a hit, or a threat that a second roll confirms as a critical."""
    confirming = bonus + (CRITICAL_FOCUS if "critical focus" in attack.tags else 0)
    figures = confirmed_roll, ac - bonus, ac - confirming, attack.threat
    return chance.as_one(figures, partial(_roll_and_confirm, attack, bonus, confirming, ac))


def _roll_and_confirm(attack: Attack, bonus: int, confirming: int, ac: int, chance: Chance) -> str:
    def first(face: int) -> str:
        return "miss" if not hits(face, bonus, ac) else "threat" if face >= attack.threat else "hit"

    def second(face: int) -> str:
        return "critical" if hits(face, confirming, ac) else "hit"

    result = chance.judge(20, first, f"{attack.name} attack", bonus, f"AC {ac}")
    return chance.judge(20, second, "confirmation", confirming, f"AC {ac}") if result == "threat" else result


def unconfirmed_roll(attack: Attack, bonus: int, ac: int, twenty: str, chance: Chance) -> str:
    """A miss or a hit, with no second roll. `twenty` is what a natural 20 gives."""

    def verdict(face: int) -> str:
        return twenty if face == 20 else "hit" if hits(face, bonus, ac) else "miss"

    return chance.judge(20, verdict, f"{attack.name} attack", bonus, f"AC {ac}")


def is_weapon(attack: Attack) -> bool:
    """Whether bonuses to weapon damage go to it."""
    return not attack.energy and attack.damage != NOUGHT


def multiplied(blow: Blow, chance: Chance) -> Blow:
    """The base games' critical."""
    if blow.typed:
        return blow
    chance.explain("critical: ×{}", blow.multiplier)
    return blow._replace(damage=blow.damage.times(blow.multiplier))


def blow_of(swing: Swing, attacker: Fighter, target: Fighter, critical: bool) -> Blow:
    attack, stance = swing.attack, attacker.stance
    exposed = swing.sneak or swing.flanks or target.stance.flat_footed or target.stance.helpless
    bonus = stance.damage + (stance.melee_damage if attack.kind == "melee" else 0)
    return Blow(
        attack.damage.plus(bonus) if is_weapon(attack) else attack.damage,
        energy=attack.energy,
        extras=attack.extras,
        tags=attack.tags,
        typed=attack.damage == NOUGHT,  # an attack that deals none isn't raised to 1
        critical=critical,
        multiplier=attack.multiplier,
        sneak=attacker.build.sheet.sneak if exposed and not swing.concealed else 0,
        coup=swing.coup and target.stance.helpless,
        nonlethal=attack.nonlethal,
    )
