"""Printing, with users' text kept as text."""

import json
import re
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bloodied.core.errors import Refused

if TYPE_CHECKING:
    from rich.console import Console


@cache
def console() -> "Console":
    """It prints strings as they are, so that a name such as [red] stays a name."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 120)


def harmless(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=1 if sys.stdout.isatty() else None), flush=True)


def complain(message: object) -> None:
    print(harmless(str(message)), file=sys.stderr, flush=True)


def write_file(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise Refused(f"Can't write {path}: {error.strerror}.") from None
    complain(f"Wrote {path}")
