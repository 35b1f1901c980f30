"""Harm to the weapon in a creature's hand, by the rules for hardness and for broken things."""

import re
from typing import NamedTuple

from bloodied.combat.creature.affecting import put_on, take_off
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.hands import can_be_dropped
from bloodied.combat.creature.kinds.kind import ROUNDS, Half, Kind, usual_points
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Modifier, Outcome
from bloodied.core.dice import Dice
from bloodied.core.sheet import Attack, Sheet

BROKEN, RUINED = "broken-weapon", "ruined-weapon"
WEAR = "weapon_HP"  # the figure for what a weapon has lost
HINDRANCE = 0.3  # of putting its wielder out

_WOODEN = re.compile(r"club|staff|stave|\bsap\b|nunchaku|tonfa|whip|torch")
_BLADE = re.compile(r"sword|dagger|kni[fv]e|rapier|scimitar|falchion|kukri|blade|katana|wakizashi|cutlass|chain")
_ALL_METAL = re.compile(r"mace|gauntlet")
_POINTS = {"light": 2, "one-handed": 5, "two-handed": 10}


class Make(NamedTuple):
    material: str
    hardness: int
    points: int


def make_of(weapon: Attack) -> Make:
    """Of a Medium weapon. An axe or a spear has a metal head, but is only as strong as its haft."""
    name, points = weapon.name, _POINTS.get(weapon.grip, 5)
    hardness = 20 if "adamantine" in weapon.tags else 10 if _BLADE.search(name) or _ALL_METAL.search(name) else 5
    if _ALL_METAL.search(name):
        points = 10 if weapon.grip == "light" else 20
    plus = weapon.enhancement
    return Make("wooden" if _WOODEN.search(name) else "metal", hardness + 2 * plus, points + 10 * plus)


def weapon_of(sheet: Sheet, name: str) -> Attack | None:
    """The one of that name, or else the first that it fights with at close quarters."""
    held = [each for each in sheet.attacks if each.kind == "melee" and can_be_dropped(each)]
    return next((each for each in held if each.name == name), held[0] if held else None)


class Wear(Kind):
    def words(self, outcome: Outcome) -> str:
        return f"{outcome.amount} to a weapon" if outcome.amount != Dice() else f"{outcome.wear} a weapon"

    def purpose(self, outcome: Outcome) -> str:
        return "damage to the weapon"

    def passes_dr(self, outcome: Outcome) -> bool:
        return True

    def spares(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
        if not (weapon := weapon_of(target.sheet, delivery.ability.attack)):
            return "it holds no weapon"
        if outcome.to not in ("", make_of(weapon).material):
            return f"its {weapon.name} isn't {outcome.to}"
        return "its weapon is destroyed already" if target.has(RUINED) else ""

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        if not (weapon := weapon_of(target.sheet, delivery.ability.attack)):
            return target
        if outcome.wear in ("ruins", "destroys"):
            return _leave(target, RUINED if outcome.wear == "destroys" or target.has(BROKEN) else BROKEN, weapon, now)
        make, name = make_of(weapon), f"damaged {weapon.name}"
        through = max(0, outcome.amount.bonus - make.hardness)
        lost = through - sum(each.effect.figure(WEAR) for each in target.status.effects if each.name == name)
        words = "{} to its {}, less hardness {}: it has {} of {} hit points"
        now.say(
            target, words, outcome.amount.bonus, weapon.name, make.hardness, max(0, make.points - lost), make.points
        )
        if not through:
            return target
        target = take_off(target, lambda each: each.name == name, now, "")
        if lost >= make.points:
            return _leave(target, RUINED, weapon, now)
        target = put_on(target, Effect(name, (Modifier(WEAR, -lost),)), 0, now, cause=delivery.ability.name)
        broken = (2 * lost > make.points or outcome.wear == "breaks") and not target.has(BROKEN)
        return _leave(target, BROKEN, weapon, now) if broken else target

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        return "status"

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        return usual_points(victim) * HINDRANCE / (1 if outcome.amount == Dice() else ROUNDS)


def _leave(wielder: Creature, state: str, weapon: Attack, now: Moment) -> Creature:
    wielder = take_off(wielder, lambda each: each.name == BROKEN, now, "")
    return put_on(wielder, now.catalogue.get(state) or Effect(state), 0, now, cause=weapon.name)
