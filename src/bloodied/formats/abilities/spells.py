"""The core spells, each worked out for a caster."""

import re

from bloodied.combat.effects.spells import METAMAGIC, Formula
from bloodied.core.abilities import Ability
from bloodied.core.dice import parse_dice
from bloodied.formats.abilities.reading import written
from bloodied.formats.dialect import game_in_use

__all__ = ["CURES", "METAMAGIC", "SWIFT", "VANISHING", "WARDS_OFF", "cast", "formula_for", "has_save", "reprisal_of"]

CURES = {f"cure {wounds} wounds": tier for tier, wounds in enumerate(("light", "moderate", "serious", "critical"), 1)}
SWIFT = "it is cast as a swift action"
CHANGED = "its block changes it:"  # starts the words in its brackets that aren't understood
CASTER_LEVEL = r"\b(?:cl|caster level) ([1-9][0-9]?)"
VANISHING = "quickened invisibility"
SHIELDS = {"fire shield": "fire", "vitriolic mist": "acid", "thorn body": "piercing"}  # and the harm of each
# The four auras, and whom each harms as they strike
WARDS_OFF = {"holy aura": "evil", "unholy aura": "good", "shield of law": "chaotic", "cloak of chaos": "lawful"}

_REPRISALS = {
    "holy aura": "blinded, Fort",
    "unholy aura": "1d6 Str, Fort",
    "shield of law": "slowed for {} rounds, Will",
    "cloak of chaos": "confused for 1 round, mind-affecting, Will",
}
_SAVE = re.compile(r"(?<!until a )\b(Fort|Reflex|Will)\b")
_FIGURE = re.compile(r"\{(?:([0-9]+)\*)?\(?cl(?:([+-][0-9]+)\))?(?:/([0-9]+))?(?::([0-9]+))?(-[0-9])?\}")
_DICE = re.compile(r"(?<![+])\b[0-9]+d[0-9]+(?:\+[0-9]+)?(?![0-9+d]| rounds| minutes)")


def formula_for(name: str) -> Formula | None:
    return game_in_use().spells.formula_for(name)


def is_swift(name: str) -> bool:
    return game_in_use().spells.is_swift(name)


def has_save(name: str) -> bool:
    """Healing has one only against the undead, so its DC may be left out."""
    formula = formula_for(name)
    return bool(formula and _SAVE.search(formula.does) and "positive" not in formula.kinds)


def reprisal_of(aura: str, caster_level: int, dc: int) -> Ability:
    """What one of the four auras does to those whom it wards off, as they strike."""
    does = _REPRISALS[aura].format(caster_level)
    return written(f"the reprisal of {aura}", ["when hit in melee", does, f"DC {dc}", f"only {WARDS_OFF[aura]}"])


def cast(
    name: str,
    caster_level: int,
    dc: int,
    uses: int,
    how: str = "",
    energy: str = "",
    affinity: str = "",
    row: str = "",
    swift: bool = False,
) -> Ability:
    """A spell of the table. `uses` is 0 for at will, and `how` is more words for its brackets, such as "self".

    `row` names its formula, where this caster's isn't the one of its own name. With `swift`, it takes no action.
    `energy` is its caster's choice, where it has one. `affinity` is an energy with which it deals 1 more for each die.
    """
    formula = formula_for(row or name)
    if not formula:
        return written(name, (), [name])

    def worked_out(figure: re.Match[str]) -> str:
        step, ahead, per, most, less = (int(each or 0) for each in figure.groups())
        least = 0 if re.search(r"d[0-9]+\+$", formula.does[: figure.start()]) else 1
        amount = (step or 1) * max(least, (caster_level + ahead) // (per or 1)) + less
        return str(min(amount, most or amount))

    usual_dc = 10 + formula.level + formula.level // 2  # for the lowest score that can cast it
    does = _SAVE.sub(rf"\1 DC {dc or usual_dc}", _FIGURE.sub(worked_out, formula.does))
    if energy and "another energy" in formula.but:
        does = does.replace("fire", energy)
    if affinity:
        rolls = rf"\b([0-9]+)d[0-9]+(?:\+[0-9]+)?(?= {affinity}\b)"
        does = re.sub(rolls, lambda roll: str(parse_dice(roll[0]).plus(int(roll[1]))), does)
    if "maximized " in name:
        does = _DICE.sub(lambda roll: str(parse_dice(roll[0]).maximum), does)
    phrases = [does, "empowered" if "empowered " in name else "", "extended" if "extended " in name else "", how]
    phrases += [f"CL {caster_level}" if formula.sr or formula.natural else "", f"{uses}/day" if uses else ""]
    if swift:
        return written(
            name,
            [
                "free action",
                "" if re.search(r"targets|\bself|\ball(?:y|ies)", does) else "1 target",
                "" if uses else "once a turn",
                *phrases,
            ],
            [formula.rest],
        )
    return written(name, phrases, [formula.rest, SWIFT if is_swift(name) else ""])
