"""The referee's own business: morale, timers, loose rolls and notes."""

from typing import Any

from bloodied.combat import morale
from bloodied.combat.actions.action import Action
from bloodied.combat.scene import Scene
from bloodied.core.abilities import Span
from bloodied.core.clock import MAX_SPAN, clock_words
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused, unknown

MAX_TIMERS = 50


class CheckMorale(Action, frozen=True):
    targets: tuple[int, ...]
    edge: int = 0

    def happen(self, scene: Scene[Any]) -> None:
        able = [scene[key] for key in self.targets if not morale.is_down(scene[key])]
        if not (wavering := [each for each in able if morale.can_break(each.sheet)]):
            raise Refused("None of them checks morale. That takes a creature on its feet, with a morale of 3 to 11.")
        morale.check(scene, wavering, "morale", self.edge)


class SetTimer(Action, frozen=True):
    name: str
    lasts: Span | None  # none stops it

    def happen(self, scene: Scene[Any]) -> None:
        timers = dict(scene.state.timers)
        if self.lasts:
            scene.chance.speak_of("")
            seconds = max(1, scene.chance.total(self.lasts.number, "duration")) * self.lasts.unit
            timers[self.name] = scene.state.clock + min(seconds, MAX_SPAN)
            scene.say("", f"{self.name} runs out at {clock_words(timers[self.name])}")
        elif timers.pop(self.name, None):
            scene.say("", f"{self.name} is stopped")
        else:
            raise unknown("timer", self.name, timers)
        if len(timers) > MAX_TIMERS:
            raise Refused(f"A table has at most {MAX_TIMERS} timers.")
        scene.state.timers = tuple(timers.items())


class RollDice(Action, frozen=True):
    dice: Dice
    purpose: str = "roll"

    def happen(self, scene: Scene[Any]) -> None:
        scene.chance.speak_of("")
        scene.chance.total(self.dice, self.purpose)


class MakeNote(Action, frozen=True):
    text: str

    def happen(self, scene: Scene[Any]) -> None:
        scene.say("", f"note: {self.text}")
