"""The memory that the kernel's tables live in. Other threads read it while it is written."""

from array import array
from collections.abc import Mapping, Sequence
from threading import Lock

import numpy as np

from bloodied.core.errors import Refused
from bloodied.lab.simulator.kernel import layout as at

MEMORY = 256 * 2**20  # bytes, for the cells and the Python objects that stand behind them


class TablesFull(Exception):
    pass


class Arena:
    def __init__(self, memory: int) -> None:
        # The system hands out zeroed pages only as they are touched, so nothing ever has to move.
        try:
            self.array = np.zeros(at.FIRST_FREE + memory // 4, np.int32)
        except MemoryError:
            raise Refused(f"The simulator's tables need {memory // 2**20} MB of memory, which isn't free.") from None
        self.cells = self.array.data.cast("B").cast("i")  # on Windows, NumPy calls these "l"
        self.used, self.room = at.FIRST_FREE, len(self.array)
        self._for_swings = range(0)
        self._fence = Lock()
        self._fence.acquire()

    def reserve(self, length: int, beside: int = 0) -> int:
        """`beside` are the bytes that Python keeps for it, which count against the cap."""
        start = self.used
        self.used, self.room = start + length, self.room - beside // 4
        if self.used > self.room:
            raise TablesFull
        return start

    def write(self, values: Sequence[int], beside: int = 0) -> int:
        start = self.reserve(len(values), beside)
        self.cells[start : self.used] = array("i", values)
        return start

    def write_swings(self, values: Sequence[int]) -> int:
        """Next to the last ones, so that a fighter can have a whole run of them at hand."""
        if len(values) > len(self._for_swings):
            start = self.reserve(max(len(values), 8 * at.HANDS * at.SWING))
            self._for_swings = range(start, self.used)
        start, self._for_swings = self._for_swings.start, self._for_swings[len(values) :]
        self.cells[start : start + len(values)] = array("i", values)
        return start

    def write_list(self, items: Sequence[int]) -> int:
        return self.write([len(items), *items])

    def publish(self, place: int, value: int) -> None:
        """Write a cell that leads to others. Passing a lock makes every processor see those first."""
        self._fence.release()
        self._fence.acquire()
        self.cells[place] = value

    def _slot(self, row: int, key: int) -> int:
        """Where the key is, or would go."""
        cells, mask, number = self.cells, self.cells[row], key
        while (found := cells[slot := row + 2 + 2 * (number & mask)]) and found != key:
            number += 1
        return slot

    def get(self, record: int, key: int) -> int:
        return self.cells[self._slot(self.cells[record + at.ROW], key) + 1]

    def put(self, record: int, key: int, cell: int) -> None:
        """A row grows until each key has the first slot that the kernel tries, or it is mostly empty."""
        cells = self.cells
        row = cells[record + at.ROW]
        size, count = cells[row] + 1, cells[row + 1] + 1
        if 2 * count > size or (size < 4 * count and cells[row + 2 + 2 * (key & size - 1)]):
            row = self._grown(record, row, max(8, 4 * size if size < 128 else 2 * size))
        slot = self._slot(row, key)
        self.publish(slot + 1, cell)
        cells[slot], cells[row + 1] = key, count

    def _grown(self, record: int, old: int, size: int) -> int:
        cells, row = self.cells, self.reserve(2 + 2 * size)
        cells[row] = size - 1
        for place in range(old + 2, old + 4 + 2 * cells[old], 2):
            if key := cells[place]:
                slot = self._slot(row, key)
                cells[slot], cells[slot + 1] = key, cells[place + 1]
        self.publish(record + at.ROW, row)
        return row

    def cell(self, results: Mapping[int, float]) -> int:
        return self.table(results) if len(results) > 1 else next(iter(results))

    def table(self, results: Mapping[int, float]) -> int:
        """The cell that gives each result with its chance."""
        table = [len(results)] + [0] * (3 * len(results))
        table[2::3] = values = list(results)
        table[1::3], table[3::3] = _aliases(values, list(results.values()))
        return -self.write(table)

    def short_table(self, results: Mapping[int, float]) -> int:
        spare = at.SHORT - len(results)
        values = [*results, *[at.NOTHING] * spare]
        table, whole = [0] * (2 * at.SHORT), [0] * (2 * at.SHORT)
        table[0::2], others = _aliases(values, [*results.values(), *[0.0] * spare])
        whole[0::2], whole[1::2] = values, others
        little = [each if each <= at.SHORT_POINTS else 0 for each in whole]
        table[1::2] = [value | other << 16 for value, other in zip(little[0::2], little[1::2], strict=True)]
        return self.write(table + whole)


def _aliases(values: list[int], chances: list[float]) -> tuple[list[int], list[int]]:
    """Vose's alias method: for each slot, the threshold below which it gives its own value, and its other one."""
    scale = len(values) / sum(chances)
    shares, thresholds, others = [chance * scale for chance in chances], [0] * len(values), values.copy()
    small = [slot for slot, share in enumerate(shares) if share < 1]
    large = [slot for slot, share in enumerate(shares) if share >= 1]
    while small and large:
        poor, rich = small.pop(), large[-1]
        thresholds[poor], others[poor] = int(shares[poor] * (2**31 - 1)), values[rich]
        shares[rich] -= 1 - shares[poor]
        if shares[rich] < 1:
            small.append(large.pop())
    return thresholds, others
