"""The small values that rules make by the million."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec import Struct


class Frozen(Struct, frozen=True, cache_hash=True, array_like=True):
    """Used and stored as a NamedTuple is, but several times as quick to make, change and hash."""

    if TYPE_CHECKING:

        def _replace(self, **changes: Any) -> Self: ...

    else:
        _replace = Struct.__replace__  # with no call in Python between


class Compared:
    """For a frozen dataclass with `eq=False` and many fields, which reads them for its hash and its equality once."""

    __slots__ = ("_compared",)
    __match_args__: ClassVar[tuple[str, ...]]
    _compared: tuple[int, tuple[object, ...]]

    def _hash_and_fields(self) -> tuple[int, tuple[object, ...]]:
        if not hasattr(self, "_compared"):
            fields = tuple([getattr(self, name) for name in self.__match_args__])
            object.__setattr__(self, "_compared", (hash(fields), fields))
        return self._compared

    def __hash__(self) -> int:
        return self._hash_and_fields()[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._hash_and_fields() == other._hash_and_fields()


@contextmanager
def collecting_garbage_afterwards() -> Iterator[None]:
    """For a job that keeps nearly all that it makes until it ends."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
            gc.collect(0)


def collect_garbage_seldom() -> None:
    """For a process of our own. The lab keeps most of what it makes, so looking through that is wasted."""
    gc.set_threshold(400_000, 1, 4)
