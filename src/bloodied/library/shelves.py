"""Creatures by name: the user's own, the built-in bestiary and the sample characters."""

import dataclasses
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from bloodied.combat.contract.game import Fields, Game
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.names import fold
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import read_fields
from bloodied.formats.values import challenge_rating
from bloodied.formats.words import plain
from bloodied.games import PATHFINDER
from bloodied.library.own import name_key, own_files, read_own, write_own
from bloodied.library.samples import sample

Shelf = Literal["built-in", "own", "replaced"]  # the last is the user's own, in place of a built-in one
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"), ("i", "us"), ("ae", "a"))


class Found(NamedTuple):
    sheet: Sheet
    shelf: Shelf


class Search(NamedTuple):
    found: list[Found]
    problems: list[str]  # the library files that could not be read


class Clash(Refused):
    """A built-in creature, or a different one of the user's, has that name, and replacing it was not asked for."""

    def __init__(self, name: str, built_in: bool) -> None:
        super().__init__(f"The {'built-in bestiary' if built_in else 'library'} has another {quoted(name)}.")
        self.name, self.built_in = name, built_in


class Keeping(NamedTuple):
    kept: list[Sheet]
    clashes: list[Clash]  # those that `replace` would keep too
    problems: list[str]


@cache
def _tables(game: Game = PATHFINDER) -> dict[str, Fields]:
    return {name_key(str(table["name"])): table for table in game.monsters}


@cache
def _built_in(key: str, game: Game) -> Sheet:
    return read_fields(_tables(game)[key], game)


def bestiary(game: Game = PATHFINDER) -> list[Sheet]:
    """The built-in monsters, weakest first."""
    return [_built_in(key, game) for key in _tables(game)]


def _found(key: str, files: dict[str, Path], game: Game = PATHFINDER) -> Found:
    if key in files:
        return Found(read_own(files[key]), "replaced" if key in _tables(game) else "own")
    return Found(_built_in(key, game), "built-in")


def _spellings(key: str) -> Iterator[str]:
    yield key
    yield from (key.removesuffix(plural) + singular for plural, singular in _PLURALS if key.endswith(plural))


def look_up(name: str, game: Game = PATHFINDER) -> Found:
    """From the library, else the bestiary, else a sample such as "fighter:5"."""
    if levelled := re.fullmatch(r"([a-z]+?)s? ?: ?(-?[0-9]{1,4})", plain(name[:200])):
        return Found(sample(levelled[1], int(levelled[2]), game), "built-in")
    files = own_files()
    for key in _spellings(name_key(name)):
        if key in files or key in _tables(game):
            return _found(key, files, game)
    # "soren" finds Søren, unless it could be two.
    loose = set(map(fold, _spellings(name_key(name))))
    if len(near := [key for key in {*files, *_tables(game)} if fold(key) in loose]) == 1:
        return _found(near[0], files, game)
    raise unknown("creature", name, [*creature_names(game), *(f"{career}:1" for career in game.careers)])


def find_creature(name: str, game: Game = PATHFINDER) -> Sheet:
    return look_up(name, game).sheet


def creature_names(game: Game = PATHFINDER) -> list[str]:
    """Names that `find_creature` knows, in lower case, quickly enough to complete a line with."""
    return sorted(key.replace("-", " ") for key in {*own_files(), *_tables(game)})


def search_creatures(text: str = "", cr: str | float | None = None) -> list[Sheet]:
    return [found.sheet for found in search(text, cr).found]


def search(text: str = "", cr: str | float | None = None, own_only: bool = False) -> Search:
    """Those with every word of `text` in their name, weakest first. `cr` is one rating, or a range such as "1/2-3"."""
    *words, last = map(fold, name_key(text).split("-") if text.strip() else [""])
    low, high = _range(cr)
    files = own_files()
    results = Search([], [])
    for key in files if own_only else {**_tables(), **files}:
        if all(word in fold(key) for word in words) and any(word in fold(key) for word in _spellings(last)):
            try:
                found = _found(key, files)
            except Refused as refusal:
                results.problems.append(str(refusal))
                continue
            if low <= _rating(found.sheet.cr) <= high:
                results.found.append(found)
    results.found.sort(key=lambda found: (_rating(found.sheet.cr), found.sheet.name))
    return results


@cache
def _rating(cr: str) -> Fraction:
    return Fraction(cr or 1000)  # the unrated come last


def _range(cr: str | float | None) -> tuple[Fraction, Fraction]:
    if cr is None or cr == "":
        return Fraction(0), _rating("")
    low, dash, high = plain(str(cr)).partition("-")
    return _rating(challenge_rating(low) or "0"), _rating(challenge_rating(high if dash else low) or "100")


def keep(sheets: Iterable[Sheet], replace: bool = False) -> Keeping:
    """Put creatures in the library. One takes the place of another, built-in or not, only with `replace`."""
    keeping, files = Keeping([], [], []), own_files()
    seen: dict[str, Sheet] = {}
    for sheet in sheets:
        key = name_key(sheet.name)
        if key in seen:
            if seen[key] != sheet:
                twice = f"Two different creatures are named {quoted(sheet.name)}. Rename the second to keep it."
                keeping.problems.append(twice)
            continue
        seen[key] = sheet
        try:
            _keep(sheet, files, replace)
            keeping.kept.append(sheet)
        except Clash as clash:
            keeping.clashes.append(clash)
        except Refused as refusal:
            keeping.problems.append(str(refusal))
    return keeping


def _keep(sheet: Sheet, files: dict[str, Path], replace: bool) -> None:
    key, sheet = name_key(sheet.name), dataclasses.replace(sheet, hidden=False)
    # Even an exact copy of a built-in creature would hide every later correction of it.
    if not replace and (read_own(files[key]) != sheet if key in files else key in _tables()):
        raise Clash(sheet.name, built_in=key not in files)
    write_own(sheet, files.get(key))


def revise_creature(name: str, sheet: Sheet, replace: bool = False) -> None:
    """Put this sheet in place of one of the user's own. Under a new name, it may `Clash` with a third creature."""
    files = own_files()
    key = _own_key(name, files)
    renamed = name_key(sheet.name) != key
    _keep(sheet, files, replace or not renamed)
    if renamed:
        forget_creature(name)


def forget_creature(name: str) -> None:
    """Take out one of the user's own. A built-in one that it replaced comes back."""
    files = own_files()
    try:
        files[_own_key(name, files)].unlink()
    except OSError as error:
        raise Refused(f"Can't remove {quoted(name)} from the library: {error.strerror}.") from None


def _own_key(name: str, files: dict[str, Path]) -> str:
    key = name_key(name)
    if key in files:
        return key
    if key in _tables():
        raise Refused(f"{quoted(name)} is built in. Only your own creatures can be changed or removed.")
    raise unknown("library creature", name, [key.replace("-", " ") for key in files])
