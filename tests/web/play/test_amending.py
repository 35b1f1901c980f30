"""Correcting an old entry from the log."""

import pytest
from playwright.sync_api import expect
from web.serving import press, row, submit

LINES = ("add Bran 12d10 hp=120", "add Orc hp=60", "orc 21", "bran 4", "orc 5")  # entry 4 is `orc 21`


@pytest.fixture
def table(serve):
    return serve(*LINES, rules="dnd35")


@pytest.fixture
def gm(table, visit):
    page = visit(table.gm_link)
    press(page, "Amend #4")
    return page


def test_a_replacement_shows_what_will_differ_before_it_is_made(table, gm):
    gm.get_by_label("It should have been").fill("orc 12")
    gm.keyboard.press("Enter")
    expect(gm.locator(".differences")).to_contain_text("43/60")
    assert table.lines()[-1] == LINES[-1]
    submit(gm, "Replace it")
    expect(row(gm, "Orc")).to_contain_text("43/60")
    expect(gm.locator(".entry.struck")).to_contain_text("replaced by #7 with: orc 12")
    press(gm, "Undo")
    expect(row(gm, "Orc")).to_contain_text("34/60")
    expect(gm.locator(".entry.struck code")).to_have_text("amend 4 orc 12")


def test_an_entry_is_taken_back(gm):
    press(gm, "It never happened")
    submit(gm, "Take it back")
    expect(row(gm, "Orc")).to_contain_text("55/60")


def test_a_roll_that_the_new_line_needs_is_asked_for_once(table, gm):
    gm.get_by_label("It should have been").fill("bran 60")
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Bran rolls")).to_be_focused()
    expect(gm.get_by_role("button", name="See what will differ")).to_be_hidden()
    gm.keyboard.type("19\n")
    submit(gm, "Replace it")
    expect(row(gm, "Bran")).to_contain_text("56/120")


def test_what_was_shown_is_not_applied_after_the_line_or_the_table_has_changed(table, gm):
    press(gm, "It never happened")
    expect(gm.locator(".differences")).to_contain_text("55/60")
    table.run("orc 1")
    expect(row(gm, "Orc")).to_contain_text("33/60")
    press(gm, "Take it back")
    expect(gm.locator(".differences")).to_contain_text("54/60")
    gm.get_by_label("It should have been").fill("orc 2")
    expect(gm.locator(".differences")).to_have_count(0)
    assert table.lines()[-1] == "orc 1"


def test_a_later_line_that_cannot_stand_is_named(table, gm):
    gm.get_by_label("It should have been").fill("orc remove")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("orc 5")


def test_later_entries_show_their_new_results(gm):
    press(gm, "It never happened")
    submit(gm, "Take it back")
    entry = gm.locator(".entry").filter(has=gm.get_by_text("orc 5", exact=True))
    expect(entry).to_contain_text("reworked by #7")
    expect(entry.locator(".result")).to_contain_text("55/60")


def test_the_line_for_three_hidden_wolves_says_so_and_is_corrected(serve, visit):
    table = serve(rules="pathfinder")
    gm = visit(table.gm_link)
    table.write("creatures", creatures=[{"name": "Wolf", "hp": 77, "count": 3}], hidden=True).raise_for_status()
    press(gm, "Amend #2")
    expect(gm.get_by_label("It should have been")).to_have_value("add 3 Wolf hidden")
    gm.get_by_label("It should have been").fill("add 4 Wolf hidden")
    gm.keyboard.press("Escape")
    press(gm, "See what will differ")
    submit(gm, "Replace it")
    assert [(each["pools"]["hp"]["max"], each["hidden"]) for each in table.state()["creatures"]] == [(77, True)] * 4
