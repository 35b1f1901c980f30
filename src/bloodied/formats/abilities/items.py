"""Potions, scrolls and wands that hold a core spell: "wand of magic missile (CL 3, 20 charges)"."""

import re

from bloodied.combat.contract.deeds import RAISE_DEAD
from bloodied.combat.effects.spells import ANOTHER
from bloodied.core.abilities import USED_UP, Ability
from bloodied.core.errors import Refused
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.spells import CURES, cast, formula_for
from bloodied.formats.dialect import game_in_use
from bloodied.formats.words import plain, split

FULL_WAND = 50
MOST_CHARGES = 200

DRUNK = re.compile(r"\b(?:potion|elixir)")
_ITEM = re.compile(
    rf"(?:([0-9]{{1,3}}|an?) )?({ANOTHER})(potion|oil|elixir|scroll|wand)s? of ([^()]{{1,80}}?)(?: ?\(([^()]*)\))?"
)
_FIGURE = re.compile(
    r"(?:cl|caster level) ?(?P<level>[1-9][0-9]?)(?:st|nd|rd|th)?|dc ?(?P<dc>[1-9][0-9]?)"
    r"|x?(?P<charges>[0-9]{1,6})(?: (?:charge|dose)s?(?: left| remaining)?)?"
)
_SEVERAL = re.compile(r"([0-9]{1,6}) (potion|oil|elixir|scroll)s?\b([^(),]{0,80}?)(?: ?\((.*)\))?", re.I)
_COUNT = re.compile(r"\b[0-9]+ (charge|dose)s?\b|\b[0-9]+/day\b", re.I)


def item(words: str) -> Ability | None:
    """None if the game runs no such spell, or if the brackets say more than a number, a caster level and a DC.

    Left out, the caster level is the lowest that can cast the spell.
    """
    if not (found := _ITEM.fullmatch(plain(words).strip(" ."))):
        return None
    number, another, vessel, spell, brackets = found.groups("")
    matches = [_FIGURE.fullmatch(phrase) for phrase in split(brackets)]
    figures = {key: int(value) for match in matches if match for key, value in match.groupdict().items() if value}
    name, game = f"{another}{vessel} of {spell}", game_in_use()
    if not game.has_dcs and (vessel, spell) == ("potion", "healing"):
        spell = "cure light wounds"
    formula = formula_for(spell)
    if not all(matches) or not (formula or (spell in CURES and CURES[spell] <= game.cure_tiers)):
        return None
    if vessel == "wand" and "charges" not in figures and not game.has_dcs:
        raise Refused(f"{name}: say how many charges it has, as in '{name} (12 charges)'.")
    charges = figures.get("charges", FULL_WAND if vessel == "wand" else 1) * (int(number) if number.isdecimal() else 1)
    if not 1 <= charges <= MOST_CHARGES:
        raise Refused(f"{name}: {charges} is outside the range of 1 to {MOST_CHARGES} charges.")
    level = figures.get("level", max(1, 2 * (formula.level if formula else CURES[spell]) - 1))
    breathed = formula and formula.area  # an elixir of fire breath is drunk, but harms others
    how = ("self, " if vessel in ("potion", "elixir") and not breathed else "") + _charges(charges)
    if formula:
        return cast(name, level, figures.get("dc", 0), 0, how, row=spell)
    return written(name, (f"cure tier {CURES[spell]}, 1 ally, CL {level}", how))


def _charges(number: int, word: str = "charge") -> str:
    return f"{number} {word}{'s' * (number != 1)}"


def with_charges(text: str, number: int) -> str:
    """An item's words, with that many in place of what they said."""
    if _COUNT.search(text):
        return _COUNT.sub(lambda found: _charges(number, found[1] or "charge"), text, count=1)
    return text.replace("(", f"({_charges(number)}, ", 1)


def in_the_singular(words: str) -> str:
    """ "2 potions of flying" as "potion of flying (2 charges)", whether or not a rule runs it."""
    if not (found := _SEVERAL.fullmatch(words.strip())) or _COUNT.search(found[4] or ""):
        return words
    number, vessel, rest, brackets = found.groups("")
    return f"{vessel}{rest} ({', '.join(filter(None, (_charges(int(number)), brackets)))})"


def as_carried(ability: Ability) -> Ability:
    """An item's charges are counted even if no rule runs it, and what only mends is for allies or its drinker."""
    if not ability.trigger and not ability.uses:
        count = re.search(r"\b([0-9]{1,3}) (?:charge|dose)s?\b", ability.text)
        charges = int(count[1]) if count else int(bool(USED_UP.search(ability.name)))
        daily = re.search(r"\b([0-9]{1,2})/day\b", ability.text) if ability.name == RAISE_DEAD else None
        return ability._replace(uses=int(daily[1]) if daily else charges, charges=bool(charges))
    if ability.trigger != "action":
        return ability
    if not ability.is_consumable:
        heals = bool(ability.outcomes) and all(each.kind in ("heal", "cure") for each in ability.outcomes)
        return ability._replace(on="allies") if heals and ability.on == "foes" else ability
    if DRUNK.search(ability.name) and not ability.dc and not ability.touch and ability.targets == 1:
        return ability._replace(on="self")
    mends = all(each.kind in ("heal", "cure", "restore", "end") for each in ability.outcomes)
    return ability._replace(on="allies") if mends and ability.on == "foes" else ability
