"""Turning the kernel's functions into machine code, with Numba."""

import inspect
import zlib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from llvmlite import binding, ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, register_jitable, type_callable

F = TypeVar("F", bound=Callable[..., Any])
Numbers = Any  # a bare pointer: no reference counting, and no test for a negative index

_POINTERS = {"cells": types.CPointer(types.int32), "work": types.CPointer(types.int64)}
_POINTERS["tally"] = _POINTERS["work"]
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
# Numba notices edits to a function's own file alone, so its cache is filed under a sum of them all.
_EDITION = zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def cached(function: Callable[..., Any], **options: bool) -> Any:
    function.__qualname__ += f"_{_EDITION:08x}"
    try:
        return njit(cache=True, **_OPTIONS, **options)(function)
    except RuntimeError:  # there is no folder that Numba can write to, so each process compiles its own
        return njit(**_OPTIONS, **options)(function)


def inlined(function: F) -> F:
    return cast(F, register_jitable(**_OPTIONS, forceinline=True)(function))


def _call_by_name(context: Any, builder: Any, symbol: str, signature: Any, arguments: Any, catches: bool) -> Any:
    """In Numba's convention: places for the result and for an exception, and a status that is above 0 if one is raised.

    Numba's own calls clear those places whether or not the call is made, which the turn loop can't afford. The kernel
    raises only to stop, so the status is all that is passed up.
    """
    kind = context.call_conv.get_function_type(signature.return_type, signature.args)
    callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
    with builder.goto_entry_block():
        result, exception = (builder.alloca(each.pointee) for each in kind.args[:2])
    status = builder.call(callee, [result, exception, *arguments])
    with cgutils.if_unlikely(builder, builder.icmp_signed(">", status, status.type(0))):
        if catches:
            builder.store(result.type.pointee(0), result)
        else:
            builder.ret(status)
    return context.get_returned_value(builder, signature.return_type, builder.load(result))


def outermost(function: F) -> F:
    """The one that every other is called from. If any of them raises, it returns 0."""
    return compiled(function, catches=True)


def compiled(function: F, catches: bool = False) -> F:
    """Compile it now, and have later functions call it by name.

    Left alone, Numba copies a function into each caller and optimises it again, which here takes twenty times as long.
    """
    kinds = tuple(_POINTERS.get(name, types.int64) for name in inspect.signature(function).parameters)
    dispatcher = cached(function, no_cpython_wrapper=True)
    dispatcher.compile(kinds)
    result, symbol = dispatcher.overloads[kinds], f"bloodied_{function.__name__}"
    binding.add_symbol(symbol, result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    def typing(_: Any) -> Any:
        return wraps(function)(lambda *_: result.signature)

    def lowering(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call_by_name(context, builder, symbol, signature, arguments, catches)

    type_callable(function)(typing)
    lower_builtin(function, *kinds)(lowering)
    return function


def _pointer(_: Any, array: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), code


def _call(_: Any, address: Any, record: Any, key: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole = ir.IntType(64)
        function = builder.inttoptr(arguments[0], ir.FunctionType(whole, [whole, whole]).as_pointer())
        return builder.call(function, arguments[1:])

    return types.int64(types.int64, types.int64, types.int64), code


def _copy_within(_: Any, numbers: Any, source: Any, target: Any, count: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        old, new = (builder.gep(arguments[0], [place]) for place in arguments[1:3])
        cgutils.raw_memcpy(builder, new, old, arguments[3], numbers.dtype.bitwidth // 8)

    return types.void(numbers, types.int64, types.int64, types.int64), code


def _rarely(_: Any, condition: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bit = ir.IntType(1)
        expect = cgutils.get_or_insert_function(builder.module, ir.FunctionType(bit, [bit, bit]), "llvm.expect.i1")
        return builder.call(expect, [context.is_true(builder, condition, arguments[0]), bit(0)])

    return types.boolean(condition), code


rarely = intrinsic(_rarely)  # a condition, with a hint that keeps its branch out of the way of the usual one
copy_within = intrinsic(_copy_within)
pointer = intrinsic(_pointer)
call = intrinsic(_call)  # a C function of two numbers, by its address
