"""The `spells` field: plain damage, as a table or as `fireball (5d6 fire, DC 14 ref, 3 targets, 2/day)`."""

import re
from collections.abc import Mapping

from bloodied.core.abilities import Save
from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import DamageShorthand
from bloodied.formats.values import energy, items, one_of, raw_text, text, whole
from bloodied.formats.words import NOTHING, printable

_SAVES: dict[str, Save] = {"fort": "fort", "fortitude": "fort", "ref": "ref", "reflex": "ref", "will": "will"}


def read_spells(value: object) -> tuple[DamageShorthand, ...]:
    listed = [item for item in items(value) if not isinstance(item, str) or text(item) not in NOTHING]
    if len(listed) > 20:
        raise Refused("a creature may have at most 20.")
    return tuple(_spell(item if isinstance(item, Mapping) else _spell_table(text(item))) for item in listed)


def _spell_table(item: str) -> dict[str, object]:
    found = re.fullmatch(
        r"(?P<name>[^(]+)\((?P<damage>[0-9d+-]+)(?: (?P<energy>[a-z]+))?(?:, dc (?P<dc>[0-9]+)(?: (?P<save>[a-z]+))?)?"
        r"(?:, (?P<targets>[0-9]+) targets?)?(?:, (?P<casts>[0-9]+)/day)?\)",
        item,
    )
    if not found:
        raise Refused(f"{quoted(item)} is not a spell such as 'fireball (5d6 fire, DC 14 ref, 3 targets, 2/day)'.")
    return {key: part for key, part in found.groupdict().items() if part}


def _spell(given: Mapping[str, object]) -> DamageShorthand:
    table = {one_of("spell field", DamageShorthand._fields)(key): value for key, value in given.items()}
    if not table.get("name") or "damage" not in table:
        raise Refused("each needs a name and damage.")
    return DamageShorthand(
        printable(raw_text(table["name"]))[:100].strip() or "spell",
        parse_dice(text(table["damage"])),
        energy(table["energy"]) if table.get("energy") else "",
        whole(0, 100)(table.get("dc", 0)),
        _SAVES[one_of("save", list(_SAVES))(table.get("save", "ref"))],
        whole(1, 100)(table.get("targets", 1)),
        whole(1, 100)(table.get("casts", 1)),
    )
