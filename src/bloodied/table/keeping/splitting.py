"""A creature that a blow has divided."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from bloodied.combat import turn_order
from bloodied.combat.creature.affecting import take_off
from bloodied.combat.creature.fitting import enter
from bloodied.combat.creature.gaining import SPLITTING, can_split, halved, one_split_less, splits_of
from bloodied.combat.creature.grips import let_go
from bloodied.combat.scene import Scene
from bloodied.core.errors import Refused
from bloodied.table.keeping.roster import Add
from bloodied.table.roll_call import numbered, unnumbered
from bloodied.table.state import State


def divide(scene: Scene[Any], whole: int, piece: int) -> None:
    """The piece is on the table already. It gets half of the hit points, and every effect but a grip."""
    half, new = halved(one_split_less(scene[whole], scene.now), scene.now), scene[piece]
    scene.put(half if can_split(half) else take_off(half, lambda each: each == SPLITTING, scene.now, ""))
    new = enter(scene.system, new.sheet, piece, half.status).but(health=half.health, hidden=new.hidden, place=new.place)
    scene.put(let_go(take_off(new, lambda each: each.holder or each == SPLITTING, scene.now, ""), scene.now))
    points = ", ".join(f"{pool.now} {pool.label}" for pool in half.build.pools(half.health))
    scene.say(half.name, f"splits: it and {new.name} have {points} each")
    if half.place and not turn_order.the_fight(scene).sides:
        turn_order.put_beside(scene, piece, whole, after=True)


class Split(Add, frozen=True, kw_only=True):
    """The piece takes after the whole as it now is, which a correction may have changed since the line was read."""

    whole: int

    def happen(self, scene: Scene[State]) -> None:
        whole, ((piece, _),) = scene[self.whole], self.arrivals
        if not (causes := [kind for each in splits_of(whole.sheet) if each.stir for kind in each.stir.by]):
            raise Refused(f"{whole.name} has no ability that splits it.")
        if not can_split(whole):
            raise Refused(f"{whole.name} has too few hit points to split.")
        if SPLITTING not in whole.status.effects:
            raise Refused(f"No split is due for {whole.name}. Deal it the {' or '.join(causes)} damage first.")
        count = whole.place.initiative if whole.place else None
        sheet = unnumbered(whole.sheet)
        name = numbered([sheet, sheet], (each.name for each in scene.everyone()))[
            0
        ]  # a character's piece needs one too
        groups = ((dataclasses.replace(sheet, name=name), 1),)
        replace(self, groups=groups, hidden=whole.hidden, initiative=count).seat(scene)
        if mask := scene.state.masks.get(self.whole):
            scene.state.masks = {**scene.state.masks, piece: mask}
        divide(scene, self.whole, piece)
