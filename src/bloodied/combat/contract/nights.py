"""The base games' rest: a night, which counts once a campaign day, and a whole day in bed."""

from typing import Any, Literal, Protocol, Self, TypeVar

from bloodied.core.clock import DAY, span_words

Rest = Literal["", "night", "rest of the day", "day"]


class Sleeper(Protocol):
    @property
    def rested(self) -> int: ...  # unbroken seconds, starting again after each 24 hours
    @property
    def slept(self) -> bool: ...  # those seconds have already paid for a night
    @property
    def healed_today(self) -> bool: ...  # its keeper clears this as each campaign day ends
    def _replace(self, *args: Any, **changes: Any) -> Self: ...


S = TypeVar("S", bound=Sleeper)


def wake(sleeper: S) -> S:
    """Break a rest."""
    return sleeper._replace(rested=0, slept=False) if sleeper.rested or sleeper.slept else sleeper


def until_morning(sleeper: Sleeper, night: int) -> int:
    """The seconds until rest may next earn something. `sleep` must not be asked to go further."""
    return min(night - sleeper.rested % night, DAY - sleeper.rested)


def sleep(sleeper: S, seconds: int, night: int) -> tuple[S, Rest]:
    """Rest, and say what that has earned."""
    rested = sleeper.rested + seconds
    if rested == DAY:
        return wake(sleeper), "rest of the day" if sleeper.slept else "day"
    if seconds and rested % night == 0 and not sleeper.slept and not sleeper.healed_today:
        return sleeper._replace(rested=rested, slept=True, healed_today=True), "night"
    return sleeper._replace(rested=rested), ""


def earned(rest: Rest, night: int, day: int) -> int:
    """The points for what `sleep` reported, when a day's rest gives `day` in all."""
    return {"": 0, "night": night, "rest of the day": max(0, day - night), "day": day}[rest]


def rest_words(rest: Rest) -> str:
    return "a night's rest" if rest == "night" else "a day's rest"


def why_no_night(sleeper: Sleeper, night: int) -> str:
    """Why the rest so far has earned nothing more."""
    if sleeper.slept:
        return f"this rest has given its night's healing; a whole day's takes {span_words(DAY - sleeper.rested)} more"
    if sleeper.healed_today or sleeper.rested >= night:
        return "a night's rest heals once a campaign day, and that day's had been used"
    return f"a night's rest is {span_words(night)} unbroken, and this one has lasted {span_words(sleeper.rested)}"
