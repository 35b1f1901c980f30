"""Fire and acid stop regeneration in every system, so a regenerating creature's health has to remember them."""

from functools import cache
from typing import Any, TypeVar

SEARED = 2  # it misses one turn's healing, and can die until the turn after

T = TypeVar("T")


def seared(health: object) -> int:
    """The turns until regeneration is back."""
    return getattr(health, "seared", 0)


def with_seared(health: T, turns: int) -> T:
    """`health` with that count, whether or not its system gave it such a field."""
    held: Any = health
    if not hasattr(held, "seared"):
        held = _searable(held.__class__)._make(held)
    changed: T = held._replace(seared=turns)
    return changed


@cache
def _searable(kind: Any) -> Any:
    """The count rides beside the tuple and not in it, so the system's rules see only the fields that they declared."""

    class Searable(kind):  # type: ignore[misc]
        seared = 0

        def _replace(self, **changes: int) -> Any:
            turns = changes.pop("seared", self.seared)
            changed = super()._replace(**changes)
            changed.seared = turns
            return changed

        def _asdict(self) -> dict[str, int]:
            return {**super()._asdict(), "seared": self.seared}

        def __eq__(self, other: object) -> bool:
            return super().__eq__(other) is True and self.seared == seared(other)

        def __ne__(self, other: object) -> bool:
            return not self == other

        def __reduce__(self) -> tuple[Any, ...]:
            return with_seared, (kind._make(self), self.seared)

        __hash__ = kind.__hash__

    Searable.__name__ = kind.__name__
    return Searable
