"""What a line did, as the log keeps it."""

from typing import Any, NamedTuple


class Roll(NamedTuple):
    who: str
    purpose: str
    dice: str
    result: int
    typed: bool


class Reason(NamedTuple):
    clock: int
    who: str
    text: str

    def __str__(self) -> str:
        return f"{self.who}: {self.text}" if self.who else self.text


class Entry(NamedTuple):
    """A line that only asks, such as `why`, gives an entry numbered 0 that isn't kept."""

    number: int
    line: str
    clock: int  # when the line began
    reasons: tuple[Reason, ...] = ()  # the working
    days: tuple[Reason, ...] = ()  # a long span, day by day
    results: tuple[Reason, ...] = ()  # where each changed creature now stands
    rolls: tuple[Roll, ...] = ()

    def json(self) -> dict[str, Any]:
        return {
            name: [each._asdict() for each in value] if isinstance(value, tuple) else value
            for name, value in self._asdict().items()
        }

    def __str__(self) -> str:
        return "\n".join(map(str, self.reasons + self.results))
