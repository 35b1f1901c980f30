"""Carrying out one action on a campaign's state."""

from bloodied.combat.actions.action import Action, resolve
from bloodied.combat.scene import Scene, Turn
from bloodied.table.rolls import Rolls
from bloodied.table.state import Creature, State
from bloodied.table.storage.entry import Reason
from bloodied.table.views.creatures import standing


def play(action: Action, before: State, chance: Rolls, turn: Turn | None = None) -> tuple[State, tuple[Reason, ...]]:
    """The state that it leaves, and a long span told day by day. `before` is not changed.

    Any turn that it begins goes as `turn` did.
    """
    days: list[Reason] = []
    told: dict[int, str] = {}
    seen = dict(before.creatures)

    def note(creature: Creature, clock: int) -> None:
        was, seen[creature.id] = seen[creature.id], creature
        if creature.build is was.build and creature.health == was.health:
            return
        if (now := standing(creature)) != (told.get(creature.id) or standing(was)):
            days.append(Reason(clock, creature.name, now))
        told[creature.id] = now

    chance.at(before.clock)
    chance.ids = {each.name: key for key, each in before.creatures.items()}
    resolve(action, scene := Scene(before.copy(), chance, note, kept_turn=turn))
    return scene.state, tuple(days)
