"""An xlsx workbook's sheets as rows of text, as a spreadsheet would show them.

Calamine reads the values. It builds a sheet's whole grid in memory, and gives nothing for an error or for a formula
with no result, so each sheet is surveyed first.
"""

import io
import re
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from bloodied.core.archives import Archive
from bloodied.core.errors import Refused, quoted
from bloodied.formats.markup import parse_xml, stream_xml
from bloodied.formats.spreadsheets.cells import UNWORKED, Continued, tidied

MAX_CELLS = 5_000_000
MAX_TEXT = 100_000_000  # characters, with a shared string counted each time that it is used

Place = tuple[int, int]  # row and column, from 0
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?([1-9][0-9]{0,8})", re.I)


def pages(archive: Archive) -> Iterator[tuple[str, list[list[str]]]]:
    """The name and rows of each sheet that isn't hidden."""
    try:
        surveys = _surveys(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(archive.data))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.name in surveys:
                page = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                yield sheet.name, surveys[sheet.name].shown(page.to_python(skip_empty_area=False))
    except (CalamineError, KeyError, IndexError, ValueError, OverflowError) as error:
        raise Refused(f"It is a damaged workbook: {quoted(error)}.") from None


def _surveys(archive: Archive) -> dict[str, "_Survey"]:
    parts = {name.lower(): name for name in archive.sizes}

    def part(name: str) -> bytes:
        return archive.read(parts[name.lower()]) if name.lower() in parts else b"<none/>"

    strings = _Strings()
    stream_xml(part("xl/sharedStrings.xml"), strings.start, text=strings.text)
    percents = _percent_styles(parse_xml(part("xl/styles.xml")))
    links = {link.get("Id"): link.get("Target", "") for link in parse_xml(part("xl/_rels/workbook.xml.rels"))}
    surveys: dict[str, _Survey] = {}
    cells = text = size = 0
    for sheet in parse_xml(part("xl/workbook.xml")).iterfind("sheets/sheet"):
        target = links[next((value for key, value in sheet.items() if key.endswith(":id")), "")]
        if "chartsheets/" in target:
            continue
        page = part(str(PurePosixPath("/" if target.startswith("xl/") else "/xl", target))[1:])
        survey = surveys[sheet.attrib["name"]] = _Survey(strings.lengths, percents)
        stream_xml(page, survey.start, survey.end, survey.text)
        cells, text, size = cells + survey.height * survey.width, text + survey.characters, size + len(page)
        if cells > MAX_CELLS:
            raise Refused(f"Its cells span more than the limit of {MAX_CELLS:,}. Is a stray one far from the rest?")
        if max(text, size) > MAX_TEXT:
            raise Refused(f"Its sheets are past the limit of {MAX_TEXT:,} characters.")
    return surveys


def _percent_styles(styles: Element) -> set[str]:
    formats = {"9", "10"}
    formats |= {
        own.get("numFmtId", "") for own in styles.iterfind(".//numFmt") if own.get("formatCode", "").endswith("%")
    }
    return {str(at) for at, style in enumerate(styles.iterfind("cellXfs/*")) if style.get("numFmtId") in formats}


class _Strings:
    def __init__(self) -> None:
        self.lengths: list[int] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "si":
            self.lengths.append(0)

    def text(self, text: str) -> None:
        if self.lengths:
            self.lengths[-1] += len(text)


class _Survey:
    """One sheet's extent, and the cells that show something other than their value."""

    def __init__(self, string_lengths: list[int], percent_styles: set[str]) -> None:
        self.string_lengths, self.percent_styles = string_lengths, percent_styles
        self.height = self.width = self.characters = 0
        self.overlay: dict[Place, str] = {}
        self.merged: list[tuple[Place, Place]] = []
        self.row = self.column = -1
        self.cell: dict[str, str] = {}
        self.inside: dict[str, str] = {}  # the text of the cell's formula and value, by tag
        self.tag = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.tag = tag
        if tag == "c":
            self.row, self.column = _place(attributes["r"]) if "r" in attributes else (self.row, self.column + 1)
            self.cell, self.inside = attributes, {}
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.merged.append((_place(first), _place(last or first)))
        else:
            self.inside[tag] = ""

    def text(self, text: str) -> None:
        if self.tag == "v":
            self.inside["v"] = (self.inside["v"] + text)[:100]

    def end(self, tag: str) -> None:
        self.tag = ""
        if tag != "c" or not self.inside:
            return
        self.height, self.width = max(self.height, self.row + 1), max(self.width, self.column + 1)
        kind, value = self.cell.get("t", "n"), self.inside.get("v", "")
        if kind == "s" and value:
            self.characters += self.string_lengths[int(value)]
        elif kind == "e":
            self.overlay[self.row, self.column] = value
        elif "f" in self.inside and not value and kind not in ("str", "inlineStr"):
            self.overlay[self.row, self.column] = UNWORKED
        elif kind == "n" and value and self.cell.get("s") in self.percent_styles:
            self.overlay[self.row, self.column] = f"{float(value) * 100:.10g}%"

    def shown(self, values: Sequence[Sequence[object]]) -> list[list[str]]:
        rows = [[""] * self.width for _ in range(self.height)]
        for row, given in zip(rows, values, strict=False):
            row[: len(given)] = map(str, given)
        for (down, across), text in self.overlay.items():
            rows[down][across] = text
        for (top, across), (bottom, _) in self.merged:
            for down in range(top + 1, min(bottom + 1, self.height)):
                if across >= self.width or isinstance(rows[down][across], Continued):
                    break
                rows[down][across] = Continued(tidied(rows[top][across]))
        return rows


def _place(reference: str) -> Place:
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError(f"no such cell as {reference}")
    return int(found[2]) - 1, _column(found[1].upper())


@cache
def _column(letters: str) -> int:
    return reduce(lambda number, letter: number * 26 + ord(letter) - 64, letters, 0) - 1
