"""What 3.5 and Pathfinder say alike about manoeuvres: whom a creature can take on, and with what."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bloodied.combat.contract.attacks import blow_of, is_weapon
from bloodied.combat.contract.blows import Swing
from bloodied.combat.contract.deeds import Bid, Upshot
from bloodied.combat.contract.fighter import Fighter
from bloodied.core.chance import Chance
from bloodied.core.dice import Dice, dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import SIZES, Attack, Sheet, modifier
from bloodied.games.d20.stances import size_of

_FISTS = (1, 1, 1, 2, 3, 4, 6, 8, 8)  # the sides of an unarmed strike's die, by size


def _largest(fighter: Fighter, name: str, grabs_up_to: int) -> int:
    """The size that it can take on, in steps above Medium."""
    sheet = fighter.build.sheet
    texts = " ".join((*sheet.special, *(each.text.lower() for each in sheet.abilities)))
    stated = re.search(rf"\bgrab \((?:not modelled: )?(?:up to )?({'|'.join(SIZES)}|any)\b", texts)
    if name == "grab" and stated:
        return len(SIZES) if stated[1] == "any" else SIZES.index(stated[1]) - SIZES.index("medium")
    return size_of(fighter) + (grabs_up_to if name == "grab" else 1)


def foregone(attacker: Fighter, target: Fighter, name: str, grabs_up_to: int, chance: Chance) -> bool | None:
    """The result of a manoeuvre that needs no check. `grabs_up_to` is in sizes above its own."""
    sheet, other = attacker.build.sheet, target.build.sheet
    if name != "escape" and (sheet.has("swarm") or sheet.has("incorporeal")):
        return False
    if name != "escape" and size_of(target) > _largest(attacker, name, grabs_up_to):
        chance.explain("{} is too big for its {}", other.name, name)
        return False
    if target.stance.helpless:
        chance.explain("{} is helpless, so the {} needs no check", other.name, name)
        return True
    return None


def check_size(name: str, attacker: Fighter, target: Fighter) -> None:
    """Refuse a manoeuvre that its body, or the target's, rules out."""
    sheet, other = attacker.build.sheet, target.build.sheet
    for each in (sheet, other):
        if body := next(filter(each.has, ("swarm", "incorporeal")), ""):
            raise Refused(f"there is no {name} by or on {'a swarm' if body == 'swarm' else 'the incorporeal'}")
    if name in ("trip", "bull rush", "overrun") and size_of(target) > _largest(attacker, name, 0):
        raise Refused(f"{other.name} is too big to {name}, being more than one size larger")


def is_stable(sheet: Sheet) -> bool:
    return sheet.has("stability") or "dwarf" in sheet.subtypes


def in_hand(bid: Bid) -> Attack | None:
    """The weapon that the manoeuvre is made with: the one named, or else its first melee weapon."""
    usual = (each for each in bid.own if each.kind == "melee" and is_weapon(each))
    return None if "unarmed" in bid.ways else bid.weapon or next(usual, None)


def knocked_away(weapons: Sequence[Attack], other: str, more: str = "") -> Upshot:
    """A disarm that has worked."""
    if not weapons:
        return Upshot(f"makes {other} drop any item that it holds{more}. It has no weapon to lose")
    names = " and ".join(dict.fromkeys(each.name for each in weapons))
    return Upshot(f"makes {other} drop its {names}{more}", ("disarmed",), drops=tuple(weapons))


def grabber(fighter: Fighter) -> Attack | None:
    return next((each for each in fighter.build.attacks if "grab" in each.riders), None)


def unarmed(fighter: Fighter) -> Attack:
    """The one on its sheet, or else anyone's."""
    sheet = fighter.build.sheet
    strength = modifier(sheet.strength)
    damage = dice(1, _FISTS[SIZES.index(sheet.size)], strength)
    usual = Attack("unarmed strike", "melee", (sheet.bab + strength + sheet.size_modifier,), damage, grip="light")
    own = (each for each in fighter.build.attacks if "unarmed" in each.name)
    return next(own, usual._replace(nonlethal=True, tags=frozenset({"bludgeoning"})))


def focused_on(feats: Iterable[str]) -> Iterator[str]:
    """A weapon's name, for each feat that gives +1 with it."""
    return (found[1] for feat in feats if (found := re.fullmatch(r"(?:greater )?weapon focus \((.+)\)", feat)))


def provokes(
    name: str, attacker: Fighter, target: Fighter, then: str, chance: Chance, feat_spares: bool = True
) -> None:
    sheet, stance = attacker.build.sheet, target.stance
    ready = stance.actions and not stance.no_attacks and not stance.grappling
    ready = ready and (not stance.flat_footed or target.build.sheet.has("combat reflexes"))
    if ready and not (feat_spares and sheet.has(f"improved {name}")):
        chance.caution(sheet.name, f"yours to type: an attack of opportunity by {target.build.sheet.name}. {then}")


def may_step_aside(attacker: Fighter, target: Fighter, chance: Chance) -> None:
    sheet = attacker.build.sheet
    if target.stance.actions and not sheet.has("improved overrun"):
        chance.caution(sheet.name, f"yours to settle: {target.build.sheet.name} may step aside. If it does, undo this")


def added_up(whose: str, parts: Mapping[str, int], chance: Chance) -> int:
    """The total, explained if it has several terms."""
    terms = [f"{points:+} {why}" for why, points in parts.items() if points]
    if len(terms) > 1:
        chance.explain("{} is {}: {}", whose, sum(parts.values()), ", ".join(terms))
    return sum(parts.values())


def sundered(swing: Swing | None, attacker: Fighter, target: Fighter, more: str, chance: Chance) -> Upshot:
    """Items have no hit points here, so the damage is only rolled."""
    damage = blow_of(swing, attacker, target, critical=False).damage if swing else Dice()
    points = f" for {max(1, chance.total(damage, 'damage to the item'))}" if damage != Dice() else ""
    words = f"strikes what {target.build.sheet.name} holds or wears{points}"
    unchanged = f"no item is harmed here, so {target.build.sheet.name}'s attacks and AC stay as they were"
    by_hand = f"Take the item's hardness off the damage, and the rest off its hit points{more}"
    return Upshot(words, but=f"{unchanged}. {by_hand}. If that destroys its first weapon, use: is disarmed")
