"""Play never waits for an outlook."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from playwright.sync_api import expect
from web.serving import press, row, type_line

from bloodied.table.views import outlooks


@pytest.fixture
def held_up(monkeypatch):
    """Outlooks that say when one has begun, and end only when they are let go."""
    begun, let_go, work_out = Event(), Event(), outlooks.outlook

    def slow(*given):
        begun.set()
        let_go.wait(120)
        return work_out(*given)

    monkeypatch.setattr(outlooks, "outlook", slow)
    yield begun, let_go
    let_go.set()


def test_the_page_plays_on_while_outlooks_are_worked_out(serve, visit, held_up):
    table, (begun, let_go) = serve("add Bran 4d10 max.hp=40", "bran 1", rules="pathfinder"), held_up
    gm = visit(table.gm_link)
    assert begun.wait(60)
    for left in range(38, 28, -1):  # more than a browser has connections
        type_line(gm, "bran 1")
        expect(row(gm, "Bran")).to_contain_text(f"{left}/40")
    press(gm, "Bran: HP 29/40. Why?")
    expect(gm.locator("dialog .callout")).to_have_text("Working out its outlook…")
    let_go.set()
    expect(gm.locator("dialog .callout")).to_contain_text("In no danger of dying")
    expect(row(gm, "Bran").locator(".outlook")).to_contain_text("fit in")


def test_a_typed_outlook_holds_up_no_other_window(serve, held_up):
    table, (begun, let_go) = serve("add Bran 4d10"), held_up
    with ThreadPoolExecutor(1) as other_window:
        asked = other_window.submit(table.write, "run", line="bran outlook")
        assert begun.wait(60)
        table.run("bran 3")
        let_go.set()
        assert "at full health" in asked.result().text


def test_a_sampled_outlook_says_so_in_the_row(serve, visit):
    line = row(visit(serve("add fighter:3", "fighter bleed 1d4").gm_link), "Fighter").locator(".outlook")
    expect(line).to_have_text("over 99% to die (sampled)", timeout=60_000)
    assert line.evaluate("(line) => line.scrollWidth <= line.clientWidth")
