"""Level-appropriate fights from the bestiary."""

from fractions import Fraction
from math import log

from bloodied.core.sheet import Sheet
from bloodied.lab.scenario.day import Member
from bloodied.library import bestiary

GROUPS = (1, 2, 4)  # a lone monster, a pair and a pack


def experience(cr: float) -> float:
    """Pathfinder's award, smoothed: it doubles every two steps, and is proportional below CR 1."""
    return float(400 * (cr if cr < 1 else 2 ** ((cr - 1) / 2)))


def _worth(sheet: Sheet) -> float:
    return experience(float(Fraction(sheet.cr)))


def encounters(level: int, difficulty: int) -> list[tuple[Member, ...]]:
    """Three fights whose challenge rating is as near as the bestiary allows to the level plus `difficulty`."""
    # The sample party has no protective magic, so a few dragons' breath would decide every high level alone.
    budget, monsters = experience(max(0.5, level + difficulty)), [sheet for sheet in bestiary() if not sheet.spells]
    fights: list[tuple[Member, ...]] = []
    for size in GROUPS:
        used = {fight[0].sheet.name for fight in fights}
        misses = {
            sheet.name: round(abs(log(size * _worth(sheet) / budget)), 6)
            for sheet in monsters
            if sheet.name not in used
        }
        nearest = [sheet for sheet in monsters if misses.get(sheet.name) == min(misses.values())]
        # Monsters of one rating take turns, so that no one monster's quirks run through every level.
        chosen = nearest[(level // 2 + size) % len(nearest)]
        fights.append((Member(chosen),) * max(1, round(budget / _worth(chosen))))
    return fights


def fights_a_level(difficulty: int) -> float:
    """3.5 gives a level for 13⅓ fights of the party's own rating, and harder fights count for more."""
    return float(40 / 3 / 2 ** (difficulty / 2))
