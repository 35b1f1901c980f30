"""The pages that prepare a game show what that game has."""

from playwright.sync_api import expect
from web.prep.pages import alert, box, by_hand, edit, fill_in, listed, opens, paste, preview, sheet_of, top, unfold
from web.serving import press, row, submit


def test_a_new_campaign_asks_for_the_game_and_offers_the_systems_that_run_in_it(serve, visit):
    table = serve()
    gm = visit(table.gm_link)
    gm.locator("#campaigns").click()
    opens(gm, "Start a campaign", "Start a campaign…")
    box(gm, "Campaign name").fill("The Caves")
    box(gm, "Game").select_option(label="Old-school")
    expect(top(gm)).to_contain_text("THAC0")
    expect(box(gm, "System").locator("option")).to_have_text(["body-points", "old-school"])
    box(gm, "Game").select_option(label="3.5")
    box(gm, "System").select_option("vigour")
    submit(gm, "Start")
    expect(gm.locator("#campaign-name")).to_have_text("The Caves")
    assert [table.room.campaign.state()[key] for key in ("game", "rules")] == ["dnd35", "vigour"]
    unfold(by_hand(gm), "Rarer figures")
    expect(box(gm, "Grapple")).to_be_visible()
    expect(box(gm, "CMD")).to_have_count(0)


def test_an_old_school_sheet_is_made_and_edited_in_its_own_words(serve, visit):
    table = serve(rules="body-points")
    gm = by_hand(visit(table.gm_link))
    for absent in ("Fort", "CMD", "BAB", "CR", "Feats"):
        expect(box(gm, absent)).to_have_count(0)
    fill_in(gm, {"Name": "Ana", "Class": "cleric", "Level": "5", "AC": "5 [15]", "Melee attack": "mace (1d6)"})
    press(gm, "Add")
    expect(alert(gm)).to_contain_text("should add up to 19")
    fill_in(gm, {"AC": "4", "Ability": "bless (1/day)"})
    expect(preview(gm)).to_contain_text("4 [15]")
    expect(box(gm, "THAC0")).to_have_attribute("placeholder", "17")
    expect(box(gm, "Saves")).to_have_attribute("placeholder", "D9 W10 P12 B14 S12")
    submit(gm, "Add")
    expect(row(gm, "Ana")).to_be_visible()
    box(edit(gm, "Ana"), "Level").fill("9")
    expect(box(gm, "THAC0")).to_have_value("14")
    submit(gm, "Save")
    ana = sheet_of(table, "Ana")
    assert (ana.level, ana.ac, ana.attacks[0].bonuses, ana.abilities[0].name) == (9, 15, (5,), "bless")


def test_the_picker_has_the_games_own_monsters_and_refuses_anothers(serve, visit):
    gm = visit(serve("add Ana class=cleric", rules="body-points").gm_link)
    press(gm, "Add creatures")
    box(gm, "Hit dice").first.fill("4")
    expect(listed(gm, "Ogre")).to_contain_text("5 [14]")
    expect(listed(gm, "Orc")).to_have_count(0)
    press(gm, "Cancel")
    paste(gm, 'name = "Thug"\ngame = "pathfinder"\nhit_dice = "2d10"')
    expect(top(gm)).to_contain_text("not converted")


def test_the_lab_page_plays_in_the_campaigns_game(serve, visit):
    table = serve(rules="body-points")
    gm = visit(table.gm_link)
    gm.goto(f"{table.origin}/lab")
    systems = gm.get_by_role("region", name="Systems")
    expect(systems).to_contain_text("game: Old-school")
    expect(systems.get_by_role("listitem")).to_contain_text(["body-points", "old-school"])
    press(gm, "Review a system")
    expect(gm.get_by_label("To level")).to_have_value("14")
