"""Campaigns: starting, opening, renaming, backing up, deleting and restoring them."""

import asyncio
from pathlib import Path
from typing import TypedDict

from fastapi.responses import FileResponse, JSONResponse
from pydantic import Field

from bloodied.core.errors import Refused
from bloodied.table import home
from bloodied.table.campaign import Campaign
from bloodied.table.storage.backups import Backup
from bloodied.table.storage.errors import Damaged
from bloodied.table.storage.naming import campaign_name
from bloodied.web.api.common import Body, TheRoom, done, routes
from bloodied.web.api.prep.rules import RulesChoice
from bloodied.web.guard import refusal
from bloodied.web.room import Room
from bloodied.web.shelf import key_of

router = routes()
MAX_NAME = 60
DAMAGED = 422  # the status at which the page offers a repair


class Shelved(TypedDict):
    key: str
    name: str
    when: float  # it was last played, or deleted, in seconds since 1970
    open: bool


class Campaigns(TypedDict):
    campaigns: list[Shelved]
    deleted: list[Shelved]


def _is_open(path: Path, room: Room) -> bool:
    return room.campaign.path is not None and path == room.campaign.path.resolve()


@router.get("/campaigns")
def campaigns(room: TheRoom) -> Campaigns:
    return Campaigns(
        campaigns=[
            Shelved(key=key_of(path), name=campaign_name(path), when=path.stat().st_mtime, open=_is_open(path, room))
            for path in room.shelf.campaigns()
        ],
        deleted=[
            Shelved(key=key_of(each.path), name=campaign_name(each.origin), when=each.when.timestamp(), open=False)
            for each in home.deleted_campaigns()
        ],
    )


class NewCampaign(Body):
    name: str = Field(max_length=MAX_NAME)
    rules: RulesChoice
    sample: bool = False


@router.post("/campaigns")
async def start(body: NewCampaign, room: TheRoom) -> JSONResponse:
    game = body.rules.game or room.shelf.rules(room.state.rules, body.rules.system).game.name
    rules = body.rules.model_copy(update={"game": game}).made(room)
    await room.switch(lambda: room.shelf.start(body.name, rules, body.sample))
    return done(room)


@router.post("/campaigns/{key}/open")
async def open_campaign(key: str, room: TheRoom) -> JSONResponse:
    try:
        await room.switch(lambda: room.shelf.open(room.shelf.path(key)))
    except Damaged as damage:
        return refusal(DAMAGED, str(damage))
    return done(room)


class Repaired(TypedDict):
    name: str  # of the new campaign
    report: list[str]


@router.post("/campaigns/{key}/repair")
def repair(key: str, room: TheRoom) -> Repaired:
    path, report = home.repair_campaign(room.shelf.path(key))
    return Repaired(name=campaign_name(path), report=report)


class NewName(Body):
    name: str = Field(max_length=MAX_NAME)


@router.post("/campaigns/{key}/rename")
async def rename(key: str, body: NewName, room: TheRoom) -> JSONResponse:
    path = room.shelf.path(key)
    refusals: list[Refused] = []

    def reopened() -> Campaign:
        """Windows won't rename an open file. Whatever happens, the room must be left with a campaign."""
        room.campaign.close()
        try:
            renamed = room.shelf.rename(path, body.name)
        except Refused as refused:
            refusals.append(refused)
            renamed = path
        return room.shelf.open(renamed)

    if _is_open(path, room):
        await room.switch(reopened)
    else:
        await asyncio.to_thread(room.shelf.rename, path, body.name)
    if refusals:
        raise refusals[0]
    return done(room)


@router.post("/campaigns/{key}/delete")
def delete(key: str, room: TheRoom) -> str:
    """Gives its key among the deleted ones."""
    if _is_open(path := room.shelf.path(key), room):
        raise Refused("That campaign is open. Open another one first.")
    return key_of(home.delete_campaign(path).path)


@router.post("/campaigns/deleted/{key}/restore")
def restore(key: str, room: TheRoom) -> str:
    """Gives its name, which is numbered if another has taken the old one."""
    for each in home.deleted_campaigns():
        if key_of(each.path) == key:
            return campaign_name(room.shelf.offer(home.restore_campaign(each)))
    raise Refused("That campaign is no longer among the deleted ones.")


class BackedUp(TypedDict):
    key: str
    when: float
    entries: int
    automatic: bool


@router.get("/campaigns/{key}/backups")
def backups(key: str, room: TheRoom) -> list[BackedUp]:
    return [
        BackedUp(key=key_of(each.path), when=each.made.timestamp(), entries=each.position, automatic=each.automatic)
        for each in home.backups(room.shelf.path(key))
    ]


@router.post("/campaigns/{key}/backups")
def back_up(key: str, room: TheRoom) -> None:
    home.back_up(room.shelf.path(key))


def _backup(path: Path, key: str) -> Backup:
    for each in home.backups(path):
        if key_of(each.path) == key:
            return each
    raise Refused("That backup is no longer there.")


@router.get("/campaigns/{key}/backups/{backup}")
def download_backup(key: str, backup: str, room: TheRoom) -> FileResponse:
    path = room.shelf.path(key)
    found = _backup(path, backup)
    return FileResponse(found.path, filename=f"{path.stem} ({found.made:%Y-%m-%d}).db")


@router.post("/campaigns/{key}/backups/{backup}/restore")
def restore_backup(key: str, backup: str, room: TheRoom) -> str:
    """Gives the name of the new campaign that it becomes."""
    path = room.shelf.path(key)
    return campaign_name(home.restore_backup(path, _backup(path, backup)))
