"""What classes and creature types give, for working out figures that a source leaves unsaid."""

import re
from collections import Counter
from typing import NamedTuple

from bloodied.core.sheet import base_attack
from bloodied.formats.dialect import game_in_use

# Pathfinder's racial hit die for each type. Attack bonus follows the die, as it does for classes.
TYPE_DICE = {
    **dict.fromkeys(("aberration", "animal", "humanoid", "ooze", "plant", "undead", "vermin", "giant", "elemental"), 8),
    **dict.fromkeys(("construct", "magical beast", "monstrous humanoid", "outsider"), 10),
    **{"dragon": 12, "fey": 6},
}
_SCHOOLS = "abjurer, conjurer, diviner, enchanter, evoker, illusionist, necromancer, transmuter, universalist"
_CLASSES = {
    (12, "fighting"): "barbarian, dwarven defender, stalwart defender",
    (12, "arcane"): "dragon disciple",
    (10, "fighting"): "fighter, paladin, antipaladin, ranger, warrior, cavalier, samurai, gunslinger, bloodrager, "
    "brawler, slayer, swashbuckler, duelist, arcane archer, eldritch knight, blackguard, hellknight, shifter",
    (8, "fighting"): "monk, psychic warrior, vigilante",
    (8, "divine"): "cleric, druid, oracle, inquisitor, warpriest, shaman, hunter, favored soul",
    (8, "skilled"): "rogue, thief, ninja, bard, skald, investigator, alchemist, assassin, shadowdancer, "
    "pathfinder chronicler, expert, aristocrat, scout",
    (8, "arcane"): "magus, summoner, kineticist, mesmerist, occultist, spiritualist, warlock, artificer",
    (
        6,
        "arcane",
    ): f"wizard, magic-user, sorcerer, witch, arcanist, psion, psychic, arcane trickster, loremaster, {_SCHOOLS}",
    (6, "divine"): "adept, mystic theurge",
    (6, "skilled"): "commoner",
}
CLASSES = {name: kind for kind, names in _CLASSES.items() for name in names.split(", ")}
# The common races' subtypes.
RACES = {
    **{name: name for name in ("human", "dwarf", "elf", "gnome", "halfling", "orc")},
    **{"drow": "elf", "half-elf": "elf, human", "half-orc": "human, orc", "goblin": "goblinoid"},
}
NPC_CLASSES = ("adept", "aristocrat", "commoner", "expert", "warrior")
_SHORT_NAMES = {
    **{"bbn": "barbarian", "barb": "barbarian", "brd": "bard", "clr": "cleric", "drd": "druid", "ftr": "fighter"},
    **{"mnk": "monk", "pal": "paladin", "pld": "paladin", "rgr": "ranger", "rog": "rogue", "rouge": "rogue"},
    **{"sor": "sorcerer", "sorc": "sorcerer", "sorceror": "sorcerer", "sorceress": "sorcerer", "wiz": "wizard"},
    **{"mage": "wizard", "magic user": "magic-user", "mu": "magic-user", "anti paladin": "antipaladin"},
}
_CLASS = "|".join(sorted(CLASSES, key=len, reverse=True))
_LEVELS = re.compile(
    rf"\b(?P<name>{_CLASS})(?: \([^()]{{1,60}}\))?(?: of [a-z' -]{{1,30}}?)? (?P<level>[0-9]{{1,2}})\b"
    rf"|\b(?P<nth>[0-9]{{1,2}})(?:st|nd|rd|th)[ -]level (?:[a-z-]{{1,20}} )??(?P<named>{_CLASS})\b"
    # Any other class, where its level ends the line or meets a slash.
    r"|\b(?!xp|cr|pg|mr|bestiary)(?P<other>[a-z]{3,20})(?: \([^()]{1,60}\))? (?P<tail>[0-9]{1,2})(?=/[a-z]|$)"
)
_MYTHIC_PATHS = ("archmage", "champion", "guardian", "hierophant", "marshal", "trickster")


class Levels(NamedTuple):
    name: str
    level: int


def class_named(words: str) -> str:
    """The class of that name or usual short name, or nothing."""
    return words if words in CLASSES else _SHORT_NAMES.get(words, "")


def class_die(name: str) -> int:
    """In the game being read. 0 for a class that isn't known."""
    return game_in_use().class_die(name) or CLASSES.get(name, (0, ""))[0]


def class_levels(line: str) -> list[Levels]:
    """From "human fighter 2/evoker 8" or "ogre, 4th-level barbarian"."""
    found = [
        Levels(match["name"] or match["named"] or match["other"], int(match["level"] or match["nth"] or match["tail"]))
        for match in _LEVELS.finditer(line)
    ]
    return [levels for levels in found if levels.level and levels.name not in _MYTHIC_PATHS]


def class_group(classes: list[Levels]) -> str:
    """That of the class with the most levels."""
    return CLASSES.get(max(classes, key=lambda levels: levels.level).name, (0, ""))[1] if classes else ""


def split_dice(dice: tuple[int, ...], classes: list[Levels], kind: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The class dice and the racial dice. Books list them in either order, so the racial ones are told by size."""
    racial = max(0, len(dice) - sum(levels.level for levels in classes))
    if racial in (0, len(dice)):
        return ((), dice) if racial else (dice, ())
    spare = Counter(dice)
    for name, level in classes:
        spare[class_die(name)] -= level
    sides = max(dict.fromkeys(dice), key=lambda die: (spare[die] >= racial, die == TYPE_DICE.get(kind)))
    places = sorted(range(len(dice)), key=lambda place: dice[place] != sides)
    return tuple(dice[place] for place in sorted(places[racial:])), tuple(dice[place] for place in places[:racial])


def derived_bab(class_dice: tuple[int, ...], racial_dice: tuple[int, ...]) -> int:
    """Each class, and the race, rounds down by itself."""
    classes = sum(base_attack((sides,) * number) for sides, number in Counter(class_dice).items())
    return classes + base_attack(racial_dice)
