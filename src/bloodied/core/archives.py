"""Zip files, such as workbooks and portfolios, which may be small and yet unpack to something huge."""

import io
import zipfile
import zlib

from bloodied.core.errors import Refused, quoted

MAX_UNPACKED = 200_000_000
MAX_PARTS = 10_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


class Archive:
    def __init__(self, data: bytes) -> None:
        self.data = data
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise _damaged(error) from None
        parts = self._zip.infolist()
        if len(parts) > MAX_PARTS:
            raise Refused(f"It is a zip past the limit of {MAX_PARTS:,} parts.")
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise Refused(f"It unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB.")
        # With the other methods, zipfile can't stop at the size that a part claims.
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise Refused("It is a zip that is packed in an unusual way. Save it again from the program that made it.")
        self.sizes = {part.filename: part.file_size for part in parts}

    def read(self, name: str) -> bytes:
        try:
            with self._zip.open(name) as part:
                return part.read(self.sizes[name] + 1)
        except _DAMAGE as error:
            raise _damaged(error) from None


def _damaged(error: Exception) -> Refused:
    return Refused(f"It is a damaged workbook, portfolio or zip: {quoted(error)}.")
