"""Time outside a fight: rest, light activity and travel."""

import heapq
import re
from collections.abc import Mapping

from bloodied.combat.contract.build import Health
from bloodied.combat.contract.passage import MAX_STEPS, advance, next_stop
from bloodied.core.clock import DAY, PASTIMES, Activity, clock_words, parse_span, span_words
from bloodied.core.dice import MINUS_SIGNS, parse_dice
from bloodied.core.errors import Refused, unknown
from bloodied.table.language.names import find_all
from bloodied.table.language.words import Word, joined
from bloodied.table.scene import Scene
from bloodied.table.storage.entry import Reason
from bloodied.table.views.creatures import standing


def read_span(scene: Scene, text: str) -> int:
    """Seconds, from a time that may be rolled: `1d4 rounds`, or `1d4r`."""
    if rolled := re.fullmatch(r"([0-9]*d[0-9]+(?:[+-][0-9]+)?)( [a-z]+|r[a-z]*)", text.lower().translate(MINUS_SIGNS)):
        scene.chance.speak_of("")
        text = f"{max(1, scene.chance.total(parse_dice(rolled[1]), 'duration'))}{rolled[2]}"
    return parse_span(text)


def spend_time(activity: Activity, scene: Scene, words: list[Word]) -> None:
    if scene.state.fight:
        raise Refused("A fight is on. Type end first, or next for the next turn.")
    if not (span := joined([word for word in words if not word.key])):
        raise Refused(f"For how long? Try: {activity} 6h")
    own: dict[int, Activity] = {}
    for word in words:
        if word.key and word.text.lower() not in PASTIMES:
            raise unknown("activity", word.text, PASTIMES)
        if word.key:
            own |= {creature.id: PASTIMES[word.text.lower()] for creature in find_all(word.key, scene.everyone())}
    pass_time(scene, read_span(scene, span), activity, own)


def pass_time(scene: Scene, seconds: int, activity: Activity, own: Mapping[int, Activity]) -> None:
    span = _Span(scene, scene.state.clock + seconds, {each.id: own.get(each.id, activity) for each in scene.everyone()})
    span.run()
    scene.set_clock(span.end)
    for creature in scene.everyone():  # the dead make no stops
        scene.expire(creature.id, lambda condition: (condition.ends or 0) <= span.end)
    scene.say("", f"{span_words(seconds)} of {activity}: it is now {clock_words(span.end)}")


class _Span:
    """Takes every creature from stop to stop in clock order, so that dice fall the same however a span is cut."""

    def __init__(self, scene: Scene, end: int, activities: Mapping[int, Activity]) -> None:
        self.scene, self.end, self.activities = scene, end, activities
        self.long = end - scene.state.clock > DAY
        self.stops: list[tuple[int, int, int]] = []  # when, who, and since when
        self.yesterday: dict[int, Health] = {}  # only while no die has been rolled for it since
        self.told = {each.id: standing(each) for each in scene.everyone()} if self.long else {}

    def run(self) -> None:
        for creature in self.scene.everyone():
            self._plan(creature.id, self.scene.state.clock)
        for _ in range(MAX_STEPS):
            if not self.stops:
                return
            stop, key, since = heapq.heappop(self.stops)
            self._plan(key, self._go(key, since, stop))
        raise Refused(f"That span takes over {MAX_STEPS:,} steps, the limit. Pass it in shorter pieces.")

    def _horizon(self, key: int) -> int:
        return min([self.end, *(each.ends for each in self.scene[key].imposed if each.ends is not None)])

    def _plan(self, key: int, clock: int) -> None:
        self.scene.expire(key, lambda condition: (condition.ends or 0) <= clock)
        creature = self.scene[key]
        if clock < self.end and not creature.health.dead:
            stop = next_stop(creature.build, creature.health, self.activities[key], clock, self._horizon(key))
            heapq.heappush(self.stops, (stop, key, clock))

    def _go(self, key: int, since: int, stop: int) -> int:
        """Returns the time reached, which is later than `stop` once its days have begun to repeat."""
        scene, chance = self.scene, self.scene.chance
        scene.set_clock(stop)
        rolls = len(chance.rolls)
        scene.apply(key, lambda build, health: advance(build, health, self.activities[key], since, stop, chance))
        creature = scene[key]
        if len(chance.rolls) > rolls:
            self.yesterday.pop(key, None)
        if self.long and (stop % DAY == 0 or stop == self.end or creature.health.dead):
            if (now := standing(creature)) != self.told[key]:
                scene.days.append(Reason(stop, creature.name, now))
            self.told[key] = now
        if stop % DAY:
            return stop
        repeats, self.yesterday[key] = self.yesterday.get(key) == creature.health, creature.health
        return self._horizon(key) // DAY * DAY if repeats else stop
