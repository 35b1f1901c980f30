"""Bringing creatures: the bestiary, pasted text and uploads."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse
from pydantic import Field

from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import write_fields
from bloodied.library import Reading, read_bytes, search_creatures
from bloodied.library.reading import MAX_BYTES
from bloodied.library.shelves import keep_creatures
from bloodied.systems import Rules
from bloodied.table.views.exports import stat_block
from bloodied.web.api.common import Creatures, TheRoom, Write, done, sheets_from
from bloodied.web.players import Json

router = APIRouter()
MAX_LISTED = 200
Short = Annotated[str, Query(max_length=200)]


def _card(sheet: Sheet, rules: Rules) -> Json:
    try:
        block = list(stat_block(sheet, rules, working=False))
    except Refused as refusal:
        block = [("Refused", str(refusal))]
    about = {"name": sheet.name, "cr": sheet.cr, "unread": sheet.unread, "assumed": sheet.assumed}
    return about | {"block": block, "fields": write_fields(sheet)}


def _listing(sheets: list[Sheet], rules: Rules) -> Json:
    return {"total": len(sheets), "creatures": [_card(sheet, rules) for sheet in sheets[:MAX_LISTED]]}


@router.get("/bestiary")
def bestiary(room: TheRoom, name: Short = "", cr: Short = "") -> JSONResponse:
    return JSONResponse(_listing(search_creatures(name, cr), room.state.rules))


async def _read(request: Request, source: str) -> Reading:
    """The body is the text or the file itself. `source` only names it in messages."""
    return await asyncio.to_thread(read_bytes, await request.body(), source)


@router.post("/preview", max_body_size=MAX_BYTES)
async def preview(request: Request, room: TheRoom, source: Short = "pasted text") -> JSONResponse:
    reading = await _read(request, source)
    listing = await asyncio.to_thread(_listing, reading.sheets, room.state.rules)
    return JSONResponse(listing | {"problems": reading.problems})


@router.post("/library", max_body_size=MAX_BYTES)
async def keep(request: Request, source: Short = "pasted text") -> Json:
    kept, problems = await asyncio.to_thread(keep_creatures, (await _read(request, source)).sheets)
    return {"kept": len(kept), "problems": problems[:MAX_LISTED]}


class Arrivals(Write):
    creatures: Creatures = Field(min_length=1)
    hidden: bool = False


@router.post("/creatures")
async def add(body: Arrivals, room: TheRoom) -> JSONResponse:
    sheets = await asyncio.to_thread(sheets_from, body.creatures)
    entry = await room.write(body.campaign, lambda campaign: campaign.add(sheets, hidden=body.hidden, seen=body.seen))
    return done(room, entry)
