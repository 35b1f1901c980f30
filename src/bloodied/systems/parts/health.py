"""The health of a creature under assembled rules: a record of just the fields that its parts keep."""

from collections.abc import Iterator
from functools import lru_cache
from sys import intern
from typing import Any

from msgspec import Struct, defstruct
from msgspec.structs import asdict, astuple

Health = Any  # its fields are known only once the parts are chosen
Fields = tuple[tuple[str, int], ...]  # each with its value when unhurt


def fields(**unhurt: int) -> Fields:
    return tuple(unhurt.items())


class _Health(Struct, frozen=True, order=True, gc=False):
    """As a NamedTuple is used, but far quicker to read and to change. Tables are filled with little else."""

    _replace = Struct.__replace__

    @property
    def _fields(self) -> tuple[str, ...]:
        return self.__struct_fields__

    def _asdict(self) -> dict[str, int]:
        return asdict(self)

    def __iter__(self) -> Iterator[int]:
        return iter(astuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (tuple(zip(self._fields, self.__struct_defaults__, strict=True)), astuple(self))


@lru_cache(maxsize=1024)
def unhurt(kept: Fields) -> Health:
    return defstruct("Health", [(intern(name), int, value) for name, value in dict(kept).items()], bases=(_Health,))()


def _unpickled(kept: Fields, values: tuple[int, ...]) -> Health:
    return type(unhurt(kept))(*values)
