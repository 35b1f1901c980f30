"""Which of the spells that no rule runs their caster would pass over for something better."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bloodied.core.abilities import Ability
from bloodied.core.clock import ROUND
from bloodied.core.files import packaged_toml
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.spells import CHANGED, formula_for
from bloodied.formats.abilities.weights import ROUNDS

SPONTANEOUS = "each spell known may use all the slots of its level"  # as a sheet's assumptions have it
OUTCLASSED = "it has better to do"

_NARROW = re.compile(r"hit dice|silenced|feebleminded|^walled-off|in-darkness", re.I)
_LASTING = re.compile(r"\b(?:wall|barrier|cloud|cloudkill|fog|pit|tentacles|forcecage|gravity|delayed blast|web)\b")


@cache
def _levels() -> dict[str, int]:
    table = packaged_toml(Path(__file__).with_name("spell_levels.toml"))
    return {name: int(level) for level, names in table.items() for name in names}


def level_of(name: str) -> int | None:
    formula = formula_for(name)
    return formula.level if formula else _levels().get(name)


def is_outclassed(name: str, level: int | None, challenge: float, abilities: Iterable[Ability]) -> bool:
    """If it is two levels below the best of a wizard of that CR, or played spells as high can fill the fight."""
    if level is None or name.startswith("quickened ") or harmless("strong_spells", name):
        return False
    beneath = level <= max(challenge / 3, challenge / 2 - 1)
    return beneath or can_fill_a_fight(level, abilities)


def can_fill_a_fight(level: int, abilities: Iterable[Ability]) -> bool:
    """With played attack or summoning spells of this level or higher."""
    return sum(each.uses or ROUNDS for each in _rivals(level, abilities)) >= ROUNDS


def in_stopped_time(abilities: Iterable[Ability]) -> list[Ability]:
    """Its played spells that need no foe to aim at and that last, the highest first. Long buffs are up already."""

    def serves(spell: Ability) -> bool:
        if spell.trigger != "action" or spell.is_consumable:
            return False
        if any(each.kind == "summon" for each in spell.outcomes):
            return True
        formula = formula_for(spell.name)
        brief = any(each.lasts and each.lasts.unit == ROUND for each in spell.outcomes)
        return bool(formula) and bool(_LASTING.search(spell.name) if spell.on == "foes" else brief)

    return sorted(filter(serves, abilities), key=lambda each: -(level_of(each.name) or 9))


def works_on_anyone(spell: Ability) -> bool:
    """A charm, a sleep or a silence may find nobody to work on, and a wall only puts the fight off."""
    formula = formula_for(spell.name)
    if not formula or formula.decisive or CHANGED in spell.text:
        return False
    if spell.wary or _NARROW.search(f"{formula.does} {' '.join(formula.only)}"):
        return False
    return spell.on == "foes" or any(outcome.kind == "summon" for outcome in spell.outcomes)


def _rivals(level: int, abilities: Iterable[Ability]) -> Iterable[Ability]:
    for each in abilities:
        cast = each.trigger == "action" and not each.is_consumable
        if cast and works_on_anyone(each) and (level_of(each.name) or 0) >= level:
            yield each
