"""The turn bar, and what has to stay in sight."""

import pytest
from playwright.sync_api import expect
from web.serving import press, row, submit, watch_log

CUT = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.textContent)"
FIGHT = ("add Bran 4d10", 'add 3 "Hobgoblin Sergeant of the Iron Watch" hp=9', "fight Bran=20 foes=10")


@pytest.mark.parametrize("phone", [False, True])
@pytest.mark.parametrize(("button", "line"), [("Next turn", "next"), ("Delay", "delay")])
def test_three_quick_clicks_are_three_turns(serve, visit, button, line, phone):
    table = serve(*FIGHT)
    gm = visit(table.gm_link, phone=phone)
    gm.get_by_role("button", name=button, exact=True).click(click_count=3)
    expect(gm.locator("h1")).to_contain_text("Watch 3’s turn")
    assert table.lines()[-4:] == [FIGHT[-1], line, line, line]


@pytest.mark.parametrize("phone", [False, True])
def test_next_turn_stays_under_the_pointer_and_no_name_is_cut(serve, visit, phone):
    table = serve(*FIGHT)
    gm = visit(table.gm_link, phone=phone)
    expect(gm.locator("h1")).to_have_text("Bran’s turn")
    place = gm.locator("#next").bounding_box()
    table.run("next")
    expect(gm.locator("h1")).to_contain_text("Watch 1’s turn")
    assert gm.locator("#next").bounding_box() == place
    assert gm.locator(".name, h1, #choices h2, html").evaluate_all(CUT) == []


@pytest.mark.parametrize(
    ("scale", "order"), [("Initiative totals", ["Mira", "Bran", "Orc"]), ("Starting counts", ["Orc", "Bran", "Mira"])]
)
def test_where_turns_go_by_ticks_the_highest_total_still_acts_first(serve, visit, scale, order):
    table = serve("add Bran 4d10", "add Mira 4d8", "add Orc hp=9", rules="journey", options={"turn_order": "atb"})
    gm = visit(table.gm_link)
    press(gm, "Start a fight")
    if scale == "Starting counts":
        gm.get_by_label("They are").select_option("")
    expect(gm.get_by_label("They are").locator(":checked")).to_contain_text(scale)
    for name, typed in (("Bran", "22"), ("Mira", "25"), ("Orc", "6")):
        gm.get_by_label(f"{name}’s initiative").fill(typed)
    submit(gm, "Fight")
    expect(gm.locator(".creature .name")).to_have_text(order)


@pytest.mark.parametrize("phone", [False, True])
def test_the_xp_comes_into_sight_however_far_the_list_is_scrolled(serve, visit, phone):
    gm = visit(serve("add Bran 4d10", "add 24 orc", "fight Bran=1 foes=9", "foes 99").gm_link, phone=phone)
    row(gm, "Bran").scroll_into_view_if_needed()
    press(gm, "End fight")
    watch_log(gm, "end")
    summary = gm.locator("#aftermath p")
    expect(summary).to_contain_text("XP")
    expect(summary).to_be_in_viewport(ratio=1)
    summary.click(trial=True, position={"x": 2, "y": 2})  # nothing lies over it
