"""The rules that a page may choose from or mix, and changing the campaign's."""

from dataclasses import replace
from typing import TypedDict

from fastapi.responses import JSONResponse
from pydantic import Field

from bloodied.core.errors import Refused
from bloodied.formats.fields import fields_in
from bloodied.games import GAMES
from bloodied.systems import Rules
from bloodied.systems.house import house_toml
from bloodied.systems.mixing.mix import can_be_mixed, slots
from bloodied.systems.rules import RulesDescription
from bloodied.web.api.common import Body, Settings, TheRoom, Write, done, routes
from bloodied.web.room import Room
from bloodied.web.shelf import OF_THE_TABLE

router = routes()


class RulesChoice(Body):
    """What the rules form gives. Whatever it leaves out stays as the chosen system has it."""

    system: str = Field(max_length=100)
    game: str | None = Field(None, max_length=100)  # of a new campaign. Anything else is in the table's
    options: Settings = Field({})
    parts: dict[str, object] | None = None  # as a house-rule file's [parts]
    name: str | None = Field(None, max_length=100, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")

    def made(self, room: Room) -> Rules:
        rules = room.shelf.rules(room.state.rules, self.system).in_game(self.game or room.state.rules.game)
        if self.parts is not None:
            rules = rules.with_parts(self.parts)
        if self.name is not None and self.name != rules.house:
            rules = replace(rules, house=self.name)
        return rules.with_options(self.options)

    def for_the_table(self, room: Room) -> Rules:
        """To name the system that is in use is not to ask for its usual options."""
        in_use = self.system == room.state.rules.name
        return self.model_copy(update={"system": OF_THE_TABLE} if in_use else {}).made(room)


class OfferedRules(RulesDescription):
    key: str
    house: str
    mixable: bool
    in_code: bool  # so that no house-rule file can name them


class OfferedGame(TypedDict):
    name: str
    title: str
    summary: str
    rated_by: str
    top_level: int
    careers: tuple[str, ...]
    fields: tuple[str, ...]  # that its creatures can have
    homed: list[str]  # the systems that were written for it


@router.get("/games")
def games(room: TheRoom) -> list[OfferedGame]:
    offered = room.shelf.systems(room.state.rules)
    return [
        OfferedGame(
            name=game.name,
            title=game.title,
            summary=game.summary,
            rated_by=game.rated_by,
            top_level=game.top_level,
            careers=game.careers,
            fields=fields_in(game),
            homed=[key for key, rules in offered.items() if key == rules.name and rules.system.home.name == game.name],
        )
        for game in GAMES.values()
    ]


@router.get("/rules")
def systems(room: TheRoom) -> list[OfferedRules]:
    return [
        OfferedRules(
            **rules.describe(), key=key, house=rules.house, mixable=can_be_mixed(rules.system), in_code=bool(rules.code)
        )
        for key, rules in room.shelf.systems(room.state.rules).items()
    ]


class OfferedSlot(TypedDict):
    name: str
    help: str
    summaries: dict[str, str]  # of what each system puts in it


@router.get("/rules/slots")
def offered_slots() -> list[OfferedSlot]:
    return [
        OfferedSlot(name=slot.name, help=slot.help, summaries={each.system: each.summary for each in slot.choices})
        for slot in slots()
    ]


@router.post("/rules/describe")
def describe(body: RulesChoice, room: TheRoom) -> RulesDescription:
    return body.made(room).describe()


@router.post("/rules/file")
def house_rule_file(body: RulesChoice, room: TheRoom) -> str:
    if (rules := body.made(room)).code:
        raise Refused("These rules are Python code, which a house-rule file can't name.")
    return house_toml(rules)


@router.post("/rules/changes")
def who_would_change(body: RulesChoice, room: TheRoom) -> list[str]:
    return room.campaign.who_would_change(body.for_the_table(room))


class RulesLine(Body):
    line: str


@router.post("/rules/line-changes")
def who_a_line_would_change(body: RulesLine, room: TheRoom) -> list[str]:
    return room.campaign.who_would_change(body.line, folder=None)


class NewRules(Write):
    rules: RulesChoice


@router.post("/rules")
async def change_rules(body: NewRules, room: TheRoom) -> JSONResponse:
    rules = body.rules.for_the_table(room)
    if rules.record() == room.state.rules.record():
        return done(room)
    return done(room, await room.write(body.campaign, lambda campaign: campaign.change_rules(rules, seen=body.seen)))
