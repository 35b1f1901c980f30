"""Files and pasted text to creatures, telling the format from the content."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from bloodied.core.errors import Refused, quoted
from bloodied.core.files import decoded
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import field_named, read_fields, split_count, write_fields
from bloodied.formats.words import Entry, plain, printable
from bloodied.library.samples import sample_party
from bloodied.library.shelves import find_creature

MAX_BYTES = 20_000_000
MAX_CREATURES = 20_000
MAX_PROBLEMS = 200
MAX_DEPTH = 3  # files that name files

_DECORATION = re.compile(r"\ufeff|\x1b\[[0-9;]{0,30}m|^```[a-z]{0,20}$", re.M)  # marks, colours and code fences
_TOML = re.compile(r"""\[\[?[\w "'.-]+\]\]? *(?:#|$)|(?!sep=.$)[\w"'.-]+ *=""")


class Reading(NamedTuple):
    sheets: list[Sheet]
    problems: list[str]  # a creature or row that could not be read, with its place and the cause


def read_file(path: Path | str) -> Reading:
    return _collect(_file_entries(Path(path), 1), str(path))


def read_bytes(data: bytes, source: str) -> Reading:
    return _collect(_byte_entries(data, None, 1), source)


def read_text(text: str, source: str = "pasted text") -> Reading:
    return _collect(_text_entries(text, None, 1), source)


def _collect(entries: Iterable[Entry], source: str, strict: bool = False) -> Reading:
    source = printable(source)
    reading = Reading([], [])
    try:
        for place, read in entries:
            try:
                reading.sheets.extend(read())
            except Refused as refusal:
                if strict:
                    raise Refused(f"{place}: {refusal}") from None
                reading.problems.append(f"{source}, {place}: {refusal}")
            if len(reading.sheets) + len(reading.problems) > MAX_CREATURES:
                raise Refused(f"It is past the limit of {MAX_CREATURES:,} creatures.")
    except Refused as refusal:
        raise Refused(f"{source}: {refusal}") from None
    if not reading.sheets and not reading.problems:
        raise Refused(
            f"{source}: Found no creature. Bloodied reads Pathfinder, 3.5 and old-school stat blocks, creature TOML, "
            "and the rows under a spreadsheet's header, which needs a name column and an hp or hit dice column."
        )
    if (more := len(reading.problems) - MAX_PROBLEMS) > 0:
        reading.problems[MAX_PROBLEMS:] = [f"{source}: {more:,} more could not be read."]
    return reading


def _file_entries(path: Path, depth: int) -> Iterator[Entry]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Refused(f"Can't read it: {getattr(error, 'strerror', error)}.") from None
    yield from _byte_entries(data, path.parent, depth)


def _byte_entries(data: bytes, folder: Path | None, depth: int) -> Iterator[Entry]:
    _check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        from bloodied.formats.spreadsheets.rows import workbook_entries

        yield from workbook_entries(data)
        return
    if (text := decoded(data)) is None:
        raise Refused("It is neither text nor an xlsx workbook: it holds binary data.")
    yield from _text_entries(text, folder, depth)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refused(f"It is past the limit of {MAX_BYTES // 1_000_000} MB.")


def _text_entries(text: str, folder: Path | None, depth: int) -> Iterator[Entry]:
    from bloodied.formats.spreadsheets.rows import csv_entries
    from bloodied.formats.statblocks.blocks import block_entries

    _check_size(len(text))
    text = _DECORATION.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).rstrip("\x1a")
    if not text.strip():
        raise Refused("It is empty.")
    first = next((line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")), "")
    if _TOML.match(first):
        yield from _toml_entries(text, folder, depth)
    else:
        yield from csv_entries(text) or block_entries(text)


def _toml_entries(text: str, folder: Path | None, depth: int) -> Iterator[Entry]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"It is not valid TOML: {printable(str(error))[:200]}.") from None
    for number, table in enumerate(_tables(document), 1):
        name = f" ({quoted(table['name'])})" if "name" in table else ""
        yield Entry(f"creature {number}{name}", partial(_creatures, table, folder, depth))


def _tables(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """One creature at the top, `[[creature]]` tables, or `[Bran]` tables."""
    if any(field_named(key) == "name" or key.lower() == "from" for key in document):
        yield document
        return
    for key, value in document.items():
        if isinstance(value, dict):
            yield value if key.lower() in ("creature", "character", "monster") else {"name": key} | value
        elif isinstance(value, list) and all(isinstance(table, dict) for table in value):
            yield from value
        else:
            raise Refused(f"{quoted(key)} belongs to no creature. Give a name, or put it under [[creature]].")


def read_creatures(fields: Mapping[str, object], folder: Path | None) -> list[Sheet]:
    """One table of a creature or scenario file. `from` may name a file only when there is a folder to look in."""
    return _creatures(fields, folder, 0)


def _creatures(fields: Mapping[str, object], folder: Path | None, depth: int) -> list[Sheet]:
    count, given = split_count(fields)
    origins = [given.pop(key) for key in list(given) if key.lower() == "from"]
    if not origins:
        return [read_fields(given)] * count
    sheets = _origin(origins[-1], folder, depth)
    if len(sheets) * count > MAX_CREATURES:
        raise Refused(f"That is past the limit of {MAX_CREATURES:,} creatures.")
    changed = [read_fields(write_fields(sheet) | given) if given else sheet for sheet in sheets]
    return [sheet for sheet in changed for _ in range(count)]


def _origin(name: object, folder: Path | None, depth: int) -> list[Sheet]:
    if not isinstance(name, str) or not name.strip():
        raise Refused(f"from: expected the name of a creature or a file, not {quoted(name)}.")
    if party := re.fullmatch(r"samples? ?: ?(-?[0-9]{1,4})", plain(name)):
        return sample_party(int(party[1]))
    if not re.search(r"[/\\]|\.[A-Za-z]{2,4}$", name):
        return [find_creature(name)]
    if folder is None:
        raise Refused(f"from: {quoted(name)} is a file, and only creature names can be used here.")
    if depth >= MAX_DEPTH:
        raise Refused(f"from: files may name other files only {MAX_DEPTH} deep. Does {quoted(name)} name itself?")
    return _collect(_file_entries(folder / name, depth + 1), name, strict=True).sheets


def write_toml(sheets: Iterable[Sheet]) -> str:
    """A creature file that reads back as these sheets."""
    import tomli_w

    # Each is dumped inside its own parent so that nested tables get their full names.
    tables = (tomli_w.dumps({"creature": write_fields(sheet)}) for sheet in sheets)
    return "\n".join(table.replace("[creature]", "[[creature]]", 1) for table in tables)
