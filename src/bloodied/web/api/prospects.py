"""Outlooks for the page. One with a poison can take a second, so each is worked out only once."""

from threading import Lock
from typing import TypedDict

from bloodied.core.errors import Refused
from bloodied.table.state import Creature, State
from bloodied.table.views.working import OutlookJson, outlook_json

REMEMBERED = 256


class Prospect(TypedDict):
    name: str
    outlook: OutlookJson | None
    words: str  # the outlook, or why there is none


_known: dict[tuple[object, ...], Prospect] = {}
_working = Lock()


def prospect(creature: Creature, state: State) -> Prospect:
    case = creature.but(place=None), state.rules.system, state.clock, state.fight is None
    with _working:
        if len(_known) > REMEMBERED:
            _known.clear()
        if case not in _known:
            _known[case] = _work_out(creature, state)
        return _known[case]


def _work_out(creature: Creature, state: State) -> Prospect:
    try:
        outlook = outlook_json(creature, state)
    except Refused as refusal:
        return Prospect(name=creature.name, outlook=None, words=str(refusal))
    return Prospect(name=creature.name, outlook=outlook, words=outlook["words"])
