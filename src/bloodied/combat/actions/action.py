"""An action, and the one way in which any is carried out."""

from typing import Any, NamedTuple

from msgspec import Struct

from bloodied.combat.creature.affecting import take_off
from bloodied.combat.creature.attacking import is_let_go
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.scene import Scene


class Target(NamedTuple):
    id: int
    half: bool = False


class Action(Struct, frozen=True, tag=True, omit_defaults=True):
    """The log keeps these by the names of their classes and fields, so those names are part of the file format."""

    def happen(self, scene: Scene[Any]) -> None:
        raise NotImplementedError


class OnEach(Action, frozen=True):
    """The same for each of several creatures, passing over those for whom it is refused."""

    targets: tuple[int, ...]

    def to(self, creature: Creature, now: Moment) -> Creature:
        raise NotImplementedError

    def happen(self, scene: Scene[Any]) -> None:
        scene.for_each([scene[key].id for key in self.targets], lambda key: scene.change(key, self.to))


def resolve(action: Action, scene: Scene[Any]) -> None:
    """Change `scene.state`, or raise Refused, after which that state is to be thrown away."""
    action.happen(scene)
    for creature in scene.everyone():
        if creature.status.effects and any(each.holder for each in creature.status.effects):
            _loosen_grips(scene, creature)


def _loosen_grips(scene: Scene[Any], held: Creature) -> None:
    """There is no map, so a grapple ends when either creature drops (E19)."""

    def broken(holder: int) -> bool:
        gripper: Creature | None = scene.state.creatures.get(holder)
        return not gripper or is_let_go(held) or gripper.stance.helpless

    scene.put(take_off(held, lambda each: each.holder and broken(each.holder), scene.now, "ends"))
