"""The dialogs that prepare a game, on a phone."""

import re

from playwright.sync_api import expect
from web.prep.pages import box, listed, opens, top, unfold, without_risks
from web.serving import press

LONG = "<b>" + "Long" * 14
FAULTS = """dialog => [
    ...[dialog, ...dialog.querySelectorAll(".dialog-body, footer")].filter(part => part.scrollWidth > part.clientWidth),
    ...[...dialog.querySelectorAll("input, select, textarea, button")].filter(
        each => !each.ariaLabel && !each.labels.length && !(each.matches("button") && each.textContent.trim())
    ),
].map(each => each.outerHTML.slice(0, 200))"""


def test_nothing_overflows_every_control_has_a_label_and_names_stay_text(serve, visit):
    gm = visit(serve("add Bran 4d10", f'add "{LONG}" hp=5 in="{LONG}"').gm_link, phone=True, prepare=without_risks)

    def check(and_close=True):
        assert top(gm).evaluate(FAULTS) == []
        if and_close:
            top(gm).locator("footer").get_by_role("button", name=re.compile("^(Cancel|Close)$")).click()

    expect(listed(opens(gm, "Encounters", "Encounters"), LONG).first).to_be_visible()
    opens(gm, f"Edit {LONG}", f"Edit: {LONG}")
    check()
    check()
    press(gm, "Add creatures", "One more Ogre")
    check(and_close=False)
    press(gm, "Paste or upload")
    box(gm, "Paste").fill(f"name,hp\n{LONG},5\nBran,9")
    expect(top(gm).locator("footer")).to_contain_text(LONG)
    check(and_close=False)
    press(gm, "By hand")
    check()
    opens(gm, "Library", "Library")
    check()
    gm.locator("#campaigns").click()
    opens(gm, "Campaigns")
    opens(gm, "Start a campaign", "Start a campaign…")
    unfold(gm, "Mix in parts")
    box(gm, "Thresholds from").select_option(label="My own…")
    press(gm, "Add an injury")
    check()
    check()
