"""What a referee watches as time passes: timers, wandering monsters and the party's need to rest."""

from typing import Any

from bloodied.combat.scene import Scene
from bloodied.core.clock import HOUR, Activity, clock_words
from bloodied.core.names import several

LONGEST_DELVE = 2 * HOUR  # a longer span at one stroke isn't counted in turns


def ring_timers(scene: Scene[Any]) -> None:
    state = scene.state
    for name, ends in state.timers:
        if ends <= state.clock:
            scene.chance.caution("", f"{name} ran out at {clock_words(ends)}")
    state.timers = tuple(each for each in state.timers if each[1] > state.clock)


def remind(scene: Scene[Any], seconds: int, activity: Activity) -> None:
    """After a span, in a game that explores by turns. Only the referee knows if the party is underground."""
    state, watch = scene.state, scene.system.game.watch
    if not watch:
        return
    if activity == "travel" or seconds > LONGEST_DELVE:
        state.unrested = 0
        return
    between = watch.turn * watch.check_every
    if checks := state.clock // between - (state.clock - seconds) // between:
        scene.chance.caution("", f"{several(checks, 'wandering check')} due in a dungeon: {watch.wanderers}")
    state.unrested = 0 if activity == "rest" and seconds >= watch.turn else state.unrested + seconds
    if (turns := state.unrested // watch.turn) >= watch.rest_every - 1:
        scene.chance.caution("", f"{turns} turns without a rest. In a dungeon, rest 1t now, or else {watch.weariness}")
