"""The blows that a creature strikes as it dies."""

import re

from bloodied.core.abilities import Ability
from bloodied.core.sheet import Attack
from bloodied.formats.abilities.descriptions.sentences import stem
from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special.cues import WHO, is_colour, sentences_of
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower

_DIES = re.compile(
    rf"\b(?:when|if|as) {WHO} (?:is (?:killed|slain|destroyed)|dies)|\b(?:immediately )?(?:upon|before"
    rf"|after) (?:dying|death"
    r"|being (?:killed|slain))"
)
_STRIKES = re.compile(
    r"\b(?:makes?|gets?|takes?) (?:a|one|a single) (?:final |last |immediate )?(?:(full)[ -]|(\w+) )?attack(?: action)?"
    r"(?: as an? (?:free|immediate) action)?(?: (?:against|on|at) [\w ]+)?(?: as an? (?:free|immediate) action)?"
)
_WHOM = re.compile(r"^if more than one creature is within reach, roll randomly")


def last_blows(power: PrintedPower) -> ReadPower | None:
    sentences = sentences_of(power)
    told = _STRIKES.search(whole := ". ".join(sentences))
    rests = (_STRIKES.sub("~", _DIES.sub("~", each)) for each in sentences if not _WHOM.search(each))
    if not told or not _DIES.search(whole) or not all(map(is_colour, rests)):
        return None
    routine = [each for each in power.owner.attacks if each.kind == "melee" and each.bonuses and not each.routine]
    if not told[1]:
        meant = [each for each in routine if stem(each.name) == told[2]] or routine
        routine = [each._replace(number=1, bonuses=each.bonuses[:1]) for each in meant[:1]]
    abilities = [
        _blow(f"{power.name} {each.name}" if place else power.name, each) for place, each in enumerate(routine)
    ]
    return ReadPower(abilities) if abilities and all(each.trigger for each in abilities) else None


def _blow(name: str, attack: Attack) -> Ability:
    """Its later swings have the mean of their bonuses."""
    swings, bonus = attack.number * len(attack.bonuses), max(0, sum(attack.bonuses) // len(attack.bonuses))
    harms = [
        f"{attack.damage} {attack.energy or 'weapon'}",
        *(f"{it.damage} {it.energy or 'weapon'}" for it in attack.extras),
    ]
    brings = [f"brings {each}" for each in attack.riders if each not in ("grab", "trip")]
    details = ["its target must be within reach"]
    return written(name, ["as it dies", "1 target", f"{swings} hits +{bonus}", *harms, *brings, by_hand(details)])
