"""Dice, and looking up cells. Python is called back for any cell that is missing."""

from numba import int64, uint64

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.compiling import Numbers, call, compiled, inlined, rarely


@inlined
def mix(state: int) -> int:
    """SplitMix64's output function, by Steele, Lea and Flood."""
    z = uint64(state)
    z = (z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return int(int64(z ^ (z >> uint64(31))))


@inlined
def bits(work: Numbers) -> int:
    """Enough for two draws: one from `high`, and one from `low`."""
    work[at.DICE] = int64(uint64(work[at.DICE]) + uint64(0x9E3779B97F4A7C15))
    return mix(work[at.DICE])


@inlined
def high(random: int) -> int:
    return random >> 32 & 0xFFFFFFFF


@inlined
def low(random: int) -> int:
    return random & 0xFFFFFFFF


@inlined
def below(work: Numbers, limit: int) -> int:
    return high(bits(work)) * limit >> 32


@inlined
def sample(cells: Numbers, table: int, random: int) -> int:
    """From 32 random bits: scaled, their whole part picks a slot, and their fraction one of its two results."""
    scaled = random * cells[table]
    slot = table + 1 + 3 * (scaled >> 32)
    one, other = cells[slot + 1], cells[slot + 2]
    return int(other + ((one - other) & ((low(scaled) >> 1) - cells[slot] >> 63)))


@inlined
def draw(cells: Numbers, work: Numbers, cell: int) -> int:
    return cell if cell > 0 else sample(cells, -cell, high(bits(work)))


@compiled
def ask(work: Numbers, record: int, key: int) -> int:
    cell = call(work[at.ASK], record, key)
    if not cell:
        raise RuntimeError  # Python knows why
    return int(cell)


@compiled
def search(cells: Numbers, work: Numbers, record: int, key: int) -> int:
    row = cells[record + at.ROW]
    slot = key
    while True:
        slot &= cells[row]
        found, cell = cells[row + 2 + 2 * slot], cells[row + 3 + 2 * slot]
        if not cell:
            return ask(work, record, key)
        if found == key:
            return int(cell)
        slot += 1


@inlined
def look_up(cells: Numbers, work: Numbers, record: int, key: int) -> int:
    row = cells[record + at.ROW]
    slot = row + 2 + 2 * (key & cells[row])
    cell = cells[slot + 1]
    # Another thread may be writing this slot, so a key alone proves nothing.
    return search(cells, work, record, key) if rarely((cells[slot] != key) | (cell == 0)) else int(cell)


@compiled
def report(work: Numbers, what: int, who: int, first: int, second: int, third: int) -> None:
    work[at.TOLD], work[at.TOLD + 1], work[at.TOLD + 2], work[at.TOLD + 3] = who, first, second, third
    ask(work, 0, what)


@inlined
def tell(work: Numbers, what: int, who: int, first: int, second: int, third: int) -> None:
    if rarely(work[at.TRACING]):
        report(work, what, who, first, second, third)


@inlined
def roll(cells: Numbers, work: Numbers, who: int, record: int, key: int) -> int:
    """Draw from a cell. A replay gives the dice to `who`."""
    result = draw(cells, work, look_up(cells, work, record, key))
    tell(work, at.SAW_DRAW, who, record, key, result)
    return result


@inlined
def listed(cells: Numbers, start: int) -> range:
    return range(start + 1, start + 1 + cells[start])
