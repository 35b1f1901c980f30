"""Setting up: rules and campaigns."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import Field

from bloodied.web.api.common import Body, RulesChoice, TheRoom, Write, done
from bloodied.web.players import Json
from bloodied.web.shelf import campaign_json

router = APIRouter()


@router.get("/rules")
def systems(room: TheRoom) -> list[Json]:
    return [rules.describe() | {"key": key} for key, rules in room.shelf.systems(room.state.rules).items()]


class NewRules(Write):
    rules: RulesChoice


@router.post("/rules")
async def change_rules(body: NewRules, room: TheRoom) -> JSONResponse:
    rules = room.rules(body.rules.system, body.rules.options)
    return done(room, await room.write(body.campaign, lambda campaign: campaign.change_rules(rules, seen=body.seen)))


@router.get("/campaigns")
def campaigns(room: TheRoom) -> list[Json]:
    return [campaign_json(path) | {"played": path.stat().st_mtime} for path in room.shelf.campaigns()]


class NewCampaign(Body):
    name: str = Field(max_length=60)
    rules: RulesChoice
    sample: bool = False


@router.post("/campaigns")
async def start_campaign(body: NewCampaign, room: TheRoom) -> JSONResponse:
    rules = room.rules(body.rules.system, body.rules.options)
    await room.switch(lambda: room.shelf.start(body.name, rules, body.sample))
    return done(room)


@router.post("/campaigns/{key}/open")
async def open_campaign(key: str, room: TheRoom) -> JSONResponse:
    await room.switch(lambda: room.shelf.open(key))
    return done(room)
