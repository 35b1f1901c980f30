"""Prepared encounters on the page."""

import json

from playwright.sync_api import expect
from web.prep.pages import alert, box, closes, fill_in, listed, opens, top, type_and_send, without_risks
from web.serving import Served, press, row, submit, type_line

FIGHT = ("add sample:3", "add Imp hp=5", "fight Fighter=15 Imp=10 Rogue=5 Cleric=4 Wizard=3", "fighter 4", "next")
GUARDS = 'add 4 Guard 3d10 con=14 ac=20 melee="longsword +7 (1d8+4/19-20)"'
SIMULATING_MS = 180_000  # the first simulation on a machine compiles the simulator


def encounters(page):
    return opens(page, "Encounters", "Encounters")


def begin(page, name):
    opens(page, "New encounter", "New encounter…")
    box(page, "Encounter name").fill(name)
    press(page, "Add creatures…")


def prepared(table):
    return {each["name"]: each["creatures"] for each in table.state()["encounters"]}


def test_three_are_prepared_during_a_fight_and_one_is_played_after_a_restart(visit, tmp_path):
    with Served(tmp_path / "game.db", FIGHT) as table:
        gm, before = visit(table.gm_link, prepare=without_risks), table.state()
        seen_by_players = table.players.get("/api/state").json()

        begin(encounters(gm), "The bridge")
        fill_in(gm, {"How many Ogre": "2"})
        closes(gm, "Add")
        expect(top(gm)).to_contain_text("CR 5 · 1,600 XP · hard")
        closes(gm, "Save")

        begin(gm, "Camp")
        fill_in(gm, {"How many Orc": "3"})
        press(gm, "By hand")
        fill_in(gm, {"Name": "Chief", "Hit dice": "3d10", "CR": "2"})
        closes(gm, "Add")
        closes(gm, "Save")

        begin(gm, "Cellar")
        press(gm, "Paste or upload")
        box(gm, "Paste").fill("name,hit dice\nSmuggler,2d8")
        closes(gm, "Add")
        closes(gm, "Save")
        expect(listed(gm, "Cellar")).to_contain_text("1 with no CR")

        for key in ("creatures", "turn", "order", "round", "clock"):
            assert table.state()[key] == before[key]
        assert table.players.get("/api/state").json() == seen_by_players
        assert "Ogre" not in json.dumps(table.room.players.view)
        gm.close()

    with Served(tmp_path / "game.db", ()) as table:
        assert prepared(table) == {
            "Camp": ["Orc 1", "Orc 2", "Orc 3", "Chief"],
            "Cellar": ["Smuggler"],
            "The bridge": ["Ogre 1", "Ogre 2"],
        }
        gm = encounters(visit(table.gm_link, prepare=without_risks))
        box(gm, "On one initiative count").check()
        submit(gm, "Bring in: Camp")
        expect(row(gm, "Chief")).to_be_visible()
        type_line(gm, "foes 500")
        expect(row(gm, "Chief")).to_contain_text("dead")
        camp = [table.creature(name) for name in prepared(table)["Camp"]]
        assert ({each["side"] for each in camp}, table.creature("Rogue")["conditions"].count("dead")) == ({"foes"}, 0)
        assert table.lines()[-2] == "bring Camp together"
        gm.close()


def test_one_is_edited_renamed_deleted_and_put_back(serve, visit):
    table = serve("add sample:3", "add 2 ogre in=bridge", "add 3 orc in=bridge", "add wolf in=den")
    gm = opens(encounters(visit(table.gm_link, prepare=without_risks)), "Edit bridge", "Edit: bridge")
    fill_in(gm, {"Encounter name": "Den", "How many Orc": "0"})
    opens(gm, "Edit Ogre", "Edit Ogre")
    box(gm, "Arrives").select_option("Hidden")
    closes(gm, "Done")
    press(gm, "Add creatures…", "One more Goblin")
    closes(gm, "Add")
    press(gm, "Add creatures…", "One more Goblin")
    closes(gm, "Add")
    expect(box(gm, "How many Goblin")).to_have_value("2")
    press(gm, "Save")
    expect(alert(gm)).to_contain_text("There is already an encounter called")
    fill_in(gm, {"Encounter name": "Éowyn's ford #2"})
    closes(gm, "Save")
    ford = {"Éowyn's ford #2": ["Ogre 1", "Ogre 2", "Goblin 1", "Goblin 2"]}
    press(gm, "Delete: den")
    expect(top(gm)).to_contain_text("Deleted den")
    assert prepared(table) == ford
    press(gm, "Put it back: den")
    expect(box(gm, "Edit: den")).to_be_focused()
    submit(gm, "Bring in: Éowyn's ford #2")
    assert [each["hidden"] for each in table.state()["creatures"][4:]] == [True, True, False, False]


def test_a_refusal_outlasts_the_rating_of_what_was_typed_before_it(serve, visit):
    table = serve("add Bran 4d10", "add wolf in=den")
    gm = opens(encounters(visit(table.gm_link, prepare=without_risks)), "Edit den", "Edit: den")
    expect(top(gm)).to_contain_text("400 XP")
    type_and_send(gm, "How many Wolf", "0")
    expect(top(gm)).not_to_contain_text("400 XP")
    expect(alert(gm)).to_have_text("Add at least one creature.")
    press(gm, "One more Wolf")
    expect(alert(gm)).to_have_count(0)


def test_two_hurried_presses_bring_one_copy(serve, visit):
    table = serve("add Bran 4d10", "add wolf in=den")
    gm = encounters(visit(table.gm_link, prepare=without_risks))
    box(gm, "Bring in hidden").check()
    box(gm, "Bring in: den").evaluate("button => [button.click(), button.click()]")
    expect(gm.locator("dialog")).to_have_count(0)
    type_line(gm, "bran 1")
    expect(gm.locator("#log code").first).to_have_text("bran 1")
    assert table.lines()[-3:] == ["add wolf in=den", "bring den hidden", "bran 1"]


def test_putting_one_back_never_undoes_a_hit_made_since(serve, visit):
    table = serve("add Bran 4d10", "add wolf in=den")
    gm = encounters(visit(table.gm_link, prepare=without_risks))
    press(gm, "Delete: den")
    expect(top(gm)).to_contain_text("Deleted den")
    table.run("bran 3")
    hurt = table.creature("Bran")["pools"]
    expect(row(gm, "Bran")).to_contain_text(f"{hurt['vp']['now']}/")
    press(gm, "Put it back: den")
    expect(box(gm, "Edit: den")).to_be_focused()
    assert (prepared(table), table.creature("Bran")["pools"]) == ({"den": ["Wolf"]}, hurt)


def test_each_shows_its_risk_is_made_fair_and_is_tried_in_a_day(serve, visit):
    table = serve(GUARDS, "add 9 ogre in=bridge", "add 2 orc in=camp", rules="pathfinder")
    gm = encounters(visit(table.gm_link))
    expect(listed(gm, "bridge").locator(".risk[title]")).to_be_visible(timeout=SIMULATING_MS)
    expect(listed(gm, "bridge")).to_contain_text("chance of a death")
    press(gm, "Make it fair: bridge")
    expect(top(gm)).to_contain_text("× Ogre", timeout=SIMULATING_MS)
    closes(gm, "Use these numbers")
    assert 1 <= len(prepared(table)["bridge"]) <= 2
    box(gm, "camp").check()
    box(gm, "bridge").check()
    press(gm, "Try them as a day…")
    expect(top(gm)).to_contain_text("camp, then bridge")
    press(gm, "Simulate")
    expect(top(gm).locator(".report")).to_contain_text("Orc", timeout=SIMULATING_MS)


def test_of_many_only_those_in_sight_are_simulated(serve, visit):
    table, asked = serve("add Bran 4d10", *(f"add orc in=room{number:02}" for number in range(40))), []
    gm = visit(table.gm_link, prepare=without_risks)
    gm.on("request", lambda sent: sent.url.endswith("lab/risk") and asked.append(sent.post_data))
    expect(listed(encounters(gm), "room00")).to_contain_text("Not simulated")
    box(gm, "Search").fill("room39")
    expect(listed(gm, "room39")).to_contain_text("Not simulated")
    assert len(asked) < 15
