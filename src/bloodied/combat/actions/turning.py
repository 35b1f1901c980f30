"""Turning the undead, which each game settles in its own way."""

from dataclasses import replace
from typing import Any

from bloodied.combat.actions.action import Action
from bloodied.combat.contract.fighter import CombatFigures, Fighter
from bloodied.combat.creature.abilities import spend, uses_left
from bloodied.combat.creature.affecting import end_on
from bloodied.combat.creature.attacking import check_able
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.fitting import score_left
from bloodied.combat.creature.outcomes import befall
from bloodied.combat.creature.wounding import act
from bloodied.combat.scene import Scene
from bloodied.core.abilities import Ability
from bloodied.core.errors import Refused

TURNING = Delivery(Ability("turning", "turning", "action"), force=True)


def _spend(cleric: Creature, now: Moment) -> Creature:
    """One of its times a day, where the game counts them."""
    if (times := now.game.turnings_a_day(cleric.sheet)) is None:
        return cleric
    turning = TURNING.ability._replace(uses=max(0, times))
    if not uses_left(cleric, turning):
        raise Refused(f"{cleric.name} has no turning left: it has {turning.uses} a day, which a night's rest restores.")
    if cleric.status.levels:
        now.chance.caution(cleric.name, "not applied: each negative level lowers its turning level by 1")
    return spend(cleric, turning, now)


def _as_it_is(cleric: Creature) -> Fighter:
    """With its present Cha, which no stance holds."""
    charisma = score_left(cleric.sheet, cleric.status, "cha")
    return Fighter(CombatFigures(replace(cleric.build.sheet, charisma=charisma)), cleric.stance)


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
        cleric = _spend(cleric, now)
        scene.put(end_on(cleric, "attack", now))
        fates = now.game.turn_undead(_as_it_is(cleric), [each.fighter for each in undead], now.dice_of(cleric))
        for each, fate in zip(undead, fates, strict=True):
            if fate:
                scene.put(befall(each, fate, TURNING, now))
        scene.put(act(scene[self.cleric], now))
