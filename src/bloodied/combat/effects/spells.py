"""A game's spells: what each does, and what its text says of it however a sheet has worded it."""

import re
from typing import Literal

import msgspec

from bloodied.core.abilities import ONLY_A_GUESS, Ability

METAMAGIC = re.compile(r"(?:(?:empowered|maximized|quickened|extended|enlarged|widened|stilled|silenced|heightened) )*")

ANOTHER = "(?:second |third |fourth )?"  # tells an item from another of its name, whose figures differ
ITEM = re.compile(rf"^{ANOTHER}(?:potion|oil|elixir|scroll|wand|staff|rod) of ")  # before the spell that it holds
AGAIN = " again"  # after its name, for the strikes of later turns

_OTHER_NAMES = {
    "blindness": "blindness/deafness",
    "melf's acid arrow": "acid arrow",
    "tasha's hideous laughter": "hideous laughter",
    "evard's black tentacles": "black tentacles",
    "otiluke's resilient sphere": "resilient sphere",
    "mass enlarge": "mass enlarge person",
    "improved invisibility": "greater invisibility",
    "remove blindness": "remove blindness/deafness",
}


class Formula(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A row of spells.toml, which explains the fields."""

    level: int
    does: str
    only: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    area: bool = False
    sr: bool = True
    but: str = ""
    decisive: bool = False
    natural: bool = False
    guess: str = ""
    by_hand: bool = False
    again: Literal["", "freely", "with an action", "once"] = ""
    aim: int = 0

    @property
    def rest(self) -> str:
        """What its brackets give as not modelled."""
        return ONLY_A_GUESS * self.by_hand + self.but


def _bare(name: str) -> str:
    bare = METAMAGIC.sub("", ITEM.sub("", name, count=1), count=1).removesuffix(AGAIN)
    return _OTHER_NAMES.get(bare, bare)


class Spellbook(dict[str, Formula]):
    def formula_for(self, name: str) -> Formula | None:
        """Whatever item or metamagic the name starts with."""
        return self.get(_bare(name))

    def level_of(self, name: str) -> int | None:
        formula = self.formula_for(name)
        return formula.level if formula else None

    def is_swift(self, name: str) -> bool:
        formula = self.formula_for(name)
        return name.startswith("quickened ") or bool(formula and "swift" in formula.kinds)

    def sorts_of(self, spell: Ability) -> list[str]:
        """Those by which a ward, such as a globe of invulnerability, may stop it."""
        formula = self.formula_for(spell.name)
        if not formula:
            return []
        return [
            f"spells of level {formula.level}",
            *["spells that can be turned"] * (not (formula.area or spell.touch or "conjured" in formula.kinds)),
        ]

    def as_spell(self, ability: Ability, caster_level: int) -> Ability:
        """If it has a spell's name, it has that spell's limits. `caster_level` is for one that gives none."""
        formula = self.formula_for(ability.name)
        free = ability.trigger == "aura" and (ability.says_once_a_turn or self.is_swift(ability.name))
        cast = ability.trigger == "action" or free
        if not formula or not cast or (formula.natural and not (ability.caster_level or ability.concentration)):
            return ability
        # Energy drain feeds the undead, whom its name alone would spare.
        name = "spell" if any(each.kind == "energy-drain" for each in ability.outcomes) else _bare(ability.name)
        kinds = (*ability.kinds, *formula.kinds, "spell", name, *([] if formula.area else ["targeted"]))
        outcomes = (
            each._replace(kind="channel", to="positive") if each.kind == "heal" and "positive" in kinds else each
            for each in ability.outcomes
        )
        return ability._replace(
            outcomes=tuple(outcomes),
            only=(*ability.only, *formula.only),
            kinds=tuple(each for each in dict.fromkeys(kinds) if each != "unknown spell"),
            caster_level=(ability.caster_level or caster_level) if formula.sr else 0,
        )
