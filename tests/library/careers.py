"""What the sample characters of 3.5 and Pathfinder are both judged by."""

import re

import pytest

BEST = {"fighter": "str", "rogue": "dex", "cleric": "wis", "wizard": "int"}
GOOD_SAVES = {"fighter": "fort", "rogue": "ref", "cleric": "fort will", "wizard": "will"}
QUARTERS_OF_BAB = {"fighter": 4, "rogue": 3, "cleric": 3, "wizard": 2}

everyone = pytest.mark.parametrize(("name", "level"), [(name, level) for name in BEST for level in range(1, 21)])


def gear(sheet):
    """Each item's bonus, which is -1 for one that isn't even masterwork."""
    items = {}
    for item in sheet.notes.removeprefix("Gear: ").removesuffix(".").split(", "):
        plus = re.search(r"\+(\d)", item)
        items[re.sub(r"mwk |\+\d ?", "", item).strip()] = int(plus[1]) if plus else 0 if "mwk" in item else -1
    return items


def given(sheet, figure, kind):
    return sum(each.amount for each in sheet.bonuses if (each.stat, each.type) == (figure, kind))


def own_score(sheet, score):
    return sheet.score(score) - given(sheet, score, "enhancement")


def slots(level, spell_level):
    """A cleric's or a wizard's, by the class table."""
    if level == 20 or (level, spell_level) == (19, 9):
        return 4 if level == 20 else 3
    since = level - (2 * spell_level - 1)
    return 0 if since < 0 else 1 + sum(since >= step for step in (1, 3, 6))
