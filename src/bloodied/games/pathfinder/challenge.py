"""Pathfinder's experience awards, and how hard an encounter is for a party."""

from collections.abc import Iterable, Sequence

from bloodied.combat.contract.game import Challenge

AWARDS = {"1/8": 50, "1/6": 65, "1/4": 100, "1/3": 135, "1/2": 200} | {
    str(rating): (400 if rating % 2 else 600) * 2 ** ((rating - 1) // 2) for rating in range(1, 101)
}
DIFFICULTIES = ("trivial", "easy", "average", "challenging", "hard", "epic", "beyond epic")


def experience(cr: str) -> int:
    return AWARDS.get(cr, 0)


def party_level(levels: Sequence[int]) -> int:
    """The mean, rounded half up, and moved by one for a large or a small party."""
    mean = (2 * sum(levels) + len(levels)) // (2 * len(levels))
    if len(levels) >= 6:
        return mean + 1
    return mean - 1 if len(levels) <= 3 else mean


def challenge(ratings: Iterable[str], party_levels: Sequence[int] = ()) -> Challenge:
    """From the CR of each foe, and the level of each member of the party."""
    awards = [experience(cr) for cr in ratings]
    xp = sum(awards)
    reached = [cr for cr, award in AWARDS.items() if award <= xp]
    if not reached or not party_levels:
        return Challenge(xp, reached[-1] if reached else "", "", awards.count(0))
    # Each fraction is a step of its own, so CR 1/2 stands where 0 would.
    rating = len(reached) - 1 - list(AWARDS).index("1/2")
    step = rating - party_level(party_levels) + DIFFICULTIES.index("average")
    return Challenge(xp, reached[-1], DIFFICULTIES[max(0, min(step, len(DIFFICULTIES) - 1))], awards.count(0))
