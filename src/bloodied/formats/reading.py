"""Bytes and pasted text to creatures, telling the format from the content.

Each format's reader is imported only when it is needed, since a table that loads no file should not wait for them.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bloodied.core.errors import Refused
from bloodied.core.files import decoded
from bloodied.core.sheet import Sheet
from bloodied.formats.builders import unreadable
from bloodied.formats.creature_toml import TableReader, is_toml, toml_entries
from bloodied.formats.words import FoundEntry, printable

Beside = Callable[[str], str | None]  # the text of the file of this name, in the same folder

MAX_BYTES = 20_000_000
MAX_CREATURES = 20_000
MAX_PROBLEMS = 200

_DECORATION = re.compile(r"\ufeff|\x1b\[[0-9;]{0,30}m|^```[a-z]{0,20}$", re.M)  # marks, colours and code fences
_PDF_SPACE = "\t\r \xa0"  # what the SRD 5.1 has between its words
_XML = re.compile(r"<\?xml\s|<!DOCTYPE\s|<(?:document|character|party)[\s>]")
_MONSTERS = re.compile(r'"hit_points"\s*:|"api_v2\.creature(?:action|trait)|"url"\s*:\s*"/api/[0-9/]*monsters/')
_IN_PORTFOLIO = re.compile(r"(?:^|[/\\])(?:herolab|statblocks_\w+)[/\\]", re.I)


class Reading(NamedTuple):
    sheets: list[Sheet]
    problems: list[str]  # a creature or row that could not be read, with its place and the cause


def collect(entries: Iterable[FoundEntry], source: str, strict: bool = False) -> Reading:
    """Read each entry. One that fails stops no other, unless `strict`."""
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
            f"{source}: Found no creature. Bloodied reads Pathfinder, 3.5, old-school and fifth edition stat blocks, "
            "open5e's and 5e-bits' JSON, creature TOML, Hero Lab and PCGen files, and the rows under a "
            "spreadsheet's header, which needs a name column and one for hp, hit dice or class."
        )
    if (more := len(reading.problems) - MAX_PROBLEMS) > 0:
        reading.problems[MAX_PROBLEMS:] = [f"{source}: {more:,} more could not be read."]
    return reading


def _alone(name: str) -> None:
    """A paste or an upload has no folder."""


def byte_entries(data: bytes, read_table: TableReader, beside: Beside = _alone) -> Iterator[FoundEntry]:
    _check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        yield from _zip_entries(data)
        return
    unreadable.check_bytes(data)
    if (text := decoded(data)) is None:
        raise Refused("It is neither text nor an xlsx workbook: it holds binary data.")
    yield from text_entries(text, read_table, beside)


def _zip_entries(data: bytes) -> Iterator[FoundEntry]:
    from bloodied.core.archives import Archive
    from bloodied.formats.spreadsheets.rows import workbook_entries

    archive = Archive(data)
    if "xl/workbook.xml" in archive.sizes:
        return workbook_entries(archive)
    if any(_IN_PORTFOLIO.search(name) for name in archive.sizes):
        from bloodied.formats.builders.herolab import portfolio_entries

        return portfolio_entries(archive)
    raise unreadable.other_zip(archive.sizes)


def text_entries(text: str, read_table: TableReader, beside: Beside = _alone) -> Iterator[FoundEntry]:
    from bloodied.formats.fifth.finding import opens_with_a_block
    from bloodied.formats.spreadsheets.rows import csv_entries
    from bloodied.formats.statblocks.blocks import block_entries

    _check_size(len(text))
    text = text.replace(_PDF_SPACE, " ")
    text = _DECORATION.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).rstrip("\x1a")
    if not text.strip():
        raise Refused("It is empty.")
    if unreadable.JSON.match(text) and _MONSTERS.search(text):
        from bloodied.formats.fifth.documents import json_entries

        yield from json_entries(text, beside)
        return
    unreadable.check_text(text)
    if is_toml(text):
        yield from toml_entries(text, read_table)
    elif opening := _XML.search(text, 0, 2000):
        from bloodied.formats.builders.documents import xml_entries

        yield from xml_entries(text[opening.start() :])
    else:
        yield from (not opens_with_a_block(text) and csv_entries(text)) or block_entries(text)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refused(f"It is past the limit of {MAX_BYTES // 1_000_000} MB.")
