"""Who is ticked, and for how long."""

import pytest
from playwright.sync_api import expect
from web.serving import hit, press, row, submit, type_line, watch_log

WIZARD = 'add Mira 6d6 hp=30 spells="fireball (6d6 fire, DC 15 ref, 3 targets, 2/day)"'
FIGHT = (WIZARD, "add Ogre hp=90", "add 3 Orc hp=90", "fight Mira=20 Ogre=12 orc*=10")


@pytest.fixture
def gm(serve, visit):
    return visit(serve(*FIGHT, rules="pathfinder").gm_link)


def tick(gm, *names):
    for name in names:
        gm.get_by_label(f"Select {name}").check()


def cure(gm):
    press(gm, "Cure…")
    submit(gm, "Cure")


def hide(gm):
    gm.get_by_text("Edit, hide, remove and more").click()
    press(gm, "Hide")


@pytest.mark.parametrize(
    ("act", "line"), [(lambda gm: gm.keyboard.type("7\n"), "Ogre 7"), (cure, "Ogre cure 1"), (hide, "Ogre hide")]
)
def test_the_last_target_is_no_part_of_the_next_area(gm, act, line):
    press(gm, "Ogre")
    act(gm)
    watch_log(gm, line)
    tick(gm, "Orc 1", "Orc 2")
    gm.keyboard.type("20\n")
    watch_log(gm, "Orc1 Orc2 20")


def test_the_last_target_takes_another_blow_and_can_be_ticked_into_an_area(gm):
    hit(gm, "Ogre", 7)
    watch_log(gm, "Ogre 7")
    gm.keyboard.type("8\n")
    watch_log(gm, "Ogre 8")
    expect(gm.get_by_label("Select Ogre")).not_to_be_checked()
    tick(gm, "Ogre", "Orc 1")
    gm.keyboard.type("9\n")
    watch_log(gm, "Ogre Orc1 9")


@pytest.mark.parametrize("end_turn", [lambda gm, _: press(gm, "Next turn"), lambda _, table: table.run("next")])
def test_ticks_end_with_the_turn(serve, visit, end_turn):
    table = serve(*FIGHT)
    gm = visit(table.gm_link)
    tick(gm, "Orc 1", "Orc 2")
    end_turn(gm, table)
    expect(gm.locator("h1")).to_have_text("Ogre’s turn")
    expect(gm.locator(".ticked")).to_have_count(0)


def test_one_who_is_picked_before_the_next_turn_has_come_stays_picked(gm):
    held = []
    gm.route("**/api/run", lambda route: held.append(route), times=1)
    with gm.expect_request("**/api/run"):
        type_line(gm, "next")
    press(gm, "Mira")
    while not held:
        gm.wait_for_timeout(10)
    held[0].continue_()
    expect(gm.locator("h1")).to_have_text("Ogre’s turn")
    gm.keyboard.type("4\n")
    watch_log(gm, "Mira 4")


@pytest.mark.parametrize("spell_first", [True, False])
def test_half_marks_go_with_a_spell(gm, spell_first):
    spell = gm.locator("#choices").get_by_role("button", name="fireball")
    if spell_first:
        spell.click()
    tick(gm, "Ogre", "Orc 1")
    press(gm, "Orc 1 takes half")
    if not spell_first:
        spell.click()
    expect(gm.locator("#aim")).to_contain_text("Ogre, Orc 1 (half)")
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Mira rolls")).to_be_focused()
    gm.keyboard.type("20\n")
    watch_log(gm, "Mira uses fireball on Ogre Orc1/")
    expect(row(gm, "Orc 1")).to_contain_text("80/90")


@pytest.mark.parametrize(("finish", "line"), [(False, "claws full"), (True, "claws full finish")])
def test_a_full_attack_takes_its_targets_in_the_order_ticked(serve, visit, finish, line):
    bear = 'add Bear hp=50 melee="4 claws +40 (1d2+4)"'
    table = serve(
        "add Bran 4d10 con=30 hp=40", "add Mira 4d8 con=30 hp=2", bear, "fight Bear=9 party=1", rules="pathfinder"
    )
    gm = visit(table.gm_link)
    gm.locator("#choices").get_by_role("button", name="Full attack").click()
    tick(gm, "Mira", "Bran")
    gm.get_by_label("Go on after it drops").set_checked(finish)
    press(gm, "Full attack → Mira, then Bran")
    watch_log(gm, f"Bear attacks Mira Bran {line}")
    assert (table.creature("Bran")["status"] == "unhurt") == finish


def test_a_form_that_was_meant_for_a_wolf_does_not_reach_the_wolfhound(serve, visit):
    table = serve("add Wolf hp=9", "add Wolfhound hp=9", "wolfhound 5")
    gm = visit(table.gm_link)
    press(gm, "Wolf", "Cure…")
    table.run("wolf remove")
    expect(gm.locator(".creature")).to_have_count(1)
    press(gm, "Cure")
    expect(gm.locator("dialog .problem")).to_contain_text("@1")
    assert table.lines()[-1] == "wolf remove"
