"""The memory that Python and the kernel share, and the records and lists in it.

Each is known by its address, and each field or item is a 64-bit word, or a byte for a `bool`. In Python a record is an
`int` with attributes that read those. Compiled, it is the bare number, and a field's name says where to read.
"""

import inspect
from array import array
from collections.abc import Iterable, Iterator, Mapping
from threading import Lock
from typing import Any, Generic, Self, TypeVar

import numpy as np

from bloodied.core.errors import Refused

T = TypeVar("T")
MEMORY = 256 * 2**20  # bytes, for the words and the Python objects that stand behind them
WORD = 8
SLOTS = 32  # in a row of cells
PLACE_BITS = 45  # enough for an address, in words
SLOT_BITS = 18  # enough to count the ways that one rule may go
RECORD_BYTES = 500  # about what Python spends on remembering one
FIELDS: dict[str, tuple[int, int]] = {}  # the bytes that each takes, and how many of such come before it in its record


class TablesFull(Exception):
    pass


class KernelStopped(Exception):
    """Python couldn't fill a cell, and knows why."""


class Arena:
    def __init__(self, memory: int) -> None:
        # The system hands out zeroed pages only as they are touched, so nothing ever has to move.
        try:
            self.array = np.zeros(memory // WORD, np.int64)
        except MemoryError:
            raise Refused(f"The simulator's tables need {memory // 2**20} MB of memory, which isn't free.") from None
        self.bytes = self.array.data.cast("B")
        self.words = self.bytes.cast("q")  # NumPy's own letter for these differs on Windows
        self.base, self.used, self.room = self.array.ctypes.data, 0, len(self.array)
        self.records: dict[int, Any] = {}
        self._fence = Lock()
        self._fence.acquire()

    def forget(self) -> None:
        """Let go of everything now. Records lead to one another, and the collector, blind to their size, would wait."""
        self.records.clear()
        del self.array, self.bytes, self.words

    def reserve(self, words: int, beside: int = 0) -> int:
        """Returns the first word's number. `beside` are bytes that Python keeps, which count against the cap."""
        start = self.used
        self.used, self.room = start + words, self.room - beside // WORD
        if self.used > self.room:
            raise TablesFull
        return start

    def items(self, values: Iterable[T] = (), room: int = 0) -> "Items[T]":
        """A new list, which may grow to `room` items. Only the kernel, and the field that it is put in, can read it."""
        words: array[int] = array("q", (0, 0, *values))  # type: ignore[arg-type]
        words[0], words[1] = len(words) - 2, max(room, len(words) - 2)
        start = self.reserve(2 + words[1])
        self.words[start : start + len(words)] = words
        return self.base + WORD * start  # type: ignore[return-value]

    def at(self, word: int) -> Any:
        """The record or the list that has this address. Any other word is a plain number."""
        if word in self.records:
            return self.records[word]
        if not self.base <= word < self.base + WORD * self.used:
            return word
        items = int.__new__(Items, word)
        items.arena, items.start = self, (word - self.base) // WORD
        return items

    def publish(self, start: int, word: int) -> None:
        """Write a word that leads to others. Passing a lock makes every processor see those first."""
        self._fence.release()
        self._fence.acquire()
        self.words[start] = word

    def cell(self, results: Mapping[int, float]) -> int:
        """The one result, which is above 0, or else what `odds` gives."""
        return self.odds(results) if len(results) > 1 else next(iter(results))

    def odds(self, results: Mapping[int, float]) -> int:
        """A list to draw from, by Vose's alias method: its number of slots and its place, in one word below 0.

        Each slot has a threshold, the result for a draw below that, and the other result.
        """
        scale = len(results) / sum(results.values())
        shares, slots = [chance * scale for chance in results.values()], [0] * (3 * len(results))
        slots[1::3] = slots[2::3] = values = list(results)
        small = [slot for slot, share in enumerate(shares) if share < 1]
        large = [slot for slot, share in enumerate(shares) if share >= 1]
        while small and large:
            poor, rich = small.pop(), large[-1]
            slots[3 * poor], slots[3 * poor + 2] = int(shares[poor] * 2**32), values[rich]
            shares[rich] -= 1 - shares[poor]
            if shares[rich] < 1:
                small.append(large.pop())
        return (len(values) << PLACE_BITS | self.items(slots) // WORD) - 2**63


def _field(name: str) -> property:
    width, place = FIELDS[name]

    def read_word(self: "Record") -> Any:
        return self.arena.at(self.arena.words[self.start + place])

    def write_word(self: "Record", word: int) -> None:
        self.arena.words[self.start + place] = word

    def read_byte(self: "Record") -> int:
        return self.arena.bytes[WORD * self.start + place]

    def write_byte(self: "Record", byte: int) -> None:
        self.arena.bytes[WORD * self.start + place] = byte

    return property(read_word, write_word) if width == WORD else property(read_byte, write_byte)


class Record(int):
    """What a subclass annotates are its fields, which start as 0. The kernel can't see its other attributes."""

    size = 0  # in words

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        end = WORD * cls.size
        for name, kind in inspect.get_annotations(cls).items():
            width = 1 if kind is bool else WORD
            place = -(-end // width)
            assert FIELDS.setdefault(name, (width, place)) == (width, place), (
                f"Another record has a field called {name}."
            )
            setattr(cls, name, _field(name))
            end = width * (place + 1)
        cls.size = -(-end // WORD)

    def __new__(cls, arena: Arena, *_: Any, **__: Any) -> Self:
        start = arena.reserve(cls.size or 1, RECORD_BYTES)
        self = int.__new__(cls, arena.base + WORD * start)
        self.arena, self.start, arena.records[self] = arena, start, self
        return self

    def __init__(self, arena: Arena, **fields: int) -> None:
        self.arena: Arena
        self.start: int
        self.set(**fields)

    def set(self, **fields: int) -> None:
        arena, start = self.arena, self.start
        for name, word in fields.items():
            width, place = FIELDS[name]
            if width == WORD:
                arena.words[start + place] = word
            else:
                arena.bytes[WORD * start + place] = word

    def publish(self, name: str, word: T) -> T:
        """Set a field that another thread may be reading."""
        self.arena.publish(self.start + FIELDS[name][1], word)  # type: ignore[arg-type]
        return word


class Items(Record, Generic[T]):
    """A list. Python checks every index, and the compiled kernel none."""

    length: int
    room: int

    def __len__(self) -> int:
        return self.arena.words[self.start]

    def _place(self, index: int) -> int:
        if not 0 <= index < len(self) <= self.room:
            raise IndexError(f"There is no item {index} in a list of {len(self)}, with room for {self.room}.")
        return self.start + Items.size + index

    def __getitem__(self, index: int) -> T:
        item: T = self.arena.at(self.arena.words[self._place(index)])
        return item

    def __setitem__(self, index: int, item: T) -> None:
        self.arena.words[self._place(index)] = item  # type: ignore[call-overload]

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))


def slot_of(key: int) -> int:
    """Its place in a row. A key is an address or a small number."""
    return 2 * ((key + (key >> 3) + (key >> 8)) & SLOTS - 1)
