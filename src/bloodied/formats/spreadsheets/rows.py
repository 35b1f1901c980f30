"""CSV, TSV and xlsx: finding the header, and reading each row under it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from itertools import islice

from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import Sheet
from bloodied.formats import values
from bloodied.formats.classes import CLASSES, class_group, class_levels
from bloodied.formats.fields import FIELDS, field_named, read_fields, split_count
from bloodied.formats.spreadsheets import d20pfsrd
from bloodied.formats.words import Entry, plain, refused

Row = Sequence[str]
MAX_TITLE_ROWS = 50
MAX_COLUMNS = 300
MAX_CELLS = 5_000_000
MAX_UNPACKED = 200_000_000

_NAME_COLUMNS = ("name", "character", "charactername", "creature", "monster", "pc")
_SUMMARIES = ("total", "totals", "grand total", "sum", "average", "mean")
_FORMATTED = re.compile(r"[+-]?[0-9]{1,9}(?:[.,]00?|(?:[.,][0-9]{1,15})?[Ee][+-][0-9]{1,2})")
_POINTS = ("hp", "hit_dice", "racial_hit_dice", "max.hp")


def csv_entries(text: str) -> Iterator[Entry] | None:
    """None unless some separator shows a header near the top."""
    top = text[:100_000].split("\n")[:MAX_TITLE_ROWS]
    for skipped, line in enumerate(top):
        for separator in ",;\t|":
            if separator in line and _is_header(next(csv.reader([line.replace("\0", "")], delimiter=separator))):
                body = text.split("\n", skipped)[-1]
                rows = csv.reader(io.StringIO(body), delimiter=separator, skipinitialspace=True)
                return _entries(_checked(rows), skipped + 1, "")
    return None


def _checked(rows: Iterator[Row]) -> Iterator[Row]:
    try:
        yield from rows
    except csv.Error as error:
        raise Refused(f"It is not valid CSV ({error}). Is a quotation mark left open?") from None


def workbook_entries(data: bytes) -> Iterator[Entry]:
    from python_calamine import CalamineError, CalamineWorkbook

    _check_workbook(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        pages = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise Refused(f"It is a damaged workbook: {quoted(error)}.") from None
    for name, page in pages.items():
        rows = [[str(cell) for cell in row] for row in page]
        header = next((place for place, row in enumerate(rows[:MAX_TITLE_ROWS]) if _is_header(row)), None)
        if header is not None:
            yield from _entries(islice(rows, header, None), header + 1, f"sheet {quoted(name)}, " * (len(pages) > 1))


def _check_workbook(data: bytes) -> None:
    """A small file can unpack to a huge one, or name one far-off cell, and the whole grid is built in memory."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise Refused("It is not an xlsx workbook. Save it as xlsx or CSV.")
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Refused(f"It unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB.")
            cells = sum(_grid(archive.read(name)) for name in archive.namelist() if "worksheets/" in name)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Refused(f"It is a damaged workbook: {quoted(error)}.") from None
    if cells > MAX_CELLS:
        raise Refused(f"Its cells span more than the limit of {MAX_CELLS:,}. Is there a stray one far from the rest?")


def _grid(page: bytes) -> int:
    filled = re.findall(rb'c r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>', page)
    column = max({letters for letters, _ in filled}, key=lambda letters: (len(letters), letters), default=b"")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(column)))
    return width * max((int(row) for _, row in filled), default=0)


def _tidied(cell: str) -> str:
    """A spreadsheet may save 30 as 30.0 or 3.0E+01."""
    cell = cell.strip()
    return f"{float(cell.replace(',', '.')):.10g}" if _FORMATTED.fullmatch(cell) else cell


def _key(heading: str) -> str:
    return re.sub(r"[^a-z0-9]", "", plain(heading))


def _is_header(row: Row) -> bool:
    headings = [cell.strip('" ') for cell in row[:MAX_COLUMNS] if len(cell) < 100]
    keys = set(map(_key, headings))
    sized = any(field_named(heading) in _POINTS for heading in headings) or {"class", "level"} <= keys
    return sized and not keys.isdisjoint(_NAME_COLUMNS)


def _entries(rows: Iterable[Row], first: int, page: str) -> Iterator[Entry]:
    numbered = enumerate(([_tidied(cell) for cell in row] for row in rows), first)
    header = next(numbered)[1]
    if len(header) > MAX_COLUMNS and any(header[MAX_COLUMNS:]):
        raise Refused(f"It is past the limit of {MAX_COLUMNS} columns.")
    keys = [_key(heading) for heading in header]
    if not any(key in keys for key in _NAME_COLUMNS):
        raise Refused("Its header has a quotation mark left open.")
    named = next(keys.index(key) for key in _NAME_COLUMNS if key in keys)
    read: Callable[[Row], list[Sheet]]
    read = partial(_monster, keys) if d20pfsrd.recognises(keys) else partial(_own, _columns(header, named), header)
    for number, row in numbered:
        name = "".join(row[named : named + 1])
        label = next((cell for cell in row if cell.strip("-:")), "")
        if row == header or not label or label.startswith("# ") or label.lower().rstrip(":") in _SUMMARIES:
            continue
        place = f"{page}row {number}" + (f" ({quoted(name)})" if name else "")
        if any(cell for cell, heading in zip(row, header, strict=False) if not heading and keys[0]) or any(
            row[len(header) :]
        ):
            yield refused(
                place, "It has a cell under no heading. Does a value with a comma in it need quotation marks?"
            )
        else:
            yield Entry(place, partial(read, row))


def _monster(keys: list[str], row: Row) -> list[Sheet]:
    return [d20pfsrd.read_row(dict(zip(keys, row, strict=False)))]


def _columns(header: Row, named: int) -> list[str]:
    """The field of each column; empty for one such as "Player", which is no field and no slip for one."""
    fields = ["name" if place == named else _field(heading) for place, heading in enumerate(header)]
    if twice := next((field for field in fields if field and fields.count(field) > 1), None):
        raise Refused(f"It has two columns for {quoted(twice)}.")
    return fields


def _field(heading: str) -> str:
    if _key(heading) in ("count", "class", "level"):
        return _key(heading)
    if not (field := field_named(heading)) and get_close_matches(plain(heading), FIELDS, cutoff=0.8):
        raise unknown("column", heading, FIELDS)
    return field or ""


def _own(fields: list[str], header: Row, row: Row) -> list[Sheet]:
    """A row of the user's own sheet."""
    cells = [(field, heading, cell) for field, heading, cell in zip(fields, header, row, strict=False) if cell]
    if any("\n" in cell and field not in ("melee", "ranged", "feats", "") for field, _, cell in cells):
        raise Refused("A cell runs over several lines. Is a quotation mark left open?")
    given: dict[str, object] = {field: cell for field, _, cell in cells if field}
    unread = [f"{heading}: {cell[:300]}" for field, heading, cell in cells if heading and not field]
    career = " ".join(str(given.pop(column)) for column in ("class", "level") if column in given)
    levels = class_levels(values.text(career))
    if levels and all(name in CLASSES for name, _ in levels):
        dice = "+".join(f"{level}d{CLASSES[name][0]}" for name, level in levels)
        given = {"class_group": class_group(levels), "hit_dice": dice} | given
    elif career:
        unread.append(f"class and level: {career}")
    count, given = split_count(given)
    return [read_fields(given | {"unread": [*values.notes(given.get("unread", ())), *unread]})] * count
