"""The rules that a page may choose from, and changing the campaign's."""

from fastapi.responses import JSONResponse
from pydantic import Field

from bloodied.systems import Rules
from bloodied.web.api.common import Body, Settings, TheRoom, Write, done, routes
from bloodied.web.room import Room
from bloodied.web.shelf import OF_THE_TABLE

router = routes()


class RulesChoice(Body):
    """What the rules form gives."""

    system: str = Field(max_length=100)
    options: Settings = Field({})

    def made(self, room: Room) -> Rules:
        return room.shelf.rules(room.state.rules, self.system, self.options)


@router.get("/rules")
def systems(room: TheRoom) -> list[dict[str, object]]:
    return [rules.describe() | {"key": key} for key, rules in room.shelf.systems(room.state.rules).items()]


class NewRules(Write):
    rules: RulesChoice


@router.post("/rules")
async def change_rules(body: NewRules, room: TheRoom) -> JSONResponse:
    # To name the system that is in use is not to ask for its usual options.
    if body.rules.system == room.state.rules.name:
        body.rules.system = OF_THE_TABLE
    rules = body.rules.made(room)
    return done(room, await room.write(body.campaign, lambda campaign: campaign.change_rules(rules, seen=body.seen)))
