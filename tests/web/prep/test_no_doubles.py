"""Doing a thing again, with a newer file or a second click, touches nothing else."""

from playwright.sync_api import expect
from web.prep.pages import opens, paste, top
from web.serving import submit

from bloodied import Campaign


def test_a_newer_file_updates_a_party_member_with_racial_dice(serve, visit):
    table = serve("add Grok 3d10 racial_hit_dice=2d8 hp=40 role=monster side=party", "grok 5", rules="pathfinder")
    newer = '[[creature]]\nname = "Grok"\nrole = "monster"\nhit_dice = "4d10"\nracial_hit_dice = "2d8"\nhp = 48'
    gm = paste(visit(table.gm_link), newer)
    expect(gm.get_by_label("Update Grok’s sheet")).to_be_checked()
    submit(gm, "Add")
    assert [(each["name"], each["pools"]["hp"]["now"]) for each in table.state()["creatures"]] == [("Grok", 43)]


def test_a_second_click_on_a_campaigns_delete_spares_the_next(serve, visit, data):
    gm = visit(serve().gm_link)
    for name in ("Keep", "Keep 2", "Keep 3"):
        Campaign(data / f"{name}.db").close()
    gm.locator("#campaigns").click()
    button = top(opens(gm, "Campaigns")).get_by_role("button", name="Delete Keep 2")
    place = button.bounding_box()
    button.click()
    expect(top(gm).get_by_role("button", name="Restore Keep 2")).to_be_focused()
    under = gm.evaluate("({ x, y }) => document.elementFromPoint(x + 9, y + 9).closest('li')?.textContent", place)
    assert under.startswith("Keep 2Deleted")
    assert sorted(path.stem for path in data.glob("*.db")) == ["Keep", "Keep 3"]
