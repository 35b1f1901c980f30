"""Fights: initiative, turns, delay and surprise, in rounds or by a rising count."""

from dataclasses import replace

from bloodied.combat.contract.build import Build, H
from bloodied.combat.contract.passage import fight_on
from bloodied.core.clock import DAY, ROUND
from bloodied.core.dice import dice
from bloodied.core.errors import Refused, quoted
from bloodied.table.language.names import find, find_all
from bloodied.table.language.sheets import drain
from bloodied.table.language.words import Word, joined, no_more, whole
from bloodied.table.scene import Scene, Target
from bloodied.table.state import Creature, Fight, Imposed, Place

MAX_TICKS = 10_000


def _fight(scene: Scene) -> Fight:
    if not scene.state.fight:
        raise Refused("No fight is on. Type fight to start one.")
    return scene.state.fight


def _place(creature: Creature) -> Place:
    if not creature.place:
        raise Refused(f"{creature.name} isn't in a fight.")
    return creature.place


def _move(scene: Scene, key: int, **changes: float) -> None:
    scene.put(replace(scene[key], place=_place(scene[key])._replace(**changes)))  # type: ignore[arg-type]


def start_fight(scene: Scene, words: list[Word]) -> None:
    if scene.state.fight:
        raise Refused("A fight is already on. Type end to finish it.")
    if not scene.living():
        raise Refused("There is nobody to fight. Try: add 2 ogre")
    counts: dict[int, int] = {}
    surprised: set[int] = set()
    for word in words:
        if word.key.lower() in ("surprised", "surprise"):
            surprised |= {each.id for name in word.text.split(",") for each in find_all(name, scene.everyone())}
        elif word.key:
            count = whole(word.text, "Initiative", -100, MAX_TICKS)
            counts |= {creature.id: count for creature in find_all(word.key, scene.everyone())}
        else:
            raise Refused(f"{quoted(word)} needs a count, as in: fight Bran=15 Mira=10 surprised=Mira")
    ticks = scene.system.ticks_a_round
    scene.state.fight = Fight(round=0 if surprised and not ticks else 1)
    for creature in scene.living():
        join(scene, creature.id, counts.get(creature.id))
    for key in sorted(surprised):
        if scene[key].place:
            scene.impose(key, Imposed("flat-footed"))
            _move(scene, key, round=0, surprised=True, initiative=_place(scene[key]).initiative + (ticks or 0))
    order = scene.state.turn_order()
    scene.state.fight = _fight(scene)._replace(tick=_place(order[0]).initiative if ticks else 0)
    scene.say("", "order: " + ", ".join(f"{each.name} ({_place(each).initiative})" for each in order))
    _pass_turn(scene)


def join(scene: Scene, key: int, count: int | None = None) -> None:
    """Give a creature a place in the fight. One who arrives after its count has gone by waits for the next round."""
    creature, fight, ticks = scene[key], _fight(scene), scene.system.ticks_a_round
    if count is None:
        with scene.about(creature):
            count = scene.chance.total(dice(1, 20, creature.build.initiative(creature.health)), "initiative")
        count = fight.tick + max(0, ticks - count) if ticks else count
    scene.put(replace(creature, place=Place(count, key / 1e6 - creature.sheet.initiative)))
    order = [each.id for each in scene.state.turn_order()] if fight.turn else []
    if fight.turn and order.index(key) < order.index(fight.turn):
        _move(scene, key, round=fight.round)
    scene.apply(key, lambda build, health: build.elapse(health, 0, "fight", scene.chance))


def next_turn(scene: Scene, words: list[Word]) -> None:
    fight = _fight(scene)
    if not scene.system.ticks_a_round:
        no_more(words, "next, when turns go in rounds,")
    elif fight.turn:
        asked = whole(joined(words), "An action's cost", 1, MAX_TICKS) if words else None
        creature = scene[fight.turn]
        cost = scene.system.action_ticks(asked, creature.stance)
        last = max(_place(each).rank for each in scene.state.turn_order())
        _move(scene, creature.id, initiative=_place(creature).initiative + cost, rank=last + 1)
        scene.say(creature.name, f"count {_place(creature).initiative} + {cost}")
    if not any(creature.place for creature in scene.living()):
        raise Refused("Nobody in this fight is left alive. Type end.")
    _pass_turn(scene)


def _pass_turn(scene: Scene) -> None:
    """On to the next living creature."""
    scene.state.fight = _fight(scene)._replace(turn=None)
    while any(creature.place for creature in scene.living()):
        key = _next_by_ticks(scene) if scene.system.ticks_a_round else _next_in_round(scene)
        if key is not None and not scene[key].health.dead:
            _begin_turn(scene, key)
            scene.apply(key, lambda build, health: build.start_turn(health, scene.chance))
            return


def _next_in_round(scene: Scene) -> int | None:
    fight, clock = _fight(scene), scene.state.clock
    waiting = next((each.id for each in scene.state.turn_order() if _place(each).round < fight.round), None)
    if waiting is None:
        _end_round(scene)
        return None
    _move(scene, waiting, round=fight.round)
    for creature in scene.everyone():
        scene.expire(creature.id, lambda condition: (condition.ends or 0) <= clock and condition.on_turn_of == waiting)
    return waiting


def _next_by_ticks(scene: Scene) -> int:
    first = next(each for each in scene.state.turn_order() if not each.health.dead)
    ticks, was = scene.system.ticks_a_round or 1, _fight(scene).tick
    now = max(was, _place(first).initiative)
    for _ in range(now // ticks - was // ticks):
        _end_round(scene)
    scene.state.fight = _fight(scene)._replace(tick=now)
    for creature in scene.everyone():
        scene.expire(creature.id, lambda condition: condition.on_tick is not None and condition.on_tick <= now)
    return first.id


def _begin_turn(scene: Scene, key: int) -> None:
    scene.state.fight = _fight(scene)._replace(turn=key)
    if _place(scene[key]).surprised:
        scene.put(scene[key].without("flat-footed"))
    _move(scene, key, delaying=False, surprised=False)


def _end_round(scene: Scene) -> None:
    start, chance = scene.state.clock, scene.chance
    today = min(ROUND, DAY - start % DAY)

    def round_passes(build: Build[H], health: H) -> H:
        health = fight_on(build, health, today, chance)
        if (start + today) % DAY == 0 and not health.dead:
            health = build.end_day(health, chance)
        return fight_on(build, health, ROUND - today, chance)

    scene.set_clock(start + ROUND)
    for creature in scene.living():
        scene.apply(creature.id, round_passes)
    scene.state.fight = _fight(scene)._replace(round=_fight(scene).round + 1)
    for creature in scene.everyone():
        scene.expire(
            creature.id, lambda each: (each.ends or 0) <= (start if each.on_turn_of or each.on_tick else start + ROUND)
        )


def end_fight(scene: Scene, words: list[Word]) -> None:
    no_more(words, "end")
    scene.say("", f"the fight ends in round {_fight(scene).round}")
    scene.state.fight = None
    for creature in scene.everyone():
        key = creature.id
        scene.apply(key, lambda build, health: build.end_fight(health, scene.chance))
        scene.expire(key, lambda condition: (condition.ends or 0) <= scene.state.clock)
        after = scene[key].without("flat-footed") if creature.place and creature.place.surprised else scene[key]
        after = after.under(each._replace(on_turn_of=None, on_tick=None) for each in after.imposed)
        scene.put(replace(after, place=None, drain_due=0))
        if creature.drain_due:
            drain(scene, key, creature.drain_due)


def leave(scene: Scene, keys: list[int]) -> None:
    for key in keys:
        del scene.state.creatures[key]
    if scene.state.fight and scene.state.fight.turn in keys:
        _pass_turn(scene)


def delay_turn(scene: Scene, words: list[Word]) -> None:
    no_more(words, "delay")
    fight = _fight(scene)
    if scene.system.ticks_a_round or not fight.turn:
        raise Refused("Nobody can delay here. Where turns go by a count, wait with a small cost, such as: next 5")
    _move(scene, fight.turn, delaying=True)
    scene.say(scene[fight.turn].name, "delays, and steps back in with go")
    _pass_turn(scene)


def delay(scene: Scene, target: Target, words: list[Word]) -> None:
    if _fight(scene).turn != target.id:
        raise Refused(f"It isn't {scene[target.id].name}'s turn.")
    delay_turn(scene, words)


def go(scene: Scene, target: Target, words: list[Word]) -> None:
    """Step back in after delaying. The start-of-turn rolls were made before the delay."""
    no_more(words, "go")
    fight, creature = _fight(scene), scene[target.id]
    if not _place(creature).delaying or not fight.turn or creature.health.dead:
        raise Refused(f"{creature.name} isn't delaying.")
    _beside(scene, target.id, fight.turn, after=True)
    _move(scene, target.id, round=fight.round)
    _begin_turn(scene, target.id)


def reorder(after: bool, scene: Scene, target: Target, words: list[Word]) -> None:
    _fight(scene)
    other = find(joined(words), scene.everyone())
    if other.id == target.id:
        raise Refused(f"{other.name} can't go before or after itself.")
    _beside(scene, target.id, other.id, after)


def _beside(scene: Scene, key: int, other: int, after: bool) -> None:
    mark = _place(scene[other])
    order = [each.id for each in scene.state.turn_order() if each.id != key]
    order.insert(order.index(other) + after, key)
    _move(scene, key, initiative=mark.initiative)
    for rank, tied in enumerate(each for each in order if _place(scene[each]).initiative == mark.initiative):
        _move(scene, tied, rank=rank)
    scene.say(scene[key].name, f"now goes {'after' if after else 'before'} {scene[other].name}")


def set_initiative(scene: Scene, target: Target, words: list[Word]) -> None:
    _fight(scene)
    count = whole(joined(words), "Initiative", -100, _fight(scene).tick + MAX_TICKS)
    if scene[target.id].place:
        _move(scene, target.id, initiative=count)
    else:
        join(scene, target.id, count)
    scene.say(scene[target.id].name, f"initiative {count}")
