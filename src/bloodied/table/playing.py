"""Carrying out one action on a campaign's state."""

from bloodied.combat.actions.action import Action, resolve
from bloodied.combat.scene import Scene
from bloodied.table.rolls import Rolls
from bloodied.table.state import Creature, State
from bloodied.table.storage.entry import Reason
from bloodied.table.views.creatures import standing


def play(action: Action, before: State, chance: Rolls) -> tuple[State, tuple[Reason, ...]]:
    """The state that it leaves, and a long span told day by day. `before` is not changed."""
    days: list[Reason] = []
    told: dict[int, str] = {}

    def note(creature: Creature, clock: int) -> None:
        if (now := standing(creature)) != (told.get(creature.id) or standing(before.creatures[creature.id])):
            days.append(Reason(clock, creature.name, now))
        told[creature.id] = now

    chance.at(before.clock)
    resolve(action, scene := Scene(before.copy(), chance, note))
    return scene.state, tuple(days)
