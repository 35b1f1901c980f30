"""Playing: the state, its streams, lines of the table language, and the log."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal, TypedDict

from fastapi import Query, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import Field

from bloodied.core.errors import Refused
from bloodied.core.tabular import to_csv, to_markdown
from bloodied.library import write_toml
from bloodied.table.campaign import Campaign
from bloodied.table.history import Revision, Status, as_they_stand
from bloodied.table.rolls import RollNeeded
from bloodied.table.storage.entry import Entry, EntryJson, ReasonJson
from bloodied.table.views.exports import log_rows, state_rows
from bloodied.web.api.common import TheDoor, TheRoom, Write, done, download, routes
from bloodied.web.api.prospects import typed_outlook
from bloodied.web.feed import Feed
from bloodied.web.guard import Door
from bloodied.web.room import Room

router = routes()
Count = Annotated[int, Query(ge=1)]


@router.get("/state")
async def state(request: Request, room: TheRoom) -> JSONResponse:
    if request.state.role != "gm":
        with suppress(Refused):  # its message may name a file
            await room.refresh()
        room.has_players = True
        return JSONResponse(room.players.view)
    await room.refresh()
    return JSONResponse(room.shown)


def _stream(feed: Feed[Any], room: Room, door: Door) -> StreamingResponse:
    keys = door.keys
    events = feed.events(lambda: room.open and door.keys == keys)
    return StreamingResponse(events, media_type="text/event-stream")


@router.get("/events")
async def events(room: TheRoom, door: TheDoor) -> StreamingResponse:
    return _stream(room.gm, room, door)


@router.get("/players/events")
async def players_events(room: TheRoom, door: TheDoor) -> StreamingResponse:
    room.has_players = True
    return _stream(room.players, room, door)


class Line(Write):
    line: str
    ask: bool = False
    answers: list[int | None] = Field([], max_length=10_000)


class WantedRoll(TypedDict):
    who: str
    purpose: str
    dice: str
    low: int
    high: int
    bonus: int | None
    against: str


class RollQuestion(WantedRoll):
    so_far: list[str]
    also: list[WantedRoll]  # the other players' saves, which will be wanted later


class LineReply(TypedDict, total=False):
    """A roll that the line needs first, or else its entry."""

    roll: RollQuestion
    entry: EntryJson


def _question(roll: RollNeeded) -> RollQuestion:
    saves = [
        WantedRoll(who=who, purpose=purpose, dice="1d20", low=1, high=20, bonus=bonus, against=against)
        for who, purpose, bonus, against in roll.also
    ]
    return RollQuestion(
        who=roll.who,
        purpose=roll.purpose,
        dice=roll.dice,
        low=roll.low,
        high=roll.high,
        bonus=roll.bonus,
        against=roll.against,
        so_far=[str(reason) for reason in roll.so_far],
        also=saves,
    )


async def _carry_out(body: Line, room: Room, work: Callable[[Campaign], Entry]) -> JSONResponse:
    try:
        return done(room, await room.write(body.campaign, work))
    except RollNeeded as roll:
        return JSONResponse(LineReply(roll=_question(roll)))


@router.post("/run")
async def run(body: Line, room: TheRoom) -> JSONResponse:
    if answer := await typed_outlook(body.line, room.state):
        return done(room, answer)

    def work(campaign: Campaign) -> Entry:
        return campaign.run(body.line, ask=body.ask, answers=body.answers, seen=body.seen, folder=None)

    return await _carry_out(body, room, work)


@router.post("/amendment")
async def amendment(body: Line, room: TheRoom) -> JSONResponse:
    """What an `amend` line would do. Nothing is written."""

    def work(campaign: Campaign) -> Entry:
        return campaign.preview(body.line, ask=body.ask, answers=body.answers, seen=body.seen, folder=None)

    return await _carry_out(body, room, work)


class LogMark(TypedDict):
    status: Status
    words: str
    line: str
    amendable: bool
    reasons: list[ReasonJson]
    results: list[ReasonJson]
    days: list[ReasonJson]


class LogPage(TypedDict):
    entries: list[EntryJson]
    marks: dict[int, LogMark]


def _mark(mark: Revision) -> LogMark:
    reasons, results, days = ([each.json() for each in told] for told in (mark.reasons, mark.results, mark.days))
    return LogMark(
        status=mark.status,
        words=str(mark),
        line=mark.line,
        amendable=mark.amendable,
        reasons=reasons,
        results=results,
        days=days,
    )


@router.get("/log")
def log(room: TheRoom, last: Count = 40, marked: Count = 40) -> JSONResponse:
    """The last few entries, and what has become of the `marked` that the page has on show."""
    entries = [entry.json() for entry in room.campaign.log(last)]
    marks = {number: _mark(mark) for number, mark in room.campaign.marks(max(last, marked)).items()}
    return JSONResponse(LogPage(entries=entries, marks=marks))


@router.get("/export/{name}")
def export(name: Literal["table.csv", "table.md", "log.csv", "log.md", "creatures.toml"], room: TheRoom) -> Response:
    what, _, kind = name.partition(".")
    if kind == "toml":
        text = write_toml(replace(each.sheet, hidden=each.hidden) for each in room.state.creatures.values())
    else:
        campaign = room.campaign
        if what == "log":
            marks = campaign.marks()
            rows = log_rows(as_they_stand(campaign.log(), marks), marks)
        else:
            rows = state_rows(campaign.state())
        # Without the byte-order mark, Excel misreads accents.
        text = "\ufeff" + to_csv(rows) if kind == "csv" else to_markdown(rows)
    return download(name, text)
