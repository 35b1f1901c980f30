"""Dice, and looking up cells. A missing cell is noted and changes nothing; the fight is given up at the turn's end."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import int64, njit, types, uint64
from numba.extending import intrinsic

from bloodied.lab.simulator.kernel import layout as at

F = TypeVar("F", bound=Callable[..., Any])
Numbers = Any  # a bare pointer: no reference counting, and no test for a negative index


def compiled(function: F) -> F:
    return cast(F, njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function))


def inlined(function: F) -> F:
    return cast(
        F, njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)(function)
    )


def _row(_: Any, array: Any, number: Any) -> Any:
    """A bare pointer to one row of an array; row 0 of a flat array is the whole of it."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        fields = context.make_array(array)(context, builder, arguments[0])
        return builder.gep(
            fields.data, [builder.mul(arguments[1], builder.extract_value(fields.shape, array.ndim - 1))]
        )

    return types.CPointer(array.dtype)(array, types.intp), code


row = intrinsic(_row)


@inlined
def mix(state: int) -> int:
    """SplitMix64's output function, by Steele, Lea and Flood. It gives 63 bits."""
    z = uint64(state)
    z = (z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return int(int64((z ^ (z >> uint64(31))) >> uint64(1)))


@inlined
def bits(work: Numbers) -> int:
    work[at.DICE] = int64(uint64(work[at.DICE]) + uint64(0x9E3779B97F4A7C15))
    return mix(work[at.DICE])


@inlined
def below(random: int, limit: int) -> int:
    """From the top 32 bits, leaving the low 31 for another use."""
    return (random >> 31) * limit >> 32


@inlined
def sample(cells: Numbers, work: Numbers, table: int) -> int:
    random = bits(work)
    slot = table + 1 + 3 * below(random, cells[table])
    return int(cells[slot + 1 + (random & 0x7FFFFFFF >= cells[slot])])


@inlined
def draw(cells: Numbers, work: Numbers, cell: int) -> int:
    return cell if cell >= at.USELESS else sample(cells, work, -cell)


@inlined
def lack(work: Numbers, record: int, column: int) -> None:
    if not work[at.LACK_RECORD]:
        work[at.LACK_RECORD], work[at.LACK_COLUMN], work[at.HALT] = record, column, 1


@inlined
def in_row(cells: Numbers, work: Numbers, record: int, column: int) -> int:
    """Draw from a growing row; 0 if the cell is missing."""
    cell = cells[cells[record + at.ROW] + column] if column < cells[record + at.WIDTH] else 0
    if cell > 0:
        return int(cell)
    if cell:
        return sample(cells, work, -cell)
    lack(work, record, column)
    return 0


@inlined
def event_cell(cells: Numbers, work: Numbers, who: int, event: int) -> int:
    state = work[who + at.STATE]
    if not cells[state + event]:
        lack(work, state, -event)
    return int(cells[state + event])


@inlined
def trace(work: Numbers, what: int, who: int, whom: int, column: int, result: int) -> None:
    if work[at.TRACE_ROOM]:
        end = work[at.TRACE]
        work[end], work[end + 1], work[end + 2], work[end + 3], work[end + 4] = what, who, whom, column, result
        work[at.TRACE], work[at.TRACE_ROOM] = end + at.TRACED, work[at.TRACE_ROOM] - 1


@compiled
def count_standing(work: Numbers, side: int) -> None:
    first, last = (work[at.FOES], work[at.LAST]) if side else (at.CREATURES, work[at.FOES])
    standing, front = 0, first
    while last > first:
        last -= at.CREATURE
        if not work[last + at.NOW] & at.OUT:
            standing, front = standing + 1, last
    work[at.STANDING + side], work[at.FRONT + side] = standing, front
    if not standing and not work[at.HALT]:
        work[at.HALT] = 1 + side


@inlined
def become(cells: Numbers, work: Numbers, who: int, state: int) -> None:
    flags, before = cells[state + at.FLAGS], work[who + at.NOW]
    work[who + at.STATE] = state
    if flags != before:
        work[who + at.NOW] = flags
        work[who + at.EVER] |= flags
        work[at.ANY_FLAGS] |= flags
        if (flags ^ before) & at.OUT:
            count_standing(work, work[who + at.SIDE])


@compiled
def happen(cells: Numbers, work: Numbers, who: int, event: int, by: int) -> bool:
    """Whether it happened: it doesn't if it would be useless."""
    state = draw(cells, work, event_cell(cells, work, who, event))
    if state <= 0:
        return False
    if who < work[at.FOES]:
        work[at.RESERVE_SPENT] += max(0, cells[work[who + at.STATE] + at.RESERVE] - cells[state + at.RESERVE])
    trace(work, at.SAW_EVENT, by, who, event, state)
    become(cells, work, who, state)
    return True


@inlined
def strike(cells: Numbers, work: Numbers, me: int, foe: int, move: int) -> None:
    before = work[foe + at.STATE]
    hit = in_row(cells, work, cells[before + at.STANCE], move)
    state = in_row(cells, work, before, hit)
    if state:
        trace(work, at.SAW_STRIKE, me, foe, move << 32 | hit, state)
        become(cells, work, foe, state)
