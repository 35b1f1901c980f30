"""What a creature has only for the start of a fight, as abilities for the lab's copy of its sheet."""

import re
from collections.abc import Collection
from dataclasses import replace

from bloodied.core.abilities import Ability, Outcome
from bloodied.core.clock import MINUTE, ROUND
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.sheet import Attack, Sheet
from bloodied.core.whom import unmet
from bloodied.formats.abilities.coverage import COMBAT_GEAR, decisive
from bloodied.formats.abilities.descriptions.whom import sorts_in
from bloodied.formats.abilities.judging.armoury import BANE
from bloodied.formats.abilities.judging.charges import CHARGING, charge_in
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.weights import best_routine, blows
from bloodied.games import DND35

_CHARGE = re.compile(r"([a-z ]+?)s?(?: \+[0-9]{1,2})?[;,] ([1-9][0-9]?d(?:[468]|1[02])(?:\+[0-9]{1,3})?)")
_BANE_ARROWS = re.compile(r"\+1 ([a-z ]+)[- ]bane (?:arrow|bolt|bullet)s?")


def _charge(name: str, attack: Attack, dealt: Dice) -> Ability:
    """It waits a minute, and so comes once in each fight."""
    harms = (Outcome("damage", dealt, "weapon"), *(Outcome("damage", *each) for each in attack.extras))
    bonus, waits = attack.bonuses[0] + CHARGING, Dice((), MINUTE // ROUND)
    return Ability(name, f"{name} ({dealt})", "action", harms, recharge=waits, touch="melee", attack_bonus=bonus)


def _plain_blow(sheet: Sheet, name: str) -> Attack | None:
    """An ability that rolls its own attack can't bring an attack's riders."""
    named = (each for each in sheet.attacks if each.kind == "melee" and name in each.name and each.bonuses)
    return max((each for each in named if not each.riders and not each.touch), key=lambda it: it.bonuses, default=None)


def powerful_charge(sheet: Sheet) -> Sheet:
    name = "powerful charge"
    printed = next((each for each in sheet.abilities if each.name == name), None)
    told = printed and _CHARGE.fullmatch(printed.left_out.lower())
    if not told or not (attack := _plain_blow(sheet, told[1])) or name not in decisive(sheet):
        return sheet
    charge = _charge(name, attack, parse_dice(told[2]))
    return replace(sheet, abilities=tuple(charge if each is printed else each for each in sheet.abilities))


def described_charge(sheet: Sheet) -> Sheet:
    """A powerful charge by any other name."""
    for each in sheet.abilities:
        told = None if each.trigger else charge_in(each.left_out.lower(), sheet)
        if told and told.is_plain and each.name in decisive(sheet):
            charge = _charge(each.name, told.attack, told.dealt)
            return replace(sheet, abilities=tuple(charge if it is each else it for it in sheet.abilities))
    return sheet


def spirited_charge(sheet: Sheet) -> Sheet:
    name = "spirited charge"
    if not sheet.has(name) or not (lance := _plain_blow(sheet, "lance")):
        return sheet
    abilities = (*sheet.abilities, _charge(name, lance, lance.damage.times(3)))
    return replace(sheet, abilities=abilities, feats=tuple(each for each in sheet.feats if each != name))


def bane_arrows(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    """For an archer whose only telling gear they are: a bonus for as many rounds as they last."""
    gear = next((each for each in sheet.abilities if each.name == COMBAT_GEAR), None)
    shots = blows(best_routine(sheet))
    if not gear or not foes or not shots or shots[0][0].kind != "ranged" or sheet.game == DND35.name:
        return sheet
    quiver = [_BANE_ARROWS.fullmatch(each) for each in gear.left_out.lower().split(", ")]
    sorts = {each[0]: sorts_in(each[1]) for each in quiver if each}
    met = {item: [bool(sort) and not unmet([sort], foe, (), None) for foe in foes] for item, sort in sorts.items()}
    useful = [item for item, whom in met.items() if any(whom)]
    if not all(quiver) or len(useful) != 1 or not all(met[useful[0]]):
        return sheet
    count = re.search(rf"{re.escape(useful[0])} \(([0-9]+)\)", " ".join(sheet.source.lower().split()))
    if not count:
        return sheet
    rounds, plus = max(1, round(int(count[1]) / len(shots))), int(not shots[0][0].enhancement)
    figures = f"attack=+{2 + plus} damage=+{BANE + plus} for {rounds} rounds"
    loosed = written("bane arrows", ["free action", "self", figures, "1/day"])
    return replace(sheet, abilities=tuple(loosed if each is gear else each for each in sheet.abilities))
