"""Morale: when a side must check it, and who then flees."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bloodied.combat.creature.affecting import put_on
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import added, tallied
from bloodied.combat.scene import Scene
from bloodied.core.dice import dice
from bloodied.core.sheet import Sheet, Side

ROLL = dice(2, 6)
PASSES = 2  # after which a side checks no more
CAUSES = {"death": "its first death", "half": "half of it is out", "alone": "it is down to half its hit points"}


def can_break(sheet: Sheet) -> bool:
    """At the ends of the scale it never fights, or never stops."""
    return sheet.morale is not None and ROLL.minimum < sheet.morale < ROLL.maximum


def is_down(creature: Creature) -> bool:
    return creature.stance.out or creature.stance.helpless


def is_half_dead(creature: Creature) -> bool:
    return any(2 * outer.now <= outer.max for outer in creature.build.pools(creature.health)[:1])


def nerve(creature: Creature) -> int:
    """The most that can be rolled without its fleeing."""
    return (creature.sheet.morale or 0) + creature.stance.morale


def flees(creature: Creature, now: Moment) -> Creature:
    return put_on(creature, now.catalogue["fleeing"], 0, now, cause="morale")


def check_if_due(scene: Scene[Any], side: Side) -> None:
    """As a turn of that side starts. One roll serves for all that has come due."""
    members = [each for each in scene.everyone() if each.place and each.sheet.side == side]
    if not (wavering := [each for each in members if can_break(each.sheet) and not is_down(each)]):
        return
    tally = scene.state.fight.morale
    slain, removed = tallied(tally, f"{side} dead"), tallied(tally, f"{side} out")  # who have left the table
    holds = {
        "death": slain or any(each.health.dead for each in members),
        "half": 2 * (removed + sum(map(is_down, members))) >= removed + len(members),
        "alone": len(members) + removed == 1 and is_half_dead(members[0]),
    }
    due = [cause for cause, is_so in holds.items() if is_so and not tallied(tally, f"{side} {cause}")]
    _note(scene, *(f"{side} {cause}" for cause in due))
    if due and tallied(tally, f"{side} passes") < PASSES:
        check(scene, wavering, f"morale of the {side} ({', and '.join(CAUSES[cause] for cause in due)})")


def check(scene: Scene[Any], wavering: Sequence[Creature], why: str, edge: int = 0) -> None:
    """`edge` is the referee's, on each score."""
    scene.chance.speak_of("")
    roll, now = scene.chance.total(ROLL, why), scene.now
    scores = {each.id: nerve(each) + edge for each in wavering}
    for creature in wavering:
        if roll > scores[creature.id]:
            now.say(creature, "{} is above its morale of {}:", roll, scores[creature.id])
            scene.put(flees(creature, now))
    if firm := [each for each in wavering if roll <= scores[each.id]]:
        scene.say("", f"morale holds for {', '.join(each.name for each in firm)}")
        _note(scene, *{f"{each.sheet.side} passes" for each in firm})


def leaves(scene: Scene[Any], creature: Creature) -> None:
    """One who is taken off the table still counts among its side's losses."""
    side = creature.sheet.side
    if creature.place and is_down(creature) and any(can_break(each.sheet) for each in scene.everyone()):
        _note(scene, f"{side} out", *([f"{side} dead"] if creature.health.dead else []))


def _note(scene: Scene[Any], *names: str) -> None:
    for name in names if scene.state.fight else ():
        scene.state.fight = replace(scene.state.fight, morale=added(scene.state.fight.morale, name, 1))
