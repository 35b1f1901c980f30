"""Turning the kernel into machine code, with Numba. With NUMBA_DISABLE_JIT=1 it is left as Python."""

import ctypes
import operator
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from llvmlite import ir
from numba import int64, njit, types, uint64
from numba.core import cgutils, compiler
from numba.core.caching import FunctionCache
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer, infer_getattr, infer_global
from numba.extending import lower_builtin, lower_getattr, lower_setattr
from numba.np.arrayobj import populate_array

from bloodied.lab.simulator.arena import FIELDS, WORD, Items
from bloodied.lab.simulator.state import Run
from bloodied.lab.tactics import retreat, rows

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_WORD, _ARRAY = ir.IntType(64), types.Array(int64, 1, "C")
_RESULTS = {None: types.none, bool: types.boolean}
_SYMBOLS = WeakKeyDictionary[Any, dict[Any, str]]()  # of the functions in each library
# Numba notices edits to a function's own file alone, so its cache is filed under a sum of all that it rests on.
_HERE = Path(__file__).parent
_SOURCES = (
    *sorted(_HERE.glob("*.py")),
    _HERE.parent / "codes.py",
    _HERE.parent / "arena.py",
    Path(rows.__file__),
    Path(retreat.__file__),
)
_EDITION = zlib.crc32(b"".join(path.read_bytes() for path in _SOURCES) + repr(sorted(FIELDS.items())).encode())


class _QuickCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Numba would first import all that it knows how to compile, and SciPy, which takes a third of a second."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def cached(function: Callable[..., Any]) -> Any:
    """The function that Python calls, which other threads needn't wait for."""
    function.__qualname__ += f"_{_EDITION:08x}"
    dispatcher = njit(error_model="numpy", nogil=True, no_cfunc_wrapper=True, _nrt=False)(function)
    with suppress(RuntimeError):  # there is no folder that Numba can write to, so each process compiles its own
        dispatcher._cache = _QuickCache(function)
    return dispatcher


def _define(function: Any, result: Any, count: int, code: Callable[..., Any]) -> None:
    """Have `code` write each call to a function of `count` whole numbers, which it is given as words."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, kinds: Any, _: Any) -> Any:
            whole = len(kinds) == count and all(isinstance(kind, types.Integer | types.Boolean) for kind in kinds)
            return signature(result, *[int64] * count) if whole else None

    infer_global(function, types.Function(infer(Typing)))
    lower_builtin(function, *[int64] * count)(lambda context, builder, _, words: code(context, builder, *words))


def _mark(module: Any, _: Any) -> None:
    """Have paths with no call laid out straight. Loops are all short, so none is vectorised or made into a call."""
    for function in module.functions:
        if not function.is_declaration and "alwaysinline" not in function.attributes:
            function.attributes.update(("noinline", "cold", "noimplicitfloat", '"no-builtins"'))


def _call(context: Any, builder: Any, function: Any, result: Any, inline: bool, words: Any) -> tuple[Any, Any]:
    """Returns whether it raised, and its result. The first call adds the function to the library that is being made.

    Left alone, Numba makes machine code of each function, and again in each caller, which takes twenty times as long.
    """
    library, kinds = context.active_code_library, (int64,) * len(words)
    symbols = _SYMBOLS.setdefault(library, {})
    if function not in symbols:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.error_model, flags.forceinline = "numpy", inline
        marking = context.subtarget(post_lowering=_mark)
        made = compiler.compile_internal(context.typing_context, marking, library, function, kinds, result, flags, {})
        symbols[function] = made.fndesc.llvm_func_name
    kind = context.call_conv.get_function_type(result, kinds)
    with builder.goto_entry_block():
        returned, raised = (builder.alloca(each.pointee) for each in kind.args[:2])
    callee = cgutils.get_or_insert_function(builder.module, kind, symbols[function])
    status = builder.call(callee, [returned, raised, *words])
    stopped = builder.icmp_signed(">", status, status.type(0))
    return stopped, context.get_returned_value(builder, result, builder.load(returned))


def compiled(function: F, inline: bool = False) -> F:
    """Its arguments are words. The kernel raises only to stop, so calls pass up that it did, and not what."""
    result = _RESULTS.get(function.__annotations__["return"], int64)

    def call(context: Any, builder: Any, *words: Any) -> Any:
        stopped, value = _call(context, builder, function, result, inline, words)
        with cgutils.if_unlikely(builder, stopped):
            builder.ret(ir.IntType(32)(1))
        return value

    _define(function, result, function.__code__.co_argcount, call)
    return function


def inlined(function: F) -> F:
    return compiled(function, inline=True)


def outermost(function: F) -> F:
    """Compiled, it returns 0 in place of raising. All that it calls is hidden, so that LLVM can treat it as a whole."""

    def call(context: Any, builder: Any, *words: Any) -> Any:
        stopped, value = _call(context, builder, function, int64, False, words)
        for inner, symbol in _SYMBOLS[context.active_code_library].items():
            if inner is not function:
                context.active_code_library.get_function(symbol).linkage = "internal"
        return builder.select(stopped, _WORD(0), value)

    _define(function, int64, function.__code__.co_argcount, call)
    return function


def _where(builder: Any, record: Any, name: str) -> Any:
    width, place = FIELDS[name]
    return builder.gep(builder.inttoptr(record, ir.IntType(8 * width).as_pointer()), [_WORD(place)])


def _item(builder: Any, items: Any, index: Any) -> Any:
    return builder.gep(builder.inttoptr(items, _WORD.as_pointer()), [builder.add(index, _WORD(Items.size))])


def _apart(builder: Any, name: str, access: Any) -> Any:
    """Tell LLVM that this load or store overlaps none of another name, so that it can keep fields in registers."""
    add = builder.module.add_metadata
    kind = add([name, add(["bloodied"]), _WORD(0)])
    access.set_metadata("tbaa", add([kind, kind, _WORD(0)]))
    return access


def _read(builder: Any, record: Any, name: str) -> Any:
    word = builder.zext(_apart(builder, name, builder.load(_where(builder, record, name))), _WORD)
    if FIELDS[name][0] == WORD:
        return word
    # Most flags mark something unusual, and LLVM would guess the opposite.
    expect = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_WORD, [_WORD] * 2), "llvm.expect.i64")
    return builder.call(expect, [word, _WORD(0)])


def _read_item(_: Any, builder: Any, items: Any, index: Any) -> Any:
    return _apart(builder, "[]", builder.load(_item(builder, items, index)))


def _write_item(context: Any, builder: Any, items: Any, index: Any, word: Any) -> Any:
    _apart(builder, "[]", builder.store(word, _item(builder, items, index)))
    return context.get_dummy_value()


def _iterate(context: Any, builder: Any, items: Any) -> Any:
    view, length = context.make_array(_ARRAY)(context, builder), _read(builder, items, "length")
    populate_array(view, _item(builder, items, _WORD(0)), [length], [_WORD(WORD)], WORD, meminfo=None)
    return context.get_function("getiter", signature(_ARRAY.iterator_type, _ARRAY))(builder, [view._getvalue()])


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = types.Integer

    def generic_resolve(self, _: Any, name: str) -> Any:
        return int64 if name in FIELDS else None


def _define_field(name: str) -> None:
    def write(context: Any, builder: Any, call: Any, values: Any) -> None:
        word, where = context.cast(builder, values[1], call.args[1], int64), _where(builder, values[0], name)
        _apart(builder, name, builder.store(builder.trunc(word, ir.IntType(8 * FIELDS[name][0])), where))

    lower_getattr(types.Integer, name)(lambda _, builder, __, record: _read(builder, record, name))
    lower_setattr(types.Integer, name)(write)


def record_at(run: Run, address: int) -> Any:
    return run.arena.at(address)


def call_python(run: Run, record: int, key: int) -> Any:
    return run.arena.at(CALLBACK(run.callback)(record, key))


def _call_python(_: Any, builder: Any, run: Any, record: Any, key: Any) -> Any:
    address = _read(builder, run, "callback")
    return builder.call(builder.inttoptr(address, ir.FunctionType(_WORD, [_WORD, _WORD]).as_pointer()), [record, key])


def either(test: object, one: T, other: T) -> T:
    """For a test that turns on the dice. Compiled, it has no branch to mispredict."""
    return one if test else other


def _either(_: Any, builder: Any, test: Any, one: Any, other: Any) -> Any:
    # An empty instruction hides where each came from. Otherwise LLVM reads only the chosen one, and so reads it later.
    one, other = (builder.asm(ir.FunctionType(_WORD, [_WORD]), "", "=r,0", [each], False) for each in (one, other))
    chosen = builder.select(builder.icmp_signed("!=", test, _WORD(0)), one, other)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


def unsigned(number: int) -> int:
    """Its low 64 bits, with which sums and products wrap round."""
    return number % 2**64


def signed(number: int) -> int:
    return (number + 2**63) % 2**64 - 2**63


for _name in FIELDS:
    _define_field(_name)
_define(len, int64, 1, lambda _, builder, items: _read(builder, items, "length"))
_define(operator.getitem, int64, 2, _read_item)
_define(operator.setitem, types.none, 3, _write_item)
_define("getiter", _ARRAY.iterator_type, 1, _iterate)
_define(record_at, int64, 2, lambda _, __, run, address: address)
_define(call_python, int64, 3, _call_python)
_define(either, int64, 3, _either)
_define(unsigned, uint64, 1, lambda _, __, number: number)
_define(signed, int64, 1, lambda _, __, number: number)
