"""A fight under each system, in Chromium, with the players' page open beside it."""

from playwright.sync_api import expect
from tabletop import BODY_POINTS
from web.serving import OWN_SYSTEM, card, hit, press, row, submit, type_line


def test_body_points_by_touch(serve, visit):
    table = serve("add Bran 4d10 con=14 hp=20", "add Orc hp=6", rules=BODY_POINTS, options={"bleeding": True})
    gm, phone = visit(table.gm_link, phone=True), visit(table.players_link, phone=True)
    gm.get_by_role("button", name="Start a fight").tap()
    gm.get_by_label("Orc’s initiative").fill("18")
    gm.get_by_label("Bran’s initiative").fill("9")
    submit(gm, "Fight")
    expect(phone.locator("h1")).to_have_text("Orc’s turn")

    hit(gm, "Bran", 23)
    for shown in (row(gm, "Bran"), card(phone, "Bran")):
        for text in ("HP 0/20", "BP 7/10", "bleeding", "−8 Ref", "−3 attacks, Fort, Will"):
            expect(shown).to_contain_text(text)
    expect(row(gm, "Bran")).to_contain_text("100.0% to die")
    expect(gm.get_by_role("button", name="Second wind")).to_have_count(0)
    expect(gm.get_by_role("button", name="First aid")).to_have_count(0)

    press(gm, "Bind wounds")
    expect(card(phone, "Bran")).to_contain_text("binding")
    press(gm, "Cure…")
    submit(gm, "Cure")
    gm.get_by_label("Bran rolls").fill("2")
    press(gm, "Use it, or roll")
    expect(row(gm, "Bran")).to_contain_text("pending cure 3")

    hit(gm, "Orc", 6)
    expect(phone.locator("#order")).to_contain_text("Orc dead")
    press(gm, "Nobody", "End fight", "Clear the slain", "Rest or travel")
    gm.get_by_label("Activity").select_option("light")
    gm.get_by_role("dialog").get_by_label("Bran").select_option("rest")
    submit(gm, "Pass the time")
    expect(card(phone, "Bran")).to_contain_text("BP 10/10")
    expect(phone.locator("#turn")).to_contain_text("Day 1, 08:00")
    assert table.lines()[-2:] == ["Orc remove", "light 8h Bran=rest"]


def test_vigour_by_mouse(serve, visit):
    bran = 'add Bran 4d10 con=14 max.vp=20 max.wp=12 max.swp=8 melee="axe +7 (1d8+4)"'
    table = serve(bran, "add 2 Orc hp=30 ac=12", "fight Bran=15 orc*=10", options={"combat_changes": False})
    gm, phone = visit(table.gm_link), visit(table.players_link, phone=True)
    press(phone, "Mine: Bran")
    expect(phone.locator("h1")).to_have_text("Your turn, Bran")

    press(gm, "Orc 1", "Bran attacks")
    gm.get_by_label("Bran rolls axe attack").fill("15")
    gm.keyboard.press("Enter")
    gm.get_by_label("1d8").fill("6")
    gm.keyboard.press("Enter")
    expect(row(gm, "Orc 1")).to_contain_text("20/30")

    for name in ("Orc 1", "Orc 2", "Bran"):
        gm.get_by_label(f"Select {name}").check()
    press(gm, "Orc 2 takes half")
    gm.get_by_label("Kind of damage").select_option("fire")
    gm.get_by_label("Amount").fill("25")
    press(gm, "Damage")
    expect(gm.locator("#log code").first).to_have_text("Orc1 Orc2/ Bran 25 fire")
    expect(row(gm, "Orc 2")).to_contain_text("18/30")
    expect(card(phone, "Bran")).to_contain_text("VP 0/20WP 7/12SWP 8/8")
    expect(card(phone, "Bran").locator(".penalty")).to_have_text("−2 attacks, damage, saves")
    expect(phone.locator("#order li")).to_have_text(["Bran bloodied", "Orc 1 dead", "Orc 2 hurt"])
    expect(gm.locator("#targets")).to_be_empty()

    press(gm, "Bran: WP 7/12. Why?")
    expect(gm.get_by_role("dialog")).to_contain_text("sickened: lethal wounds")
    submit(gm, "Close")
    hit(gm, "Bran", 6, "Heal")
    expect(card(phone, "Bran")).to_contain_text("WP 9/12")
    press(gm, "Undo", "Next turn")
    expect(phone.locator("h1")).to_have_text("Orc 2’s turn")
    expect(card(phone, "Bran")).to_contain_text("WP 7/12")


def test_journey_by_keyboard_alone(serve, visit):
    table = serve(rules="journey")
    gm, phone = visit(table.gm_link), visit(table.players_link, phone=True)
    expect(gm.locator("#welcome")).to_be_visible()
    gm.keyboard.type("/add Mira 4d8 max.hp=32\nadd Orc hp=9\nfight Orc=15 Mira=10\nmi")
    expect(gm.locator("#suggestions")).to_have_text("mira")
    gm.keyboard.press("Tab")
    gm.keyboard.type("35\n")
    expect(row(gm, "Mira")).to_contain_text("75.1% to die")
    expect(card(phone, "Mira")).to_contain_text("HP −3/32Surges 8/8")

    gm.keyboard.press(".")
    expect(gm.get_by_label("Mira rolls")).to_be_focused()
    gm.keyboard.type("25\n")
    expect(gm.locator("#notice")).to_contain_text("25 is impossible")
    gm.keyboard.type("4\n")
    expect(card(phone, "Mira")).to_contain_text("death tokens 1")
    expect(gm.locator("#line")).to_be_focused()

    gm.keyboard.press("Escape")
    gm.keyboard.press("u")
    expect(phone.locator("h1")).to_have_text("Orc’s turn")
    gm.keyboard.press("n")
    expect(gm.get_by_label("Mira rolls")).to_be_focused()
    gm.keyboard.press("Enter")
    expect(phone.locator("h1")).to_have_text("Mira’s turn")
    assert [roll.typed for roll in table.room.campaign.log()[-1].rolls] == [False]

    expect(gm.locator("#notice")).to_be_empty()
    gm.keyboard.press("ArrowDown")
    gm.keyboard.type("5\n")
    expect(phone.locator("#order")).to_contain_text("Orc bloodied")


def test_turns_by_ticks_ask_for_a_cost(serve, visit):
    table = serve("add Mira 4d8", "add Orc hp=9", "fight Mira=2 Orc=6", rules="journey", options={"turn_order": "atb"})
    gm = visit(table.gm_link)
    gm.get_by_label("This turn’s cost").fill("7")
    press(gm, "Next turn")
    expect(gm.locator("#roster .initiative")).to_have_text(["6", "9"])
    expect(gm.get_by_role("button", name="Delay")).to_have_count(0)


def test_a_users_own_system_gets_the_whole_page(serve, visit, tmp_path):
    (code := tmp_path / "grit.py").write_text(OWN_SYSTEM)
    table = serve("add Bran 4d10", rules=code)
    gm, phone = visit(table.gm_link), visit(table.players_link, phone=True)
    hit(gm, "Bran", 5)
    expect(card(phone, "Bran")).to_contain_text("Grit 7/12−3 attacks, savesrattled")
    expect(gm.locator("#actions button")).to_have_text(["Act with it", "Effect…", "Save…", "Poison or drain…", "Cure…"])

    gm.locator("#rules").click()
    gm.get_by_text("House rules: change any figure").click()
    gm.get_by_label("The grit that everyone has").fill("20")
    submit(gm, "Use these rules")
    expect(card(phone, "Bran")).to_contain_text("Grit 15/20")

    gm.locator("#campaigns").click()
    submit(gm, "New sample fight")
    expect(row(gm, "Fighter")).to_contain_text("Grit 20/20")
    gm.locator("#campaigns").click()
    submit(gm, "Open game")
    type_line(gm, "bran 1")
    expect(card(phone, "Bran")).to_contain_text("Grit 14/20")


def test_a_cures_pool_is_offered_where_the_caster_chooses_it(serve, visit):
    table = serve("add Bran 4d10 con=14", "bran 40", rules="wounds-vigor")
    gm, (pool, figures) = visit(table.gm_link), list(table.creature("Bran")["pools"].items())[-1]
    gm.get_by_label("Ask for players’ dice").uncheck()
    press(gm, "Bran", "Cure…")
    gm.get_by_label("Pool").select_option(pool)
    submit(gm, "Cure")
    assert table.lines()[-1] == f"Bran cure 1 {pool}"
    assert table.creature("Bran")["pools"][pool]["now"] == figures["now"] + 1
