"""Dice, and looking up the cells that they are rolled on. Python is called back for any cell that is missing."""

from typing import Any, TypeVar

from bloodied.lab.simulator import arena
from bloodied.lab.simulator.arena import PLACE_BITS, SLOT_BITS, WORD, Items, KernelStopped
from bloodied.lab.simulator.codes import SAW_DRAW, SAW_NOTE
from bloodied.lab.simulator.kernel.compiling import call_python, compiled, either, inlined, record_at, signed, unsigned
from bloodied.lab.simulator.state import Run, Token
from bloodied.lab.simulator.tables.bodies import BodyState
from bloodied.lab.simulator.tables.events import CellRow, Tabled

T = TypeVar("T")
slot_of = inlined(arena.slot_of)


@inlined
def append(items: Items[T], item: T) -> None:
    items.length += 1
    items[len(items) - 1] = item


@inlined
def remove(items: Items[T], index: int) -> None:
    for later in range(index + 1, len(items)):
        items[later - 1] = items[later]
    items.length -= 1


@inlined
def index_of(items: Items[T], item: T) -> int:
    """Or its length, if it isn't there."""
    index = 0
    while index < len(items) and items[index] != item:
        index += 1
    return index


@inlined
def mix(state: int) -> int:
    """SplitMix64's output function, by Steele, Lea and Flood."""
    z = unsigned(state)
    z = unsigned((z ^ z >> unsigned(30)) * unsigned(0xBF58476D1CE4E5B9))
    z = unsigned((z ^ z >> unsigned(27)) * unsigned(0x94D049BB133111EB))
    return signed(z ^ z >> unsigned(31))


@inlined
def bits(run: Run) -> int:
    """32 random ones: the high half of a linear congruential generator, with Steele and Vigna's multiplier."""
    run.dice = signed(unsigned(run.dice) * unsigned(0xD1342543DE82EF95) + unsigned(1))
    return run.dice >> 32 & 0xFFFFFFFF


@inlined
def below(run: Run, limit: int) -> int:
    return bits(run) * limit >> 32


@inlined
def sample(run: Run, cell: int) -> Any:
    """Scaled, the whole part of a random number picks a slot of the odds, and its fraction one of the two results."""
    odds = record_at(run, (cell & (1 << PLACE_BITS) - 1) * WORD)
    scaled = bits(run) * (cell >> PLACE_BITS & (1 << SLOT_BITS) - 1)
    slot = 3 * (scaled >> 32)
    return either(scaled & 0xFFFFFFFF < odds[slot], odds[slot + 1], odds[slot + 2])


@inlined
def draw(run: Run, cell: int) -> Any:
    return cell if cell > 0 else sample(run, cell)


@compiled
def search(run: Run, record: int, row: CellRow, key: int) -> Any:
    slot = slot_of(key)
    while row and row[slot] != key:
        row = row.overflow
    cell = row[slot + 1] if row else 0
    cell = cell or call_python(run, record, key)
    if not cell:
        raise KernelStopped
    return cell


@inlined
def look_in(run: Run, record: int, row: CellRow, key: int) -> Any:
    slot = slot_of(key)
    cell = row[slot + 1]
    # Another thread may be writing this slot, so a key alone proves nothing.
    return cell if row[slot] == key and cell else search(run, record, row, key)


@inlined
def look_up(run: Run, record: Tabled, key: int) -> Any:
    return look_in(run, record, record, key)


@inlined
def ask_body(run: Run, body: BodyState, key: int) -> Any:
    return look_in(run, body, body.cells, key)


@compiled
def report(run: Run, what: int, who: int, first: int, second: int, third: int) -> None:
    run.told[0], run.told[1], run.told[2], run.told[3] = who, first, second, third
    if not call_python(run, 0, what):
        raise KernelStopped


@inlined
def tell(run: Run, what: int, who: int, first: int, second: int, third: int) -> None:
    if run.tracing:
        report(run, what, who, first, second, third)


@inlined
def note(run: Run, who: int, which: int, other: int) -> None:
    tell(run, SAW_NOTE, who, which, other, 0)


@inlined
def roll(run: Run, who: Token, record: Tabled, key: int) -> Any:
    """Draw from a cell. A replay gives the dice to `who`."""
    result = draw(run, look_up(run, record, key))
    tell(run, SAW_DRAW, who, record, key, result)
    return result
