"""A creature that splits, on the game master's page and on the players'."""

from playwright.sync_api import expect

OOZE = 'add Ooze hp=40 abilities="split (when dealt slashing, unharmed by it, splits above 10 hp)"'


def test_one_press_adds_the_other_half_and_the_players_know_it_by_the_mask(serve, visit):
    table = serve("add Bran 6d10", OOZE, "ooze mask Slime", "fight Bran=15", "ooze 5 slashing", rules="pathfinder")
    gm = visit(table.gm_link)
    gm.get_by_role("button", name="Add its other half").click()
    expect(gm.locator("#roster")).to_contain_text("Ooze 2")
    expect(gm.get_by_role("button", name="Add its other half")).to_have_count(0)
    players = visit(table.players_link).locator("body")
    expect(players).to_contain_text("Slime 2")
    assert "Ooze" not in players.text_content()
