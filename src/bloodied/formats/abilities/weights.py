"""Rough figures for a creature's round against characters of about its own level, by which a gap is weighed."""

from fractions import Fraction
from itertools import groupby

from bloodied.core.sheet import Attack, Sheet

Routine = list[Attack]

TURN = 0.25  # of a party's round, one character's turn
ROUNDS = 3  # in a fight
POINT = 0.08  # of the hits on either side, what +1 on the attack roll or to AC changes


def routines(sheet: Sheet) -> list[Routine]:
    return [list(attacks) for _, attacks in groupby(sheet.attacks, lambda attack: (attack.kind, attack.routine))]


def best_routine(sheet: Sheet) -> Routine:
    return max(routines(sheet), key=lambda routine: damage(routine, sheet), default=[])


def blows(routine: Routine) -> list[tuple[Attack, int]]:
    return [(attack, bonus) for attack in routine for bonus in attack.bonuses * attack.number]


def hits(bonus: int, sheet: Sheet) -> float:
    """The chance, against the armour that such a character wears."""
    return min(19, max(1, 21 + bonus - 14 - min(20, sheet.level))) / 20


def fails(dc: int, sheet: Sheet) -> float:
    """The chance that such a character fails a middling save."""
    return min(19, max(1, dc - 3 - 0.7 * min(20, challenge(sheet.cr, sheet.level)))) / 20


def challenge(cr: str, level: int) -> float:
    return float(Fraction(cr)) if cr else level - 1


def points(attack: Attack) -> float:
    return max(1, attack.damage.average) + sum(extra.damage.average for extra in attack.extras)


def damage(routine: Routine, sheet: Sheet, aim: int = 0, more: float = 0) -> float:
    return sum(hits(bonus + aim, sheet) * (points(attack) + more) for attack, bonus in blows(routine))


def a_round(sheet: Sheet) -> float:
    """The damage of its best full attack, with sneak attacks half of the time."""
    return max(0.5, damage(best_routine(sheet), sheet, more=1.75 * sheet.sneak))


def might(sheet: Sheet) -> float:
    """Its full attack, as a share of one that is usual at its CR. A feeble creature gives up little to do otherwise."""
    return min(1, a_round(sheet) / (2 + 2 * max(0, challenge(sheet.cr, sheet.level))))


def hits_a_round(sheet: Sheet) -> float:
    return sum(hits(bonus, sheet) for _, bonus in blows(best_routine(sheet)))


def criticals_a_round(sheet: Sheet) -> float:
    return sum(hits(bonus, sheet) * (21 - attack.threat) / 20 for attack, bonus in blows(best_routine(sheet)))


def bonus_share(sheet: Sheet, attack: int = 0, more: int = 0, ac: int = 0) -> float:
    """What these bonuses to attack, damage and AC would come to, if it had them throughout."""
    return POINT * (attack + ac) + more * hits_a_round(sheet) / a_round(sheet)
