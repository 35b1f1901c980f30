"""A real server on loopback, and ways to use it as its pages do."""

import json
from contextlib import contextmanager
from threading import Event, Thread

import httpx
from playwright.sync_api import expect

from bloodied import Campaign, load_rules
from bloodied.web.guard import Door
from bloodied.web.keys import kept_keys
from bloodied.web.room import Room
from bloodied.web.server import Server, listen

# A system that the web code has never heard of.
OWN_SYSTEM = """
from dataclasses import dataclass
from typing import NamedTuple

from bloodied.combat.contract.build import Build, Pool
from bloodied.combat.contract.conditions import Condition, penalty
from bloodied.combat.contract.options import Options, figure
from bloodied.systems.system import System


@dataclass(frozen=True)
class GritOptions(Options):
    grit: int = figure(12, "The grit that everyone has", 1, 100)


class Health(NamedTuple):
    grit_lost: int = 0
    temp: int = 0
    dead: bool = False


class Gritty(Build):
    fresh = Health()

    def __init__(self, sheet, options):
        super().__init__(sheet)
        self.grit = options.grit

    def pools(self, health):
        return [Pool("grit", "Grit", self.grit - health.grit_lost, self.grit)]

    def wounds(self, health):
        return [Condition("rattled", "some grit is gone", penalty(3))] if health.grit_lost else []

    def peril(self, health):
        return health.grit_lost / self.grit

    def hit(self, health, hit, chance):
        lost = min(self.grit, health.grit_lost + hit.amount)
        return health._replace(grit_lost=lost, dead=lost == self.grit)

    def heal(self, health, amount, chance):
        return health._replace(grit_lost=max(0, health.grit_lost - amount))


class Grit(System):
    name = "grit"
    summary = "One pool of grit"
    model = GritOptions
    builds = Gritty

    def convert(self, sheet):
        return Gritty(sheet, self.options)
"""


def client(link=None, **settings):
    """An HTTP client that keeps cookies, and has followed `link`."""
    if link:
        origin = str(httpx.URL(link).copy_with(raw_path=b"")).rstrip("/")
        settings = {"base_url": origin, "headers": {"Origin": origin}} | settings
    made = httpx.Client(trust_env=False, verify=False, timeout=30, **settings)
    if link:
        made.get(link).raise_for_status()
    return made


class Served:
    def __init__(self, path, lines, rules="vigour", options=None, lan=(), game=None):
        self.path, named = path, load_rules(rules, options, game=game)
        campaign = Campaign(path, named, seed=1)
        for line in lines:
            campaign.run(line)
        self.listener = listen(0, lan=False)
        self.room, self.door = Room(campaign, named, seed=1), Door(self.listener.getsockname()[1], kept_keys(), lan)
        self.origin = f"http://127.0.0.1:{self.door.port}"
        self.gm_link, self.players_link = self.door.links("gm")[-1], self.door.links("players")[-1]

    def __enter__(self):
        self.server = Server(self.room, self.door)
        self.thread = Thread(target=self.server.run, args=[[self.listener]])
        self.thread.start()
        self.gm, self.players = client(self.gm_link), client(self.players_link)
        return self

    def __exit__(self, *_):
        self.gm.close()
        self.players.close()
        self.server.should_exit = True
        self.thread.join()
        self.room.campaign.close()

    def state(self):
        return self.gm.get("/api/state").json()

    def creature(self, name):
        return next(each for each in self.state()["creatures"] if each["name"] == name)

    def lines(self):
        return [entry.line for entry in self.room.campaign.log()]

    def seen(self):
        return {"seen": self.state()["position"], "campaign": self.room.gm.view["campaign"]["id"]}

    def write(self, route, **body):
        return self.gm.post(f"/api/{route}", json=self.seen() | body)

    def run(self, *lines):
        for line in lines:
            answer = self.write("run", line=line)
            assert answer.status_code == 200, answer.text


@contextmanager
def stream(listener, route):
    """The views that a stream sends."""
    with listener.stream("GET", route) as response:
        yield (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data: {"))


def wait_for_ever(progress):
    Event().wait()


def row(page, name):
    return page.locator("#roster").get_by_role("listitem", name=name, exact=True)


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def press(page, *names):
    for name in names:
        scope = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
        scope.get_by_role("button", name=name, exact=True).click()


def submit(page, name):
    """Press a dialog's main button, and wait for the dialog to go."""
    press(page, name)
    expect(page.locator("dialog")).to_have_count(0)


def watch_log(page, line):
    """Wait until that is the newest line."""
    expect(page.locator("#log code").first).to_have_text(line)


def type_line(page, line):
    page.locator("#line").fill(line)
    page.keyboard.press("Enter")


def hit(page, name, amount, button="Damage"):
    press(page, name)
    page.get_by_label("Amount").fill(str(amount))
    press(page, button)
