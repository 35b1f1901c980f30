"""Drawing a level's encounters, from given monsters and from made-up ones."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from bloodied.combat.contract.game import Game
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats.dialect import reading_in
from bloodied.games import PATHFINDER
from bloodied.games.pathfinder.challenge import AWARDS, experience
from bloodied.library import read_file, search_creatures
from bloodied.library.made_up import SHAPES, TYPICAL, made_up

T = TypeVar("T")
Encounter = tuple[Sheet, ...]
Source = Callable[[float, float, Random], Sheet | None]  # a monster worth from so many XP to so many, if it has one

# How many there are of each kind of monster. The kinds share the encounter's XP equally.
GROUPS = ((1,), (2,), (4,), (1, 1), (1,), (3,), (6,), (1, 3))
NEAR = 1.26  # the most that a kind's XP may be out, as a ratio
# Where a few monsters are all there is, any number of one of them will do, and a rougher fit.
ANY_GROUP, ROUGHLY = tuple((number,) for number in range(1, 13)), 1.5


def budget(rating: int) -> int:
    """The XP of an encounter of this CR. Below 1, each fraction is a step."""
    return list(AWARDS.values())[max(0, list(AWARDS).index("1/2") + rating)]


class Monsters:
    """Given monsters. Those that the lab would play without their main threat are passed over."""

    def __init__(self, sheets: Iterable[Sheet], playable: Callable[[Sheet], bool]) -> None:
        self.sheets, self._playable = list(dict.fromkeys(sheets)), playable
        self._judged: dict[Sheet, bool] = {}

    def playable(self, sheet: Sheet) -> bool:
        if sheet not in self._judged:
            self._judged[sheet] = self._playable(sheet)
        return self._judged[sheet]

    @property
    def passed_over(self) -> list[str]:
        return sorted({sheet.name for sheet, playable in self._judged.items() if not playable})

    def source(self, *, repeats: bool) -> Source:
        """For one level. None comes twice until all that fit have come, and without `repeats` not even then."""
        drawn = Counter[Sheet]()

        def pick(least: float, most: float, random: Random) -> Sheet | None:
            fitting = [sheet for sheet in self.sheets if least <= experience(sheet.cr) <= most]
            for sheet in sorted(random.sample(fitting, len(fitting)), key=drawn.__getitem__):
                if (repeats or not drawn[sheet]) and self.playable(sheet):
                    drawn[sheet] += 1
                    return sheet
            return None

        return pick


class MadeUp:
    """A source of made-up monsters. The shapes take turns, so that no draw is short of one."""

    def __init__(self, random: Random, game: Game = PATHFINDER) -> None:
        self.game = game
        self.shapes = cycle(random.sample(SHAPES, len(SHAPES)))

    def __call__(self, least: float, most: float, random: Random) -> Sheet | None:
        fitting = [cr for cr in TYPICAL if least <= experience(cr) <= most]
        with reading_in(self.game):
            return made_up(random.choice(fitting), next(self.shapes), random) if fitting else None


def draw(sources: Sequence[Source], rating: int, number: int, random: Random) -> list[Encounter]:
    """Sources and sizes of group take turns. It gives none if no monster can make a fight of that CR."""
    start, drawn = random.randrange(len(GROUPS)), []
    for turn in range(start, start + number):
        fits = _fits(_from(sources, turn), _from(GROUPS, turn), budget(rating), random)
        if not (encounter := next(fits, None)):
            return []
        drawn.append(encounter)
    return drawn


def in_order(encounter: Encounter) -> Encounter:
    """So that the same foes are the same encounter, however they were drawn. A leader comes before its band."""
    return tuple(sorted(encounter, key=lambda sheet: (encounter.count(sheet), sheet.name)))


def _from(items: Sequence[T], turn: int) -> list[T]:
    return [items[(turn + step) % len(items)] for step in range(len(items))]


def _fits(sources: Sequence[Source], groups: Sequence[tuple[int, ...]], xp: int, random: Random) -> Iterator[Encounter]:
    """The encounters that come near `xp`, from the wanted group and source to the last resort."""
    for group, margin in [*((group, NEAR) for group in groups), *((group, ROUGHLY) for group in ANY_GROUP)]:
        for source in sources:
            worths = [xp / len(group) / number for number in group]
            kinds = [sheet for each in worths if (sheet := source(each / margin, each * margin, random))]
            if len(kinds) == len(group):
                yield tuple(sheet for sheet, number in zip(kinds, group, strict=True) for _ in range(number))


class OwnFoes(NamedTuple):
    """Monsters that the user gives."""

    source: str
    sheets: Sequence[Sheet]
    problems: Sequence[str] = ()  # what could not be read or used


def read_foes(source: str | Path, game: Game = PATHFINDER) -> OwnFoes:
    """From a creature file, a folder of them, or "library"."""
    path, sheets, problems = Path(source), list[Sheet](), list[str]()
    if str(source).lower() == "library":
        sheets = search_creatures(game=game)
    elif path.is_dir():
        for file in sorted(each for each in path.rglob("*") if each.is_file() and not each.name.startswith(".")):
            try:
                reading = read_file(file, game)
            except Refused as refusal:
                problems.append(str(refusal))
            else:
                sheets, problems = sheets + reading.sheets, problems + reading.problems
    else:
        sheets, problems = read_file(path, game)

    def rates(sheet: Sheet) -> bool:
        return game.rating(sheet) not in ("", "0")

    problems += [f"{sheet.name} has no {game.rated_by}" for sheet in sheets if not rates(sheet)]
    if not (rated := [sheet for sheet in sheets if rates(sheet)]):
        why = f" {problems[0].rstrip('.')}." if problems else ""
        raise Refused(
            f"{source} has no creature with a `{game.rated_by.lower()}`, which a review needs to place it.{why}"
        )
    return OwnFoes(str(source), rated, problems)
