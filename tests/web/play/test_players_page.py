"""The players' page, on a phone."""

import pytest
from playwright.sync_api import expect
from web.serving import Served, card, press, row

from bloodied.systems import system_names

PARTY = ("add Bran 4d10 con=14", "add Mira 4d8", "add Ogre hp=30")
CUT = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.textContent)"


@pytest.mark.parametrize(
    ("lines", "turn", "then"),
    [
        (["fight Lurker=20 Bran=15 Ogre=13 Mira=10"], "Bran", "Ogre"),
        (["fight Bran=15 Lurker=14 Ogre=13 Mira=10", "next"], "Bran", "Ogre"),
        (["fight Lurker=20 Bran=15 Ogre=13 Mira=10", *["next"] * 4], "Mira", "Bran"),
        (["fight Lurker=20 Bran=15 Ogre=13 Mira=10 surprised=Bran,Ogre,Mira"], "Bran", "Ogre"),
    ],
)
def test_a_hidden_turn_looks_like_any_other(serve, visit, lines, turn, then):
    table = serve(*PARTY, "add Lurker hp=9 hidden", *lines)
    phone = visit(table.players_link, phone=True)
    assert table.state()["turn"] == "Lurker"
    expect(phone.locator("#turn")).to_have_text(f"Round 1{turn}’s turnThen {then}")


def test_then_passes_over_the_surprised(serve, visit):
    table = serve(*PARTY, "fight Bran=15 Ogre=13 Mira=10 surprised=Ogre")
    phone = visit(table.players_link, phone=True)
    for heading in ("Bran’s turnThen Mira", "Mira’s turnThen Bran", "Round 1Bran’s turnThen Ogre"):
        expect(phone.locator("#turn")).to_contain_text(heading)
        table.run("next")


def test_numbers_give_no_hidden_creature_away(serve, visit):
    table = serve("add 3 Orc hp=6", "orc2 hide", "fight orc3=9 orc2=8 orc1=7")
    gm, phone = visit(table.gm_link), visit(table.players_link, phone=True)
    expect(phone.locator("#order .name")).to_have_text(["Orc 2", "Orc 1"])
    expect(phone.locator("h1")).to_have_text("Orc 2’s turn")
    expect(row(gm, "Orc 3")).to_contain_text("players see “Orc 2”")


def test_mine_follows_a_new_name(serve, visit):
    table = serve(*PARTY, "fight Mira=15 Bran=10 Ogre=5")
    phone = visit(table.players_link, phone=True)
    press(phone, "Mine: Mira")
    table.run("mira set name=Lady", "bran set name=Mira")
    expect(card(phone, "Mira")).not_to_contain_text("✓ Mine")
    phone.reload()
    expect(phone.locator("h1")).to_have_text("Your turn, Lady")


@pytest.mark.parametrize("system", system_names())
def test_no_pool_is_cut_on_the_narrowest_phone(serve, visit, system):
    phone = visit(serve("add Bran 20d12 con=22", "bran temp 120", rules=system).players_link, phone=True)
    phone.set_viewport_size({"width": 320, "height": 600})
    expect(card(phone, "Bran")).to_be_visible()
    assert phone.locator(".pool, .pool-label, .card, html").evaluate_all(CUT) == []


def test_links_renewed_at_one_server_fail_at_another(serve, visit, tmp_path):
    first = serve(*PARTY)
    with Served(tmp_path / "second.db", PARTY) as second:
        phone = visit(second.players_link, phone=True)
        first.gm.post("/api/links")
        assert second.players.get("/api/state").status_code == 401
        assert second.players.get(second.players_link).status_code == 401
        assert first.gm.get(f"{second.origin}/api/state").status_code == 200
        second.room.campaign.run("bran 1")
        expect(phone.locator("#link")).to_contain_text("has been renewed")
