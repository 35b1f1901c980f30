"""The lab's page stays true to the table, and to what was chosen in it."""

import pytest
from playwright.sync_api import expect
from web.prep.pages import box, fill_in, opens, top
from web.serving import OWN_SYSTEM, press, submit

FIGHT = ("add fighter:3", "add orc")
SAFE = {"title": "A fight", "blocks": [{"kind": "answer", "text": "It is fairly safe."}]}


def without_simulating(page):
    """These tests are of the page, and simulating takes a process of its own."""
    for route in ("compare", "deadly"):
        page.route(f"**/api/lab/{route}", lambda request: request.fulfill(json={"job": "done"}))
    page.route("**/api/lab/jobs/**", lambda request: request.fulfill(json={"report": SAFE}))
    page.route("**/api/lab/sample", lambda request: request.fulfill(status=400, json={"error": "Not simulated."}))


def open_lab(table, visit):
    gm = visit(table.gm_link, prepare=without_simulating)
    gm.goto(f"{table.origin}/lab")
    gm.wait_for_selector("body[data-link=live]")
    return gm


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


@pytest.mark.parametrize("line", ["fighter 20", "orc 3", "fighter is sickened", "rules vigour death=zero"])
def test_a_report_is_marked_as_old_once_the_table_changes(serve, visit, line):
    table = serve(*FIGHT)
    gm = open_lab(table, visit)
    press(gm, "Simulate")
    expect(gm.locator(".report")).to_contain_text("fairly safe")
    expect(gm.locator("#outdated")).to_be_hidden()
    table.run(line)
    expect(gm.get_by_text("the table has changed since")).to_be_in_viewport()
    gm.reload()
    expect(gm.get_by_text("the table has changed since")).to_be_in_viewport()
    press(gm, "Run it again")
    expect(gm.locator("#outdated")).to_be_hidden()


def test_a_report_that_took_nobody_from_the_table_stays_current(serve, visit):
    table = serve()
    gm = open_lab(table, visit)
    press(gm, "Simulate")
    expect(gm.locator(".report")).to_contain_text("fairly safe")
    table.run("add Bran 4d10")
    expect(region(gm, "Party")).to_contain_text("Bran")
    expect(gm.locator("#outdated")).to_be_hidden()


def test_how_deadly_is_marked_as_old_too(serve, visit):
    table = serve(*FIGHT)
    gm = opens(visit(table.gm_link, prepare=without_simulating), "How deadly is this?", "How deadly is this?")
    expect(top(gm).locator(".report")).to_contain_text("fairly safe")
    expect(gm.get_by_text("the table has changed since")).to_be_hidden()
    table.run("fighter 20")
    expect(gm.get_by_text("the table has changed since")).to_be_visible()


def test_a_creature_fights_on_the_side_that_was_picked(serve, visit):
    gm = open_lab(serve(*FIGHT), visit)
    press(gm, "Add to Foes", "One more Wolf", "One more Goblin")
    box(gm, "Side of Wolf").select_option("Party")
    submit(gm, "Add")
    press(gm, "Add to Party")
    top(gm).get_by_role("button", name="Leave out").click()
    press(gm, "By hand")
    fill_in(gm, {"Name": "Traitor", "Hit dice": "2d8"})
    box(gm, "Side").select_option("Foes")
    submit(gm, "Add")
    with gm.expect_request("**/lab/compare") as sent:
        press(gm, "Simulate")
    day = sent.value.post_data_json
    names = [[each["name"] for each in team["creatures"]] for team in (day["party"], *day["fights"])]
    assert names == [["Wolf"], ["Goblin", "Traitor"]]


def test_the_form_outlives_a_change_of_the_tables_rules(serve, visit):
    table = serve(*FIGHT)
    gm = open_lab(table, visit)
    press(gm, "Add another fight to the day", "Add to Fight 2", "One more Goblin")
    submit(gm, "Add")
    gm.get_by_role("link", name="Back to the table").click()
    table.run("rules vigour death=zero")
    gm.get_by_role("link", name="Lab").click()
    expect(region(gm, "Systems")).to_contain_text("vigour (death=zero)")
    expect(region(gm, "Fight 2")).to_contain_text("Goblin")


@pytest.mark.parametrize(
    ("rules", "options", "rival"),
    [("pathfinder", {}, "dnd35"), ("vigour", {"death": "zero"}, "vigour"), ("grit.py", {"grit": 30}, "grit")],
)
def test_against_opens_on_the_system_that_it_shows(serve, visit, tmp_path, rules, options, rival):
    (tmp_path / "grit.py").write_text(OWN_SYSTEM)
    gm = open_lab(serve(rules=tmp_path / rules if "." in rules else rules, options=options), visit)
    press(gm, "Review a system")
    region(gm, "Against").get_by_role("button", name=f"Change {rival}", exact=True).click()
    expect(gm.get_by_role("dialog", name="Rules")).to_be_visible()
    submit(gm, "Use these rules")
    expect(region(gm, "Against")).to_contain_text("Use what it departs from")
    expect(region(gm, "Against").get_by_role("button", name=f"Change {rival}", exact=True)).to_be_visible()
