"""The real command, in a process of its own."""

import signal
import sys
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect
from web.serving import card, client, row, stream, type_line

from bloodied.web.server import lan_addresses


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C only to a whole console.")
def test_a_first_run_opens_the_sample_fight_and_the_next_reopens_it(command, data):
    process, gm, players = command()
    assert gm.startswith("http://127.0.0.1:")
    with closing(client(gm)) as browser, closing(client(players)) as phone:
        state = browser.get("/api/state").json()
        assert (state["round"], len(state["creatures"])) == (1, 8)
        assert "position" not in phone.get("/api/state").json()
        with stream(phone, "/api/players/events") as views:
            next(views)
            process.send_signal(signal.SIGINT)
            assert list(views) == []
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 0

    _, again, _ = command("--new-links")
    assert httpx.URL(again).params["key"] != httpx.URL(gm).params["key"]
    assert [path.name for path in data.glob("*.db")] == ["sample.db"]


def test_with_lan_the_players_link_has_this_computers_address(command):
    _, gm, players = command("--lan")
    link = httpx.URL(players)
    assert link.host == (*lan_addresses(), "127.0.0.1")[0]
    with client() as phone:
        assert phone.get(link.copy_with(host="127.0.0.1"), headers={"Host": link.netloc.decode()}).status_code == 200
    assert httpx.URL(gm).host == "127.0.0.1"


@pytest.mark.parametrize("where", [[], ["--lan"]])
def test_a_busy_port_is_refused_before_a_campaign_is_made(command, serve, tmp_path, where):
    process, _, _ = command(tmp_path / "new.db", "--port", serve().door.port, *where)
    assert "in use, perhaps by Bloodied in another window. Choose another with --port" in process.communicate()[1]
    assert process.returncode == 1
    assert not (tmp_path / "new.db").exists()


def test_pages_show_a_lost_link_and_come_back_after_a_crash(command, visit, tmp_path):
    process, gm_link, players_link = command(tmp_path / "game.db", "--rules", "journey", "--set", "rest_heals=full")
    gm, phone = visit(gm_link), visit(players_link, phone=True)
    type_line(gm, "add Bran 4d10 max.hp=40")
    expect(card(phone, "Bran")).to_contain_text("40/40")

    process.kill()
    for page in (gm, phone):
        expect(page.locator("#link")).to_contain_text("Link lost")
    command("--port", httpx.URL(gm_link).port)
    expect(gm.locator("#link")).to_be_hidden()
    type_line(gm, "bran 7")
    expect(row(gm, "Bran")).to_contain_text("33/40")
    expect(card(phone, "Bran")).to_contain_text("33/40")
    expect(phone.locator("#link")).to_be_hidden()
    expect(gm.locator("#rules")).to_contain_text("rest_heals=full")
