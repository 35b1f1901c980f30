"""The health of a creature under assembled rules: a NamedTuple of just the fields that its parts keep."""

from collections import namedtuple
from functools import lru_cache
from typing import Any

Health = Any  # its fields are known only once the parts are chosen
Fields = tuple[tuple[str, int], ...]  # each with its value when unhurt


def fields(**unhurt: int) -> Fields:
    return tuple(unhurt.items())


@lru_cache(maxsize=1024)
def unhurt(kept: Fields) -> Health:
    places = {name: place for place, (name, _) in enumerate(kept)}
    make = tuple.__new__

    class Health(namedtuple("Health", places, defaults=[value for _, value in kept])):  # type: ignore[misc]
        __slots__ = ()

        def _replace(self, **changes: int) -> "Health":
            # Over twice as quick as the standard one, and the simulator's tables are filled with little else.
            values: list[int] = [*self]
            for name, value in changes.items():
                values[places[name]] = value
            return make(Health, values)

        def __reduce__(self) -> tuple[Any, ...]:
            return _unpickled, (kept, tuple(self))

    return Health()


def _unpickled(kept: Fields, values: tuple[int, ...]) -> Health:
    return unhurt(kept)._make(values)
