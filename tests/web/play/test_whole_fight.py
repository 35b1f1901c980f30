"""Attacks, abilities, saves and effects, from the page."""

import pytest
from playwright.sync_api import expect
from web.serving import card, press, row, submit, type_line, watch_log

PARTY = ("add Bran 6d10 hp=60 fort=6 ref=2 will=1", "add Mira 6d8 hp=40 ref=5", "add Tam 6d6 hp=30 ref=3")
DRAKE = (
    'add Drake hp=90 cr=6 melee="bite +30 (1d4+4), 2 claws +30 (1d4)" special="burrow"'
    ' abilities="breath weapon (30-ft. cone, 4d6 fire, Reflex DC 15 half, every 1d4 rounds)"'
)
FIGHT = (*PARTY, DRAKE, "add Orc hp=30 cr=1/3", "fight Drake=20 Bran=15 Mira=12 Tam=10 Orc=5")


@pytest.fixture
def table(serve):
    return serve(*FIGHT, rules="pathfinder")


@pytest.fixture
def gm(table, visit):
    return visit(table.gm_link)


def choice(gm, words):
    return gm.locator("#choices").get_by_role("button", name=words)


def test_a_breath_is_pick_it_pick_them_enter_with_every_players_save_in_one_prompt(table, gm):
    press(gm, "Tam")  # still selected from an earlier hit, and not in the cone
    choice(gm, "breath weapon").click()
    press(gm, "Bran", "Orc", "Mira")
    gm.keyboard.press("Enter")
    expect(gm.locator("#question label")).to_have_text(["Bran +2 against DC 15", "Mira +5 against DC 15"])
    gm.keyboard.type("3\n19\n")
    watch_log(gm, 'Drake uses "breath weapon" on Bran Orc Mira')
    damage, *saves, _ = table.room.campaign.log()[-1].rolls
    assert [(roll.who, roll.typed and roll.result) for roll in saves] == [("Bran", 3), ("Orc", False), ("Mira", 19)]
    expect(row(gm, "Bran")).to_contain_text(f"{60 - damage.result}/60")
    expect(row(gm, "Mira")).to_contain_text(f"{40 - damage.result // 2}/40")
    expect(choice(gm, "breath weapon · ready in")).to_be_disabled()


def test_saves_that_are_typed_together_wait_for_a_roll_that_comes_between(serve, visit):
    table = serve("add Bran 12d10 hp=120", "add Mira 12d8 hp=90", rules="dnd35")
    gm = visit(table.gm_link)
    for name in ("Bran", "Mira"):
        gm.get_by_label(f"Select {name}").check()
    gm.get_by_label("Kind of damage").select_option("fire")
    gm.get_by_label("DC of a save").fill("15")
    gm.get_by_label("Amount").fill("60")
    gm.keyboard.press("Enter")
    expect(gm.locator("#question input")).to_have_count(2)
    gm.keyboard.type("2\n19\n")
    expect(gm.get_by_label("Bran rolls Fortitude")).to_be_focused()  # against massive damage
    gm.keyboard.type("20\n")
    expect(row(gm, "Mira")).to_contain_text("60/90")
    expect(row(gm, "Bran")).to_contain_text("60/120")


def test_attacks_are_buttons_and_the_next_one_remembers_its_target(gm):
    choice(gm, "Full attack: bite, claws · 3 swings").click()
    press(gm, "Orc")
    gm.keyboard.press("Enter")
    watch_log(gm, "Drake attacks Orc bite full")
    choice(gm, "(1d4) · one swing").click()
    gm.get_by_label("Modifier").fill("2")
    gm.keyboard.press("Enter")
    watch_log(gm, "Drake attacks Orc claws +2")


def test_a_picked_attack_does_not_outlive_its_turn(gm):
    choice(gm, "bite +30").click()
    press(gm, "Next turn")
    expect(gm.locator("#aim")).to_be_hidden()


def test_a_thrown_spear_can_be_chosen_out_of_turn(serve, visit):
    gm = visit(serve(*PARTY, "add gnoll", "fight Bran=15 Gnoll=3 Mira=2 Tam=1", rules="pathfinder").gm_link)
    press(gm, "Gnoll", "Act with it")
    choice(gm, "ranged").click()
    press(gm, "Mira")
    gm.keyboard.press("Enter")
    watch_log(gm, 'Gnoll attacks Mira ranged "spear"')
    press(gm, "Back to Bran")
    expect(gm.locator("#choices h2")).to_have_text("Bran")


def test_an_effect_on_the_party_takes_three_clicks_and_shows_on_phones(table, gm, visit):
    phone = visit(table.players_link, phone=True)
    press(gm, "Effect…")
    gm.get_by_role("radio", name="heroism").click()
    submit(gm, "Put it on the party")
    watch_log(gm, "party is heroism")
    gm.keyboard.press("e")
    gm.get_by_label("Search").fill("haste")
    press(gm, "3r")
    submit(gm, "Put it on the party")
    for shown in (row(gm, "Mira"), card(phone, "Mira")):
        expect(shown).to_contain_text("hasted 3r")
    expect(card(phone, "Bran")).to_contain_text("Fort +8 · Ref +5 · Will +3")
    row(gm, "Mira").get_by_role("button", name="hasted").click()
    submit(gm, "Clear it from all 3")
    watch_log(gm, "party not hasted")


def test_a_table_defines_its_own_effect(table, gm):
    press(gm, "Bran", "Effect…", "New effect…")
    gm.get_by_label("Name").fill("War song")
    gm.get_by_label("Usually lasts").fill("4")
    gm.get_by_label("By", exact=True).fill("+2")
    gm.get_by_label("Bonus type").select_option("morale")
    press(gm, "Add to the catalogue")
    expect(gm.get_by_role("radio", name="war song")).to_be_checked()
    submit(gm, "Put it on Bran")
    expect(row(gm, "Bran")).to_contain_text("+2 attacks")
    expect(row(gm, "Bran")).to_contain_text("war song 4r")


@pytest.mark.parametrize(
    ("kind", "boxes", "line"),
    [
        ("poison", {"Each time": "1d4", "Fortitude DC": "17", "Times": "6"}, "poison 1d4 con dc=17 every=1r for=6"),
        ("poison", {"Each time": "1", "Fortitude DC": "9", "Or its": "2d6 con"}, 'poison 1 con dc=9 then="2d6 con"'),
        ("disease", {"Each time": "1", "Fortitude DC": "9", "Onset": "2d"}, "disease 1 con dc=9 onset=2d every=1d"),
        ("bleed", {"Each turn": "2"}, "bleed 2"),
        ("ongoing", {"Each turn": "1d6", "Lasts": "3"}, "ongoing 1d6 fire 3r"),
        ("damage", {"Points": "3"}, "str-damage 3"),
        ("drain", {"Points": "1"}, "str-drain 1"),
        ("levels", {"Negative levels": "1", "DC": "14"}, "energy-drain 1 dc=14"),
        ("restore", {}, "restore"),
    ],
)
def test_lasting_harm_has_a_form(serve, visit, kind, boxes, line):
    rules = "dnd35" if "then=" in line else "pathfinder"
    gm = visit(serve("add Ogre 6d8 side=foes", "ogre dex-drain 1", rules=rules).gm_link)
    press(gm, "Ogre", "Poison or drain…")
    form = gm.get_by_role("dialog")
    form.get_by_label("Kind").select_option(kind)
    for label, typed in boxes.items():
        form.get_by_label(label).fill(typed)
    submit(gm, "Apply")
    watch_log(gm, f"Ogre {line}")


def test_ability_damage_is_one_chip_and_its_save_hands_the_focus_back(gm):
    press(gm, "Bran", "Poison or drain…")
    form = gm.get_by_role("dialog")
    form.get_by_label("Kind").select_option("damage")
    form.get_by_label("Points").fill("1")
    form.get_by_label("DC").fill("20")
    submit(gm, "Apply")
    expect(gm.get_by_label("Bran rolls")).to_be_focused()
    gm.keyboard.type("2\n")
    expect(row(gm, "Bran").locator(".chip")).to_have_text(["flat-footed", "Str damage 1"])
    expect(gm.get_by_label("Amount")).to_be_focused()


def test_a_save_is_asked_of_the_whole_party_at_once(gm):
    press(gm, "Party", "Save…")
    gm.get_by_role("dialog").get_by_label("DC").fill("14")
    submit(gm, "Roll")
    expect(gm.locator("#question input")).to_have_count(3)
    expect(gm.locator("#question input").first).to_be_focused()
    gm.keyboard.type("7\nr")
    watch_log(gm, "Bran Mira Tam save fort 14")


def test_what_ticks_and_ends_is_announced_at_the_turn(table, gm):
    table.run("next", "mira is shaken 1r", "bran bleed 2", *["next"] * 5, "orc 1")
    for _ in range(2):
        expect(gm.locator("#news")).to_contain_text("shaken")
        expect(gm.locator("#news")).to_contain_text("bleed")
        gm.reload()
    press(gm, "Next turn")
    expect(gm.locator("#news")).to_be_hidden()


def test_what_is_not_modelled_is_shown_on_its_turn_and_the_whole_block_on_demand(serve, visit):
    table = serve(*PARTY, rules="pathfinder")
    hag = {"name": "Hag", "hp": 40, "abilities": ["dream haunting"], "source": "Hag CR 4\nShe keeps <b>bees</b>."}
    table.write("creatures", creatures=[hag]).raise_for_status()
    table.run("fight Hag=20 party=5")
    gm = visit(table.gm_link)
    expect(gm.locator("#on-turn")).to_contain_text("Not applied: dream haunting")
    press(gm, "Stat block")
    expect(gm.get_by_role("dialog")).to_contain_text("She keeps <b>bees</b>.")


def test_the_log_marks_what_a_hit_leaves_to_the_table(serve, visit):
    lines = ('add Ooze hp=20 melee="slam +30 (1d4 plus rust)"', "ooze attacks bran roll=10,2")
    gm = visit(serve(*PARTY, *lines, rules="pathfinder").gm_link)
    expect(gm.locator("#log .caution").first).to_contain_text("also rust")


def test_a_row_shows_the_ac_that_an_attack_meets(table, gm):
    table.run("drake is prone")
    expect(row(gm, "Drake").locator(".defence")).to_have_text("AC 6")
    press(gm, "Stand up")
    expect(row(gm, "Drake").locator(".defence")).to_have_text("AC 10")


def test_twelve_creatures_with_three_effects_each_fit_a_small_laptop(serve, visit):
    effects = ("all is blessed 7m", "all is hasted 7r", "all is shaken 3r")
    gm = visit(serve("add sample:7", "add 4 ogre", "add 4 gnoll", "fight", *effects, "rogue 19").gm_link)
    expect(gm.locator(".creature")).to_have_count(12)
    expect(row(gm, "Rogue")).to_contain_text("fit in")
    for creature in (gm.locator(".creature").first, gm.locator(".creature").last):
        expect(creature).to_be_in_viewport(ratio=1)


def test_a_group_shares_a_count_and_is_surprised_together(serve, visit):
    table = serve(*PARTY, "add 3 orc", "add ogre", rules="pathfinder")
    gm = visit(table.gm_link)
    press(gm, "Start a fight")
    gm.get_by_label("The party: one count").fill("12")
    gm.get_by_label("Tam’s initiative").fill("30")
    gm.get_by_label("Every Orc: one roll").check()
    gm.get_by_label("The foes: all surprised").check()
    submit(gm, "Fight")
    watch_log(gm, "fight party=12 Tam=30 together=Orc1,Orc2,Orc3 surprised=foes")
    counts = [each["initiative"] for each in table.state()["creatures"]]
    assert counts[:6] == [12, 12, 30, *[counts[3]] * 3]


def test_ending_a_fight_gives_the_xp_and_offers_to_clear_the_foes(table, gm):
    type_line(gm, "drake 200")
    press(gm, "End fight")
    expect(gm.locator("#aftermath")).to_contain_text("2,400 XP, or 800 for each of 3")
    press(gm, "Clear the foes, 1 of them alive")
    expect(gm.locator(".creature")).to_have_count(3)
    expect(gm.locator("#aftermath")).to_be_hidden()
    press(gm, "Rest or travel")
    gm.get_by_role("button", name="Sleep the night").click()
    watch_log(gm, "night")
