"""A creature that a blow has divided."""

from typing import Any

from bloodied.combat import turn_order
from bloodied.combat.creature.affecting import take_off
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.fitting import with_status
from bloodied.combat.creature.gaining import SPLITTING, can_split, halved, one_split_less, splits_of
from bloodied.combat.creature.grips import let_go
from bloodied.combat.scene import Scene
from bloodied.core.errors import Refused
from bloodied.table.keeping.roster import Add
from bloodied.table.state import State


def divide(scene: Scene[Any], whole: int, piece: int) -> None:
    """The piece is on the table already. It gets half of the hit points, and every effect but a grip."""
    scene.put(half := halved(one_split_less(scene[whole], scene.now), scene.now))
    copy: Creature = with_status(scene[piece], half.status, scene.now).but(health=half.health)
    scene.put(let_go(take_off(copy, lambda each: each.holder or each == SPLITTING, scene.now, ""), scene.now))
    outer = half.build.pools(half.health)[0]
    scene.say(half.name, f"splits: it and {copy.name} have {outer.now} {outer.label} each")
    if half.place and not turn_order.the_fight(scene).sides:
        turn_order.put_beside(scene, piece, whole, after=True)


class Split(Add, frozen=True, kw_only=True):
    whole: int

    def happen(self, scene: Scene[State]) -> None:
        whole = scene[self.whole]
        if not splits_of(whole.sheet):
            raise Refused(f"{whole.name} has no ability that splits it.")
        if not can_split(whole):
            raise Refused(f"{whole.name} has too few hit points to split.")
        Add.happen(self, scene)
        divide(scene, self.whole, self.arrivals[0][0])
