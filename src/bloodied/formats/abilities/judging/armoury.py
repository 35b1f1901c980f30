"""The powers that a weapon's name tells of, and which its printed damage leaves out."""

import re
from collections.abc import Iterator

from bloodied.core.abilities import Ability
from bloodied.core.sheet import Attack, Sheet
from bloodied.formats.abilities.descriptions.whom import sorts_in
from bloodied.formats.abilities.gaps import Gap, weighed
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.weights import ROUNDS, a_round, damage, routines

BANE = 9  # points a hit: 2d6, and 2 for the enhancement

WORN = 9  # of a fighter's AC, what armour and a shield give

_OPPOSED = {"holy": "evil", "unholy": "good", "axiomatic": "chaotic", "anarchic": "lawful", "disruption": "undead"}
_SOME_FOES = re.compile(
    rf"\b(?:{'|'.join(_OPPOSED)}|(?:(?:evil|good|lawful|chaotic|magical|monstrous) )?\w+[- ]bane)\b"
)
_SLIGHT = re.compile(r"\b(?:burst|thundering|vicious)\b")
_STRONG = re.compile(
    r"\b(?:vorpal|wounding|dancing|brilliant energy|spell[- ]storing|of (?:subtlety|life stealing|terror|smiting|venom"
    r"|puncturing)|nine lives stealer|life-drinker|oathbow|sun blade|dwarven thrower)\b"
)


def of_weapons(sheet: Sheet) -> Iterator[Gap]:
    for attack in sheet.attacks:
        phrase = f"the powers of its {attack.name}"
        strong, (power, against) = _STRONG.search(attack.name), chosen_foes(attack)
        if strong and strong[0] not in attack.riders and not (strong[0] == "wounding" and attack.riders):
            yield weighed(phrase, _share_of(strong[0], attack, sheet) + (_gain(attack, sheet) if power else 0))
        elif power:
            yield weighed(phrase, _gain(attack, sheet))._replace(against=against)
        elif _SLIGHT.search(attack.name):
            yield weighed(phrase, 0.05)


def _share_of(power: str, attack: Attack, sheet: Sheet) -> float:
    """Of its damage. It is 1 for a power that figures don't bound."""
    routine = next(each for each in routines(sheet) if attack in each)
    if power == "wounding":  # each hit adds a point of bleed, for the rest of the fight
        return (damage([attack], sheet, more=ROUNDS - 1) - damage([attack], sheet)) / a_round(sheet)
    if power == "brilliant energy":
        through = damage([attack], sheet, WORN) - damage([attack], sheet)
        return (damage(routine, sheet) + through) / a_round(sheet) - 1
    if power == "dancing" and not any(each.is_spell and each.on == "foes" for each in sheet.abilities):
        other = max((damage(each, sheet) for each in routines(sheet) if attack not in each), default=0)
        return ((ROUNDS - 1) * other / a_round(sheet) - 1) / ROUNDS  # it takes a turn to set loose
    return 1


def weapon_rider(attack: Attack) -> Ability | None:
    """What a critical does with a weapon that can kill outright. A vorpal one needs a natural 20."""
    if "nine lives stealer" in attack.name:
        return written("nine lives stealer", ["on a hit", "death on a critical", "Fort DC 20", "only living"])
    if "vorpal" in attack.name and attack.threat == 20:
        return written("vorpal", ["on a hit", "death on a critical", "only living", "not ooze"])
    return None


def chosen_foes(attack: Attack) -> tuple[str, str]:
    """The power in its name that works on only some, such as "holy", and those in the words of `core.whom`."""
    found = _SOME_FOES.search(attack.name)
    return (found[0], _OPPOSED.get(found[0]) or sorts_in(found[0].replace("-", " "))) if found else ("", "")


def of_gear(phrase: str, items: list[str], sheet: Sheet) -> Gap:
    """Holy arrows and the like matter only against their own foes, and to one who would then rather shoot."""
    if not all(re.search(r"(?:arrow|bolt|bullet)s?$", each) and " of " not in each for each in items):
        return Gap(phrase, True)
    sorts = ["good" if "unholy" in each else "evil" if "holy" in each else sorts_in(each) for each in items]
    gain = max((_gain(attack, sheet) for attack in sheet.attacks if attack.kind == "ranged"), default=0)
    share = 1 if any("slaying" in each or "sleep" in each for each in items) else gain
    return weighed(phrase, share)._replace(against=" or ".join(dict.fromkeys(sorts)) if all(sorts) else "")


def _gain(attack: Attack, sheet: Sheet) -> float:
    """Over its best round, if this attack were the bane of its foes."""
    routine = next(each for each in routines(sheet) if attack in each)
    sneak = 1.75 * sheet.sneak
    more = damage([attack], sheet, 2, BANE + sneak) - damage([attack], sheet, more=sneak)
    return (damage(routine, sheet, more=sneak) + more) / a_round(sheet) - 1
