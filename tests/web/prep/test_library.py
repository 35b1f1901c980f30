"""The library on the page."""

from playwright.sync_api import expect
from web.prep.pages import alert, box, closes, fill_in, listed, opens, paste, top
from web.serving import press

from bloodied.formats.fields import read_fields
from bloodied.library.shelves import find_creature, keep, search


def own():
    return [found.sheet.name for found in search(own_only=True).found]


def library(page, name=""):
    opens(page, "Library", "Library")
    box(page, "Search").fill(name)
    return page


def test_keeping_a_file_replaces_no_built_in_creature_unasked(serve, visit):
    gm = paste(visit(serve().gm_link), "name,hp\nIron Golem,9\nMud Goblin,6")
    press(gm, "Keep in my library")
    expect(top(gm)).to_contain_text("a built-in creature has that name: Iron Golem")
    assert (own(), bool(find_creature("iron golem").dr)) == (["Mud Goblin"], True)
    press(gm, "Use these in place of the built-in ones")
    expect(top(gm)).to_contain_text("Your library has 2 creatures from this")
    press(gm, "Bestiary")
    expect(listed(gm, "Iron Golem")).to_contain_text("Yours, in place of the built-in one")
    expect(listed(gm, "Ogre")).not_to_contain_text("Yours")


def test_a_creature_is_made_viewed_edited_removed_and_put_back(serve, visit):
    gm = opens(library(visit(serve().gm_link), "bog"), "New creature", "New creature…")
    fill_in(gm, {"Name": "Bog Imp", "Racial dice": "2d8", "Melee attack": "bite +3 (1d4)"})
    closes(gm, "Save")
    listed(gm, "Bog Imp").locator("summary").click()
    expect(listed(gm, "Bog Imp")).to_contain_text("bite +3 (1d4)")
    opens(gm, "Edit Bog Imp", "Edit Bog Imp")
    fill_in(gm, {"Name": "Bog Fiend", "Natural": "3"})
    closes(gm, "Save")
    fiend = find_creature("bog fiend")
    assert (own(), fiend.ac, fiend.side) == (["Bog Fiend"], 13, "foes")
    press(gm, "Remove Bog Fiend")
    expect(top(gm)).to_contain_text("Removed your Bog Fiend")
    assert own() == []
    press(gm, "Put it back")
    expect(box(gm, "Remove Bog Fiend")).to_be_visible()
    assert find_creature("bog fiend") == fiend


def test_a_copy_takes_a_built_in_creatures_place_only_when_asked_and_until_removed(serve, visit):
    gm = library(visit(serve().gm_link), "ogre")
    ogre = find_creature("ogre")
    opens(gm, "A copy of Ogre", "Copy Ogre")
    press(gm, "Save")
    expect(alert(gm)).to_contain_text("There is a built-in creature called Ogre")
    assert own() == []
    fill_in(gm, {"Hit points": "50"})
    press(gm, "Save")
    expect(alert(gm)).to_contain_text("There is a built-in creature called Ogre")
    assert find_creature("ogre") == ogre
    box(gm, "Use this in place of the built-in Ogre").check()
    closes(gm, "Save")
    assert find_creature("ogre").hp == 50
    press(gm, "Remove Ogre")
    expect(top(gm)).to_contain_text("The built-in one is back")
    assert find_creature("ogre") == ogre


def test_a_long_file_is_kept_whole_and_replaces_the_users_own_when_asked(serve, visit, tmp_path):
    gm = library(visit(serve().gm_link))
    keep([read_fields({"name": "Levy 7", "hp": 99})])
    (file := tmp_path / "army.csv").write_text("name,hp\n" + "".join(f"Levy {number},5\n" for number in range(205)))
    press(gm, "Import…")
    box(gm, "Or upload a file").set_input_files(file)
    press(gm, "Keep")
    expect(top(gm)).to_contain_text("your library has another of that name: Levy 7")
    assert (len(own()), find_creature("levy 7").hp) == (205, 99)
    press(gm, "Replace mine")
    expect(top(gm)).to_contain_text("Your library has 205 creatures from this")
    assert find_creature("levy 7").hp == 5
    closes(gm, "Cancel")
    box(gm, "Only my library").check()
    expect(top(gm)).to_contain_text("These are 200 of 205")
    press(gm, "Show more")
    expect(top(gm).get_by_role("listitem")).to_have_count(205)
