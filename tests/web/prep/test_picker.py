"""Adding creatures: the picker's tabs and previews."""

import io

from openpyxl import Workbook
from playwright.sync_api import expect
from web.prep.pages import (
    alert,
    box,
    by_hand,
    closes,
    fill_in,
    listed,
    opens,
    paste,
    preview,
    sheet_of,
    top,
    type_and_send,
)
from web.serving import press, row, submit

from bloodied.library import read_bytes

CAPTAIN = """Captain Vex CR 2
XP 600
Human fighter 3
LE Medium humanoid (human)
Init +1; Senses Perception +2
DEFENSE
AC 17, touch 11, flat-footed 16 (+6 armor, +1 Dex)
hp 27 (3d10+6)
Fort +5, Ref +2, Will +1
OFFENSE
Melee longsword +6 (1d8+3/19-20)
STATISTICS
Str 16, Dex 12, Con 14, Int 10, Wis 10, Cha 10
Base Atk +3; CMB +6; CMD 17
"""


def many(count):
    return "name,hit dice\n" + "".join(f"Levy {number},1d8\n" for number in range(1, count + 1))


def roster(table, *keys):
    return [tuple(getattr(each.sheet, key) for key in keys) for each in table.room.state.creatures.values()]


def test_a_refusal_outlasts_the_search_typed_before_it(serve, visit):
    gm = visit(serve().gm_link)
    press(gm, "Add creatures", "Bestiary")
    expect(listed(gm, "Goblin")).to_be_visible()
    type_and_send(gm, "Search", "ogre")
    expect(listed(gm, "Goblin")).to_have_count(0)
    expect(alert(gm)).to_have_text("Choose at least one creature.")


def test_then_add_another_keeps_the_side_and_the_hiding_and_nothing_else(serve, visit):
    table = serve(rules="vitality")
    gm = by_hand(visit(table.gm_link))
    box(gm, "Then add another").check()
    box(gm, "Hidden from the players").check()
    box(gm, "Side").select_option("foes")
    box(gm, "Size").select_option("large")
    fill_in(gm, {"Name": "Brute", "Hit dice": "3d8", "Str": "20", "How many": "2"})
    press(gm, "Add")
    expect(box(gm, "Name")).to_have_value("")
    expect(box(gm, "Name")).to_be_focused()
    fill_in(gm, {"Name": "Sneak", "Hit dice": "2d6"})
    box(gm, "Then add another").uncheck()
    submit(gm, "Add")
    assert roster(table, "name", "side", "size", "strength") == [
        ("Brute 1", "foes", "large", 20),
        ("Brute 2", "foes", "large", 20),
        ("Sneak", "foes", "medium", 10),
    ]
    assert [each["hidden"] for each in table.state()["creatures"]] == [True] * 3


def test_choices_on_every_tab_are_added(serve, visit):
    table = serve("add Bran 4d10")
    gm = by_hand(visit(table.gm_link))
    fill_in(gm, {"Name": "Mira", "Hit dice": "3d8"})
    press(gm, "Paste or upload")
    box(gm, "Paste").fill(CAPTAIN)
    press(gm, "Sample party")  # only looked at
    expect(listed(gm, "Wizard")).to_be_visible()
    press(gm, "Bestiary", "One more Ogre")
    expect(top(gm).locator("footer")).to_contain_text("1 × Ogre✕1 × Mira✕1 × Captain Vex")
    submit(gm, "Add")
    assert roster(table, "name") == [("Bran",), ("Ogre",), ("Mira",), ("Captain Vex",)]
    expect(gm.get_by_role("button", name="Add creatures")).to_be_focused()


def test_a_half_filled_form_on_another_tab_is_shown_or_left_out_on_purpose(serve, visit):
    table = serve()
    gm = by_hand(visit(table.gm_link))
    fill_in(gm, {"Name": "Mira"})
    press(gm, "Bestiary", "One more Ogre", "Add")
    expect(alert(gm)).to_contain_text("Give hit dice")
    expect(box(gm, "Hit dice")).to_be_focused()
    press(gm, "Leave out 1 × Mira")
    submit(gm, "Add")
    assert roster(table, "name") == [("Ogre",)]


def test_every_preview_shows_the_side_and_offers_the_other(serve, visit):
    table = serve()
    gm = paste(visit(table.gm_link), CAPTAIN)
    expect(box(gm, "Side of Captain Vex")).to_have_value("foes")
    box(gm, "Side of Captain Vex").select_option("party")
    press(gm, "Bestiary", "One more Wolf")
    box(gm, "Side of Wolf").select_option("party")
    press(gm, "Sample party")
    box(gm, "Side of Rogue").select_option("foes")
    press(gm, "One more Rogue")
    submit(gm, "Add")
    assert roster(table, "name", "side") == [("Wolf", "party"), ("Captain Vex", "party"), ("Rogue", "foes")]


def test_the_sample_partys_level_holds_when_its_tab_is_left_at_once(serve, visit):
    table = serve()
    gm = visit(table.gm_link)
    press(gm, "Add creatures", "Sample party")
    expect(listed(gm, "Wizard")).to_be_visible()
    leave = """level => {
        level.value = 9;
        level.dispatchEvent(new Event("input"));
        document.querySelector(".tabs button").click();
    }"""
    box(gm, "Level").evaluate(leave)
    submit(gm, "Add")
    assert roster(table, "level") == [(9,)] * 4


def test_the_sample_party_once_shown_as_chosen_stays_so(serve, visit):
    table = serve()
    gm = visit(table.gm_link)
    gm.get_by_role("button", name="Use the sample party").click()
    expect(top(gm).locator("footer")).to_contain_text("1 × Wizard")
    press(gm, "Bestiary", "One more Ogre")
    submit(gm, "Add")
    assert roster(table, "name") == [("Ogre",), ("Fighter",), ("Rogue",), ("Cleric",), ("Wizard",)]


def test_plain_hit_points_are_said_to_mean_death_at_0(serve, visit):
    gm = paste(visit(serve().gm_link), "name,hp\nTom,9")
    expect(listed(gm, "Tom")).to_contain_text("dies at 0")
    press(gm, "By hand")
    fill_in(gm, {"Hit points": "30"})
    expect(preview(gm)).to_contain_text("dies at 0")
    fill_in(gm, {"Hit dice": "4d10"})
    expect(preview(gm)).not_to_contain_text("dies at 0")


def test_a_corrected_file_is_read_again(serve, visit, tmp_path):
    table = serve(rules="pathfinder")
    gm = paste(visit(table.gm_link), "")
    for hp in (13, 31):
        (file := tmp_path / "party.csv").write_text(f"name,hit dice,hp\nBran,4d10,{hp}")
        box(gm, "Or upload a file").set_input_files(file)
        expect(listed(gm, "Bran")).to_contain_text(f"HP {hp}")
        # A browser reports a change only when another file is chosen than the one that the box holds.
        expect(box(gm, "Or upload a file")).to_have_value("")
    submit(gm, "Add")
    assert sheet_of(table, "Bran").hp == 31


def test_a_previewed_creature_can_be_edited_before_it_is_added(serve, visit):
    table = serve()
    gm = opens(paste(visit(table.gm_link), CAPTAIN), "Edit Captain Vex", "Edit Captain Vex")
    fill_in(gm, {"Name": "Major Vex", "Shield": "2"})
    closes(gm, "Done")
    submit(gm, "Add")
    assert roster(table, "name", "ac", "side") == [("Major Vex", 19, "foes")]


def test_all_of_a_long_file_is_taken_at_once(serve, visit):
    table = serve()
    gm = paste(visit(table.gm_link), many(230))
    box(gm, "Side of all").select_option("foes")
    press(gm, "Take all")
    expect(top(gm).locator("footer")).to_contain_text("230 creatures")
    box(gm, "Search these").fill("levy 229")
    fill_in(gm, {"How many Levy 229": "0"})
    submit(gm, "Add")
    assert roster(table, "name", "side") == [(f"Levy {number}", "foes") for number in (*range(1, 229), 230)]


def test_the_focus_stays_on_the_page_when_the_button_that_opened_a_dialog_has_gone(serve, visit):
    gm = visit(serve().gm_link)
    gm.get_by_role("button", name="Fill in a form").click()
    press(gm, "Sample party")
    submit(gm, "Add")
    expect(row(gm, "Wizard")).to_be_visible()
    expect(gm.locator("main :focus")).to_have_count(1)


def test_a_workbook_is_previewed_with_its_problems_and_added_as_read(serve):
    table, book, file = serve(), Workbook(), io.BytesIO()
    for cells in (["Name", "Hit dice", "Melee"], ["Bran", "4d10", "axe +7 (1d8+4) and a glare"], ["Mira", "lots"]):
        book.active.append(cells)
    book.save(file)
    found = table.gm.post("/api/preview", params={"source": "party.xlsx"}, content=file.getvalue()).json()
    [bran] = (each["card"] for each in found["listing"]["creatures"])
    assert {"kind": "unread", "text": "a glare"} in bran["notes"]
    assert ["party.xlsx" in problem and "Mira" in problem for problem in found["problems"]] == [True]
    assert table.state()["creatures"] == []
    table.write("creatures", creatures=[bran["fields"]])
    assert sheet_of(table, "Bran") == read_bytes(file.getvalue(), "", "pathfinder").sheets[0]


def test_a_preview_that_has_lapsed_says_so(serve):
    table = serve()
    keys = [table.gm.post("/api/preview", content=many(2)).json()["reading"] for _ in range(5)]
    assert "choose the file again" in table.gm.get(f"/api/readings/{keys[0]}").json()["error"]
    assert table.gm.get(f"/api/readings/{keys[1]}", params={"start": 1}).json()["creatures"][0]["key"] == "1"


def test_a_newer_file_updates_a_character_and_keeps_the_wounds(serve, visit):
    table = serve("add Bran 4d10 hp=30 ac=16", "add Mira 3d8", "bran 12", "bran is shaken", rules="pathfinder")
    gm = paste(visit(table.gm_link), "name,hit dice,hp,ac\nBRAN,5d10,38,18\nMira,3d8,,\nTom,1d6,,")
    expect(listed(gm, "BRAN")).to_contain_text("hit dice 4d10 → 5d10; hp 30 → 38; ac 16 → 18")
    expect(gm.get_by_label("Update Bran’s sheet")).to_be_checked()
    expect(listed(gm, "Mira")).to_contain_text("with this same sheet")
    submit(gm, "Add")
    assert roster(table, "name", "level") == [("Bran", 5), ("Mira", 3), ("Tom", 1)]
    bran = table.creature("Bran")
    assert (bran["pools"]["hp"]["now"], bran["pools"]["hp"]["max"], bran["conditions"]) == (26, 38, ["shaken"])


def test_a_foe_who_is_pasted_again_is_not_updated_unasked(serve, visit):
    table = serve()
    table.write("creatures", creatures=[{"name": "Captain Vex", "hit_dice": "1d10", "side": "foes"}])
    gm = paste(visit(table.gm_link), CAPTAIN)
    expect(gm.get_by_label("Update Captain Vex’s sheet")).not_to_be_checked()
    submit(gm, "Add")
    assert roster(table, "level") == [(1,), (3,)]


def test_an_export_comes_back_with_its_sides_and_its_hiding(serve, visit):
    table = serve("add wolf side=party", "add Spy 2d6 side=foes hidden")
    exported = table.gm.get("/api/export/creatures.toml").text
    table.run("wolf spy remove")
    gm = paste(visit(table.gm_link), exported)
    expect(listed(gm, "Spy")).to_contain_text("hidden")
    submit(gm, "Add")
    assert [(each["side"], each["hidden"]) for each in table.state()["creatures"]] == [("party", False), ("foes", True)]
