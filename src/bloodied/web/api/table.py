"""Playing: the state, its streams, lines of the table language, and the working."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, TypedDict

from fastapi import Query, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import Field

from bloodied.core.errors import Refused
from bloodied.core.sheet import ENERGIES, SIZES
from bloodied.core.tabular import to_csv, to_markdown
from bloodied.formats.fields import write_fields
from bloodied.library import write_toml
from bloodied.table.history import Mark, Status
from bloodied.table.language import harm
from bloodied.table.language.completion import completions
from bloodied.table.language.help import HELP
from bloodied.table.language.words import MAX_LINE
from bloodied.table.rolls import RollNeeded
from bloodied.table.state import Creature, State
from bloodied.table.storage.entry import EntryJson, ReasonJson
from bloodied.table.views.effects import catalogue_json
from bloodied.table.views.exports import log_rows, stat_block, state_rows
from bloodied.table.views.working import why as why_of
from bloodied.web.api.common import TheDoor, TheRoom, Write, done, download, routes
from bloodied.web.feed import Feed
from bloodied.web.guard import Door
from bloodied.web.players import Json
from bloodied.web.room import Room
from bloodied.web.screen import outlook_json

router = routes()


@router.get("/state")
async def state(request: Request, room: TheRoom) -> JSONResponse:
    if request.state.role != "gm":
        with suppress(Refused):  # its message may name a file
            await room.refresh()
        return JSONResponse(room.players.view)
    await room.refresh()
    return JSONResponse(room.shown)


def _stream(feed: Feed[Any], room: Room, door: Door) -> StreamingResponse:
    keys = door.keys
    events = feed.events(lambda: room.open and door.present_keys() == keys)
    return StreamingResponse(events, media_type="text/event-stream")


@router.get("/events")
async def events(room: TheRoom, door: TheDoor) -> StreamingResponse:
    return _stream(room.gm, room, door)


@router.get("/players/events")
async def players_events(room: TheRoom, door: TheDoor) -> StreamingResponse:
    return _stream(room.players, room, door)


class WantedRoll(TypedDict):
    who: str
    purpose: str
    dice: str
    low: int
    high: int
    bonus: int
    against: str


class RollQuestion(WantedRoll):
    so_far: list[str]
    also: list[WantedRoll]


class LineReply(TypedDict, total=False):
    """A roll that the line needs first, or else its entry."""

    roll: RollQuestion
    entry: EntryJson


class Line(Write):
    line: str
    ask: bool = False
    answers: list[int | None] = Field([], max_length=10_000)


@router.post("/run")
async def run(body: Line, room: TheRoom) -> JSONResponse:
    try:
        entry = await room.write(
            body.campaign,
            lambda campaign: campaign.run(body.line, ask=body.ask, answers=body.answers, seen=body.seen, folder=None),
        )
    except RollNeeded as roll:
        wanted = {name: getattr(roll, name) for name in ("who", "purpose", "dice", "low", "high")}
        return JSONResponse({"roll": wanted | {"also": [], "so_far": [str(reason) for reason in roll.so_far]}})
    return done(room, entry)


class LogMark(TypedDict):
    status: Status
    words: str
    line: str
    amendable: bool
    reasons: list[ReasonJson]


class LogPage(TypedDict):
    entries: list[EntryJson]
    marks: dict[int, LogMark]


def _mark(mark: Mark) -> LogMark:
    reasons = [reason.json() for reason in mark.reasons]
    return LogMark(status=mark.status, words=str(mark), line=mark.line, amendable=mark.amendable, reasons=reasons)


@router.get("/log")
def log(
    room: TheRoom, last: Annotated[int, Query(ge=1)] = 40, marked: Annotated[int, Query(ge=1)] = 40
) -> JSONResponse:
    """The last few entries, and what has become of the `marked` that the page has on show."""
    entries = [entry.json() for entry in room.campaign.log(last)]
    marks = {number: _mark(mark) for number, mark in room.campaign.marks(max(last, marked)).items()}
    return JSONResponse(LogPage(entries=entries, marks=marks))


@router.get("/outlooks")
def outlooks(room: TheRoom) -> dict[int, Json]:
    """Apart from the screen, because exact odds can take longer than a hit should."""
    now = room.state
    party = [each for each in now.creatures.values() if each.sheet.role == "character" and not each.health.dead]
    return {each.id: outlook_json(each, now) for each in party if not each.build.fit(each.health)}


def _creature(now: State, key: int) -> Creature:
    if key not in now.creatures:
        raise Refused("That creature has left the table.")
    return now.creatures[key]


@router.get("/creatures/{key}/why")
def why(key: int, room: TheRoom) -> Json:
    creature = _creature(now := room.state, key)
    return {"why": list(why_of(creature, now)), "outlook": outlook_json(creature, now)["words"]}


@router.get("/creatures/{key}/sheet")
def sheet(key: int, room: TheRoom) -> Json:
    found = _creature(now := room.state, key).sheet
    return {
        "name": found.name,
        "block": list(stat_block(found, now.rules, working=False)),
        "fields": write_fields(found),
    }


@router.get("/complete")
def complete(room: TheRoom, typed: Annotated[str, Query(max_length=MAX_LINE)]) -> list[str]:
    return completions(room.state, typed)[:12]


class Language(TypedDict):
    """The words that the page's forms offer."""

    conditions: Sequence[str]
    energies: Sequence[str]
    tags: list[str]
    sizes: Sequence[str]
    help: Sequence[tuple[str, str]]


@router.get("/language")
def language(room: TheRoom) -> Language:
    conditions = [each["name"] for each in catalogue_json(room.state)]
    return {"conditions": conditions, "energies": ENERGIES, "tags": list(harm.TAGS), "sizes": SIZES, "help": HELP}


@router.get("/export/{name}")
def export(name: Literal["table.csv", "table.md", "log.csv", "log.md", "creatures.toml"], room: TheRoom) -> Response:
    what, _, kind = name.partition(".")
    if kind == "toml":
        text = write_toml(creature.sheet for creature in room.state.creatures.values())
    else:
        rows = log_rows(room.campaign.log()) if what == "log" else state_rows(room.campaign.state())
        # Without the byte-order mark, Excel misreads accents.
        text = "\ufeff" + to_csv(rows) if kind == "csv" else to_markdown(rows)
    return download(name, text)
