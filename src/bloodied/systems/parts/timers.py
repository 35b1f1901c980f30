"""Fields of the health that count seconds. A part lists its `timers`, and needs no code of its own for time."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bloodied.core.chance import Chance
from bloodied.core.clock import Activity
from bloodied.systems.parts.health import Health

Strike = Callable[[Any, Health, Chance], Health]  # a method of the part


class Timer(NamedTuple):
    """It counts up while there is a reason to, outside fights, and then strikes and starts again."""

    field: str
    length: Callable[[Any, Health], int]  # a method of the part: the seconds, or 0 when there is no reason to count
    strike: Strike
    needs_rest: bool = False  # unbroken
    earns: str = ""  # in words, if it heals

    def waits(self, build: Any, health: Health, activity: Activity) -> int | None:
        if activity == "fight" or not (length := self.length(build, health)):
            return None
        if self.needs_rest and not build.resting(health, activity):
            return None
        so_far: int = getattr(health, self.field)
        return max(1, length - so_far)  # an option may have shortened it

    def on_time(self, build: Any, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if not (wait := self.waits(build, health, activity)):
            return health
        if seconds < wait:
            return health._replace(**{self.field: getattr(health, self.field) + seconds})
        return self.strike(build, health._replace(**{self.field: 0}), chance)

    def on_break(self, build: Any, health: Health, chance: Chance) -> Health:
        return health._replace(**{self.field: 0}) if getattr(health, self.field) else health

    def on_settle(self, build: Any, health: Health) -> Health:
        idle = getattr(health, self.field) and not self.length(build, health)
        return health._replace(**{self.field: 0}) if idle else health

    def answers(self) -> dict[str, Callable[..., Any]]:
        answers: dict[str, Callable[..., Any]] = {"waits": self.waits, "on_time": self.on_time}
        return answers | {"on_settle": self.on_settle} | ({"on_break": self.on_break} if self.needs_rest else {})


class Countdown(NamedTuple):
    """Once the part sets it, it runs down to 0 and strikes."""

    field: str
    strike: Strike | None = None
    in_fights: bool = False

    def waits(self, build: Any, health: Health, activity: Activity) -> int | None:
        left: int = getattr(health, self.field)
        return left if left and (self.in_fights or activity != "fight") else None

    def on_time(self, build: Any, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if not (left := self.waits(build, health, activity)):
            return health
        health = health._replace(**{self.field: max(0, left - seconds)})
        return self.strike(build, health, chance) if self.strike and seconds >= left else health

    def answers(self) -> dict[str, Callable[..., Any]]:
        return {"waits": self.waits, "on_time": self.on_time}
