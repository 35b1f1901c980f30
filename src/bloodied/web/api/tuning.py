"""Tuning an option, rating a monster and drawing an encounter. Nothing here changes a campaign."""

import secrets
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import TypedDict

from pydantic import Field

from bloodied.core.errors import Refused
from bloodied.formats.fields import read_fields
from bloodied.lab import Scenario, quick_scenario
from bloodied.lab.scenario.day import PlannedFight, side_of
from bloodied.lab.studies.sweep import MAX_POINTS
from bloodied.web import searches
from bloodied.web.api.common import Body, TheRoom, routes
from bloodied.web.api.lab import Allowing, Day, PageLeft, Started, TheJobs
from bloodied.web.api.prep.cards import card
from bloodied.web.api.prep.encounters import Group
from bloodied.web.api.prep.rules import RulesChoice
from bloodied.web.studies import SAMPLE_FIGHT, Risk

router = routes()


class TuningAsked(Allowing):
    rules: RulesChoice
    option: str = Field(max_length=100)
    low: int
    high: int
    against: RulesChoice | None = None  # with no target either, the game's own hit points
    target: float | None = Field(None, ge=0, le=1)
    day: Day | None = None  # with no levels either, the sample fight
    levels: tuple[int, int] | None = None


@router.post("/lab/tune")
def tune(body: TuningAsked, room: TheRoom, jobs: TheJobs) -> Started:
    rules, (low, high) = body.rules.made(room), sorted((body.low, body.high))
    if high - low >= MAX_POINTS:
        raise Refused(f"Give at most {MAX_POINTS:,} values.")
    scenario = None
    how: dict[str, object] = {"against": body.against and body.against.made(room), "target": body.target}
    if body.levels:
        how["levels"] = range(max(0, min(body.levels)), min(100, max(body.levels)) + 1)
    else:
        fight = body.day.scenario(room.campaign.snapshot()) if body.day else None
        scenario = fight or quick_scenario(*SAMPLE_FIGHT, game=rules.game.name)
        scenario = replace(scenario, allowed_before=(*scenario.allowed_before, *body.allow), source=None)
    return Started(job=jobs.start(partial(searches.tune, rules, {body.option: range(low, high + 1)}, scenario, how)))


class RatingAsked(Body):
    fields: dict[str, object]


@router.post("/lab/rate")
def rate(body: RatingAsked, room: TheRoom, jobs: TheJobs) -> searches.RealLevel:
    rules = room.state.rules
    return jobs.ask(partial(searches.real_level, read_fields(body.fields, rules.game), rules))


class DrawAsked(Body):
    risk: float = Field(ge=0.005, le=0.9)  # of a death or a defeat


class Drawn(TypedDict):
    name: str
    groups: list[Group]
    risk: Risk
    caution: str


@router.post("/lab/draw")
def draw(body: DrawAsked, room: TheRoom, jobs: TheJobs, left: PageLeft) -> Drawn:
    now = room.campaign.snapshot()
    if not (party := side_of(now, "party")):
        raise Refused("Put the party on the table first, so that there is someone to draw foes for.")
    scenario = Scenario(party, (PlannedFight(party),), clock=now.clock, effects=now.effects, game=now.rules.game.name)
    foes, risk, caution = jobs.ask(partial(searches.draw, scenario, now.rules, body.risk, secrets.randbits(32)), left)
    groups = [Group(card=card(sheet, now.rules), count=count) for sheet, count in Counter(foes).items()]
    return Drawn(name=" and ".join(each["card"]["name"] for each in groups), groups=groups, risk=risk, caution=caution)
