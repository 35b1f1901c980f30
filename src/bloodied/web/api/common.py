"""What the routes share."""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from bloodied.combat.contract.game import Game
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.library import read_creatures
from bloodied.table.state import MAX_CREATURES
from bloodied.table.storage.entry import Entry, EntryJson
from bloodied.web.guard import Door
from bloodied.web.room import Room


class Route(APIRoute):
    """Replies are checked by mypy, and not again by pydantic, which on Python 3.11 refuses typing's TypedDict."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        settings["response_model"] = None
        super().__init__(*arguments, **settings)


def routes() -> APIRouter:
    return APIRouter(route_class=Route)


async def _room(request: Request) -> Any:
    return request.app.state.room


async def _door(request: Request) -> Any:
    return request.app.state.door


TheRoom = Annotated[Room, Depends(_room)]
TheDoor = Annotated[Door, Depends(_door)]
Creatures = Annotated[list[dict[str, object]], Field(max_length=MAX_CREATURES)]  # each is a table of creature fields
Settings = dict[str, bool | int | float | str]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Write(Body):
    """Every change to a campaign names the campaign and the log position that its page saw."""

    campaign: str
    seen: int


def sheets_from(tables: list[dict[str, object]], game: Game) -> list[Sheet]:
    sheets: list[Sheet] = []
    for fields in tables:
        sheets += read_creatures(fields, game=game)
        if len(sheets) > MAX_CREATURES:
            raise Refused(f"That is more than the {MAX_CREATURES} creatures that a table holds.")
    return sheets


def download(name: str, text: str) -> Response:
    return Response(text, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type="text/plain")


class Done(TypedDict):
    entry: EntryJson | None
    screen: Mapping[str, object]  # a Screen, with its version


def done(room: Room, entry: Entry | None = None) -> JSONResponse:
    """The new screen goes back with the answer, so that the page's next write needn't wait for its stream."""
    return JSONResponse(Done(entry=entry.json() if entry else None, screen=room.gm.stamped))
