"""Tuning, rating, drawing and allowing on the pages."""

import re
from multiprocessing.connection import wait
from queue import Queue
from threading import Event

from playwright.sync_api import expect
from web.prep.pages import box, closes, fill_in, listed, opens, preview, sheet_of, top, unfold
from web.serving import press, submit

from bloodied.formats.fields import read_fields
from bloodied.games import PATHFINDER
from bloodied.lab.estimates import share
from bloodied.lab.reports.answers import DANGERS
from bloodied.lab.studies.drawing import NEAR, RUNS
from bloodied.library.shelves import keep
from bloodied.web import searches
from bloodied.web.jobs import Worker

SIMULATING_MS = 180_000  # the first simulation on a machine compiles the simulator
WISP = 'add Wisp hp=5 melee="touch +9 (1d4 plus soul theft)"'


def test_a_number_is_tuned_with_a_chart_and_the_answer_goes_into_the_form(serve, visit):
    table = serve("add fighter:1", "add 2 orc", rules="body-points", game="pathfinder")
    gm = visit(table.gm_link)
    gm.locator("#rules").click()
    unfold(gm, "House rules")
    opens(gm, "Tune base", "Tune base")
    expect(box(gm, "In")).to_have_value("The fight on the table")
    box(gm, "As deadly as").select_option(label="A chance of my own")
    fill_in(gm, {"From": "2", "To": "4", "Deaths, %": "0"})
    press(gm, "Tune")
    expect(top(gm).get_by_role("img")).to_be_visible(timeout=SIMULATING_MS)
    expect(top(gm).get_by_text("out of date")).to_be_hidden()
    table.run("fighter 3")
    expect(top(gm).get_by_text("out of date")).to_be_visible()
    closes(gm, "Set it to 4")
    expect(gm.locator("[data-option=base]")).to_have_value("4")


def test_a_hurried_tuning_waits_for_the_fights_that_are_on_offer(serve, visit):
    table, held = serve("add fighter:1", "add 2 orc", rules="body-points", game="pathfinder"), []
    gm = visit(table.gm_link)
    gm.locator("#rules").click()
    unfold(gm, "House rules")
    gm.route("**/api/lab/setup*", lambda asked: held.append(asked))
    gm.route("**/api/lab/tune", lambda asked: asked.abort())
    opens(gm, "Tune base", "Tune base")
    with gm.expect_request("**/api/lab/tune") as sent:
        press(gm, "Tune")
        held[0].continue_()
    assert sent.value.post_data_json["day"]["fights"] == [{"table": True}]


def test_the_picker_can_be_used_before_its_ratings_come_and_then_shows_the_difference(serve, visit):
    table, held = serve("add fighter:1", rules="body-points", options={"base": 2}, game="pathfinder"), []
    gm = visit(
        table.gm_link, prepare=lambda page: page.route("**/api/lab/rate", lambda asked: held.append(asked)), rates=True
    )
    press(gm, "Add creatures", "Bestiary")
    expect(top(gm).get_by_text("rating…")).to_be_visible()
    with gm.expect_request(lambda sent: sent.url.endswith("lab/rate") and "Ogre" in sent.post_data):
        box(gm, "Search").fill("ogre")
        expect(listed(gm, "Goblin")).to_have_count(0)
        press(gm, "One more Ogre")
        expect(top(gm)).to_contain_text("1 × Ogre")
        gm.unroute("**/api/lab/rate")
    rated = re.compile(r"fair at level [0-9.]+, up from")
    expect(listed(gm, "Ogre")).to_contain_text(rated, timeout=SIMULATING_MS)


def test_a_gap_is_allowed_kept_with_its_encounter_and_taken_back(serve, visit):
    table = serve("add fighter:3", f"{WISP} in=bog", rules="pathfinder")
    gm = opens(visit(table.gm_link), "Encounters", "Encounters")
    expect(listed(gm, "bog")).to_contain_text("No reliable answer", timeout=SIMULATING_MS)
    press(gm, "Allow “soul theft”")
    expect(listed(gm, "bog")).to_contain_text(re.compile("a defeat, from merciful.*fair play.*of a retreat"))
    opens(gm, "Edit bog", "Edit: bog")
    box(gm, "Encounter name").fill("fen")
    closes(gm, "Save")
    assert table.room.state.encounters["fen"].allowed == ("soul theft",)
    press(gm, "Stop allowing soul theft")
    expect(listed(gm, "fen")).to_contain_text("No reliable answer")


def test_how_deadly_offers_to_allow_a_gap(serve, visit):
    gm = visit(serve("add fighter:3", WISP, rules="pathfinder").gm_link)
    press(gm, "How deadly is this?")
    allow, started = top(gm).get_by_role("button", name="Allow “soul theft”"), []
    expect(allow).to_be_visible(timeout=SIMULATING_MS)
    gm.on("request", lambda sent: sent.url.endswith("lab/deadly") and started.append(sent.post_data_json["allow"]))
    allow.evaluate("(button) => [button.click(), button.click()]")
    expect(top(gm)).to_contain_text("You allowed this", timeout=SIMULATING_MS)
    assert started == [["soul theft"]]


def test_an_encounter_is_drawn_for_a_risk_and_saved(serve, visit):
    table = serve("add sample:1", rules="pathfinder")
    gm = opens(visit(table.gm_link), "Encounters", "Encounters")
    opens(gm, "New encounter", "New encounter…")
    opens(gm, "Draw at random", "Draw at random…")
    expect(top(gm)).to_contain_text("with merciful foes", timeout=SIMULATING_MS)
    for choice in top(gm).locator("option").all():
        asked = float(choice.get_attribute("value"))
        for risk in (asked / NEAR, asked * NEAR):
            word = next(word for most, word in DANGERS.items() if share(risk * RUNS, RUNS).high <= most)
            assert choice.inner_text().lower().startswith(word)
    drawn = top(gm).get_by_role("listitem").all_inner_texts()
    closes(gm, "Use these")
    closes(gm, "Save")
    (kept,) = table.room.state.encounters.values()
    assert [f"{count} × {sheet.name}" for sheet, count in kept.groups] == drawn


def draw_for_ever(*_):
    Event().wait()


def test_a_cancelled_draw_stops_its_worker(serve, visit, monkeypatch):
    monkeypatch.setattr(searches, "draw", draw_for_ever)
    workers, do = Queue(), Worker.do
    monkeypatch.setattr(Worker, "do", lambda worker, *work: workers.put(worker) or do(worker, *work))
    gm = opens(visit(serve("add sample:1", rules="pathfinder").gm_link), "Encounters", "Encounters")
    opens(gm, "New encounter", "New encounter…")
    with gm.expect_request("**/lab/draw"):
        opens(gm, "Draw at random", "Draw at random…")
    expect(top(gm)).to_contain_text("Trying monsters")
    worker = workers.get(timeout=60)
    closes(gm, "Cancel")
    assert wait([worker.process.sentinel], 60)


def test_a_search_names_the_creatures_that_cannot_be_converted(serve):
    keep([read_fields({"name": "Zorn", "racial_hit_dice": "4d8", "melee": "bite +9 (1d6)"}, PATHFINDER)])
    found = serve(rules="old-school").gm.get("/api/bestiary", params={"name": "zorn"}).json()
    assert (found["creatures"], found["problems"]) == (
        [],
        ["Left out, as they can't be converted to Old-school: Zorn."],
    )


def test_the_editor_has_fifth_editions_saves_damage_types_and_legendary_actions(serve, visit):
    table = serve(rules="dnd5e")
    gm = visit(table.gm_link)
    press(gm, "Add creatures", "By hand")
    fill_in(gm, {"Name": "Wyrm", "Monster’s dice": "10d10", "Str": "19", "Cha save": "6", "Legendary actions": "3"})
    fill_in(gm, {"Resistances": "cold; slashing from nonmagical attacks", "Melee attack": "bite +7 (2d10+4 piercing)"})
    expect(box(gm, "Str save")).to_have_attribute("placeholder", "4")
    expect(preview(gm)).to_contain_text(re.compile("Str \\+4.*Cha \\+6.*[Ll]egendary", re.S))
    submit(gm, "Add")
    assert (sheet_of(table, "Wyrm").cha_save, sheet_of(table, "Wyrm").legendary_actions) == (6, 3)
