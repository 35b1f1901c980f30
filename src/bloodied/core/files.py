"""Reading the small text files that users write."""

import tomllib
from pathlib import Path
from typing import Any

from bloodied.core.errors import Refused

MAX_TOML_BYTES = 1_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decoded(data: bytes) -> str | None:
    """The text in these bytes, or None if they hold none."""
    from charset_normalizer import from_bytes

    # The first that fits, since a few accents are too little for the library to rank them by.
    fits = from_bytes(data, threshold=100, cp_isolation=ENCODINGS)
    text = str(min(fits, key=lambda match: ENCODINGS.index(match.encoding), default="\0"))
    return None if "\0" in text else text


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TOML_BYTES + 1)
    except OSError as error:
        raise Refused(f"Can't read {path}: {error.strerror}.") from None
    if len(data) > MAX_TOML_BYTES:
        raise Refused(f"{path} is past the limit of {MAX_TOML_BYTES:,} bytes.")
    if (text := decoded(data)) is None:
        raise Refused(f"{path} is not a text file.")
    try:
        # Copied from a forum post, it comes with hard spaces and a code fence.
        lines = ("" if line.startswith("```") else line for line in text.replace("\xa0", " ").splitlines())
        return tomllib.loads("\n".join(lines))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise Refused(f"{path} is not valid TOML: {error}.") from None
