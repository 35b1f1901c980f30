"""Grapples, trips and the other special attacks, which are opposed checks."""

from bloodied.combat.contract.attacks import blow_of
from bloodied.combat.contract.blows import Swing
from bloodied.combat.contract.deeds import Bid, Upshot
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.core.chance import Chance
from bloodied.core.dice import dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.games.d20 import reach
from bloodied.games.d20.stances import size_of
from bloodied.games.d20.weapons import enlarged, readied
from bloodied.games.dnd35.weapons import borrowed_bab, changes

WAYS = {
    **{"trip": ("back",), "grapple": ("damage", "lethal"), "pin": (), "disarm": ("unarmed", "back"), "sunder": ()},
    **{"bull rush": (), "overrun": ("back",)},
}
A_SIZE = FEAT = STABLE = LETHAL = 4
CHARGING = 2
A_STEP = 5  # of margin, for each 5 feet more of a bull rush
MOST_TIES = 12  # in a row, which is once in 20¹². Exact odds need an end
_BY_GRIP = {"two-handed": 4, "light": -4, "natural": -4, "ranged": -4}

Parts = dict[str, int]  # a figure's terms, by their reasons


def grapple_bonus(fighter: Fighter) -> int:
    """A grapple check is like an attack roll, so what moves every attack moves it too."""
    sheet, stance = fighter.build.sheet, fighter.stance
    printed = sheet.grapple
    if printed is None:
        bulk = A_SIZE * sheet.steps_above_medium
        printed = sheet.bab + modifier(sheet.strength) + bulk + FEAT * sheet.has("improved grapple")
    return printed + stance.strength + stance.attack + stance.grapple + borrowed_bab(fighter)


def _heave(fighter: Fighter, name: str) -> Parts:
    """Its Strength check to trip, push or overrun. With no name, no feat counts."""
    sheet, stance = fighter.build.sheet, fighter.stance
    if name == "trip" and (printed := sheet.figure("trip #")) is not None:
        return {"as printed": printed, "conditions": stance.strength + stance.check + A_SIZE * stance.larger}
    return {
        **{"Str": modifier(sheet.strength) + stance.strength, "size": A_SIZE * size_of(fighter)},
        **{f"Improved {name.title()}": FEAT * sheet.has(f"improved {name}"), "conditions": stance.check},
    }


def _footing(fighter: Fighter, *, by_dex: bool = True) -> Parts:
    sheet, stance = fighter.build.sheet, fighter.stance
    strength, dexterity = modifier(sheet.strength) + stance.strength, modifier(sheet.dexterity) + stance.dexterity
    score = {"Dex": dexterity} if by_dex and dexterity > strength else {"Str": strength}
    stable = STABLE * reach.is_stable(sheet)
    return score | {"size": A_SIZE * size_of(fighter), "stability": stable, "conditions": stance.check}


def trip_bonus(fighter: Fighter) -> int:
    return sum(_heave(fighter, "trip").values())


def footing(fighter: Fighter) -> int:
    """Its bonus against being tripped."""
    return sum(_footing(fighter).values())


def _contest(
    one: Sheet,
    bonus: int,
    other: Sheet,
    against: int,
    purposes: tuple[str, str],
    chance: Chance,
    *,
    steps: bool = False,
) -> str:
    """How the defender fares. A tie goes to the higher bonus, and with equal bonuses both roll again."""

    def contest(so_far: str, chance: Chance) -> str:
        if so_far != "tie":
            return so_far
        total = chance.total(dice(1, 20).plus(bonus), purposes[0])

        def verdict(face: int) -> str:
            margin = face + against - total or against - bonus
            lost = f"failure by {total - face - against}" if steps else "failure"
            return "success" if margin > 0 else lost if margin else "tie"

        chance.speak_of(other.name, other.side == "party")
        result = chance.judge(20, verdict, purposes[1], against, f"{one.name}'s {total}")
        chance.speak_of(one.name, one.side == "party")
        return result

    return chance.in_turn("tie", [contest] * MOST_TIES)


def wins_grapple(attacker: Fighter, target: Fighter, aims: tuple[str, str], chance: Chance, edge: int = 0) -> bool:
    one, other = attacker.build.sheet, target.build.sheet
    purposes = f"grapple check to {aims[0]} {other.name}", f"grapple check to {aims[1]}"
    return _contest(one, grapple_bonus(attacker) + edge, other, grapple_bonus(target), purposes, chance) == "failure"


def outwrestles(name: str, bonus: int, target: Fighter, chance: Chance) -> bool:
    """For a thing that is no creature, and has only this bonus."""
    purposes = f"grapple check of {name}", "grapple check to resist"
    return _contest(Sheet(name), bonus, target.build.sheet, grapple_bonus(target), purposes, chance) == "failure"


def succeeds(attacker: Fighter, target: Fighter, name: str, chance: Chance) -> bool:
    """The grab or trip that comes with a hit, or an escape. Improved grab is for smaller creatures, unless it says."""
    if (result := reach.foregone(attacker, target, name, -1, chance)) is not None:
        return result
    one, other = attacker.build.sheet, target.build.sheet
    if name == "trip":
        purposes = f"Str check to trip {other.name}", "check to stay on its feet"
        return _contest(one, trip_bonus(attacker), other, footing(target), purposes, chance) == "failure"
    return wins_grapple(
        attacker, target, ("escape from", "hold on") if name == "escape" else ("hold", "resist"), chance
    )


def attempt(bid: Bid, attacker: Fighter, target: Fighter, chance: Chance) -> Upshot:
    """With `back`, it is the defender's free try in return for one that failed."""
    if "back" not in bid.ways:
        reach.check_size(bid.name, attacker, target)
    if bid.name in ("grapple", "pin"):
        return _wrestle(bid, attacker, target, chance)
    if "back" not in bid.ways and not (bid.name == "trip" and bid.weapon):
        foiled = "Any damage foils it" if bid.name == "disarm" else "It comes first"
        reach.provokes(bid.name, attacker, target, foiled, chance, feat_spares=bid.name != "overrun")
    if bid.name == "overrun" and "back" not in bid.ways:
        reach.may_step_aside(attacker, target, chance)
    return (_strike_at_weapon if bid.name in ("disarm", "sunder") else _heave_at)(bid, attacker, target, chance)


def _opposed(bid: Bid, attacker: Fighter, own: Parts, target: Fighter, theirs: Parts, chance: Chance) -> int | None:
    """The margin by which it wins, or None."""
    one, other = attacker.build.sheet, target.build.sheet
    if target.stance.helpless:
        chance.explain("{} is helpless, so the {} needs no check", other.name, bid.name)
        return 0
    bonus = reach.added_up("its bonus", own | {"the game master's word": bid.edge}, chance)
    against = reach.added_up(f"{other.name}'s", theirs, chance)
    kind = "attack roll" if bid.name in ("disarm", "sunder") else "Str check"
    purposes = f"{kind} to {bid.name} {other.name}", f"roll to resist the {bid.name}"
    verdict = _contest(one, bonus, other, against, purposes, chance, steps=True)
    return int(verdict.split()[-1]) if verdict.startswith("failure") else None


def _in_return(bid: Bid, verb: str, attacker: Fighter, target: Fighter) -> str:
    line = f"{target.build.sheet.name} {verb} {attacker.build.sheet.name} back"
    return "" if "back" in bid.ways or not target.stance.actions else f"a free try in return, with: {line}"


def _heave_at(bid: Bid, attacker: Fighter, target: Fighter, chance: Chance) -> Upshot:
    sheet, other, back = attacker.build.sheet, target.build.sheet.name, "back" in bid.ways
    if bid.name == "trip" and not back and not bid.touches(bid.weapon):
        return Upshot(f"fails to touch {other}")
    own, theirs = _heave(attacker, "" if back else bid.name), _footing(target, by_dex=bid.name != "bull rush")
    own["charging"] = CHARGING * (bid.name == "bull rush" and bid.charging)
    theirs["stability"] *= not (back and bid.name == "overrun")
    margin = _opposed(bid, attacker, own, target, theirs, chance)
    if bid.name == "bull rush":
        if margin is None:
            return Upshot(f"fails to move {other}, and steps back 5 feet")
        further = f", or up to {5 * (1 + margin // A_STEP)} if it follows" if margin >= A_STEP else ""
        return Upshot(f"pushes {other} back 5 feet{further}")
    if margin is None:
        return Upshot(f"fails to {bid.name} {other}", but=_in_return(bid, f"{bid.name}s", attacker, target))
    free = bid.name == "trip" and not back and sheet.has("improved trip")
    return Upshot(f"knocks {other} down", ("prone",), but=f"Improved Trip gives a free attack on {other}" * free)


def _wielded(weapon: Attack, fighter: Fighter, system: Wielding, chance: Chance | None = None) -> Swing:
    swing = enlarged(Swing(weapon, max(weapon.bonuses, default=0)), fighter, chance, bows_grow=True)
    return readied(swing, fighter, system, changes(swing, fighter, None), chance)


def _fencing(weapon: Attack, fighter: Fighter, other: Fighter, system: Wielding) -> Parts:
    return {
        f"for its {weapon.name}": (_wielded(weapon, fighter, system).bonus or 0) + fighter.stance.attack,
        "for how it is held": _BY_GRIP.get(weapon.grip, 0),
        "size": A_SIZE * max(0, size_of(fighter) - size_of(other)),
    }


def _strike_at_weapon(bid: Bid, attacker: Fighter, target: Fighter, chance: Chance) -> Upshot:
    sheet, other = attacker.build.sheet, target.build.sheet.name
    weapon = reach.in_hand(bid) or reach.unarmed(attacker)
    if bid.name == "sunder" and weapon.tags & {"piercing", "slashing", "bludgeoning"} == {"piercing"}:
        raise Refused(f"it takes a slashing or bludgeoning weapon to sunder, and its {weapon.name} only pierces")
    held = bid.theirs[0] if bid.theirs else reach.unarmed(target)
    improved = sheet.has(f"improved {bid.name}")
    own = _fencing(weapon, attacker, target, bid.wielding) | {f"Improved {bid.name.title()}": FEAT * improved}
    if _opposed(bid, attacker, own, target, _fencing(held, target, attacker, bid.wielding), chance) is None:
        may_return = (
            bid.name == "disarm"
            and not improved
            and bool(bid.theirs)
            and held.kind == "melee"
            and "unarmed" not in weapon.name
        )
        return Upshot(f"fails to {bid.name} {other}", but=_in_return(bid, "disarms", attacker, target) * may_return)
    if bid.name == "sunder":
        return reach.sundered(_wielded(weapon, attacker, bid.wielding, chance), attacker, target, "", chance)
    return reach.knocked_away(bid.theirs[:1], other, ", and takes that" * ("unarmed" in weapon.name))


def _wrestle(bid: Bid, attacker: Fighter, target: Fighter, chance: Chance) -> Upshot:
    other, grappling, claws = target.build.sheet.name, bid.holds or bid.held, reach.grabber(attacker)
    if bid.name == "pin" and not grappling:
        raise Refused(f"it must be grappling {other} first, with: grapples")
    if not grappling and not target.stance.grappling:
        if not claws:
            reach.provokes("grapple", attacker, target, "Any damage foils it", chance)
        if not bid.touches(None):
            return Upshot(f"fails to grab {other}")
    if not grappling and size_of(target) >= size_of(attacker) + 2:
        return Upshot(f"can't hold {other}, who is two or more sizes larger")
    weapon = claws if bid.holds and claws and bid.name == "grapple" else None
    lethal = "lethal" in bid.ways and not weapon
    if lethal:
        chance.explain("lethal damage: −{} on the check", LETHAL)
    aim = "pin" if bid.name == "pin" else "hurt" if grappling else "hold"
    if not target.stance.helpless and not wins_grapple(
        attacker, target, (aim, "resist"), chance, bid.edge - LETHAL * lethal
    ):
        return Upshot(f"fails to {aim} {other}")
    if bid.name == "pin":
        return Upshot(f"pins {other}", ("grappled", "pinned"), grip="holds", squeezes=claws)
    weapon = weapon or reach.unarmed(attacker)
    unhindered = attacker._replace(stance=attacker.stance._replace(grappling=False, power_attack=False))
    swing = _wielded(weapon._replace(nonlethal=False) if lethal else weapon, unhindered, bid.wielding, chance)
    blow = blow_of(swing, attacker, target, critical=False)._replace(sneak=0)
    words = f"{'hurts' if grappling else 'holds'} {other}, with the damage of its {weapon.name}"
    return Upshot(
        words, () if grappling else ("grappled",), grip="" if grappling else "holds", blow=blow, squeezes=claws
    )
