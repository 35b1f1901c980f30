"""What players may know. Only the fields that are listed here are sent to them.

A table with a hidden creature should look just like one without it.
"""

import hashlib
from typing import NotRequired, TypedDict

from bloodied.combat import turn_order
from bloodied.core.clock import clock_words
from bloodied.table.seating.aliases import Told
from bloodied.table.sight import PLAIN_TO_SEE, acting, is_a_hidden_turn, without_the_hidden
from bloodied.table.state import Creature, State
from bloodied.table.views.creatures import ModifiersJson, PoolJson, creature_json
from bloodied.table.views.figures import Change
from bloodied.web.screen import Screen, ScreenCreature, screen_creature


class Onlooked(TypedDict):
    """All that is known of a foe."""

    name: str
    role: str
    side: str
    status: str
    prone: NotRequired[bool]  # a foe that is still in the fight, and lies there for anyone to see


class PlayersChip(TypedDict):
    name: str
    left: str
    tone: str


class Companion(Onlooked):
    """One of the party."""

    key: str  # outlives a new name; an id would tell how many creatures came before it
    ac: int
    dr: int
    reductions: list[str]
    defences: dict[str, int]
    defence_words: str
    pools: dict[str, PoolJson]
    reserve: str | None
    counters: dict[str, int]
    tallies: dict[str, int]
    conditions: list[str]
    chips: list[PlayersChip]
    changes: list[Change]
    modifiers: ModifiersJson
    saves: dict[str, int]
    saves_words: str
    save_edges: list[Change]


class PlayersView(TypedDict):
    rules: str
    clock: int
    time: str
    round: int | None
    turn: str | None  # under side initiative, "party" or "foes"
    by_side: bool
    acting: list[str]
    next: str | None
    order: list[str]
    creatures: list[Companion | Onlooked]


def players_view(screen: Screen, state: State, told: Told) -> PlayersView:
    rows = {each["id"]: each for each in screen["creatures"]}
    visible = {key: rows[key] for key, _ in told if not rows[key]["hidden"]}
    seen = without_the_hidden(state)
    order = seen.turn_order()
    fight = seen.fight if order else None
    turn, following = fight.turn if fight else None, _following(order, seen)
    if is_a_hidden_turn(state):
        visible |= {key: _as_seen(each, seen) for key, each in visible.items() if each["side"] == "party"}
    return {
        "rules": screen["rules"],
        "clock": seen.clock,
        "time": clock_words(seen.clock),
        "round": fight.round if fight else None,
        "turn": visible[turn]["alias"] if turn else fight.side if fight else None,
        "by_side": screen["by_side"],
        "acting": [visible[key]["alias"] for key in acting(seen)],
        "next": visible[following.id]["alias"] if following else None,
        "order": [visible[each.id]["alias"] for each in order],
        "creatures": [_creature(each, screen) for each in visible.values()],
    }


def _as_seen(shown: ScreenCreature, seen: State) -> ScreenCreature:
    creature = seen.creatures[shown["id"]]
    return screen_creature(creature, creature_json(creature, seen), seen, shown["word"], shown["alias"])


def public_key(campaign: str, creature: int) -> str:
    return hashlib.sha256(f"{campaign}:{creature}".encode()).hexdigest()[:12]


def _following(order: list[Creature], seen: State) -> Creature | None:
    fight, able = seen.fight, [each for each in order if not each.inert]
    if not fight or not fight.turn or not (others := [each for each in able if each.id != fight.turn]):
        return None
    if seen.rules.system.ticks_a_round:
        return others[0]
    return next((each for each in others if turn_order.place_of(each).round < fight.round), able[0])


def _creature(each: ScreenCreature, screen: Screen) -> Companion | Onlooked:
    seen = Onlooked(name=each["alias"], role=each["role"], side=each["side"], status=each["status"])
    if each["side"] != "party":
        told = screen["seating"]["health_words"] or each["status"] in PLAIN_TO_SEE
        if "prone" in each["conditions"] and each["status"] not in PLAIN_TO_SEE:
            seen["prone"] = True
        return seen | {"role": "monster" if each["masked"] else each["role"], "status": each["status"] if told else ""}
    return Companion(
        **seen,
        key=public_key(screen["campaign"]["key"], each["id"]),
        ac=each["ac"],
        dr=each["dr"],
        reductions=each["reductions"],
        defences=each["defences"],
        defence_words=each["defence_words"],
        pools=each["pools"],
        reserve=each["reserve"],
        counters=each["counters"],
        tallies=each["tallies"],
        conditions=each["conditions"],
        chips=[{"name": chip["name"], "left": chip["left"], "tone": chip["tone"]} for chip in each["chips"]],
        changes=each["changes"],
        modifiers=each["modifiers"],
        saves=each["saves"],
        saves_words=each["saves_words"],
        save_edges=each["save_edges"],
    )
