"""Rows as CSV and Markdown, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

Row = Mapping[str, object]


def _columns(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def _cell(value: object) -> object:
    # A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
    return f"'{value}" if isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@") else value


def to_csv(rows: Sequence[Row]) -> str:
    text, columns = io.StringIO(), _columns(rows)
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([map(_cell, columns), *([_cell(row.get(column)) for column in columns] for row in rows)])
    return text.getvalue()


def escape_markdown(value: object) -> str:
    text = re.sub(r"[\\`*_\[\]|~#]", r"\\\g<0>", "" if value is None else str(value))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\n", "; ")


def markdown_table(header: Sequence[object], rows: Sequence[Sequence[object]]) -> str:
    lines = [[escape_markdown(cell) for cell in cells] for cells in (header, *rows)]
    lines.insert(1, ["---"] * len(header))
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def to_markdown(rows: Sequence[Row]) -> str:
    columns = _columns(rows)
    return markdown_table(columns, [[row.get(column) for column in columns] for row in rows]) if columns else ""
