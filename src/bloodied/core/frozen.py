"""The small values that rules make by the million."""

import gc
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace


class Frozen(Struct, frozen=True, cache_hash=True, array_like=True):
    """Used and stored as a NamedTuple is, but several times as quick to make, change and hash."""

    def _replace(self, **changes: Any) -> Self:
        return replace(self, **changes)


def collect_garbage_seldom() -> None:
    """For a process of our own. The lab keeps most of what it makes, so looking through that is wasted."""
    gc.set_threshold(50_000, 4, 4)
