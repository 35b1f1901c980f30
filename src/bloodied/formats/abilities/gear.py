"""A block's combat gear and special qualities."""

import re
from collections.abc import Iterator, Sequence

from bloodied.core.abilities import Ability
from bloodied.core.errors import Refused
from bloodied.formats.abilities.coverage import COMBAT_GEAR, MINOR_GEAR, idle_list
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.items import item
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.spell_ranks import is_outclassed, level_of
from bloodied.formats.abilities.spells import formula_for
from bloodied.formats.words import plain, split, unbracketed

_HOLDS_A_SPELL = re.compile(r"(?:wand|scroll|potion|oil)s? of (.+)")


def combat_gear(text: str, rating: float = 0, own: Sequence[Ability] = ()) -> Iterator[Ability]:
    """The items that hold a spell worth casting, and then two lists: what else may decide a fight, and the rest.

    `rating` is the creature's CR, and `own` its abilities, which may outclass an item.
    """
    lists: dict[str, list[str]] = {COMBAT_GEAR: [], MINOR_GEAR: []}
    for words in filter(None, (each.strip(" .") for each in split(plain(text)))):
        name = unbracketed(words).strip(" .")
        if "(whip)" in words:  # of the feather tokens, the one that fights
            lists[COMBAT_GEAR].append(f"whip {name}")
        elif _is_minor(name, rating, own):
            lists[MINOR_GEAR].append(name)
        elif ability := _played(words):
            yield ability
        else:
            lists[COMBAT_GEAR].append(name)
    yield from (written(name, (), [", ".join(items)]) for name, items in lists.items() if any(items))


def arms_among(gear: str) -> list[str]:
    """Those items of its other gear that belong with its combat gear."""
    return [each for each in split(plain(gear)) if harmless("arms", unbracketed(each).strip(" ."))]


def _played(words: str) -> Ability | None:
    if words == "boots of speed":
        return written(words, ["free action", "self", "hasted for 10 rounds", "1/day"], ["its rounds can be spread"])
    try:
        return item(words) or item(re.sub(r"s(?= \(|$)", "", words))
    except Refused:
        return None


def _is_minor(name: str, rating: float, own: Sequence[Ability]) -> bool:
    held = _HOLDS_A_SPELL.fullmatch(name)
    spell = held[1] if held else name
    if harmless("gear", name) or harmless("doses", name) or idle_list(spell) or harmless("aids", spell):
        return True
    level = None if formula_for(spell) else level_of(spell)
    return is_outclassed(spell, level, rating, own)


def may_fight(quality: str) -> bool:
    """For an item of a block's SQ line. Most, such as wild empathy, have no part in a fight."""
    words = plain(quality).strip(" .")
    name = re.sub(r" [+0-9].*", "", unbracketed(words))
    return not (harmless("qualities", words) or any(harmless(group, name) for group in ("qualities", "abilities")))
