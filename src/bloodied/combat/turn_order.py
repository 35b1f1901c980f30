"""Whose turn it is, in rounds or by a rising count, and what runs out as the turns go by."""

from typing import Any

from msgspec.structs import replace

from bloodied.combat.creature import living
from bloodied.combat.creature.affecting import expire, take_off
from bloodied.combat.creature.creature import Creature, Place
from bloodied.combat.creature.status import Count, Running
from bloodied.combat.scene import Fight, Scene
from bloodied.core.challenge import experience
from bloodied.core.clock import ROUND
from bloodied.core.dice import dice
from bloodied.core.errors import Refused


def the_fight(scene: Scene[Any]) -> Fight:
    if not scene.state.fight:
        raise Refused("No fight is on. Type fight to start one.")
    fight: Fight = scene.state.fight
    return fight


def place_of(creature: Creature) -> Place:
    if not creature.place:
        raise Refused(f"{creature.name} isn't in a fight.")
    return creature.place


def update_fight(scene: Scene[Any], **changes: Any) -> None:
    scene.state.fight = replace(the_fight(scene), **changes)


def move(scene: Scene[Any], key: int, **changes: Any) -> None:
    """A newcomer acts in this round only if its count is still to come. Nobody else gains or loses a turn."""
    place, fight = replace(place_of(scene[key]), **changes), the_fight(scene)
    if place.newcomer and fight.count and not scene.system.ticks_a_round:
        place = replace(place, round=fight.round - 1 if place.count.comes_after(fight.count) else fight.round)
    scene.put(scene[key].but(place=place))


def recount(scene: Scene[Any], key: int, count: Count) -> None:
    """One who is delaying hasn't acted, so it does if its new count is still to come."""
    place, fight = place_of(scene[key]), the_fight(scene)
    move(scene, key, initiative=count.initiative, rank=count.rank)
    if place.delaying and fight.count and (place.round == fight.round or place.resumes):
        to_come = count.comes_after(fight.count)
        move(scene, key, round=fight.round - 1 if to_come else fight.round, resumes=to_come)


def roll_initiative(scene: Scene[Any], creature: Creature) -> int:
    roll = dice(1, 20, creature.build.initiative(creature.health))
    count = scene.now.dice_of(creature).total(roll, "initiative")
    ticks = scene.system.ticks_a_round
    return the_fight(scene).tick + max(0, ticks - count) if ticks else count


def join(scene: Scene[Any], key: int, count: int | None = None) -> None:
    """Give a creature a place in the fight."""
    creature, under_way = scene[key], bool(the_fight(scene).count)
    count = roll_initiative(scene, creature) if count is None else count
    scene.put(creature.but(place=Place(count, key / 1e6 - creature.sheet.initiative)))
    move(scene, key, newcomer=under_way)
    scene.change(key, living.start_fight)


def put_beside(scene: Scene[Any], key: int, other: int, *, after: bool) -> None:
    """No other rank moves, since durations are tied to them."""
    mark, way = place_of(scene[other]), 1 if after else -1
    tied = (each.place for each in scene.everyone() if each.id != key and each.place)
    gaps = [way * (place.rank - mark.rank) for place in tied if place.initiative == mark.initiative]
    room = min((gap for gap in gaps if gap > 0), default=1.0)
    recount(scene, key, Count(mark.initiative, mark.rank + way * room / 2))
    scene.say(scene[key].name, f"now goes {'after' if after else 'before'} {scene[other].name}")


def anyone_left(scene: Scene[Any]) -> bool:
    return any(creature.place and not creature.inert for creature in scene.everyone())


def pass_turn(scene: Scene[Any]) -> None:
    """On to the next creature that takes turns."""
    update_fight(scene, turn=None)
    while anyone_left(scene):
        key = _next_by_ticks(scene) if scene.system.ticks_a_round else _next_in_round(scene)
        if key is not None and not scene[key].inert:
            started = place_of(scene[key]).resumes
            begin_turn(scene, key)
            if not started:
                scene.change(key, living.start_turn)
            return


def begin_turn(scene: Scene[Any], key: int) -> None:
    move(scene, key, round=the_fight(scene).round, delaying=False, resumes=False, surprised=False, newcomer=False)
    update_fight(scene, turn=key, count=place_of(scene[key]).count)


def _next_in_round(scene: Scene[Any]) -> int | None:
    number = the_fight(scene).round
    waiting: Creature | None = next((each for each in scene.state.turn_order() if place_of(each).round < number), None)
    if waiting is None:
        scene.change_all(expire)
        _end_round(scene)
        return None
    count = place_of(waiting).count
    move(scene, waiting.id, round=number, newcomer=False)
    update_fight(scene, count=count)

    def reached(running: Running) -> bool:
        return running.count is None or not running.count.comes_after(count)

    scene.change_all(lambda creature, now: expire(creature, now, reached))
    return waiting.id


def _next_by_ticks(scene: Scene[Any]) -> int:
    first: Creature = next(each for each in scene.state.turn_order() if not each.inert)
    ticks, was = scene.system.ticks_a_round or 1, the_fight(scene).tick
    tick = max(was, place_of(first).initiative)
    for _ in range(tick // ticks - was // ticks):
        _end_round(scene)
    update_fight(scene, tick=tick)
    scene.change_all(lambda each, now: take_off(each, lambda effect: (effect.tick or tick + 1) <= tick, now))
    return first.id


def _end_round(scene: Scene[Any]) -> None:
    update_fight(scene, round=the_fight(scene).round + 1, count=None)
    scene.set_clock(scene.state.clock + ROUND)
    scene.change_all(living.end_round)
    scene.change_all(lambda each, now: expire(each, now, lambda effect: not effect.count and effect.tick is None))
    for creature in scene.everyone():
        if creature.place and creature.place.newcomer:
            move(scene, creature.id, newcomer=False)


def worth(creature: Creature) -> int:
    """The XP for it, if it is a foe that this fight has beaten."""
    beaten = creature.place and creature.sheet.side == "foes" and creature.stance.out
    return experience(creature.sheet.cr) if beaten else 0


def leave(scene: Scene[Any], keys: list[int]) -> None:
    earned = sum(worth(scene[key]) for key in keys)
    for key in keys:
        del scene.state.creatures[key]
    if scene.state.fight:
        update_fight(scene, earned=the_fight(scene).earned + earned)
        if the_fight(scene).turn in keys:
            pass_turn(scene)
