"""A sample party of six, legal at every level. A dwarf or an elf stays at the top level of its class."""

from collections import Counter
from itertools import cycle, islice
from typing import NamedTuple

from bloodied.combat.contract.game import Fields
from bloodied.games.old_school.tables import CLASSES, modifier

SCORES = ("str", "int", "wis", "dex", "con", "cha")
WEAPON_AT, ARMOUR_AT = (4, 8, 12), (6, 10)  # the levels at which each gains a plus


class SampleKit(NamedTuple):
    scores: tuple[int, ...]
    armor: str
    weapon: tuple[str, int]  # and the sides of its die
    missile: tuple[str, int] | None = None
    spells: tuple[tuple[str, ...], ...] = ()  # for each level of spell, those that fill its slots in turn


_ARCANE = (
    ("sleep", "magic missile", "magic missile"),
    ("mirror image", "web"),
    ("fire ball", "lightning bolt"),
    (),
    ("hold monster",),
    ("disintegrate", "death spell", "stone to flesh"),
)
_CURES = {"cure light wounds": "1", "cure serious wounds": "2"}
_DIVINE = (
    ("cure light wounds",),
    ("hold person", "bless"),
    ("striking", "cure disease"),
    ("cure serious wounds", "neutralize poison", "cure serious wounds"),
)
CAREERS = {
    "fighter": SampleKit((16, 9, 10, 11, 13, 10), "plate", ("sword", 8), ("short bow", 6)),
    "dwarf": SampleKit((14, 9, 11, 9, 15, 8), "plate", ("sword", 8), ("sling", 4)),
    "cleric": SampleKit((12, 9, 15, 10, 11, 12), "plate", ("mace", 6), ("sling", 4), _DIVINE),
    "elf": SampleKit((13, 14, 9, 12, 10, 11), "chain", ("sword", 8), ("long bow", 6), _ARCANE),
    "thief": SampleKit((10, 12, 9, 16, 11, 11), "leather", ("sword", 8), ("short bow", 6)),
    "magic-user": SampleKit((8, 16, 11, 13, 10, 10), "", ("dagger", 4), None, _ARCANE),
}
FIGHT = (
    "add sample:3",
    "add ogre",
    "add 4 goblin",
    "fight party=2 foes=5",
    "fighter 7",
    "thief 4",
    "next",
    "goblin1 5",
    "ogre 6",
)


def sample(career: str, level: int) -> Fields:
    kit, top = CAREERS[career], CLASSES[career].top
    strength, (weapon, die) = modifier(kit.scores[0]), kit.weapon
    plus, warded = sum(level >= each for each in WEAPON_AT), sum(level >= each for each in ARMOUR_AT)
    melee = [f"{f'+{plus} ' if plus else ''}{weapon} (1d{die}{strength + plus:+})"]
    if not plus and career != "cleric":  # whose order forbids a point
        melee = [*melee[: weapon != "dagger"], f"silver dagger (1d4{strength:+})"]
    slots = zip(kit.spells, CLASSES[career].spells(level), strict=False)
    casts = Counter(spell for choices, number in slots for spell in islice(cycle(choices), number))
    return {
        "name": career.capitalize(),
        "class": career,
        "level": min(level, top),
        "alignment": "neutral" if career in ("thief", "elf") else "lawful",
        "type": "humanoid",
        **dict(zip(SCORES, kit.scores, strict=True)),
        "armor": f"+{warded} {kit.armor}" if warded and kit.armor else kit.armor,
        "shield": kit.armor in ("plate", "chain"),
        "melee": melee,
        "ranged": "{} (1d{})".format(*kit.missile) if kit.missile else "",
        "cures": {tier: casts[spell] for spell, tier in _CURES.items()},
        "spells": [f"{spell} ({number}/day)" for spell, number in casts.items() if spell not in _CURES],
        "notes": f"It is level {top}, the highest for its class." if level > top else "",
    }
