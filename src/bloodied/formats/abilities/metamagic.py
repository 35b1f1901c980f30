"""The spells that a sorcerer's feats let it cast from higher slots, which its block doesn't list."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.spell_ranks import works_on_anyone

# What each feat puts before a spell's name, and the levels that it adds
FEATS = {"quicken spell": ("quickened ", 4), "maximize spell": ("maximized ", 3), "empower spell": ("empowered ", 2)}

_BUFFS = ("haste", "greater invisibility", "displacement", "mirror image", "blur", "shield", "divine favor")


class Altered(NamedTuple):
    prefix: str
    spell: str
    uses: int


def best_uses(feats: Collection[str], known: Mapping[Ability, int], slots: Mapping[int, int]) -> Iterator[Altered]:
    """For each feat, the one spell that gains most by it. `known` gives each played spell's level."""
    for prefix, cost in (FEATS[feat] for feat in FEATS if feat in feats):
        fitting = [each for each, level in known.items() if level + cost in slots]
        hostile = [each for each in fitting if each.on == "foes" and works_on_anyone(each)]
        worths = {each: (_points(each), known[each]) for each in hostile or [it for it in fitting if it.name in _BUFFS]}
        best = max(worths, key=worths.__getitem__, default=None)
        if best and (_points(best) or prefix == "quickened "):
            yield Altered(prefix, best.name, slots[known[best] + cost])


def _points(spell: Ability) -> float:
    """Of its dice, on all that it catches."""
    rolled = (each.average for each in spell.outcomes if each.kind == "damage" and each.amount.terms)
    return max(rolled, default=0) * spell.shots * spell.targets
