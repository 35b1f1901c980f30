"""The text's tables: modifiers, the seven classes, and what a monster's hit dice give it."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from bloodied.core.dice import Dice, dice
from bloodied.core.sheet import Sheet
from bloodied.core.whom import hit_dice

SAVES = ("death", "wands", "paralysis", "breath", "spells")
BOTH_WAYS = 19  # what the two kinds of AC add up to, and so do THAC0 and the attack bonus
NAME_LEVEL = 9  # the last that brings a hit die


class Band(NamedTuple):
    """The figures for a run of levels."""

    first: int
    thac0: int
    saves: tuple[int, ...]


class CharacterClass(NamedTuple):
    die: int
    top: int  # its highest level
    beyond: int  # hit points for each level past the ninth
    group: str
    bands: tuple[Band, ...]
    casts: str = ""  # for each level in turn, a digit for each level of spell

    def band(self, level: int) -> Band:
        return [each for each in self.bands if each.first <= max(1, level)][-1]

    def spells(self, level: int) -> tuple[int, ...]:
        """Casts a day, for each level of spell."""
        return tuple(map(int, self.casts.split()[min(level, self.top) - 1].strip("-"))) if self.casts else ()


def _bands(levels: int, *rows: tuple[int, ...]) -> tuple[Band, ...]:
    return tuple(Band(1 + levels * place, thac0, tuple(saves)) for place, (thac0, *saves) in enumerate(rows))


_STURDY = _bands(3, (19, 8, 9, 10, 13, 12), (17, 6, 7, 8, 10, 10), (14, 4, 5, 6, 7, 8), (12, 2, 3, 4, 4, 6))
_CLERIC = _bands(4, (19, 11, 12, 14, 16, 15), (17, 9, 10, 12, 14, 12), (14, 6, 7, 9, 11, 9), (12, 3, 5, 7, 8, 7))
_ELF = _bands(3, (19, 12, 13, 13, 15, 15), (17, 10, 11, 11, 13, 12), (14, 8, 9, 9, 10, 10), (12, 6, 7, 8, 8, 8))
_FIGHTER = _bands(
    3,
    (19, 12, 13, 14, 15, 16),
    (17, 10, 11, 12, 13, 14),
    (14, 8, 9, 10, 10, 12),
    (12, 6, 7, 8, 8, 10),
    (10, 4, 5, 6, 5, 8),
)
_MAGIC_USER = _bands(5, (19, 13, 14, 13, 16, 15), (17, 11, 12, 11, 14, 12), (14, 8, 9, 8, 11, 8))
_THIEF = _bands(4, (19, 13, 14, 13, 16, 15), (17, 12, 13, 11, 14, 13), (14, 10, 11, 9, 12, 10), (12, 8, 9, 7, 10, 8))
_ARCANE = "1 2 21 22 221 222 3221 3322 33321 33332"
CLASSES = {
    "cleric": CharacterClass(6, 14, 1, "", _CLERIC, "- 1 2 21 22 2211 22211 33221 33322 44332 44433 55443 55544 65554"),
    "dwarf": CharacterClass(8, 12, 3, "fighting", _STURDY),
    "elf": CharacterClass(6, 10, 2, "", _ELF, _ARCANE),
    "fighter": CharacterClass(8, 14, 2, "fighting", _FIGHTER),
    "halfling": CharacterClass(6, 8, 0, "fighting", _STURDY[:3]),
    "magic-user": CharacterClass(4, 14, 1, "arcane", _MAGIC_USER, f"{_ARCANE} 433321 443332 444333 444433"),
    "thief": CharacterClass(4, 14, 2, "", _THIEF),
}
NORMAL_HUMAN = Band(0, 20, (14, 15, 16, 17, 18))
# A row for each three hit dice
_MONSTER_SAVES = (
    *(each.saves for each in _FIGHTER),
    *((2, 3, 4, 3, 6), (2, 2, 2, 2, 4), (2, 2, 2, 2, 2)),
)
# Up to these hit dice, where a half stands for a bonus: the base award, and that for each asterisk
_AWARDS = {
    **{0.5: (5, 1), 1: (10, 3), 1.5: (15, 4), 2: (20, 5), 2.5: (25, 10), 3: (35, 15), 3.5: (50, 25), 4: (75, 50)},
    **{4.5: (125, 75), 5: (175, 125), 5.5: (225, 175), 6: (275, 225), 6.5: (350, 300), 7.5: (450, 400)},
    **{8.5: (650, 550), 10.5: (900, 700), 12.5: (1100, 800), 16.5: (1350, 950), 20.5: (2000, 1150), 21.5: (2500, 2000)},
}


def modifier(score: int | None) -> int:
    return 0 if score is None else bisect_right((4, 6, 9, 13, 16, 18), score) - 3


def initiative_modifier(dexterity: int | None) -> int:
    return (-2, -1, -1, 0, 1, 1, 2)[modifier(dexterity) + 3]


def monster_thac0(number: int, bonus: int = 0) -> int:
    """One with a bonus to its hit dice attacks as if it had one more."""
    counted = max(1, number + (bonus > 0))
    return 20 - counted if counted <= 7 else max(5, 12 - (counted - 8) // 2)


def monster_saves(number: int) -> tuple[int, ...]:
    return _MONSTER_SAVES[min(len(_MONSTER_SAVES) - 1, max(0, number - 1) // 3)]


def band(sheet: Sheet, drained: int = 0) -> Band:
    """What its class and level give it, or else its hit dice."""
    level = max(1, hit_dice(sheet) - drained)
    if sheet.career:
        return CLASSES[sheet.career].band(level)
    return Band(level, monster_thac0(level, sheet.hd_bonus), monster_saves(level))


def is_slight(sheet: Sheet) -> bool:
    """Whether it has less than one hit die."""
    return sheet.level == 1 and not sheet.hit_dice and (sheet.hd_bonus < 0 or sheet.racial_hit_dice == (4,))


def experience(sheet: Sheet) -> int:
    if sheet.xp is not None:
        return sheet.xp
    number, rows = hit_dice(sheet), list(_AWARDS)
    row = bisect_left(rows, 0.5 if is_slight(sheet) else min(21, number) + (sheet.hd_bonus > 0) / 2)
    base, special = (award + 250 * max(0, number - 21) for award in _AWARDS[rows[row]])
    return base + special * sheet.hd_stars


def hit_rolls(sheet: Sheet) -> tuple[Dice, ...]:
    """One for each level or hit die."""
    rolls = [dice(1, sides, modifier(sheet.constitution)) for sides in sheet.racial_hit_dice + sheet.hit_dice]
    if sheet.career:
        rolls[NAME_LEVEL:] = [Dice((), CLASSES[sheet.career].beyond) for _ in rolls[NAME_LEVEL:]]
    if sheet.hd_bonus < 0 and len(rolls) > 1:  # it comes off the total, where no die's least of 1 can absorb it
        return (*rolls[:-2], rolls[-2].plus(rolls[-1]).plus(sheet.hd_bonus))
    return (*rolls[:-1], rolls[-1].plus(sheet.hd_bonus))
