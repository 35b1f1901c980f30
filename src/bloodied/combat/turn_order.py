"""Whose turn it is, in rounds or by a rising count, and what runs out as the turns go by."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from bloodied.combat import initiative, morale
from bloodied.combat.creature import living
from bloodied.combat.creature.affecting import expire, take_off
from bloodied.combat.creature.creature import Creature, Place
from bloodied.combat.creature.kinds import is_summoned
from bloodied.combat.creature.status import Count, Running
from bloodied.combat.scene import Fight, Scene, Turn
from bloodied.core.errors import Refused
from bloodied.core.sheet import Side


def the_fight(scene: Scene[Any]) -> Fight:
    if not scene.state.fight:
        raise Refused("No fight is on. Type fight to start one.")
    fight: Fight = scene.state.fight
    return fight


def by_creature(scene: Scene[Any]) -> Fight:
    """The fight, for what only makes sense where each creature has its own turn."""
    if the_fight(scene).sides:
        raise Refused("Under side initiative a side's creatures act in any order, so none has a place of its own.")
    return the_fight(scene)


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


class Start(NamedTuple):
    """Where in the order a creature starts."""

    initiative: int
    lead: int = 0  # how far its initiative total went past the earliest count that there is


def start_from(scene: Scene[Any], total: int) -> Start:
    """The highest total acts first, also where the lowest count does."""
    if not (ticks := scene.system.ticks_a_round):
        return Start(total)
    return Start(the_fight(scene).tick + max(0, ticks - total), max(0, total - ticks))


def join(scene: Scene[Any], key: int, start: Start | None = None) -> Start:
    """Give a creature a place in the fight. With no `start`, it rolls."""
    creature, fight = scene[key], the_fight(scene)
    if fight.sides:
        count = initiative.side_count(fight.sides, creature.sheet.side)
        start = Start(count.initiative)
    else:
        start = start or start_from(scene, initiative.roll_for(scene, creature))
        count = Count(start.initiative, initiative.rank_of(creature, key) - 1000 * start.lead)
    scene.put(creature.but(place=Place(*count)))
    move(scene, key, newcomer=bool(fight.count))
    if creature.sheet.side == "foes" and morale.is_down(creature):
        update_fight(scene, down=(*fight.down, key))
    scene.change(key, living.start_fight)
    return start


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
    if the_fight(scene).sides:
        _next_side(scene)
    elif not (scene.kept_turn and _keep_turn(scene, scene.kept_turn)):
        move_on(scene)


def _next_side(scene: Scene[Any]) -> None:
    """What falls due for its creatures comes as its turn starts, and then its morale."""
    if not _sides_to_come(scene):
        _next_round(scene)
    side, fight = _sides_to_come(scene)[0], the_fight(scene)
    update_fight(scene, side=side)
    _reach_count(scene, initiative.side_count(fight.sides, side))
    for creature in scene.everyone():
        if creature.sheet.side == side and creature.place and not (creature.place.surprised and not fight.round):
            move(scene, creature.id, round=fight.round, surprised=False, newcomer=False)
            _start_of_turn(scene, creature.id)
    morale.check_if_due(scene, side)


def _sides_to_come(scene: Scene[Any]) -> list[Side]:
    fight = the_fight(scene)
    counts = {side: initiative.side_count(fight.sides, side) for side in initiative.SIDES}
    alert = {each.sheet.side for each in scene.state.turn_order() if not place_of(each).surprised}
    later = (side for side, count in counts.items() if not fight.count or count.comes_after(fight.count))
    return sorted((side for side in later if fight.round or side in alert), key=lambda side: -counts[side].initiative)


def move_on(scene: Scene[Any]) -> None:
    """By the order. A kept turn that a later line ends is nobody's until then."""
    update_fight(scene, turn=None)
    while anyone_left(scene) and not (scene.kept_turn and scene.kept_turn.followed):
        if scene.system.ticks_a_round:
            creature = next(each for each in scene.state.turn_order() if not each.inert)
        elif waiting := _waiting(scene):
            creature = waiting[0]
        else:
            _next_round(scene)
            continue
        _reach(scene, creature.id)
        if not scene[creature.id].inert:
            _start_turn(scene, creature.id)
            return


def _keep_turn(scene: Scene[Any], kept: Turn) -> bool:
    """Give the turn to the creature that had it. Says whether it stays there.

    One who is now dead, or not in the fight, loses only this turn. It is held for them until the line that ended it,
    so that whatever starts the next turn happens when it did, and with its own dice.
    """
    fight, taker = the_fight(scene), scene.state.creatures.get(kept.taker)
    if not taker or not taker.place:
        return False
    if scene.system.ticks_a_round:
        _miss_by_ticks(scene, kept)
    elif fight.turn == kept.taker and fight.round >= kept.round:
        return kept.followed or not taker.inert  # a line that has been put in got there first
    else:
        _miss_in_rounds(scene, kept)
    _reach(scene, kept.taker)
    _start_turn(scene, kept.taker)
    return kept.followed or not scene[kept.taker].inert


def _miss_in_rounds(scene: Scene[Any], kept: Turn) -> None:
    """Pass over those ahead of the taker, but for any whose turn came later in that round."""
    while place_of(scene[kept.taker]).round >= the_fight(scene).round:
        for creature in _waiting(scene):
            _miss(scene, creature)
        _next_round(scene)
    to_come = {key for key, last in kept.others if last < kept.round}
    for creature in takewhile(lambda each: each.id != kept.taker, _waiting(scene)):
        if creature.id not in to_come:
            _miss(scene, creature)


def _miss(scene: Scene[Any], creature: Creature) -> None:
    _reach(scene, creature.id)
    if not creature.inert:
        scene.say(creature.name, "misses a turn that was passed over")


def _miss_by_ticks(scene: Scene[Any], kept: Turn) -> None:
    """Those who were not in the fight then have missed every turn up to this count."""
    count, known = place_of(scene[kept.taker]).initiative, {kept.taker, *dict(kept.others)}
    for creature in takewhile(lambda each: each.id != kept.taker, scene.state.turn_order()):
        if creature.id not in known and not creature.inert:
            scene.say(creature.name, "misses a turn that was passed over")
            spend_ticks(scene, creature.id)
            while place_of(scene[creature.id]).initiative < count:
                spend_ticks(scene, creature.id)


def spend_ticks(scene: Scene[Any], key: int, cost: int | None = None) -> None:
    creature = scene[key]
    cost, count = scene.system.action_ticks(cost, creature.stance), place_of(creature).initiative
    last = max(place_of(each).rank for each in scene.state.turn_order())
    move(scene, key, initiative=count + cost, rank=last + 1)
    scene.say(creature.name, f"count {count} + {cost}")


def _start_turn(scene: Scene[Any], key: int) -> None:
    started = place_of(scene[key]).resumes
    begin_turn(scene, key)
    if not started:
        _start_of_turn(scene, key)
        morale.check_if_due(scene, scene[key].sheet.side)


def _start_of_turn(scene: Scene[Any], key: int) -> None:
    scene.change(key, living.start_turn)
    if key in (down := the_fight(scene).down) and not morale.is_down(scene[key]):
        update_fight(scene, down=tuple(each for each in down if each != key))


def begin_turn(scene: Scene[Any], key: int) -> None:
    move(scene, key, round=the_fight(scene).round, delaying=False, resumes=False, surprised=False, newcomer=False)
    update_fight(scene, turn=key, count=place_of(scene[key]).count, reacting=False)


def interrupt(scene: Scene[Any], key: int) -> None:
    """Give it the turn for one action. Whoever had the turn waits, and then goes on with no new start."""
    fight = the_fight(scene)
    broken, early = fight.turn or key, place_of(scene[key]).round < fight.round
    moves = scene.system.game.readying_moves_count and not scene.system.ticks_a_round  # a rising count has been paid
    if not moves:
        update_fight(scene, turn=key)
    else:
        put_beside(scene, key, broken, after=False)
        begin_turn(scene, key)
        if early:  # this is in place of its turn in this round
            _start_of_turn(scene, key)
    if moves or not fight.reacting:
        move(scene, broken, round=fight.round - 1, resumes=True)
    update_fight(scene, reacting=True)


def _waiting(scene: Scene[Any]) -> list[Creature]:
    """Those whose turn in this round is still to come."""
    return [each for each in scene.state.turn_order() if place_of(each).round < the_fight(scene).round]


def _next_round(scene: Scene[Any]) -> None:
    scene.change_all(expire)
    _end_round(scene)
    if scene.system.initiative != "individual":
        initiative.roll_again(scene)


def _reach(scene: Scene[Any], key: int) -> None:
    """Go on to that creature's count, ending whatever runs out on the way."""
    (_reach_by_ticks if scene.system.ticks_a_round else _reach_in_round)(scene, key)


def _reach_in_round(scene: Scene[Any], key: int) -> None:
    resumes = place_of(scene[key]).resumes and not scene[key].inert
    move(scene, key, round=the_fight(scene).round, newcomer=False, resumes=resumes)
    _reach_count(scene, place_of(scene[key]).count)


def _reach_count(scene: Scene[Any], count: Count) -> None:
    update_fight(scene, count=count)

    def reached(running: Running) -> bool:
        return running.count is None or not running.count.comes_after(count)

    scene.change_all(lambda creature, now: expire(creature, now, reached))


def _reach_by_ticks(scene: Scene[Any], key: int) -> None:
    ticks, was = scene.system.ticks_a_round or 1, the_fight(scene).tick
    tick = max(was, place_of(scene[key]).initiative)
    for _ in range(tick // ticks - was // ticks):
        _end_round(scene)
    update_fight(scene, tick=tick)
    scene.change_all(lambda each, now: take_off(each, lambda effect: (effect.tick or tick + 1) <= tick, now))


def _end_round(scene: Scene[Any]) -> None:
    update_fight(scene, round=the_fight(scene).round + 1, count=None)
    scene.set_clock(scene.state.clock + scene.system.game.round)
    scene.change_all(living.end_round)
    scene.change_all(living.outlast_round)
    for creature in scene.everyone():
        if creature.place and creature.place.newcomer:
            move(scene, creature.id, newcomer=False)
    scene.on_round()


def worth(scene: Scene[Any], creatures: Iterable[Creature]) -> int:
    """The XP for those of them that are foes whom this fight has beaten. The pieces of one that split share its XP."""
    foes = (each for each in creatures if each.place and each.sheet.side == "foes" and not is_summoned(each))
    beaten = (each for each in foes if morale.is_down(each) and each.id not in the_fight(scene).down)
    return round(sum(scene.system.game.experience(each.sheet) / (1 << each.status.splits) for each in beaten))


def leave(scene: Scene[Any], keys: list[int]) -> None:
    earned = worth(scene, (scene[key] for key in keys))
    for key in keys:
        morale.leaves(scene, scene[key])
    for key in keys:
        del scene.state.creatures[key]
    if scene.state.fight:
        update_fight(scene, earned=the_fight(scene).earned + earned)
        if the_fight(scene).turn in keys:
            pass_turn(scene)
