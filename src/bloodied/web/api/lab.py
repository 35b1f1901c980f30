"""The lab: starting a job, following it, and fetching its charts. Nothing here changes the campaign."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from bloodied.combat.contract.options import settings
from bloodied.core.clock import parse_span
from bloodied.core.errors import Refused, quoted
from bloodied.lab import Scenario, table_scenario
from bloodied.lab.scenario.day import MAX_FIGHTS, Fight, Member, side_of
from bloodied.lab.scenario.tactics import Tactics
from bloodied.systems.registry import named_rules
from bloodied.table.state import State
from bloodied.web import studies
from bloodied.web.api.common import Body, Creatures, RulesChoice, Settings, TheRoom, download, sheets_from
from bloodied.web.jobs import Jobs
from bloodied.web.players import Json

router = APIRouter(prefix="/lab")
# Matplotlib's SVG is styled inline. As an image it can run nothing, and opened by itself it is sandboxed.
CHART_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


async def _jobs(request: Request) -> Any:
    return request.app.state.jobs


TheJobs = Annotated[Jobs, Depends(_jobs)]


@router.get("/tactics")
def tactics() -> list[Json]:
    return [setting._asdict() for setting in settings(Tactics())]


@router.post("/deadly")
def how_deadly(room: TheRoom, jobs: TheJobs) -> Json:
    now = room.campaign.snapshot()
    systems = [now.rules, named_rules(now.rules.system.game.name)]
    return {"job": jobs.start(partial(studies.compare, table_scenario(now), systems))}


class Side(Body):
    table: bool = False  # that side's living creatures from the table, with their wounds
    creatures: Creatures = Field([])

    def members(self, now: State, role: str) -> tuple[Member, ...]:
        return (*(side_of(now, role) if self.table else ()), *map(Member, sheets_from(self.creatures)))


class Day(Body):
    party: Side
    fights: list[Side] = Field(min_length=1, max_length=MAX_FIGHTS)
    activity: Literal["rest", "light", "travel"] = "rest"  # between fights
    span: str = Field("1h", max_length=40)
    tactics: Settings = Field({})
    systems: list[RulesChoice] = Field(min_length=1, max_length=16)

    def scenario(self, now: State) -> Scenario:
        *early, last = (side.members(now, "monster") for side in self.fights)
        party = self.party.members(now, "character")
        if not party or not all([*early, last]):
            raise Refused("The party and every fight need at least one living creature.")
        fights = [Fight(foes, then=self.activity, seconds=parse_span(self.span)) for foes in early]
        clock = now.clock if self.party.table else 0
        return Scenario(party, (*fights, Fight(last)), clock=clock).with_tactics(self.tactics)


@router.post("/compare")
def compare(body: Day, room: TheRoom, jobs: TheJobs) -> Json:
    systems = [room.rules(each.system, each.options) for each in body.systems]
    return {"job": jobs.start(partial(studies.compare, body.scenario(room.campaign.snapshot()), systems))}


class Review(Body):
    rules: RulesChoice
    against: RulesChoice
    lowest: int = Field(1, ge=1, le=20)
    highest: int = Field(20, ge=1, le=20)
    options: bool = True  # also try each of its options


@router.post("/review")
def review(body: Review, room: TheRoom, jobs: TheJobs) -> Json:
    rules, against = (room.rules(each.system, each.options) for each in (body.rules, body.against))
    low, high = sorted((body.lowest, body.highest))
    return {"job": jobs.start(partial(studies.review, rules, against, range(low, high + 1), body.options))}


@router.get("/jobs/{key}")
def job(key: str, jobs: TheJobs) -> Json:
    return jobs[key].json()


@router.post("/jobs/{key}/cancel")
def cancel(key: str, jobs: TheJobs) -> Json:
    jobs[key].stop("Cancelled.")
    return jobs[key].json()


@router.get("/jobs/{key}/{name}")
def job_file(key: str, name: str, jobs: TheJobs) -> Response:
    report = jobs[key].report
    if not report or name not in report.files:
        raise Refused(f"That job has no {quoted(name)}.")
    if name.endswith(".svg"):
        return Response(report.files[name], 200, {"Content-Security-Policy": CHART_POLICY}, "image/svg+xml")
    return download(name, report.files[name])
