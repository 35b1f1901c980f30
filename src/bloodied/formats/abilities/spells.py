"""The core spells, each worked out for a caster."""

import re
from functools import cache
from pathlib import Path

import msgspec

from bloodied.core.abilities import Ability
from bloodied.core.dice import parse_dice
from bloodied.core.files import packaged_toml
from bloodied.formats.abilities.reading import written

CURES = {f"cure {wounds} wounds": tier for tier, wounds in enumerate(("light", "moderate", "serious", "critical"), 1)}
METAMAGIC = re.compile(r"(?:(?:empowered|maximized|quickened|extended|enlarged|widened|stilled|silenced|heightened) )*")
SWIFT = "it is cast as a swift action"

_SAVE = re.compile(r"\b(Fort|Reflex|Will)\b")
_DICE = re.compile(r"\b[0-9]+d[0-9]+(?:\+[0-9]+)?(?![0-9+]| rounds| minutes)")
_OTHER_NAMES = {
    "blindness": "blindness/deafness",
    "melf's acid arrow": "acid arrow",
    "tasha's hideous laughter": "hideous laughter",
    "mass enlarge": "mass enlarge person",
    "improved invisibility": "greater invisibility",
    "remove blindness": "remove blindness/deafness",
}


class Formula(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A row of spells.toml, which explains the fields."""

    level: int
    does: str
    ahead: int = 0
    per: int = 1
    step: int = 1
    most: int = 1
    sr: bool = True
    but: str = ""
    decisive: bool = False


@cache
def formulas() -> dict[str, Formula]:
    return msgspec.convert(packaged_toml(Path(__file__).with_name("spells.toml")), dict[str, Formula])


def formula_for(name: str) -> Formula | None:
    """Whatever metamagic the name starts with."""
    bare = METAMAGIC.sub("", name, count=1)
    return formulas().get(_OTHER_NAMES.get(bare, bare))


def has_save(name: str) -> bool:
    formula = formula_for(name)
    return bool(formula and _SAVE.search(formula.does))


def cast(name: str, caster_level: int, dc: int, uses: int, how: str = "") -> Ability:
    """A spell of the table. `uses` is 0 for at will, and `how` is more words for its brackets, such as "self"."""
    formula = formula_for(name)
    if not formula:
        return written(name, (), [name])
    figure = min(formula.most, formula.step * max(1, (caster_level + formula.ahead) // formula.per))
    does = _SAVE.sub(rf"\1 DC {dc}", formula.does.format(cl=caster_level, n=figure))
    if "maximized " in name:
        does = _DICE.sub(lambda roll: str(parse_dice(roll[0]).maximum), does)
    elif "empowered " in name:
        does = _DICE.sub(_half_again, does)
    phrases = [does, how, f"CL {caster_level}" if formula.sr else "", f"{uses}/day" if uses else ""]
    if name in ("poison", "energy drain"):  # as abilities, these come with a hit
        phrases.append("an action")
    return written(name, phrases, [formula.but, SWIFT if "quickened " in name else ""])


def _half_again(roll: re.Match[str]) -> str:
    """Half as many dice again, with the odd half die as its average."""
    given = parse_dice(roll[0])
    number, sides = given.terms[0]
    bonus = given.bonus * 3 // 2 + number % 2 * (sides + 1) // 4
    return f"{number * 3 // 2}d{sides}" + (f"+{bonus}" if bonus else "")
