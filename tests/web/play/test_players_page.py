"""The players' page, on a phone."""

import pytest
from playwright.sync_api import expect
from tabletop import D20_SYSTEMS
from web.serving import Served, card, press, row

PARTY = ("add Bran 4d10 con=14", "add Mira 4d8", "add Ogre hp=30")
CUT = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.textContent)"


@pytest.mark.parametrize(
    ("lines", "turn", "then"),
    [
        (["fight Lurker=20 Bran=15 Ogre=13 Mira=10"], "Round 1Bran", "Ogre"),
        (["fight Bran=15 Lurker=14 Ogre=13 Mira=10", "next"], "Round 1Ogre", "Mira"),
        (["fight Lurker=20 Bran=15 Ogre=13 Mira=10", *["next"] * 4], "Round 2Bran", "Ogre"),
        (["fight Lurker=1 Bran=15 Ogre=13 Mira=10", *["next"] * 3], "Round 2Bran", "Ogre"),
        (["fight Lurker=20 Bran=15 Ogre=13 Mira=10 surprised=Bran,Ogre,Mira"], "Round 1Bran", "Ogre"),
    ],
)
def test_a_hidden_turn_looks_like_the_next_one(serve, visit, lines, turn, then):
    table = serve(*PARTY, "add Lurker hp=9 hidden", *lines)
    phone = visit(table.players_link, phone=True)
    assert table.state()["turn"] == "Lurker"
    expect(phone.locator("#turn")).to_have_text(f"{turn}’s turnThen {then}")


def test_your_turn_ends_when_a_hidden_one_begins(serve, visit):
    table = serve(*PARTY, "add Lurker hp=9 hidden", "fight Bran=15 Lurker=14 Ogre=13 Mira=10")
    phone = visit(table.players_link, phone=True)
    press(phone, "Mine: Bran")
    expect(phone.locator("h1")).to_have_text("Your turn, Bran")
    table.run("next")
    expect(phone.locator("h1")).to_have_text("Ogre’s turn")


def test_one_who_is_revealed_during_a_hidden_turn_takes_its_place_in_the_order(serve, visit):
    hidden = ("add Lurker hp=9 hidden", "add Sniper hp=9 hidden")
    table = serve(*PARTY, *hidden, "fight Bran=15 Lurker=14 Ogre=13 Sniper=12 Mira=10")
    phone = visit(table.players_link, phone=True)
    table.run("next", "sniper reveal")
    expect(phone.locator("#order .name")).to_have_text(["Bran", "Ogre", "Sniper", "Mira"])
    expect(phone.locator("#turn")).to_contain_text("Then Sniper")


def test_hiding_and_revealing_renumber_nobody(serve, visit):
    table = serve("add 3 Orc hp=6", "fight orc1=9 orc2=8 orc3=7")
    table.run("orc1 hide", "orc3 3")  # before any player has looked
    phone = visit(table.players_link, phone=True)
    order = phone.locator("#order li")
    expect(order).to_have_text(["Orc 1 unhurt", "Orc 2 bloodied"])
    table.run("orc1 reveal")
    expect(order).to_have_text(["Orc 3 unhurt", "Orc 1 unhurt", "Orc 2 bloodied"])
    table.run("orc2 hide")
    expect(order).to_have_text(["Orc 3 unhurt", "Orc 2 bloodied"])


@pytest.mark.parametrize("how", ["is unconscious", "is asleep 1m", "is paralyzed 3r", "is petrified", "wis-damage 30"])
def test_a_helpless_foe_is_down(serve, visit, how):
    phone = visit(serve(*PARTY, f"ogre {how}").players_link, phone=True)
    expect(phone.locator("#order li")).to_have_text(["Ogre down"])


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("dex-damage 4", ["−2 attacks, Ref"]),
        ("str-damage 4", ["−2 melee damage"]),
        ("is prone", ["−4 melee attacks"]),
    ],
)
def test_the_largest_figure_is_for_the_characters_own_weapons(serve, visit, line, figures):
    rogue = 'add Tam 6d8 dex=20 feats="Weapon Finesse" melee="rapier +9 (1d6)" ranged="crossbow +9 (1d6)"'
    table = serve(rogue, f"tam {line}", rules="pathfinder")
    expect(card(visit(table.players_link, phone=True), "Tam").locator(".penalty p")).to_have_text(figures)
    expect(row(visit(table.gm_link), "Tam").locator(".modifier")).to_have_text(figures)


def test_dr_that_something_gets_past_is_shown(serve, visit):
    table = serve("add Bran 4d10 dr=15/magic", rules="pathfinder")
    expect(card(visit(table.players_link, phone=True), "Bran")).to_contain_text("DR 15/magic")
    expect(row(visit(table.gm_link), "Bran")).to_contain_text("DR 15/magic")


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


@pytest.mark.parametrize("system", D20_SYSTEMS)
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
