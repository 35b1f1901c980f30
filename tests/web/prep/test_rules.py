"""The Rules dialog."""

from playwright.sync_api import expect
from web.prep.pages import box, opens, top
from web.serving import press, submit


def rules(page):
    page.locator("#rules").click()
    return opens(page, "Rules")


def option(page, name):
    return top(page).locator(f'[data-option="{name}"]')


def test_naming_the_present_system_keeps_its_options(serve, visit):
    table = serve("add Bran 4d10", rules="body-points", options={"bleeding": True, "base": 12})
    gm = rules(visit(table.gm_link))
    box(gm, "System").select_option("journey")
    box(gm, "System").select_option("body-points")
    expect(option(gm, "bleeding")).to_be_checked()
    submit(gm, "Use these rules")
    assert table.lines()[-1] == "add Bran 4d10"
    table.write("rules", rules={"system": "body-points", "options": {"base": 11}}).raise_for_status()
    assert table.state()["options"] == {"bleeding": True, "base": 11}
    press(rules(gm), "Put every option back as usual")
    submit(gm, "Use these rules")
    assert table.state()["options"] == {}


def test_a_figure_out_of_range_in_a_folded_section_is_shown(serve, visit):
    gm = rules(visit(serve(rules="body-points").gm_link))
    figures = gm.get_by_text("House rules: change any figure")
    figures.click()
    option(gm, "base").fill("-5")
    figures.click()
    press(gm, "Use these rules")
    expect(option(gm, "base")).to_be_focused()
