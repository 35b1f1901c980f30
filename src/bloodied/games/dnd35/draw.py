"""A review's encounters. The text says only that one creature of the party's level is a moderate fight for it.

The rest is assumed: that party is four, and twice the foes are two CRs more. Below CR 2, CRs simply add up.
"""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from bloodied.core.sheet import Sheet

USUAL_PARTY = 4
# How many there are of each kind of monster. The kinds share the encounter equally.
GROUPS = ((1,), (1,), (2,), (3,), (4,), (6,), (1, 1), (1, 2), (1, 3))
ANY_NUMBER = tuple((number,) for number in range(1, 13))
NEAR, ROUGHLY = 1.26, 1.5  # the most that a kind may be out, as a ratio


def worth(rating: float) -> float:
    """In creatures of CR 1."""
    return rating if rating < 2 else float(2 ** (rating / 2))


def draw(party: Sequence[Sheet], difficulty: int, monsters: Sequence[Sheet], random: Random) -> tuple[Sheet, ...]:
    characters = [each for each in party if each.role == "character"] or party
    wanted = sum(worth(max(1, each.level)) for each in characters) / USUAL_PARTY * 2 ** (difficulty / 2)
    rated = [(each, worth(float(Fraction(each.cr)))) for each in monsters if each.cr]
    for groups, margin in ((GROUPS, NEAR), (ANY_NUMBER, ROUGHLY)):
        for group in random.sample(groups, len(groups)):
            shares = [wanted / len(group) / number for number in group]
            kinds = [[each for each, own in rated if share / margin <= own <= share * margin] for share in shares]
            if all(kinds):
                chosen = zip(map(random.choice, kinds), group, strict=True)
                return tuple(each for each, number in chosen for _ in range(number))
    return ()
