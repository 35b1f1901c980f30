"""A stray key, a second press or another window loses nothing that was being prepared."""

import pytest
from playwright.sync_api import expect
from web.prep.pages import alert, box, by_hand, closes, edit, fill_in, listed, opens, paste, top, without_risks
from web.serving import hit, press, row, submit

from bloodied.formats.fields import read_fields
from bloodied.library.shelves import keep, search

BRIDGES = ("add Bran 4d10", "add ogre in=Bridge", 'add wolf in="Bridge 2"')


def prepared(table):
    return {each["name"]: each["creatures"] for each in table.state()["encounters"]}


def encounters(visit, table, **how):
    return opens(visit(table.gm_link, prepare=without_risks, **how), "Encounters", "Encounters")


def a_creature(gm):
    fill_in(by_hand(gm), {"Name": "Chief"})


def a_choice(gm):
    press(gm, "Add creatures", "One more Ogre")


def a_paste(gm):
    paste(gm, "name,hp\nRat,3")


def an_edit(gm):
    fill_in(edit(gm, "Bran"), {"Con": "16"})


def an_encounter(gm):
    opens(opens(gm, "Encounters", "Encounters"), "Edit Bridge", "Edit: Bridge")
    press(gm, "One more Ogre")


def a_library_creature(gm):
    fill_in(opens(opens(gm, "Library", "Library"), "New creature", "New creature…"), {"Name": "Imp"})


def a_library_import(gm):
    press(opens(gm, "Library", "Library"), "Import…")
    fill_in(gm, {"Paste": "name,hp\nRat,3"})


FORMS = [a_creature, a_choice, a_paste, an_edit, an_encounter, a_library_creature, a_library_import]


@pytest.mark.parametrize("begin", FORMS)
def test_only_cancel_drops_a_half_filled_form(serve, visit, begin):
    gm = visit(serve(*BRIDGES).gm_link, prepare=without_risks)
    begin(gm)
    dialogs = gm.locator("dialog[open]").count()
    for _ in range(3):
        gm.keyboard.press("Escape")
    expect(alert(gm)).to_contain_text("“Cancel” to drop it")
    assert gm.locator("dialog[open]").count() == dialogs
    closes(gm, "Cancel")


def test_escape_still_closes_a_form_with_nothing_in_it(serve, visit):
    gm = visit(serve(*BRIDGES).gm_link)
    press(gm, "Add creatures")
    fill_in(gm, {"Challenge rating": "3"})
    gm.keyboard.press("Escape")
    expect(gm.locator("dialog")).to_have_count(0)


def test_the_browser_asks_before_it_leaves_a_half_filled_form(serve, visit):
    gm = visit(serve().gm_link)
    a_creature(gm)
    gm.on("dialog", lambda question: question.dismiss())
    with gm.expect_event("dialog") as asked:
        gm.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    expect(box(gm, "Name")).to_have_value("Chief")


def test_a_form_waits_for_its_campaign_when_another_window_opens_another(serve, visit):
    table = serve(*BRIDGES)
    gm, key = visit(table.gm_link), table.room.gm.view["campaign"]["key"]
    an_edit(gm)
    table.gm.post("/api/campaigns", json={"name": "Other", "rules": {"system": "dnd35"}}).raise_for_status()
    table.run("add Ana 2d6")
    expect(gm.locator("#campaign-name")).to_have_text("Other")
    press(gm, "Save")
    expect(alert(gm)).to_contain_text("another window has closed")
    assert table.lines()[-1] == "add Ana 2d6"
    table.gm.post(f"/api/campaigns/{key}/open", json={}).raise_for_status()
    expect(gm.locator("#campaign-name")).to_have_text("game")
    submit(gm, "Save")
    assert next(iter(table.room.state.creatures.values())).sheet.constitution == 16


@pytest.mark.parametrize("phone", [False, True])
def test_delete_pressed_twice_deletes_one_encounter(serve, visit, phone):
    table = serve(*BRIDGES)
    gm = encounters(visit, table, phone=phone)
    expect(listed(gm, "Bridge 2").first).to_contain_text("Not simulated")
    place = box(gm, "Delete: Bridge").bounding_box()
    box(gm, "Delete: Bridge").evaluate("button => [button.click(), button.click()]")
    expect(box(gm, "Put it back: Bridge")).to_be_focused()
    under = "({x, y}) => document.elementFromPoint(x + 9, y + 9).closest('button')?.ariaLabel"
    assert gm.evaluate(under, place) is None
    assert list(prepared(table)) == ["Bridge 2"]


def test_remove_pressed_twice_removes_one_library_creature(serve, visit):
    gm = visit(serve().gm_link)
    keep([read_fields({"name": name, "hp": 5}) for name in ("Imp", "Imp 2")])
    place = box(opens(gm, "Library", "Library"), "Remove Imp").bounding_box()
    box(gm, "Remove Imp").evaluate("button => [button.click(), button.click()]")
    expect(top(gm).get_by_role("button", name="Put it back")).to_be_focused()
    assert gm.evaluate("({x, y}) => !document.elementFromPoint(x + 9, y + 9).closest('button')", place)
    assert [found.sheet.name for found in search(own_only=True).found] == ["Imp 2"]


def test_an_encounter_is_saved_while_a_die_is_awaited_and_the_hit_goes_on(serve, visit):
    table = serve("add Bran 10d10 hp=100 fort=5", "add wolf in=den", rules="dnd35")
    gm = visit(table.gm_link, prepare=without_risks)
    hit(gm, "Bran", 60)
    expect(gm.get_by_label("Bran rolls")).to_be_focused()
    press(gm, "Add creatures")
    expect(gm.locator("#notice")).to_contain_text("is waiting for dice")
    expect(gm.locator("dialog")).to_have_count(0)

    press(opens(gm, "Encounters", "Encounters"), "Delete: den")
    expect(box(gm, "Put it back: den")).to_be_visible()
    opens(gm, "New encounter", "New encounter…")
    fill_in(gm, {"Encounter name": "Ford"})
    press(gm, "Add creatures…", "One more Ogre")
    closes(gm, "Add")
    closes(gm, "Save")
    closes(gm, "Close")
    gm.get_by_label("Bran rolls").fill("18")
    gm.keyboard.press("Enter")
    expect(row(gm, "Bran")).to_contain_text("40/100")
    assert prepared(table) == {"Ford": ["Ogre"]}


def test_an_encounter_that_has_changed_elsewhere_is_not_replaced_unasked(serve, visit):
    table = serve(*BRIDGES)
    gm = visit(table.gm_link, prepare=without_risks)
    an_encounter(gm)
    table.run("add orc in=Bridge")
    press(gm, "Save")
    expect(alert(gm)).to_contain_text("changed elsewhere")
    assert prepared(table)["Bridge"] == ["Ogre", "Orc"]
    table.run("encounters drop Bridge")
    expect(gm.locator(".encounters > li")).to_have_count(1)
    closes(gm, "Save")
    assert prepared(table) == {"Bridge": ["Ogre 1", "Ogre 2"], "Bridge 2": ["Wolf"]}


@pytest.mark.parametrize("phone", [False, True])
def test_what_an_import_found_is_in_sight(serve, visit, phone):
    gm = paste(visit(serve().gm_link, phone=phone), "name,hp\nOgre,9\nRat,3\nBat,lots")
    for found in ("Read 2 creatures", "'lots'"):
        expect(top(gm).get_by_text(found)).to_be_in_viewport(ratio=1)
    expect(listed(gm, "Ogre").locator("summary")).to_be_in_viewport(ratio=1)
    press(gm, "Keep in my library")
    expect(top(gm).get_by_text("a built-in creature has that name")).to_be_in_viewport(ratio=1)


def test_an_import_to_the_library_says_what_it_kept(serve, visit):
    gm = visit(serve().gm_link)
    a_library_import(gm)
    closes(gm, "Keep")
    expect(top(gm).get_by_text("Your library has 1 creature from this")).to_be_in_viewport(ratio=1)
