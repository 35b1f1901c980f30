"""Reading rows straight from the pages of a damaged SQLite file.

SQLite gives up at the first fault in a header or a tree, and its own recovery is not reachable from Python. Here each
page is read alone, trusting no other. Whatever comes out may be nonsense until it has passed its checksum.
The layout is SQLite's documented "Database File Format".
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

PAGE = 4096  # SQLite's default, and so every campaign's
INDEX_INTERIOR, INDEX_LEAF, TABLE_LEAF = 2, 10, 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CRC_POLYNOMIAL = 0xEDB88320
Column = int | bytes | None


class Cell(NamedTuple):
    rowid: int  # 0 in a table that has none
    columns: list[Column]


def cells(data: bytes) -> Iterator[Cell]:
    for start in range(PAGE, len(data), PAGE):  # the first holds only the schema
        page = data[start : start + PAGE]
        # A page of no known kind may be one whose first byte was hit.
        known = page[0] in (INDEX_INTERIOR, INDEX_LEAF, TABLE_LEAF)
        for kind in (page[0],) if known else (TABLE_LEAF, INDEX_LEAF):
            for offset in _offsets(page, kind):
                with suppress(IndexError, ValueError):
                    yield _cell(data, page, offset, kind)


def _offsets(page: bytes, kind: int) -> Iterator[int]:
    first = 12 if kind == INDEX_INTERIOR else 8
    senseless = 0
    for at in range(first, min(len(page), first + 2 * int.from_bytes(page[3:5])), 2):
        if at < (offset := int.from_bytes(page[at : at + 2])) < PAGE:
            yield offset
        elif (senseless := senseless + 1) > 2:
            return


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("no campaign holds so large a number")


def _cell(data: bytes, page: bytes, offset: int, kind: int) -> Cell:
    size, at = _varint(page, offset + 4 if kind == INDEX_INTERIOR else offset)
    rowid, at = _varint(page, at) if kind == TABLE_LEAF else (0, at)
    if size > len(data):
        raise ValueError("longer than the file")
    most = PAGE - 35 if kind == TABLE_LEAF else (PAGE - 12) * 64 // 255 - 23
    if size <= most:
        return Cell(rowid, _columns(page[at : at + size]))
    least = (PAGE - 12) * 32 // 255 - 23
    local = least + (size - least) % (PAGE - 4)
    local = local if local <= most else least
    payload, following = bytearray(page[at : at + local]), int.from_bytes(page[at + local : at + local + 4])
    while len(payload) < size:
        overflow = data[(following - 1) * PAGE : following * PAGE]
        if len(overflow) <= 4:
            raise ValueError("it runs on to a page that isn't there")
        following = int.from_bytes(overflow[:4])
        payload += overflow[4:]
    return Cell(rowid, _columns(bytes(payload[:size])))


def _columns(payload: bytes) -> list[Column]:
    body, at = _varint(payload, 0)
    if body > 64:
        raise ValueError("more columns than any campaign has")
    header_end = body
    columns: list[Column] = []
    while at < header_end:
        kind, at = _varint(payload, at)
        length = (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES.get(kind, 0)
        value, body = payload[body : body + length], body + length
        if kind >= 12:
            columns.append(value)
        elif length:
            columns.append(int.from_bytes(value, signed=True))
        else:
            columns.append({8: 0, 9: 1}.get(kind))
    return columns


class Mender:
    """A CRC that fails by one bit tells which bit."""

    def __init__(self) -> None:
        self.patience = 4_000_000  # bytes; looking for the bit is slow, and a foreign file fails everywhere

    def mended(self, checksum: int, *texts: bytes) -> list[str] | None:
        """The texts, if they pass their checksum or do with one bit turned back."""
        data = bytearray(b"\0".join(texts))
        difference = zlib.crc32(data) ^ checksum % 2**32
        if difference.bit_count() > 1 and not self._turn_back(data, difference):  # at 1, the checksum itself was hit
            return None
        parts = data.split(b"\0")
        try:
            return [part.decode() for part in parts] if len(parts) == len(texts) else None
        except UnicodeDecodeError:
            return None

    def _turn_back(self, data: bytearray, difference: int) -> bool:
        if len(data) > self.patience:
            return False
        self.patience -= len(data)
        effect = 1
        for bit in reversed(range(8 * len(data))):
            effect = effect >> 1 ^ (_CRC_POLYNOMIAL if effect & 1 else 0)
            if effect == difference:
                data[bit // 8] ^= 1 << bit % 8
                return True
        return False
