"""A line's workspace: a copy of the state to change, and the dice and reasons so far."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from bloodied.combat.contract.build import Build, Health
from bloodied.core.errors import Refused
from bloodied.systems import System
from bloodied.table.rolls import Rolls
from bloodied.table.state import Creature, Imposed, State
from bloodied.table.storage.entry import Reason


class Target(NamedTuple):
    id: int
    half: bool = False


@dataclass
class Scene:
    state: State
    chance: Rolls
    folder: Path | None = None  # where files are looked for; None forbids them
    days: list[Reason] = field(default_factory=list)
    logged: bool = True  # a line that only asks isn't

    @property
    def system(self) -> System[Any]:
        return self.state.rules.system

    def __getitem__(self, creature: int) -> Creature:
        return self.state.creatures[creature]

    def everyone(self) -> list[Creature]:
        return list(self.state.creatures.values())

    def living(self) -> list[Creature]:
        return [creature for creature in self.everyone() if not creature.health.dead]

    def put(self, creature: Creature) -> None:
        self.state.creatures[creature.id] = creature

    def set_clock(self, clock: int) -> None:
        self.state.clock = self.chance.clock = clock

    def say(self, who: str, text: str) -> None:
        self.chance.speak_of(who)
        self.chance.explain("{}", text)

    def answer(self, who: str, text: str) -> None:
        self.logged = False
        self.say(who, text)

    @contextmanager
    def about(self, creature: Creature) -> Iterator[None]:
        """Rolls, reasons and refusals in here are this creature's."""
        self.chance.speak_of(creature.name, creature.sheet.role == "character")
        try:
            yield
        except Refused as refusal:
            raise Refused(
                f"{creature.name}: {str(refusal).removesuffix('.')}{'' if str(refusal).endswith('?') else '.'}"
            ) from None

    def apply(self, key: int, rule: Callable[[Build[Any], Any], Health]) -> None:
        """Run a rule on a creature, unless it is dead."""
        creature = self[key]
        if not creature.health.dead:
            with self.about(creature):
                self.set_health(creature, rule(creature.build, creature.health))

    def set_health(self, creature: Creature, health: Health) -> None:
        if health == creature.health:
            return
        creature = replace(creature, health=health)
        if creature.waived:
            # A forced clearing lasts as long as the wound that it was about.
            causes = {condition.name for condition in creature.build.wounds(health)}
            creature = creature.under(creature.imposed, creature.waived & causes)
        self.put(creature)

    def impose(self, key: int, condition: Imposed) -> None:
        creature = self[key].without(condition.name)
        self.put(creature.under([*creature.imposed, condition], creature.waived - {condition.name}))

    def expire(self, key: int, ended: Callable[[Imposed], bool]) -> None:
        for condition in self[key].imposed:
            if condition.ends is not None and ended(condition):
                self.say(self[key].name, f"{condition.name} wears off")
                self.put(self[key].without(condition.name))
