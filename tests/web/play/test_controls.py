"""The game master's controls, in a hurry."""

import pytest
from playwright.sync_api import expect
from web.serving import press, row, watch_log

FIGHT = ("add Bran 4d10 hp=40", "add Ogre hp=60", "add Orc hp=60", "fight Bran=15 Ogre=12 Orc=10")


@pytest.fixture
def gm(serve, visit):
    return visit(serve(*FIGHT, rules="pathfinder").gm_link)


@pytest.mark.parametrize("escapes", [True, False])
def test_an_abandoned_amount_is_not_added_to_the_next(gm, escapes):
    press(gm, "Ogre")
    gm.get_by_label("Nonlethal").check()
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
