"""Wandering monsters for a party: those whose hit dice suit the dungeon level, in their number appearing."""

import re
from collections.abc import Sequence
from random import Random

from bloodied.core.dice import Dice, dice, parse_dice
from bloodied.core.sheet import Sheet
from bloodied.core.whom import hit_dice

MOST = 20  # of one kind
FEWEST_KINDS = 6  # to choose from, so that no level of a review rests on one or two monsters
UNSTATED = dice(1, 6)
_FIRST = re.compile(r"([0-9]+)(?:-([0-9]+)|(d[0-9]+(?:\+[0-9]+)?))?(?: ?x ?([0-9]+))?")


def wandering(sheet: Sheet) -> Dice:
    """How many roam a dungeon level equal to its hit dice. It is 0 for those that keep out of dungeons."""
    if not (found := _FIRST.match(sheet.appearing)):
        return UNSTATED
    low = int(found[1])
    number = dice(1, max(1, int(found[2]) - low + 1), low - 1) if found[2] else parse_dice(found[1] + (found[3] or ""))
    return Dice((), int(number.average) * int(found[4])) if found[4] else number


def draw(party: Sequence[Sheet], difficulty: int, monsters: Sequence[Sheet], random: Random) -> tuple[Sheet, ...]:
    """Each step of difficulty is a dungeon level above or below that of the party's most seasoned."""
    floor = max(each.level for each in party) + difficulty
    depth = floor if floor >= 1 else 1 / (2 - floor)  # there is nothing above the first level, so fewer come
    roaming = [each for each in monsters if wandering(each).maximum]
    gaps = sorted(abs(hit_dice(each) - max(1, floor)) for each in roaming)[:FEWEST_KINDS]
    if not gaps:
        return ()
    kind = random.choice([each for each in roaming if abs(hit_dice(each) - max(1, floor)) <= gaps[-1]])
    number = wandering(kind)
    rolled = number.bonus + sum(random.randint(1, sides) for count, sides in number.terms for _ in range(count))
    # The text has more come below their own level and fewer above it, and leaves how many to the referee.
    return (kind,) * min(MOST, max(1, round(rolled * depth / hit_dice(kind))))
