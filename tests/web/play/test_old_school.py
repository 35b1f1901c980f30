"""An old-school evening, from a new campaign to the retreat with the wounded."""

from playwright.sync_api import expect
from web.serving import card, hit, press, row, submit, type_line, watch_log

PARTY = (
    'add Bran class=fighter level=2 hp=14 ac=2 melee="sword (1d8)"',
    'add Ana class=cleric level=3 hp=12 ac=5 melee="mace (1d6)"',
    'add Mira class=magic-user level=1 hp=3 ac=9 melee="dagger (1d4)"',
    'add Tam class=thief level=2 hp=6 ac=7 melee="sword (1d8)"',
    'add 4 Porter hd=1 hp=4 ac=9 side=party melee="club (1d4)"',
)


def play(gm, *lines):
    for line in lines:
        type_line(gm, line)
        watch_log(gm, line)


def start_fight(gm, party, foes):
    press(gm, "Start a fight")
    gm.get_by_label("The party: d6").fill(str(party))
    gm.get_by_label("The foes: d6").fill(str(foes))
    submit(gm, "Fight")


def roll(gm, who, result):
    gm.get_by_label(f"{who} rolls").fill(str(result))
    with gm.expect_response("**/api/waiting/answer"):
        gm.keyboard.press("Enter")


def test_an_evening_from_a_new_campaign_to_the_retreat(command, visit):
    _, link, players_link = command("--seed", 1)
    gm = visit(link)
    press(gm, "Start your own campaign")
    gm.get_by_label("Campaign name").fill("The barrow")
    gm.locator("dialog").get_by_label("Game").first.select_option("old-school")
    gm.locator("dialog").get_by_label("System").select_option("body-points")
    submit(gm, "Start")
    play(gm, *PARTY)
    phone = visit(players_link, phone=True)
    press(phone, "Mine: Ana")
    expect(row(gm, "Ana")).to_contain_text("AC 5 [14]")
    expect(card(phone, "Ana")).to_contain_text("Death 11 · Wands 12 · Paralysis 14 · Breath 16 · Spells 15AC 5 [14]")
    expect(card(phone, "Ana")).not_to_contain_text("touch")

    # Into the dark
    press(gm, "Light a torch")
    for left in (5, 4):
        press(gm, "Pass a turn")
        expect(gm.locator("#lookout")).to_contain_text(f"torch {left}t")
    expect(gm.locator("#due")).to_contain_text("1 wandering check due")

    # The cleric sees off the skeletons
    play(gm, "add 3 Skeleton hd=1 hp=4 ac=7 type=undead morale=12 xp=10")
    start_fight(gm, party=5, foes=2)
    expect(phone.locator("h1")).to_have_text("Your turn, Ana")
    press(gm, "Ana acts", "Turn undead")
    gm.keyboard.press("Enter")
    roll(gm, "Ana", 7)
    expect(gm.locator("#roster .chip", has_text="fleeing")).to_have_count(3)
    press(gm, "End fight")
    expect(gm.locator("#aftermath")).to_contain_text("30 XP")
    gm.locator("#aftermath").get_by_role("button", name="Clear the foes").click()

    # A round of eighteen is two presses
    play(gm, 'add 10 Orc hd=1 hp=4 ac=6 morale=3 melee="axe (1d6)"')
    start_fight(gm, party=1, foes=6)
    for page, acting in ((gm, "#roster .acting"), (phone, "#order .acting")):
        expect(page.locator("h1")).to_have_text("The foes’ turn")
        expect(page.locator(acting)).to_have_count(10)
    press(gm, "Orc 7 acts", "Bran", "Orc 7 attacks")
    watch_log(gm, "Orc7 attacks Bran")
    hit(gm, "Mira", 5)
    watch_log(gm, "Mira 5")
    press(gm, "Next turn")
    expect(gm.locator("h1")).to_have_text("The party’s turn")
    expect(phone.locator("#party .acting")).to_have_count(7)  # Mira is down
    press(gm, "Bran acts")
    gm.locator("#choices").get_by_role("button", name="sword").click()
    press(gm, "Orc 1")
    gm.keyboard.press("Enter")
    roll(gm, "Bran", 18)
    roll(gm, "Bran", 8)
    expect(row(gm, "Orc 1")).to_contain_text("dead")

    # The orcs win the next round's roll, and their nerve fails
    type_line(gm, "next roll=1,6,9")
    expect(gm.locator("#moment")).to_contain_text("Round 2")
    expect(gm.locator("#news")).to_contain_text("morale of the foes (its first death)")
    expect(gm.locator("#news")).to_contain_text("Orc 9, Orc 10: 9 is above its morale of 3")
    expect(gm.locator("#roster .chip", has_text="fleeing")).to_have_count(9)
    press(gm, "End fight")
    gm.locator("#aftermath").get_by_role("button", name="Clear the foes").click()

    # Home, with the wounded
    expect(row(gm, "Mira")).to_contain_text("fit in")
    wounded = card(phone, "Mira").locator(".pools").text_content()
    press(gm, "Rest or travel")
    gm.get_by_label("Activity").select_option("travel")
    gm.get_by_label("For", exact=True).fill("4")
    gm.get_by_label("Unit").select_option("turns")
    gm.locator("dialog").get_by_label("Mira").select_option("rest")
    submit(gm, "Pass the time")
    watch_log(gm, "travel 4t Mira=rest")
    expect(gm.locator("#due")).to_contain_text("Torch ran out")
    press(gm, "Rest or travel")
    submit(gm, "Sleep the night")
    expect(phone.locator("#turn")).to_contain_text("Day 2")
    expect(card(phone, "Mira").locator(".pools")).not_to_have_text(wounded)
