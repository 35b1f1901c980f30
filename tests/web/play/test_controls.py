"""The game master's controls, in a hurry."""

import re

import pytest
from playwright.sync_api import expect
from tabletop import BODY_POINTS
from web.serving import hit, press, row, submit, type_line, watch_log

FIGHT = ("add Bran 4d10 hp=40", "add Ogre hp=60", "add Orc hp=60", "fight Bran=15 Ogre=12 Orc=10")


@pytest.fixture
def gm(serve, visit):
    return visit(serve(*FIGHT, rules="pathfinder").gm_link)


@pytest.mark.parametrize("escapes", [True, False])
def test_an_abandoned_amount_is_not_added_to_the_next(gm, escapes):
    press(gm, "Ogre")
    gm.locator("#blow").get_by_label("Nonlethal").check()
    gm.keyboard.type("12")
    if escapes:
        gm.keyboard.press("Escape")
    press(gm, "Bran")
    gm.keyboard.type("12\n")
    watch_log(gm, "Bran 12")


def test_folded_options_and_an_areas_ticks_last_for_one_blow(gm):
    for name in ("Ogre", "Orc"):
        gm.get_by_label(f"Select {name}").check()
    gm.get_by_text("More about the blow").click()
    gm.get_by_label("cold iron").check()
    gm.get_by_text("More about the blow").click()
    gm.keyboard.type("5\n")
    watch_log(gm, "Ogre Orc 5 cold-iron")
    gm.get_by_label("Select Bran").check()
    gm.keyboard.type("3\n")
    watch_log(gm, "Bran 3")


def test_a_refused_blow_comes_back_whole(gm):
    for name in ("Ogre", "Orc"):
        gm.get_by_label(f"Select {name}").check()
    press(gm, "Orc takes half")
    gm.get_by_label("Kind of damage").select_option("fire")
    gm.get_by_label("Amount").fill("2d")
    gm.keyboard.press("Enter")
    expect(gm.locator(".refused")).to_be_visible()
    gm.keyboard.type("8\n")
    watch_log(gm, "Ogre Orc/ 8 fire")


def test_three_quick_clicks_on_undo_are_three(serve, visit):
    gm = visit(serve(*FIGHT, *["orc 1"] * 4).gm_link)
    gm.get_by_role("button", name="Undo").click(click_count=3)
    expect(row(gm, "Orc")).to_contain_text("59/60")


def test_stepping_in_says_whose_turn_it_ends(gm):
    press(gm, "Delay")
    expect(row(gm, "Bran")).to_contain_text("end Ogre’s turn and step in")
    press(gm, "Next turn")
    expect(row(gm, "Bran")).to_contain_text("end Orc’s turn and step in")


def test_enter_in_the_cost_box_ends_the_turn(serve, visit):
    table = serve("add Mira 4d8", "add Orc hp=9", "fight Mira=2 Orc=6", rules="journey", options={"turn_order": "atb"})
    gm = visit(table.gm_link)
    gm.get_by_label("This turn’s cost").fill("7")
    gm.keyboard.press("Enter")
    watch_log(gm, "next 7")


def test_the_log_gives_names_and_rounds(serve, visit):
    gm = visit(serve("add Éowyn 4d10", "add Orc hp=6", "fight Orc=15 Éowyn=10", "éowyn is shaken 2r").gm_link)
    hit(gm, "Éowyn", 3)
    watch_log(gm, "Éowyn 3")
    expect(gm.locator("#log")).to_contain_text("shaken for 2r")
    for _ in range(3):
        type_line(gm, "next")
    expect(gm.locator("#moment")).to_contain_text("Round 2")
    expect(gm.locator("h1")).to_have_text("Éowyn’s turn")
    expect(row(gm, "Éowyn")).to_contain_text("shaken 1r")


def test_the_two_rolls_of_a_critical_are_told_apart(serve, visit):
    lines = ('add Bran 4d10 melee="sword +7 (1d8+4)"', "add Orc hp=60", "fight Bran=15 Orc=10")
    gm = visit(serve(*lines, rules="pathfinder").gm_link)
    press(gm, "Orc", "Bran attacks")
    for asked, typed in (("sword attack", 20), ("confirmation", 19), ("roll 1 of 2", 3), ("roll 2 of 2", 5)):
        expect(gm.locator("#question").get_by_label(asked)).to_be_focused()
        gm.keyboard.type(f"{typed}\n")
    expect(row(gm, "Orc")).to_contain_text("44/60")


def test_levelling_an_archer_adds_its_attack(serve, visit):
    archer = 'add Tam 5d10 bab=5 dex=16 feats="Rapid Shot" ranged="longbow +6/+6 (1d8)"'
    gm = visit(serve(archer, "add Orc hp=6", "fight Tam=15 Orc=10", rules="pathfinder").gm_link)
    press(gm, "Tam")
    gm.get_by_text("Edit, hide, remove and more").click()
    press(gm, "Level up…")
    submit(gm, "Level up")
    expect(gm.locator("#choices")).to_contain_text("longbow +7/+7/+2")


def test_an_uncertain_recovery_is_given_as_a_span(serve, visit):
    table = serve("add Bran 4d10 con=14", "bran str-damage 1", "bran disease 1 str dc=12 cure=1 roll=1", rules="dnd35")
    expect(row(visit(table.gm_link), "Bran").locator(".outlook")).to_contain_text(re.compile("fit in .* (to|or) "))


def test_travel_that_would_undo_a_binding_is_warned_of(serve, visit):
    lines = ("add Bran 4d10 con=14 hp=20", "bran 23", "bran bind")
    gm = visit(serve(*lines, rules=BODY_POINTS, options={"bleeding": True}).gm_link)
    press(gm, "Rest or travel")
    gm.get_by_label("Activity").select_option("travel")
    expect(gm.get_by_role("dialog")).to_contain_text("This puts Bran back in danger")
    gm.get_by_role("dialog").get_by_label("Bran").select_option("rest")
    expect(gm.get_by_role("dialog")).not_to_contain_text("back in danger")


def test_the_focus_comes_back_to_the_panel_after_its_dialog(gm):
    press(gm, "Ogre", "Cure…")
    submit(gm, "Cure")
    watch_log(gm, "Ogre cure 1")
    expect(gm.get_by_role("button", name="Cure…")).to_be_focused()
