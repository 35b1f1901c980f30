"""The Rules dialog."""

import pytest
from playwright.sync_api import expect
from web.prep.pages import alert, box, fill_in, opens, top, unfold
from web.serving import press, submit, type_line, watch_log

from bloodied import load_rules
from bloodied.core.errors import Refused


def rules(page):
    page.locator("#rules").click()
    return opens(page, "Rules")


def option(page, name):
    return top(page).locator(f'[data-option="{name}"]')


def test_naming_the_present_system_keeps_its_options(serve, visit):
    table = serve("add Bran 4d10", rules="body-points", game="pathfinder", options={"bleeding": True, "base": 12})
    gm = rules(visit(table.gm_link))
    box(gm, "System").select_option("journey")
    box(gm, "System").select_option("body-points")
    expect(option(gm, "bleeding")).to_be_checked()
    submit(gm, "Use these rules")
    assert table.lines()[-1] == "add Bran 4d10"
    table.write("rules", rules={"system": "body-points", "options": {"base": 11}}).raise_for_status()
    assert table.state()["options"] == {"bleeding": True, "base": 11}
    watch_log(gm, table.lines()[-1])
    press(rules(gm), "Put every option back as usual")
    submit(gm, "Use these rules")
    assert table.state()["options"] == {}


def test_a_figure_out_of_range_in_a_folded_section_is_shown(serve, visit):
    gm = rules(visit(serve(rules="body-points", game="pathfinder").gm_link))
    figures = gm.get_by_text("House rules: change any figure")
    figures.click()
    option(gm, "base").fill("-5")
    figures.click()
    press(gm, "Use these rules")
    expect(option(gm, "base")).to_be_focused()


def mix(page):
    unfold(rules(page), "Mix in parts")
    return page


def test_a_mix_is_built_with_no_file_played_and_saved_as_one(serve, visit, tmp_path):
    table = serve("add Bran 4d10 hp=30", rules="pathfinder")
    gm = mix(visit(table.gm_link))
    box(gm, "Dying from").select_option("dnd5e")
    box(gm, "Thresholds from").select_option(label="My own…")
    press(gm, "Add a threshold", "Add an injury", "Add an injury", "Add an injury")
    fill_in(gm, {"Threshold 2: Name": "reeling", "Threshold 2: At or below %": "25", "Threshold 2: Penalty": "4"})
    fill_in(gm, {"Injury 2: On a roll of": "20", "Your name for these rules": "Hard knocks"})
    box(gm, "Injury 2: Kills").check()
    with gm.expect_download() as download:
        press(gm, "Save as a file")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    submit(gm, "Use these rules")
    expect(gm.locator("#rules-name")).to_have_text("Hard knocks")
    parts = {
        "thresholds": [{"name": "bloodied", "at": 50, "penalty": 2}, {"name": "reeling", "at": 25, "penalty": 4}],
        "dying": "dnd5e",
        "injuries": [
            {"roll": "1-4", "name": "broken arm", "penalty": 2, "lasts": "2d4w"},
            {"roll": "20", "dead": True},
        ],
    }
    assert (file.name, load_rules(file).parts, table.room.state.rules.parts) == ("Hard knocks.toml", parts, parts)
    table.run("bran 15")
    watch_log(gm, "bran 15")
    assert table.creature("Bran")["modifiers"]["attack"] == -2

    expect(box(rules(gm), "Dying from")).to_have_value("dnd5e")
    press(gm, "Remove threshold 1")
    submit(gm, "Use these rules")
    assert table.room.state.rules.parts == parts | {"thresholds": parts["thresholds"][1:]}
    press(rules(gm), "Put every part back as usual")
    submit(gm, "Use these rules")
    assert table.room.state.rules.parts == {}


def test_a_parts_options_come_and_go_with_it_and_the_others_stay(serve, visit):
    table = serve(rules="body-points", game="pathfinder")
    gm = mix(visit(table.gm_link))
    option(gm, "bleeding").check()
    before = top(gm).locator("[data-option]").count()
    box(gm, "Armour from").select_option("vigour")
    expect(top(gm).locator(".callout")).to_contain_text("armour from vigour")
    assert top(gm).locator("[data-option]").count() > before
    submit(gm, "Use these rules")
    assert (table.state()["options"], table.room.state.rules.parts) == ({"bleeding": True}, {"armour": "vigour"})


def test_a_senseless_mix_is_refused_with_its_reason_as_it_is_made(serve, visit):
    table = serve(rules="pathfinder")
    with pytest.raises(Refused) as refusal:
        load_rules("pathfinder").with_parts({"dying": "body-points"})
    gm = mix(visit(table.gm_link))
    box(gm, "Dying from").select_option("body-points")
    expect(alert(gm)).to_have_text(str(refusal.value))
    press(gm, "Use these rules")
    expect(top(gm).locator("footer")).to_contain_text(str(refusal.value))
    assert len(table.lines()) == 1


def test_who_another_way_of_dying_changes_is_listed_first(serve, visit):
    table = serve("add Bran 4d10 hp=30", "add Mira 4d8", "add ogre", "bran ogre 33", rules="pathfinder")
    gm = mix(visit(table.gm_link))
    box(gm, "Dying from").select_option("dnd5e")
    press(gm, "Use these rules")
    changing = top(gm).locator(".differences li")
    expect(changing).to_contain_text(["Bran: HP 0/30", "Ogre: HP 0/30; dead"])
    expect(changing.last).to_be_in_viewport()
    table.run("ogre remove")
    watch_log(gm, "ogre remove")
    press(gm, "Change them, and use these rules")
    expect(changing).to_have_count(1)
    assert table.room.state.rules.parts == {}
    submit(gm, "Change them, and use these rules")
    assert table.creature("Bran")["pools"]["hp"]["now"] == 0


def test_a_typed_option_that_would_change_someone_is_asked_about(serve, visit):
    table = serve("add Bran 4d10 hp=30", "bran 38", rules="dnd35")
    gm = visit(table.gm_link)
    type_line(gm, "option massive_damage=false")
    watch_log(gm, "option massive_damage=false")
    type_line(gm, "option dead_at=-5")
    expect(top(gm).locator(".differences")).to_contain_text("(was HP -8/30")
    assert table.lines()[-1] == "option massive_damage=false"
    submit(gm, "Change them")
    assert table.lines()[-1] == "option dead_at=-5"


def test_a_stale_dialog_keeps_another_windows_change_and_its_own(serve, visit):
    table = serve(rules="body-points", game="pathfinder")
    gm = mix(visit(table.gm_link))
    option(gm, "bleeding").check()
    box(gm, "Criticals from").select_option("dnd5e")
    theirs = {"system": ":table", "options": {"base": 12}, "parts": {"armour": "vigour"}, "name": "Theirs"}
    table.write("rules", rules=theirs).raise_for_status()
    watch_log(gm, table.lines()[-1])
    press(gm, "Use these rules")
    expect(top(gm).locator("footer")).to_contain_text("Another window has changed the rules to Theirs")
    submit(gm, "Use these rules")
    now = table.room.state.rules
    assert (now.house, now.changes) == ("Theirs", {"bleeding": True, "base": 12})
    assert now.parts == {"criticals": "dnd5e", "armour": "vigour"}


def test_a_stale_dialog_does_not_put_its_options_on_another_system(serve, visit):
    table = serve(rules="body-points", game="pathfinder")
    gm = rules(visit(table.gm_link))
    option(gm, "bleeding").check()
    table.run("rules journey")
    press(gm, "Use these rules")
    expect(top(gm).locator(".callout")).to_contain_text(load_rules("journey").system.summary)
    assert table.lines()[-1] == "rules journey"
