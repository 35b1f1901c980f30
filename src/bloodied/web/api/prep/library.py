"""The user's library of creatures. Nothing in it, and nothing built in, is replaced unless the page says so."""

from dataclasses import replace
from typing import Literal, TypedDict

from pydantic import Field

from bloodied.core.errors import Refused
from bloodied.core.sheet import Side
from bloodied.formats.fields import read_fields
from bloodied.formats.reading import MAX_BYTES
from bloodied.library.shelves import Clash, forget_creature, keep, revise_creature
from bloodied.web.api.common import Body, TheRoom, routes

router = routes()
Rival = Literal["built-in", "own"]
MAX_PROBLEMS = 200


class NameTaken(TypedDict):
    name: str
    by: Rival


class Kept(TypedDict):
    kept: int
    clashes: list[NameTaken]  # these were not kept
    problems: list[str]


def _taken(clash: Clash) -> NameTaken:
    return NameTaken(name=clash.name, by="built-in" if clash.built_in else "own")


class WholeReading(Body):
    reading: str
    side: Side | None = None  # for all of them
    altered: dict[int, dict[str, object]] = Field({})  # by place: those that were edited in the preview
    replace: list[Rival] = Field([])


@router.post("/library/reading", max_body_size=MAX_BYTES)
def keep_reading(body: WholeReading, room: TheRoom) -> Kept:
    sheets = [
        read_fields(body.altered[place], room.state.rules.game)
        if place in body.altered
        else replace(sheet, side=body.side or sheet.side)
        for place, sheet in enumerate(room.shelf.held(body.reading).sheets)
    ]
    first = keep(sheets)
    clashes = [_taken(clash) for clash in first.clashes]
    allowed = {clash["name"] for clash in clashes if clash["by"] in body.replace}
    second = keep([sheet for sheet in sheets if sheet.name in allowed], replace=True)
    return Kept(
        kept=len(first.kept) + len(second.kept),
        clashes=[clash for clash in clashes if clash["name"] not in allowed],
        problems=list(dict.fromkeys([*first.problems, *second.problems]))[:MAX_PROBLEMS],
    )


class OneCreature(Body):
    fields: dict[str, object]
    was: str | None = None  # the name of the user's own creature that this is a new version of
    replace: bool = False


@router.post("/library/creature")
def keep_one(body: OneCreature, room: TheRoom) -> Kept:
    sheet = read_fields(body.fields, room.state.rules.game)
    if body.was is None:
        keeping = keep([sheet], body.replace)
        if keeping.problems:
            raise Refused(keeping.problems[0])
        return Kept(kept=len(keeping.kept), clashes=[_taken(clash) for clash in keeping.clashes], problems=[])
    try:
        revise_creature(body.was, sheet, body.replace)
    except Clash as clash:
        return Kept(kept=0, clashes=[_taken(clash)], problems=[])
    return Kept(kept=1, clashes=[], problems=[])


class Removal(Body):
    name: str


@router.post("/library/remove")
def remove(body: Removal, room: TheRoom) -> None:
    forget_creature(body.name, room.state.rules.game)
