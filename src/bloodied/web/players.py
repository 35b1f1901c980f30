"""What players may know. Only the fields that are listed here are sent to them."""

from collections.abc import Mapping
from typing import Any

Json = dict[str, Any]

OF_THE_MOMENT = ("clock", "time", "round", "turn", "order")
OF_A_MONSTER = ("name", "role", "status")
OF_A_CHARACTER = (*OF_A_MONSTER, "ac", "dr", "pools", "reserve", "counters", "tallies", "conditions", "modifiers")


def players_view(screen: Mapping[str, Any], shown: Mapping[str, Any] | None) -> Json:
    """From the game master's screen. `shown` is what the players saw last.

    While a hidden creature acts, the turn, the round and the clock stay as they were last shown, so the players
    can't tell its turn from a slow game master.
    """
    visible = {creature["name"]: creature for creature in screen["creatures"] if not creature["hidden"]}
    moment = screen
    if screen["turn"] and screen["turn"] not in visible:
        moment = shown or {**screen, "round": None, "turn": None, "order": []}
    return {field: moment[field] for field in OF_THE_MOMENT} | {
        "rules": screen["rules"],
        "turn": moment["turn"] if moment["turn"] in visible else None,
        "order": [name for name in moment["order"] if name in visible],
        "creatures": [_creature(creature) for creature in visible.values()],
    }


def _creature(creature: Mapping[str, Any]) -> Json:
    return {field: creature[field] for field in (OF_A_CHARACTER if creature["role"] == "character" else OF_A_MONSTER)}
