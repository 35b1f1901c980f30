"""Outlooks for the page. One can take a second or two, so it is worked out once, and apart from play."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypedDict

from bloodied.core.errors import Refused
from bloodied.table.language.lines import parse
from bloodied.table.language.sentence import Answer
from bloodied.table.language.words import split_line
from bloodied.table.state import Creature, State
from bloodied.table.storage.entry import Entry
from bloodied.table.views.outlooks import OutlookJson, outlook_json
from bloodied.web.room import Room
from bloodied.web.screen import is_ailing

REMEMBERED = 256
GLANCE_SECONDS = 0.05


class Prospect(TypedDict):
    name: str
    outlook: OutlookJson | None
    words: str  # the outlook, or why there is none


_known: dict[tuple[object, ...], Prospect] = {}
_one_at_a_time = ThreadPoolExecutor(1)  # however many pages ask, play shares the processor with one outlook


def _case(creature: Creature, state: State) -> tuple[object, ...]:
    return creature.but(place=None), state.rules.system, state.clock, state.fight is None


def prospect(creature: Creature, state: State) -> Prospect:
    case = _case(creature, state)
    if not (found := _known.get(case)):
        if len(_known) > REMEMBERED:
            _known.clear()
        found = _known[case] = _work_out(creature, state)
    return found


def _work_out(creature: Creature, state: State) -> Prospect:
    try:
        outlook = outlook_json(creature, state)
    except Refused as refusal:
        return Prospect(name=creature.name, outlook=None, words=str(refusal))
    return Prospect(name=creature.name, outlook=outlook, words=outlook["words"])


async def party_prospects(room: Room) -> dict[int, Prospect]:
    """It gives up once the table has changed. The page then asks again, and a browser has only six connections."""
    state = room.state
    ailing = [each for each in state.creatures.values() if is_ailing(each)]
    known = {each.id: found for each in ailing if (found := _known.get(_case(each, state)))}
    work = {
        each.id: asyncio.wrap_future(_one_at_a_time.submit(prospect, each, state))
        for each in ailing
        if each.id not in known
    }
    while room.state is state and room.open and not all(each.done() for each in work.values()):
        await asyncio.wait(work.values(), timeout=GLANCE_SECONDS)
    return known | {key: each.result() for key, each in work.items() if not each.cancel()}


async def typed_outlook(line: str, state: State) -> Entry | None:
    """The answer to an `outlook` line, which needn't take its turn among those that write. Any other gives None."""
    with suppress(Refused):  # it is refused again in its turn
        if (
            "outlook" in line.lower()
            and (words := split_line(line))
            and isinstance(read := parse(words, state), Answer)
        ):
            return await asyncio.to_thread(read.entry, line.strip(), state.clock)
    return None
