"""Attack rolls as the base games have them."""

from collections.abc import Callable

from bloodied.combat.contract.blows import FIGMENT, Blow, Swing
from bloodied.combat.contract.build import Fighter
from bloodied.combat.contract.traits import immunities, sees_through
from bloodied.core.chance import Chance, Relay
from bloodied.core.dice import Dice
from bloodied.core.sheet import Attack, Sheet

CRITICAL_FOCUS = 4
NEAR_MISS = 5  # an attack that misses by no more than this still bursts a double


def keeps_its_guard(sheet: Sheet) -> bool:
    return any(map(sheet.has, ("uncanny dodge", "improved uncanny dodge", "natural cunning")))


def nimbleness(fighter: Fighter, *, capped: bool = True) -> int:
    """The Dex and dodge bonuses in its AC, which the flat-footed lose. Its CMD has them without armour's cap."""
    build, stance = fighter
    sheet, worn = build.sheet, build.worn
    dexterity = worn.dex_in_ac(stance.dexterity) if capped else worn.dexterity + stance.dexterity
    usual = max(0, worn.dex_in_ac())
    printed = usual + sheet.dodge if sheet.flat_footed_ac is None else sheet.ac - sheet.flat_footed_ac
    return max(0, printed + max(0, dexterity) - usual) + build.dodge - sheet.dodge + stance.dodge


def miss_chance(attacker: Fighter, target: Fighter, *, melee: bool) -> int:
    """In percent. Blind-Fight's second roll is worked in."""
    sheet = attacker.build.sheet
    if not (attacker.stance.own_miss or target.stance.miss) or sees_through(sheet):
        return 0
    seen = sees_through(sheet, "true seeing") or (target.stance.unseen and sees_through(sheet, "see invisib"))
    miss = max(attacker.stance.own_miss, 0 if seen else target.stance.miss)
    return miss * miss // 100 if melee and sheet.has("blind-fight") else miss


def can_be_flanked(target: Sheet, by: Sheet) -> bool:
    outclassed = by.sneak and by.level >= target.level + 4
    return "flanking" not in immunities(target) and bool(outclassed or not target.has("improved uncanny dodge"))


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
    changes = {
        "conditions": stance.defense + (stance.against_melee if melee else stance.against_ranged),
        "touch": -_armour(target) if attack.touch else 0,
        "force": _force_armour(target) if "incorporeal" in attack.tags else 0,
    }
    if stance.helpless:
        clumsiness = min(0, build.worn.dexterity + stance.dexterity)
        changes["helpless"] = -nimbleness(target) - 5 - clumsiness - (4 if melee else 0)
    elif stance.flat_footed:
        changes["no Dex or dodge"] = -nimbleness(target)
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
        return "critical" if hits(face, confirming, ac) else "hit"

    confirming = bonus + (CRITICAL_FOCUS if "critical focus" in attack.tags else 0)
    result = chance.judge(20, first, f"{attack.name} attack", bonus, f"AC {ac}")
    return chance.judge(20, second, "confirmation", confirming, f"AC {ac}") if result == "threat" else result


def unconfirmed_roll(attack: Attack, bonus: int, ac: int, twenty: str, chance: Chance) -> str:
    """A miss or a hit, with no second roll. `twenty` is what a natural 20 gives."""

    def verdict(face: int) -> str:
        return twenty if face == 20 else "hit" if hits(face, bonus, ac) else "miss"

    return chance.judge(20, verdict, f"{attack.name} attack", bonus, f"AC {ac}")


def is_weapon(attack: Attack) -> bool:
    """Whether bonuses to weapon damage go to it."""
    return not attack.energy and attack.damage != Dice()


def multiplied(blow: Blow, chance: Chance) -> Blow:
    """The base games' critical."""
    if blow.typed:
        return blow
    chance.explain("critical: ×{}", blow.multiplier)
    return blow._replace(damage=blow.damage.times(blow.multiplier))


def blow_of(swing: Swing, attacker: Fighter, target: Fighter, critical: bool) -> Blow:
    attack, stance = swing.attack, attacker.stance
    exposed = swing.sneak or swing.flanks or target.stance.flat_footed or target.stance.helpless
    concealed = miss_chance(attacker, target, melee=False)
    bonus = stance.damage + (stance.melee_damage if attack.kind == "melee" else 0)
    return Blow(
        attack.damage.plus(bonus) if is_weapon(attack) else attack.damage,
        energy=attack.energy,
        extras=attack.extras,
        tags=attack.tags,
        typed=attack.damage == Dice(),  # an attack that deals none isn't raised to 1
        critical=critical,
        multiplier=attack.multiplier,
        sneak=attacker.build.sheet.sneak if exposed and not concealed else 0,
        coup=swing.coup and target.stance.helpless,
        nonlethal=attack.nonlethal,
        poison=attack.poison,
    )


class _Missed(Exception):
    pass


class _Concealment(Relay):
    """Puts the miss chance between a system's attack roll and whatever it rolls next."""

    def __init__(self, inner: Chance, percent: int) -> None:
        super().__init__(inner)
        self.miss, self.rolls = percent, 0

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        self.settle()
        self.rolls += 1
        return self.inner.judge(sides, verdict, purpose, bonus, against)

    def settle(self) -> None:
        def verdict(face: int) -> str:
            return "miss" if face <= self.miss else "no miss"

        if self.rolls == 1 and self.inner.judge(100, verdict, "miss chance", 0, f"{self.miss}%") == "miss":
            raise _Missed


def through_concealment(strike: Callable[[Chance], Blow | None], percent: int, chance: Chance) -> Blow | None:
    if not percent:
        return strike(chance)
    concealment = _Concealment(chance, percent)
    try:
        if blow := strike(concealment):
            concealment.settle()
    except _Missed:
        return None
    return blow


class _Grazed(Exception):
    pass


class _NearMisses(Relay):
    """Watches a system's attack roll, which is the first die that it asks for."""

    def __init__(self, inner: Chance, ac: int) -> None:
        super().__init__(inner)
        self.ac, self.rolled = ac, False

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        def nearly(face: int) -> str:
            return "near miss" if (said := verdict(face)) == "miss" and face + bonus + NEAR_MISS >= self.ac else said

        first, self.rolled = not self.rolled, True
        if (result := self.inner.judge(sides, nearly if first else verdict, purpose, bonus, against)) == "near miss":
            raise _Grazed
        return result


def among_images(strike: Callable[[Chance], Blow | None], images: int, ac: int, chance: Chance) -> Blow | None:
    """A hit is as likely to land on each double as on the creature."""

    def verdict(face: int) -> str:
        return "the real one" if face == 1 else "an image"

    try:
        blow = strike(_NearMisses(chance, ac))
    except _Grazed:
        return FIGMENT
    return FIGMENT if blow and chance.judge(images + 1, verdict, "roll among the images") == "an image" else blow
