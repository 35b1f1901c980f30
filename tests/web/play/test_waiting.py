"""A line is finished or cancelled on purpose, and is never lost or done twice."""

import shutil

import pytest
from playwright.sync_api import expect
from web.serving import hit, press, row, type_line, watch_log

from bloodied import Campaign

FIGHT = ("add Bran 10d10 hp=100 fort=5", "add Orc hp=60", "fight Orc=15 Bran=10")


@pytest.fixture
def waiting(serve, visit):
    """A hit that waits for Bran's save against massive damage."""
    table = serve(*FIGHT, rules="dnd35")
    gm = visit(table.gm_link)
    hit(gm, "Bran", 60)
    expect(gm.get_by_label("Bran rolls")).to_be_focused()
    return table, gm


def test_next_turn_does_not_drop_a_waiting_hit(waiting):
    table, gm = waiting
    press(gm, "Next turn")
    expect(gm.locator("#notice")).to_contain_text("“Bran 60” is waiting for dice")
    gm.keyboard.type("18\n")
    expect(row(gm, "Bran")).to_contain_text("40/100")
    assert table.lines()[-2:] == [FIGHT[-1], "Bran 60"]


def test_a_waiting_hit_outlives_a_reload(waiting):
    _, gm = waiting
    gm.reload()
    expect(gm.get_by_label("Bran rolls")).to_be_focused()
    gm.keyboard.type("18\n")
    expect(row(gm, "Bran")).to_contain_text("40/100")
    gm.reload()
    expect(row(gm, "Bran")).to_be_visible()
    expect(gm.locator("#notice")).to_be_empty()


@pytest.mark.parametrize("elsewhere", [lambda gm: press(gm, "Orc"), lambda gm: gm.locator("#line").click()])
def test_typed_dice_go_to_the_waiting_line(waiting, elsewhere):
    table, gm = waiting
    elsewhere(gm)
    gm.keyboard.type("18\n")
    watch_log(gm, "Bran 60")
    assert [(roll.result, roll.typed) for roll in table.room.campaign.log()[-1].rolls] == [(18, True)]
    expect(row(gm, "Orc")).to_contain_text("60/60")


def test_a_cancelled_line_says_so_and_can_be_run_again(waiting):
    table, gm = waiting
    gm.keyboard.press("Escape")
    expect(gm.locator("#notice")).to_contain_text("“Bran 60” was cancelled")
    assert table.lines()[-1] == FIGHT[-1]
    press(gm, "Run it again")
    expect(gm.get_by_label("Bran rolls")).to_be_focused()


def test_a_waiting_line_is_kept_when_the_prompt_writes(waiting):
    table, gm = waiting
    with Campaign(table.path) as prompt:
        prompt.run("orc 1")
    press(gm, "Run it afresh")
    gm.get_by_label("Bran rolls").fill("18")
    gm.keyboard.press("Enter")
    watch_log(gm, "Bran 60")


def test_a_second_window_shows_the_waiting_line_and_can_finish_it(waiting, visit):
    table, gm = waiting
    other = visit(table.gm_link)
    expect(other.locator("#question")).to_have_text(gm.locator("#question").text_content())
    other.get_by_label("Bran rolls").fill("18")
    other.keyboard.press("Enter")
    expect(row(gm, "Bran")).to_contain_text("40/100")
    expect(gm.locator("#notice")).to_be_empty()
    assert table.lines().count("Bran 60") == 1


def test_a_waiting_line_and_its_dice_outlive_a_killed_server(command, visit, tmp_path):
    with Campaign(path := tmp_path / "killed.db", "dnd35") as campaign:
        campaign.run("add Bran 4d10 hp=30")
        campaign.run("add Mira 4d8 hp=30")
    process, link, _ = command(path)
    gm = visit(link)
    type_line(gm, "party 10 fire dc=15")
    expect(gm.locator("#question input")).to_have_count(2)
    type_line(gm, "19")
    expect(gm.get_by_label("Mira rolls")).to_be_visible()
    process.kill()
    process.wait()
    gm = visit(command(path)[1])  # a browser that has never seen it
    gm.get_by_label("Mira rolls").fill("2")
    gm.keyboard.press("Enter")
    expect(row(gm, "Bran")).to_contain_text("25/30")
    expect(row(gm, "Mira")).to_contain_text("20/30")


def test_a_reload_after_the_last_die_was_sent_does_not_offer_the_hit_again(waiting):
    table, gm = waiting
    gm.route("**/api/waiting/answer", lambda route: route.fetch(), times=1)  # it arrives, and no reply comes back
    gm.keyboard.type("18\n")
    watch_log(gm, "Bran 60")
    gm.reload()
    expect(row(gm, "Bran")).to_contain_text("40/100")
    expect(gm.locator("#notice")).to_be_empty()
    assert table.lines().count("Bran 60") == 1


@pytest.mark.parametrize("arrives", [True, False])
def test_a_hit_with_no_reply_counts_once(serve, visit, arrives):
    table = serve(*FIGHT)
    gm = visit(table.gm_link)

    def lose(route):
        if arrives:
            route.fetch()
        route.abort()

    gm.route("**/api/run", lose, times=1)
    with gm.expect_response("**/api/run"):
        hit(gm, "Orc", 7)
    expect(row(gm, "Orc")).to_contain_text("53/60")
    expect(gm.locator("#notice")).to_be_empty()
    expect(gm.get_by_label("Amount")).to_have_value("")
    assert table.lines()[-2:] == [FIGHT[-1], "Orc 7"]


def test_a_hit_that_is_given_up_on_is_not_offered_again(serve, visit):
    gm = visit(serve(*FIGHT).gm_link)
    gm.route("**/api/run", lambda route: route.abort())
    hit(gm, "Orc", 7)
    press(gm, "Stop trying")
    expect(gm.locator("#notice")).to_contain_text("it may have been done")
    expect(gm.get_by_label("Amount")).to_have_value("")


@pytest.mark.parametrize("page", ["players_link", "gm_link"])
def test_many_tabs_leave_the_browser_its_connections(serve, visit, page):
    table = serve(*FIGHT)
    gm = visit(table.gm_link)
    tabs = [gm.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(getattr(table, page))
        expect(tab.locator("h1")).to_have_text("Orc’s turn")
    tabs.pop().close()  # the one that holds the stream
    type_line(gm, "next")
    for tab in (gm, *tabs):
        expect(tab.locator("h1")).to_have_text("Bran’s turn")


def test_the_page_notices_another_file_in_its_campaigns_place(serve, visit, tmp_path):
    table = serve(*FIGHT)
    gm, before = visit(table.gm_link), table.seen()
    with Campaign(tmp_path / "other.db", "vigour") as other:
        for line in ("add Mira 4d8", "add Orc hp=9", "orc 2"):  # as many entries, so the position is the same
            other.run(line)
    shutil.copyfile(tmp_path / "other.db", table.path)
    expect(gm.locator("#notice")).to_contain_text("Another file has been put in this campaign's place")
    expect(gm.locator("#log")).not_to_contain_text("Bran")
    assert table.gm.post("/api/run", json=before | {"line": "orc 5"}).status_code == 409
    hit(gm, "Orc", 1)
    expect(row(gm, "Orc")).to_contain_text("6/9")
    assert len(table.lines()) == 5
