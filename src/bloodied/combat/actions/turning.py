"""Turning the undead, which each game settles in its own way."""

from typing import Any

from bloodied.combat.actions.action import Action
from bloodied.combat.creature.attacking import check_able
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.outcomes import befall
from bloodied.combat.creature.wounding import act
from bloodied.combat.scene import Scene
from bloodied.core.abilities import Ability
from bloodied.core.errors import Refused

TURNING = Delivery(Ability("turning", "turning", "action"), force=True)


class TurnUndead(Action, frozen=True):
    cleric: int
    targets: tuple[int, ...]

    def happen(self, scene: Scene[Any]) -> None:
        cleric, now = scene[self.cleric], scene.now
        check_able(cleric)
        named = [scene[key] for key in self.targets]
        undead = [each for each in named if each.sheet.type == "undead"]
        if not undead:
            raise Refused("Only the undead can be turned. If the sheet is wrong: set type=undead")
        for each in named:
            if each not in undead:
                now.say(each, "isn't undead")
        if not (undead := [each for each in undead if not each.inert and not each.has("fleeing")]):
            raise Refused("Those undead are destroyed or fleeing already.")
        fates = now.game.turn_undead(cleric.fighter, [each.fighter for each in undead], now.dice_of(cleric))
        for each, fate in zip(undead, fates, strict=True):
            if fate:
                scene.put(befall(each, fate, TURNING, now))
        scene.put(act(scene[self.cleric], now))
