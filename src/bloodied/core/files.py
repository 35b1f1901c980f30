"""Reading the small text files that users write."""

import tomllib
from pathlib import Path
from typing import Any

from bloodied.core.errors import Refused

MAX_TOML_BYTES = 1_000_000


def decoded(data: bytes) -> str | None:
    """The text in these bytes, or None if they hold none."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, threshold=1, cp_isolation=["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be"]).best()
    return None if best is None or "\0" in str(best) else str(best)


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
        return tomllib.loads("\n".join(text.splitlines()))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise Refused(f"{path} is not valid TOML: {error}.") from None
