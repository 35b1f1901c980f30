"""The memory that the kernel's tables live in."""

from collections.abc import Mapping, Sequence

import numpy as np

from bloodied.lab.simulator.kernel import layout as at

MEMORY = 256 * 2**20  # bytes, for the cells and the Python objects that stand behind them


class TablesFull(Exception):
    pass


class Arena:
    def __init__(self, memory: int) -> None:
        # The system hands out zeroed pages only as they are touched, so nothing ever has to move.
        self.array = np.zeros(memory // 4, np.int32)
        self.cells = self.array.data
        self.used, self.room = at.HEADER, memory // 4

    def charge(self, size: int) -> None:
        """Count Python's own bytes against the cap."""
        self.room -= size // 4

    def reserve(self, length: int) -> int:
        start, self.used = self.used, self.used + length
        if self.used > self.room:
            raise TablesFull
        return start

    def write(self, values: Sequence[int]) -> int:
        start = self.reserve(len(values))
        self.array[start : self.used] = values
        return start

    def put_in_row(self, record: int, column: int, cell: int, columns: int) -> None:
        """Fill a cell of a growing row. A row that is too short moves, with room for `columns` and a few more."""
        cells = self.cells
        row, width = cells[record + at.ROW], cells[record + at.WIDTH]
        if column >= width:
            wider = max(columns, width + width // 2)
            moved = self.reserve(wider)
            cells[moved : moved + width] = cells[row : row + width]
            cells[record + at.ROW], cells[record + at.WIDTH], row = moved, wider, moved
        cells[row + column] = cell

    def cell(self, results: Mapping[int, float]) -> int:
        """The cell that gives each result with its chance: Vose's alias table, in the order given."""
        if len(results) < 2:
            return next(iter(results), at.USELESS)
        values, scale = list(results), len(results) / sum(results.values())
        shares = [chance * scale for chance in results.values()]
        small, large = ([slot for slot, share in enumerate(shares) if (share < 1) == side] for side in (True, False))
        table = [len(values), *(number for value in values for number in (0, value, value))]
        while small and large:
            poor, rich = small.pop(), large[-1]
            table[1 + 3 * poor], table[3 + 3 * poor] = min(2**31 - 1, round(shares[poor] * 2**31)), values[rich]
            shares[rich] -= 1 - shares[poor]
            if shares[rich] < 1:
                small.append(large.pop())
        return -self.write(table)
