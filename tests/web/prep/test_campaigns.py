"""Campaigns on the page."""

import pytest
from playwright.sync_api import expect
from web.prep.pages import alert, box, closes, listed, opens, top
from web.serving import press, row, submit

from bloodied import Campaign


def campaigns(page):
    page.locator("#campaigns").click()
    return opens(page, "Campaigns")


def start(table, name):
    table.gm.post("/api/campaigns", json={"name": name, "rules": {"system": "journey"}}).raise_for_status()


def key_of(table, name):
    return next(each["key"] for each in table.gm.get("/api/campaigns").json()["campaigns"] if each["name"] == name)


@pytest.mark.parametrize("name", ["Dungeons & Dragons 3.5: Who/What?", "रामायण की कहानी"])
def test_a_name_keeps_its_punctuation_and_its_vowels(serve, visit, name):
    gm = opens(campaigns(visit(serve().gm_link)), "Start a campaign", "Start a campaign…")
    box(gm, "Campaign name").fill(name)
    submit(gm, "Start")
    expect(gm.locator("#campaign-name")).to_have_text(name)
    expect(listed(campaigns(gm), name)).to_contain_text("Open now")


def test_the_open_campaign_is_renamed_and_played_on(serve, visit, tmp_path):
    table = serve("add Bran 4d10")
    (tmp_path / "taken.db").touch()
    gm = campaigns(visit(table.gm_link))
    press(gm, "Rename game")
    box(gm, "Campaign name").fill("Taken")
    press(gm, "Rename")
    expect(alert(gm)).to_contain_text("There is already a campaign called")
    table.run("bran 1")
    box(gm, "Campaign name").fill("The Keep")
    submit(gm, "Rename")
    expect(gm.locator("#campaign-name")).to_have_text("The Keep")
    table.run("bran 2")
    with Campaign(tmp_path / "The Keep.db", create=False) as renamed:
        assert [entry.line for entry in renamed.log(2)] == ["bran 1", "bran 2"]
    assert not table.path.exists()


def test_a_deleted_campaign_can_be_restored(serve, visit):
    table = serve("add Bran 4d10")
    start(table, "Other")
    gm = campaigns(visit(table.gm_link))
    press(gm, "Delete game")
    expect(listed(gm, "game")).to_contain_text("Deleted")
    assert not table.path.exists()
    press(gm, "Restore game")
    submit(gm, "Open game")
    expect(row(gm, "Bran")).to_be_visible()


def test_the_open_campaign_is_not_deleted(serve):
    table = serve()
    assert "Open another one first" in table.gm.post(f"/api/campaigns/{key_of(table, 'game')}/delete").json()["error"]
    assert table.path.exists()


def test_a_backup_is_downloaded_and_restored_beside_what_was_played_since(serve, visit):
    table = serve("add Bran 4d10")
    gm = opens(campaigns(visit(table.gm_link)), "Backups of game", "Back up game")
    press(gm, "Back up now")
    made = top(gm).get_by_role("listitem").filter(has_text="Made by you")
    with gm.expect_download() as download:
        made.get_by_role("link", name="Download").click()
    with Campaign(download.value.path(), create=False) as copy:
        assert copy.log()[-1].line == "add Bran 4d10"
    table.run("add Mira 3d8")
    made.get_by_role("button", name="Restore").click()
    expect(top(gm)).to_contain_text("It is now the campaign game (")
    closes(gm, "Close")
    assert table.lines()[-1] == "add Mira 3d8"
    gm.get_by_role("button", name="Open game (").click()
    expect(row(gm, "Mira")).to_be_hidden()
    expect(row(gm, "Bran")).to_be_visible()


def test_a_campaign_that_wont_open_leaves_the_present_one_open(serve, data):
    table = serve("add Orc hp=6")
    (data / "notes.db").write_text("not a campaign")
    refusal = table.gm.post(f"/api/campaigns/{key_of(table, 'notes')}/open").json()["error"]
    assert "isn't a Bloodied campaign" in refusal
    table.run("orc 1")
    assert (data / "notes.db").read_text() == "not a campaign"


def test_a_new_campaign_never_overwrites_one_of_the_same_name(serve, data):
    table = serve()
    for _ in range(2):
        start(table, "The Keep")
        table.run("add Bran 4d10")
    assert sorted(path.name for path in data.glob("*.db")) == ["The Keep-2.db", "The Keep.db"]


def test_a_damaged_campaign_is_offered_a_repair(serve, visit, data):
    table = serve()
    with Campaign(path := data / "Old.db") as old:
        for line in ("add Bran 4d10 hp=90", *["bran 1"] * 60):
            old.run(line)
    path.write_bytes(path.read_bytes()[:-2600])
    gm = campaigns(visit(table.gm_link))
    press(gm, "Open Old")
    expect(alert(gm)).to_contain_text("is damaged")
    press(gm, "Repair Old")
    submit(gm, "Open Old (repaired)")
    expect(row(gm, "Bran")).to_be_visible()
