"""What players may know. Only the fields that are listed here are sent to them.

A table with a hidden creature should look just like one without it.
"""

import hashlib
from typing import NamedTuple, TypedDict

from bloodied.combat.creature.affecting import take_off
from bloodied.combat.creature.living import UNREADY
from bloodied.core.chance import Enumerator
from bloodied.core.clock import ROUND, clock_words
from bloodied.table.state import State
from bloodied.table.views.creatures import ModifiersJson, PoolJson, creature_json
from bloodied.web.screen import Screen, ScreenCreature, screen_creature


class Onlooked(TypedDict):
    """All that is known of a foe."""

    name: str
    role: str
    side: str
    status: str


class PlayersChip(TypedDict):
    name: str
    left: str
    tone: str


class Companion(Onlooked):
    """One of the party."""

    key: str  # outlives a new name; an id would tell how many creatures came before it
    ac: int
    dr: int
    defences: dict[str, int]
    pools: dict[str, PoolJson]
    reserve: str | None
    counters: dict[str, int]
    tallies: dict[str, int]
    conditions: list[str]
    chips: list[PlayersChip]
    modifiers: ModifiersJson
    saves: dict[str, int]


class PlayersView(TypedDict):
    rules: str
    clock: int
    time: str
    round: int | None
    turn: str | None
    next: str | None
    order: list[str]
    creatures: list[Companion | Onlooked]


class Moment(NamedTuple):
    clock: int
    round: int | None = None
    turn: int | None = None  # a creature's id
    order: tuple[int, ...] = ()


class Onlookers:
    """The players of one campaign. They keep the last turn that they saw, for as long as a hidden creature acts."""

    def __init__(self) -> None:
        self._moment = Moment(0)

    def view(self, screen: Screen, state: State) -> PlayersView:
        visible = {each["id"]: each for each in screen["creatures"] if not each["hidden"]}
        self._moment = moment = self._seen(screen)
        if moment.turn is not None and UNREADY in state.creatures[moment.turn].status.effects:
            visible[moment.turn] = _as_its_turn_begins(visible[moment.turn], state)
        order = [visible[key] for key in moment.order if key in visible]
        following = _following(order, moment, screen["by_ticks"])
        return {
            "rules": screen["rules"],
            "clock": moment.clock,
            "time": clock_words(moment.clock),
            "round": moment.round,
            "turn": None if moment.turn is None else visible[moment.turn]["alias"],
            "next": following["alias"] if following else None,
            "order": [each["alias"] for each in order],
            "creatures": [_creature(each, screen["campaign"]["key"]) for each in visible.values()],
        }

    def _seen(self, screen: Screen) -> Moment:
        by_name = {each["name"]: each for each in screen["creatures"]}
        order = [by_name[name] for name in screen["order"] if not by_name[name]["hidden"]]
        if screen["round"] is None or not order:
            return Moment(screen["clock"])
        now = Moment(screen["clock"], screen["round"], None, tuple(each["id"] for each in order))
        if not screen["turn"]:
            return now
        if not by_name[screen["turn"]]["hidden"]:
            return now._replace(turn=by_name[screen["turn"]]["id"])
        if self._moment.turn in now.order and abs(self._moment.clock - now.clock) <= ROUND:
            return self._moment
        return _nearest_turn(now, [each for each in order if not each["dead"]] or order, screen["by_ticks"])


def _as_its_turn_begins(shown: ScreenCreature, state: State) -> ScreenCreature:
    """One who is still flat-footed on what looks like its own turn would know that someone unseen is acting."""
    now = state.moment(Enumerator[object]())
    ready = take_off(state.creatures[shown["id"]], lambda running: running == UNREADY, now)
    return screen_creature(ready, creature_json(ready, state), state, shown["word"], shown["alias"])


def _nearest_turn(now: Moment, order: list[ScreenCreature], by_ticks: bool) -> Moment:
    """With no turn to remember, as after a restart: the last that was visible, or failing that the first to come."""
    count = now.round or 0
    taken = [each for each in order if not each["to_act"] and not each["surprised"]]
    to_come = [each for each in order if each["to_act"]]
    if by_ticks:
        return now._replace(turn=order[0]["id"])
    if taken:
        return now._replace(turn=taken[-1]["id"])
    if count > 1:
        return now._replace(turn=order[-1]["id"], round=count - 1, clock=now.clock - ROUND)
    if to_come:
        return now._replace(turn=to_come[0]["id"])
    return now._replace(turn=order[0]["id"], round=count + 1, clock=now.clock + ROUND)


def _following(order: list[ScreenCreature], moment: Moment, by_ticks: bool) -> ScreenCreature | None:
    living = [each for each in order if not each["dead"]]
    others = [each for each in living if each["id"] != moment.turn]
    if moment.turn is None or not others:
        return None
    if by_ticks:
        return others[0]
    places = [each["id"] for each in order]
    later = [each for each in others if places.index(each["id"]) > places.index(moment.turn)]
    # While the page runs ahead of an ambush, those who are left out of the surprise round do have a turn to come.
    waiting = [each for each in later if each["to_act"] or (moment.round and each["surprised"])]
    return (waiting or living)[0]


def _creature(each: ScreenCreature, campaign: str) -> Companion | Onlooked:
    seen = Onlooked(name=each["alias"], role=each["role"], side=each["side"], status=each["status"])
    if each["side"] != "party":
        return seen
    return Companion(
        **seen,
        key=hashlib.sha256(f"{campaign}:{each['id']}".encode()).hexdigest()[:12],
        ac=each["ac"],
        dr=each["dr"],
        defences=each["defences"],
        pools=each["pools"],
        reserve=each["reserve"],
        counters=each["counters"],
        tallies=each["tallies"],
        conditions=each["conditions"],
        chips=[{"name": chip["name"], "left": chip["left"], "tone": chip["tone"]} for chip in each["chips"]],
        modifiers=each["modifiers"],
        saves=each["saves"],
    )
