"""A block's combat gear and special qualities, which are only shown."""

import re
from collections.abc import Iterator

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.coverage import COMBAT_GEAR, MINOR_GEAR
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.reading import written
from bloodied.formats.words import plain, split, unbracketed

_HOLDS_A_SPELL = re.compile(r"(?:wand|scroll|potion|oil)s? of (.+)")


def combat_gear(text: str) -> Iterator[Ability]:
    """Two lists, of what may decide a fight and of the rest. The lab spends neither."""
    items = [item for item in (unbracketed(each).strip(" .") for each in split(plain(text))) if item]
    for name, minor in ((COMBAT_GEAR, False), (MINOR_GEAR, True)):
        if listed := [item for item in items if _is_minor(item) == minor]:
            yield written(name, (), [", ".join(listed)])


def _is_minor(item: str) -> bool:
    spell = _HOLDS_A_SPELL.fullmatch(item)
    return harmless("gear", item) or any(harmless(group, spell[1] if spell else item) for group in ("spells", "aids"))


def may_fight(quality: str) -> bool:
    """For an item of a block's SQ line. Most, such as wild empathy, have no part in a fight."""
    words = plain(quality).strip(" .")
    name = re.sub(r" [+0-9].*", "", unbracketed(words))
    return not (harmless("qualities", words) or any(harmless(group, name) for group in ("qualities", "abilities")))
