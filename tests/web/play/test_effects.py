"""Finding an effect, and telling two of a kind apart."""

import pytest
from playwright.sync_api import expect
from web.serving import card, press, row, submit, type_line, watch_log

from bloodied.games.pathfinder import PATHFINDER

PARTY = ("add Bran 6d10 hp=60 con=14", "add Ogre 6d8 side=foes")


def test_a_search_picks_the_effect_of_that_name_and_never_its_cure(serve, visit):
    gm = visit(serve(*PARTY).gm_link)
    press(gm, "Effect…")
    picked = gm.locator(".catalogue label:has(:checked) b")
    meanings = {"paralysis": "paralyzed", "paralysed": "paralyzed", "sleep": "asleep", "slow": "slowed"}
    meanings |= {"displacement": "displaced", "bull's": "bulls-strength", "petrification": "petrified"}
    for typed, meant in meanings.items():
        gm.get_by_label("Search").fill(typed)
        expect(picked).to_have_text(meant)
    gm.get_by_label("Search").fill("energy drain")
    expect(gm.get_by_role("radio", name="death-ward")).not_to_be_checked()
    gm.get_by_label("Search").fill("rage")
    expect(picked).to_have_text("raging")
    expect(gm.locator("dialog .reminders")).to_have_text(f"Not applied: {PATHFINDER.catalogue['raging'].but}")
    expect(gm.locator(".catalogue")).not_to_contain_text("your own word")
    gm.get_by_label("Search").fill("marked")
    submit(gm, "Put it on Bran")
    watch_log(gm, "Bran is marked")


@pytest.mark.parametrize(
    ("kind", "times", "words"),
    [
        ("disease", {"Onset": "1d3"}, "onset=1d3d every=1d"),
        ("disease", {"Onset": "2", "Every": "3"}, "onset=2d every=3d"),
        ("disease", {"Onset": "12h"}, "onset=12h every=1d"),
        ("poison", {"Onset": "1d3"}, "onset=1d3r every=1r"),
    ],
)
def test_a_bare_time_is_in_days_for_a_disease_and_rounds_for_a_poison(serve, visit, kind, times, words):
    gm = visit(serve(*PARTY).gm_link)
    press(gm, "Ogre", "Poison or drain…")
    form = gm.get_by_role("dialog")
    form.get_by_label("Kind").select_option(kind)
    for label, typed in {"Each time": "1", "Fortitude DC": "12", **times}.items():
        form.get_by_label(label).fill(typed)
    gm.keyboard.press("Escape")  # which doesn't throw the form away
    submit(gm, "Apply")
    watch_log(gm, f"Ogre {kind} 1 con dc=12 {words}")


@pytest.mark.parametrize(
    ("lines", "cleared", "kept"),
    [
        (
            ["is resist-energy fire 3r", "is resist-energy cold 1m"],
            "resist-energy (fire) 3r",
            "resist-energy (cold) 1m",
        ),
        (
            ["poison 1 con dc=17 for=6r roll=1", "poison 1 str dc=12 for=4r roll=1"],
            "poisoned (Con) 5r",
            "poisoned (Str) 3r",
        ),
        (["ongoing 2 fire 3r", "ongoing 1 acid 2r"], "ongoing (fire) 2/r 3r", "ongoing (acid) 1/r 2r"),
    ],
)
def test_two_of_a_kind_have_a_chip_each_and_clear_one_by_one(serve, visit, lines, cleared, kept):
    table = serve(*PARTY, *(f"bran {line}" for line in lines), rules="pathfinder")
    gm, phone = visit(table.gm_link), visit(table.players_link, phone=True)
    kind = cleared.split()[0]
    chips = [shown.locator(".chip", has_text=kind) for shown in (row(gm, "Bran"), card(phone, "Bran"))]
    for each in chips:
        expect(each).to_have_text([cleared, kept])
    chips[0].first.click()
    gm.get_by_role("dialog").get_by_role("button", name="Clear").click()
    for each in chips:
        expect(each).to_have_count(1)
        expect(each).to_contain_text(kept.rpartition(")")[2])


def test_an_effect_that_is_held_off_can_be_cleared(serve, visit):
    gm = visit(serve(*PARTY, "bran is paralyzed", "bran is freedom-of-movement").gm_link)
    press(gm, "paralyzed (held off)")
    submit(gm, "Clear paralyzed (held off)")
    expect(row(gm, "Bran")).not_to_contain_text("paralyzed")


def test_the_prompt_for_a_second_dose_gives_the_dc_that_is_judged(serve, visit):
    gm = visit(serve(*PARTY, "bran poison 1 con dc=17 for=6r roll=1", rules="pathfinder").gm_link)
    type_line(gm, "bran poison 1 con dc=17 for=6r")
    expect(gm.locator("#question")).to_contain_text("against DC 19")


def test_a_paralysis_that_lands_is_not_logged_as_left_out(serve, visit):
    gm = visit(serve(*PARTY, "add ghoul", rules="pathfinder").gm_link)
    type_line(gm, "ghoul attacks bran claw roll=19,3,1,2")
    expect(row(gm, "Bran")).to_contain_text("paralyzed")
    expect(gm.locator("#log .entry").first).to_contain_text("paralyzed for")
    expect(gm.locator("#log .entry").first).not_to_contain_text("paralysis, not applied")
