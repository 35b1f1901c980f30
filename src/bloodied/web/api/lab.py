"""The lab: asking a question, starting a job, following it and fetching its charts. Nothing here changes a campaign."""

import asyncio
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Annotated, Any, Literal, TypedDict

from fastapi import Depends, Request, Response
from pydantic import Field

from bloodied.core.clock import parse_span
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import Side
from bloodied.lab import Scenario, table_scenario
from bloodied.lab.scenario.day import MAX_FIGHTS, Member, PlannedFight, side_of
from bloodied.lab.scenario.settling import beside
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.studies.reviews.review import natural_rival
from bloodied.systems.rules import OptionDescription, describe_options
from bloodied.table.state import State
from bloodied.web import studies
from bloodied.web.api.common import Body, Creatures, Settings, TheRoom, download, routes, sheets_from
from bloodied.web.api.prep.encounters import Allowed
from bloodied.web.api.prep.rules import RulesChoice
from bloodied.web.jobs import Abandoned, Jobs
from bloodied.web.reports import JobStatus

router = routes()
# Matplotlib's SVG is styled inline. As an image it can run nothing, and opened by itself it is sandboxed.
CHART_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


async def _jobs(request: Request) -> Any:
    return request.app.state.jobs


async def _abandoned(request: Request) -> Abandoned:
    loop = asyncio.get_running_loop()
    return lambda: asyncio.run_coroutine_threadsafe(request.is_disconnected(), loop).result()


TheJobs = Annotated[Jobs, Depends(_jobs)]
PageLeft = Annotated[Abandoned, Depends(_abandoned)]  # for a search that is long enough to be worth stopping


class Started(TypedDict):
    job: str


class LabSetup(TypedDict):
    party: list[str]  # the living on the table
    foes: list[str]
    base: str  # the game that the table's rules rest on
    tactics: list[OptionDescription]
    stamps: dict[str, str]  # of the party, the foes and the rules. A report that used one is old once it changes


def _stamp(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()


@router.get("/lab/setup")
def setup(room: TheRoom) -> LabSetup:
    now = room.campaign.snapshot()
    party, foes = side_of(now, "party"), side_of(now, "foes")
    return LabSetup(
        party=[member.sheet.name for member in party],
        foes=[member.sheet.name for member in foes],
        base=now.rules.game.name,
        tactics=describe_options(Tactics()),
        stamps={
            "party": _stamp(party, now.clock, now.effects),
            "foes": _stamp(foes, now.effects),
            "rules": _stamp(now.rules.record()),
        },
    )


class RulesNames(TypedDict):
    label: str
    rival: str  # what a review sets them beside, unless told otherwise
    rival_choice: dict[str, object]  # the same, as the rules form takes it


@router.post("/lab/names")
def names(body: RulesChoice, room: TheRoom) -> RulesNames:
    rules = body.made(room)
    rival = natural_rival(rules)
    choice: dict[str, object] = {"system": rival.name} | ({"options": rival.changes} if rival.changes else {})
    if rival.code:
        # It is offered only with the table's changes, so each of those is put back.
        usual = {each["name"]: each["default"] for each in describe_options(rival.system.options)}
        choice = {"system": body.system, "options": usual | rival.changes, "parts": {}, "name": ""}
    return RulesNames(label=rules.label, rival=rival.label, rival_choice=choice)


@router.post("/lab/sample")
def sample_fight(body: RulesChoice, room: TheRoom, jobs: TheJobs) -> studies.SampleFight:
    return jobs.ask(partial(studies.sample_fight, body.made(room)))


class Allowing(Body):
    allow: Allowed = Field([])  # one that is no longer a gap is passed over


@router.post("/lab/deadly")
def how_deadly(room: TheRoom, jobs: TheJobs, body: Allowing | None = None) -> Started:
    now = room.campaign.snapshot()
    scenario = replace(table_scenario(now), allowed_before=tuple(body.allow if body else ()))
    return Started(job=jobs.start(partial(studies.compare, scenario, [now.rules, beside(now.rules)])))


class Team(Body):
    table: bool = False  # that side's living creatures from the table, with their wounds
    encounter: str = Field("", max_length=200)  # a prepared one
    creatures: Creatures = Field([])

    def members(self, now: State, side: Side) -> tuple[Member, ...]:
        prepared = now.encounter(self.encounter).sheets if self.encounter else []
        return (
            *(side_of(now, side) if self.table else ()),
            *map(Member, prepared + sheets_from(self.creatures, now.rules.game)),
        )


class Day(Allowing):
    party: Team
    fights: list[Team] = Field(min_length=1, max_length=MAX_FIGHTS)
    allies: bool = False  # those in a fight whose side is the party's fight for it, as they would at the table
    activity: Literal["rest", "light", "travel"] = "rest"  # between fights
    span: str = Field("1h", max_length=40)
    tactics: Settings = Field({})

    def scenario(self, now: State) -> Scenario:
        party, teams = self.party.members(now, "party"), [team.members(now, "foes") for team in self.fights]
        if not party:
            raise Refused("The party needs at least one living creature.")
        if allies := [each for team in teams for each in team if self.allies and each.sheet.side == "party"]:
            if len(teams) > 1:
                raise Refused(f"{allies[0].sheet.name} would join the party for one fight, and a day has one party.")
            party, teams = (*party, *allies), [tuple(each for each in teams[0] if each.sheet.side == "foes")]
        if not all(teams):
            raise Refused("Every fight needs at least one living foe.")
        *early, last = teams
        fights = [PlannedFight(foes, then=self.activity, seconds=parse_span(self.span)) for foes in early]
        clock = now.clock if self.party.table else 0
        kept = (name for team in self.fights if team.encounter for name in now.encounter(team.encounter).allowed)
        return Scenario(
            party,
            (*fights, PlannedFight(last)),
            clock=clock,
            effects=now.effects,
            game=now.rules.game.name,
            allowed_before=(*self.allow, *kept),
        ).with_tactics(self.tactics)


class ComparisonAsked(Day):
    systems: list[RulesChoice] = Field([], max_length=16)  # left out: the table's own


@router.post("/lab/compare")
def compare(body: ComparisonAsked, room: TheRoom, jobs: TheJobs) -> Started:
    now = room.campaign.snapshot()
    systems = [each.made(room) for each in body.systems] or [now.rules]
    return Started(job=jobs.start(partial(studies.compare, body.scenario(now), systems)))


@router.post("/lab/risk")
def risk(body: Day, room: TheRoom, jobs: TheJobs) -> studies.Risk:
    now = room.campaign.snapshot()
    return jobs.ask(partial(studies.risk, body.scenario(now), now.rules))


class Fairness(Day):
    risk: float = Field(ge=0.005, le=0.9)  # of a death or a defeat


@router.post("/lab/fair")
def make_fair(body: Fairness, room: TheRoom, jobs: TheJobs, left: PageLeft) -> studies.FairFight:
    now = room.campaign.snapshot()
    return jobs.ask(partial(studies.fair, body.scenario(now), now.rules, body.risk), left)


class ReviewAsked(Body):
    rules: RulesChoice
    against: RulesChoice | None = None
    lowest: int = Field(1, ge=1, le=20)
    highest: int = Field(20, ge=1, le=20)
    options: bool = True  # also try each of its options


@router.post("/lab/review")
def review(body: ReviewAsked, room: TheRoom, jobs: TheJobs) -> Started:
    rules = body.rules.made(room)
    against = body.against.made(room) if body.against else None
    low, high = sorted((body.lowest, body.highest))
    return Started(job=jobs.start(partial(studies.review, rules, against, range(low, high + 1), body.options)))


@router.get("/lab/jobs/{key}")
def job(key: str, jobs: TheJobs) -> JobStatus:
    return jobs[key].status()


@router.post("/lab/jobs/{key}/cancel")
def cancel(key: str, jobs: TheJobs) -> JobStatus:
    jobs[key].stop("Cancelled.")
    return jobs[key].status()


@router.get("/lab/jobs/{key}/{name}")
def job_file(key: str, name: str, jobs: TheJobs) -> Response:
    report = jobs[key].report
    if not report or name not in report.files:
        raise Refused(f"That job has no {quoted(name)}.")
    if name.endswith(".svg"):
        return Response(report.files[name], 200, {"Content-Security-Policy": CHART_POLICY}, "image/svg+xml")
    return download(name, report.files[name])
