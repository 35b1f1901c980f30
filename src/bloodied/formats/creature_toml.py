"""Creature files: TOML with a table of fields for each creature."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from bloodied.core.errors import Refused, quoted
from bloodied.core.files import parse_toml
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import field_named, write_fields
from bloodied.formats.words import FoundEntry

TableReader = Callable[[Mapping[str, object]], list[Sheet]]

_FIRST_LINE = re.compile(r"^[^\S\n]*+([^#\s].*)", re.M)
_OPENING = re.compile(r"""\[\[?(?:"[^"]*+"|[^][(),:"]){1,200}+\]\]?\s*+(?:#|$)|(?!sep=.$)[\w"'.-]++\s*+=""")


def is_toml(text: str) -> bool:
    first = _FIRST_LINE.search(text)
    return bool(first and _OPENING.match(first[1]))


def toml_entries(text: str, read_table: TableReader) -> Iterator[FoundEntry]:
    for number, table in enumerate(_tables(parse_toml(text)), 1):
        name = f" ({quoted(table['name'])})" if "name" in table else ""
        yield FoundEntry(f"creature {number}{name}", partial(read_table, table))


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


def write_toml(sheets: Iterable[Sheet]) -> str:
    """A creature file that reads back as these sheets."""
    import tomli_w

    # Each is dumped inside its own parent so that nested tables get their full names.
    tables = (tomli_w.dumps({"creature": write_fields(sheet)}) for sheet in sheets)
    return "\n".join(table.replace("[creature]", "[[creature]]", 1) for table in tables)
