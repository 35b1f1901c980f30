"""Creatures by name: the user's library, the built-in bestiary and the sample characters.

The library is a folder with one TOML file for each creature, so finding one costs the same however many there are.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from pathlib import Path

from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import read_fields, write_fields
from bloodied.formats.values import challenge_rating
from bloodied.formats.words import plain
from bloodied.library.samples import CAREERS, sample

_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"), ("i", "us"), ("ae", "a"))


def library_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("bloodied") / "library"


def _key(name: str) -> str:
    """Also its file's name. "Giant, Stone" and "stone giant" are one creature."""
    kind, _, variety = plain(name[:200]).replace("'", "").partition(",")
    return "-".join(re.findall(r"[^\W_]+", f"{variety} {kind}")) or name[:50].encode(errors="replace").hex()


@cache
def _built_in() -> dict[str, dict[str, object]]:
    tables = tomllib.loads(Path(__file__).with_name("bestiary.toml").read_text("utf-8"))["creature"]
    return {_key(table["name"]): table for table in tables}


def bestiary() -> list[Sheet]:
    """The built-in monsters, weakest first."""
    return [read_fields(table) for table in _built_in().values()]


def _files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(library_folder().glob("*.toml"))}


def _kept(path: Path) -> Sheet:
    try:
        return read_fields(tomllib.loads(path.read_text("utf-8-sig")))
    except (OSError, ValueError, RecursionError, Refused) as error:
        raise Refused(f"The library file {path} can't be read, so mend or delete it: {error}") from None


def _spellings(key: str) -> Iterator[str]:
    yield key
    yield from (key.removesuffix(plural) + singular for plural, singular in _PLURALS if key.endswith(plural))


def find_creature(name: str) -> Sheet:
    """From the library, else the bestiary, else a sample such as "fighter:5"."""
    if levelled := re.fullmatch(r"([a-z]+?)s? ?: ?(-?[0-9]{1,4})", plain(name[:200])):
        return sample(levelled[1], int(levelled[2]))
    files = _files()
    for key in _spellings(_key(name)):
        if key in files:
            return _kept(files[key])
        if key in _built_in():
            return read_fields(_built_in()[key])
    raise unknown("creature", name, [*creature_names(), *(f"{career}:1" for career in CAREERS)])


def creature_names() -> list[str]:
    """Names that `find_creature` knows, in lower case. It opens no library file, so it is quick enough to complete."""
    return sorted(key.replace("-", " ") for key in {*_files(), *_built_in()})


def search_creatures(text: str = "", cr: str | float | None = None) -> list[Sheet]:
    """Those with every word of `text` in their name, weakest first. `cr` is one rating, or a range such as "1/2-3"."""
    return search(text, cr)[0]


def search(text: str, cr: str | float | None) -> tuple[list[Sheet], list[str]]:
    """Also gives the library files that could not be read."""
    words = _key(text).split("-") if text.strip() else []
    low, high = _range(cr)

    def named(key: str) -> bool:
        return any(all(word in key for word in (*words[:-1], last)) for last in _spellings("".join(words[-1:])))

    sheets = {key: read_fields(table) for key, table in _built_in().items() if named(key)}
    problems = []
    for key, path in _files().items():
        try:
            sheets |= {key: _kept(path)} if named(key) else {}
        except Refused as refusal:
            problems.append(str(refusal))
    found = [sheet for sheet in sheets.values() if low <= _rating(sheet.cr) <= high]
    return sorted(found, key=lambda sheet: (_rating(sheet.cr), sheet.name)), problems


def _rating(cr: str) -> Fraction:
    return Fraction(cr or 1000)  # the unrated come last


def _range(cr: str | float | None) -> tuple[Fraction, Fraction]:
    if cr is None or cr == "":
        return Fraction(0), _rating("")
    low, dash, high = plain(str(cr)).partition("-")
    return _rating(challenge_rating(low) or "0"), _rating(challenge_rating(high if dash else low) or "100")


def keep_creatures(sheets: Iterable[Sheet], replace: bool = False) -> tuple[list[Sheet], list[str]]:
    """Put creatures in the library. Gives those now there, and why any other is not."""
    kept: dict[str, Sheet] = {}
    problems, files = [], _files()
    for sheet in sheets:
        key = _key(sheet.name)
        try:
            if kept.get(key, sheet) != sheet:
                raise Refused(f"Two different creatures are named {quoted(sheet.name)}. Rename the second to keep it.")
            if key in files and not replace and _kept(files[key]) != sheet:
                raise Refused(f"The library has another {quoted(sheet.name)}. Use --replace to overwrite it.")
            _store(sheet, library_folder() / f"{key}.toml")
            kept[key] = sheet
        except Refused as refusal:
            problems.append(str(refusal))
    return list(kept.values()), problems


def _store(sheet: Sheet, path: Path) -> None:
    import tomli_w

    draft = path.with_suffix(".new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(tomli_w.dumps(write_fields(sheet)), "utf-8")
        draft.replace(path)
    except OSError as error:
        raise Refused(f"Can't keep {quoted(sheet.name)} in {path.parent}: {error.strerror}.") from None


def forget_creature(name: str) -> None:
    files = _files()
    if _key(name) not in files:
        raise unknown("library creature", name, [key.replace("-", " ") for key in files])
    try:
        files[_key(name)].unlink()
    except OSError as error:
        raise Refused(f"Can't remove {quoted(name)} from the library: {error.strerror}.") from None
