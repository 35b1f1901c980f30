"""Reading a script, in whatever encoding a shell or an editor gave it."""

import codecs
import io
import sys
from collections.abc import Iterator
from functools import partial


def script_lines(stream: io.BufferedReader, longest: int) -> Iterator[str]:
    """Each as soon as it comes, since its writer may be waiting for the answer to the last."""
    # Windows PowerShell writes its files in UTF-16.
    wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(stream, *(("utf-16", "replace") if wide else ("utf-8-sig", "surrogateescape")))
    # What isn't UTF-8 comes from cmd's echo, in the console's code page, or else from an older editor.
    older = "oem" if sys.platform == "win32" and not stream.seekable() else "windows-1252"
    for line in iter(partial(text.readline, longest + 2), ""):
        yield _decoded(line.removesuffix("\n").encode("utf-8", "surrogateescape"), older)


def _decoded(line: bytes, older: str) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode(older, "surrogateescape")
