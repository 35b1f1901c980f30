"""Ways about the dialogs that prepare a game."""

from playwright.sync_api import expect
from web.serving import press


def top(page):
    return page.locator("dialog[open]").last


def box(page, label):
    return top(page).get_by_label(label, exact=True)


def alert(page):
    return top(page).get_by_role("alert")


def preview(page):
    return top(page).get_by_role("region", name="Converted figures")


def listed(page, name):
    return top(page).get_by_role("listitem").filter(has=page.get_by_text(name, exact=True))


def fill_in(page, values):
    for label, value in values.items():
        box(page, label).fill(value)


def unfold(page, title):
    top(page).locator("summary", has_text=title).click()


def opens(page, title, *buttons):
    """Press these, and wait for the dialog, which may have to ask the server first."""
    press(page, *buttons)
    expect(page.get_by_role("dialog", name=title)).to_be_visible()
    return page


def closes(page, button):
    """Press a button that closes the topmost of several dialogs."""
    before = page.locator("dialog").count()
    press(page, button)
    expect(page.locator("dialog")).to_have_count(before - 1)


def by_hand(page):
    press(page, "Add creatures", "By hand")
    return page


def paste(page, text):
    press(page, "Add creatures", "Paste or upload")
    box(page, "Paste").fill(text)
    return page


def edit(page, name):
    press(page, name)
    page.get_by_text("Edit, hide, remove and more").click()
    return opens(page, f"Edit {name}", "Edit…")


def sheet_of(table, name):
    return next(each.sheet for each in table.room.campaign.snapshot().creatures.values() if each.name == name)


def without_risks(page):
    """For a test that isn't about them: simulating takes a process of its own."""
    page.route("**/api/lab/risk", lambda request: request.fulfill(status=400, json={"error": "Not simulated."}))


def type_and_send(page, label, value):
    """Fill a box and send its form at once, before the page has paused to ask the server about what was typed."""
    hurry = """(control, value) => {
        control.value = value;
        control.dispatchEvent(new Event("input", { bubbles: true }));
        control.form.requestSubmit();
    }"""
    box(page, label).evaluate(hurry, value)
