"""What an amendment keeps of the entries after it: their turns, their dice, their rules and their encounters."""

import json
import tarfile
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from tabletop import ROOT, Table, bloodied

from bloodied import Campaign, Refused, load_rules
from bloodied.formats.fields import read_fields

FOUR = "add Bran 4d10 hp=40; add Mira 4d8 hp=30; add Imp hp=6; add Brute hp=40"  # entries 2 to 5
FIGHT = f"{FOUR}; fight Bran=20 Imp=18 Brute=12 Mira=8"  # entry 6


def turn(table):
    return table.state["round"], table.state["turn"]


def fight(script):
    return Table("pathfinder", f"{FIGHT}; {script}")


def test_one_who_is_now_alive_has_missed_the_turns_that_were_passed_over():
    played = fight("imp 9; next; next; next; next; amend 7 brute 9")
    assert turn(played) == (2, "Brute") and "Imp: misses a turn" in str(played.last)
    assert turn(played("next; next; next")) == (3, "Imp")


def test_one_who_is_now_dead_loses_only_its_own():
    played = fight("imp 2; next; amend 7 imp 12")
    assert turn(played) == (1, "Brute")
    assert turn(played("amend -1")) == (1, "Imp")


def test_the_table_that_has_played_on_from_a_lost_turn_keeps_the_next_one():
    played = fight("brute bleed 2; imp 2; next; amend 8 imp 12; next; amend 7 brute bleed 3")
    assert turn(played) == (1, "Mira")
    played.has("Brute", hp=37)


def test_the_turn_after_a_lost_one_starts_when_it_did_and_with_its_dice():
    played = fight("brute ongoing 2d6 fire; imp 2; next; brute temp 5; next roll=12; amend 8 imp 12")
    assert turn(played.has("Brute", hp=33)) == (1, "Brute")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("imp 9; delay; next; bran go; amend 7 imp 1", "Bran"),
        ("imp 9; delay; amend 7", "Brute"),
        ("imp 2; next; delay; amend 7 imp 9", "Brute"),
        ("imp 2; next; imp delay; imp go; next; amend 7 imp 9", "Mira"),
        ("imp 2; next; delay; imp go; amend 7 imp 9", "Mira"),
        ("imp 9; bran remove; amend 7", "Brute"),
        ("next; next; next; amend 7", "Mira"),
        ("next; next; amend 8", "Imp"),
        ("bran 1; next; next; amend 7 next", "Brute"),
        ("add Elk hp=5; elk init 19; next; next; amend 8; amend 7", "Imp"),
    ],
)
def test_every_line_that_hands_on_the_turn_keeps_it(script, expected):
    assert turn(fight(script)) == (1, expected)


def test_a_death_before_the_fight_keeps_its_turns():
    played = Table("pathfinder", f"{FOUR}; imp 2; fight Bran=20 Imp=18 Brute=12 Mira=8; next; next; amend 6 imp 9")
    assert turn(played) == (1, "Brute")


def test_a_corrected_initiative_costs_nobody_a_turn():
    corrected = "amend 6 fight Bran=20 Imp=18 Brute=12 Mira=25"
    played = fight(f"mira bleed 1; next; next; next; next; {corrected}")
    assert turn(played.has("Mira", hp=29)) == (2, "Bran") and "misses" not in str(played.last)
    assert turn(Table("pathfinder", f"{FIGHT}; {corrected}")) == (1, "Mira")


def test_turns_by_ticks_are_kept():
    script = f"{FOUR}; fight Bran=0 Imp=2 Brute=4 Mira=6; imp 9; next 30; next; amend 7 imp 1"
    played = Table("journey", script, turn_order="atb").has("Imp", initiative=22)
    assert played.state["turn"] == "Mira"
    assert played("next; amend 7 imp 9; amend 7").state["turn"] == "Imp"


@pytest.mark.parametrize("options", [{}, {"turn_order": "atb"}])
def test_no_correction_of_a_hit_takes_the_turn_from_the_living(options):
    amended = 0
    for seed in range(12):
        dice, hits = Random(seed), []
        played = Table("journey", "add Bran 9d10; add 4 Orc hp=6; fight", **options)
        for _ in range(25):
            with suppress(Refused):
                line = dice.choice(["next", "next", "delay", "o{} go", "o{} 4", "amend {at} o{} 9", "amend {at} o{} 1"])
                was = turn(played)
                played(line.format(dice.randint(1, 4), at=dice.choice(hits or [0])))
                hits += [played.last.number] * (line == "o{} 4")
                if played.last.amends and "dead" not in played[was[1]]["conditions"]:
                    amended += 1
                    # Or it goes back to one who had lost it by being dead, if nothing has been played since.
                    assert turn(played) == was or played.campaign.log(2)[0].amends, seed
    assert amended > 30


@pytest.mark.parametrize(
    "since", ["owl set name=Zed", "clear", "owl set name=Zed; add Owl hp=9", "clear; add Owl hp=9"]
)
def test_typed_dice_are_kept_whatever_becomes_of_the_roller(since):
    script = 'add Bran 4d10 hp=40; add Owl hp=40 melee="bite +5 (2d8)"; bran 1; owl attacks bran roll=15,16'
    played = Table("pathfinder", f"{script}; {since}; amend 4 bran 2; amend 4 bran 3").has("Bran", hp=21)
    assert not played.last.rolls


def test_dice_follow_a_corrected_name():
    played = Table("pathfinder", "add Bran 4d10 hp=40; bran set name=Zed; zed 4d6 roll=24; amend 3 bran set name=Ned")
    played.has("Ned", hp=16)("amend 3").has("Bran", hp=16)


def test_a_renumbered_arrival_keeps_its_hit_dice():
    played = Table("pathfinder", "add ogre; add ogre rolled roll=8,8,8,8")
    most = played["Ogre 2"]["max_hp"]
    played("amend 2").has("Ogre", max_hp=most)


def test_a_change_to_rules_with_the_same_pools_stands_though_someone_is_now_hurt():
    played = Table("pathfinder", "add Bran 4d10 hp=40; bran temp 1; rules wound-thresholds; amend 3 bran 20")
    played.has("Bran", "wounded", hp=20)


@pytest.mark.parametrize("others", ["add orc in=cave", 'add orc in="bridge 2"'])
def test_an_encounter_that_is_gone_is_not_brought(others):
    played = Table("pathfinder", f"add 2 ogre in=bridge; {others}; bring bridge")
    played.refuses("amend 2", "#4, 'bring bridge', could not stand")


def test_a_renamed_encounter_is_brought_as_corrected():
    script = "add 2 ogre in=bridge; encounters rename bridge to ford; bring fo; amend 2 add 3 ogre in=bridge"
    assert len(Table("pathfinder", script).state["creatures"]) == 3


def test_an_effect_whose_definition_is_taken_back_has_no_figures():
    played = Table("pathfinder", "add Bran 4d10; effect song attack=+2:morale; bran is song 3r; amend 3")
    played.has("Bran", attack=0)


WOLF, BEAR = read_fields({"name": "Wolf", "hp": 77}), read_fields({"name": "Bear, Dire", "hp": 99})


@pytest.mark.parametrize(
    ("sheets", "how", "line"),
    [
        ([WOLF] * 3, {"hidden": True}, "add 3 Wolf hidden"),
        ([WOLF, WOLF, BEAR], {}, 'add 2 Wolf, "Bear, Dire"'),
        ([replace(WOLF, hidden=True)] * 2 + [replace(WOLF, hp=5)], {}, "add 2 Wolf (hidden), Wolf"),
        ([replace(WOLF, name="Hidden One"), replace(WOLF, name="2 Heads")], {}, 'add "Hidden One", "2 Heads"'),
        ([WOLF] * 2, {"into": "Old bridge", "hidden": True}, 'add 2 Wolf hidden in="Old bridge"'),
    ],
)
def test_creatures_from_a_form_get_a_line_that_adds_them_again(sheets, how, line):
    campaign = Table("pathfinder").campaign
    assert campaign.add(sheets, **how).line == line
    before = campaign.snapshot()
    campaign.run(f"amend 2 {line}")
    assert (campaign.snapshot().creatures, campaign.snapshot().encounters) == (before.creatures, before.encounters)


def test_correcting_such_a_line_keeps_the_forms_sheets():
    played = Table("pathfinder")
    played.campaign.add([WOLF] * 3, hidden=True)
    played("w3 7; amend 2 add 4 Wolf, ogre hidden").has("Wolf 3", hp=70, hidden=True).has("Ogre", hidden=True)
    played("amend 2 add 3 wolf ac=15").has("Wolf 3", hp=70, hidden=False, ac=15)


def test_correcting_a_forms_edit_keeps_what_its_line_had_no_room_for():
    played = Table("pathfinder", "add Bran 4d10")
    line = played.campaign.edit(1, {"ac": "15", "notes": "long " * 60 + "tale"}).line
    played(f"amend 3 {line.replace('15', '16')}").has("Bran", ac=16)
    assert played.campaign.snapshot().creatures[1].sheet.notes.endswith("long tale")


def test_a_line_of_rules_says_when_it_put_options_back():
    played = Table("body-points", bleeding=True)
    assert played.campaign.change_rules(load_rules("body-points", {"base": 11})).line.endswith("base=11 defaults")


def test_later_entries_show_their_new_results(tmp_path):
    script = "add Bran 4d10 hp=40\nbran 10\nbran 5\namend 3 bran 1\n"
    bloodied("play", path := tmp_path / "game.db", "--rules", "pathfinder", script=script, check=True)
    with Campaign(path) as campaign:
        logs = [str(campaign.run("log")), *(bloodied("log", path, *how).stdout for how in ([], ["--csv"]))]
    for log in logs:
        assert "reworked by #5" in log and "HP 39/40" in log and log.count("25/40") == 1  # the amendment's "was"
    entry = json.loads(bloodied("log", path, "--json").stdout)[3]
    assert (entry["results"][0]["text"], entry["since"]["results"][0]["text"]) == ("HP 25/40", "HP 34/40")


@pytest.fixture
def older(tmp_path):
    """Campaigns from the release whose entries kept no turns, names or renewed results."""
    with tarfile.open(ROOT / "tests/fixtures/format-2-histories.tar.xz") as archive:

        def opened(name):
            (path := tmp_path / name).write_bytes(archive.extractfile(name).read())
            table = Table("pathfinder")
            table.campaign = Campaign(path)
            return table

        yield opened


def test_an_older_campaign_is_amended_alike(older):
    # #7 imp 9, next, brute 4d6 roll=24, next, brute set name=Zed, #12 three hidden wolves, rules wound-thresholds
    played = older("plain.db")("amend 7 imp 1").has("Imp", hp=5).has("Zed", hp=16)
    assert turn(played) == (1, "Mira")
    assert (played.campaign.log()[11].line, played.campaign.marks()[12].line) == ("add Wolf", "add 3 Wolf hidden")
    played("amend 12 add 4 Wolf hidden").has("Wolf 4", hp=77, hidden=True)


def test_a_turn_that_an_older_amendment_moved_stays_where_play_went_on(older):
    # #7 mira bleed 1, imp 2, next, next, #11 amend 8 imp 12, which moved the turn to Mira, and next
    played = older("amended.db")("amend 7 mira bleed 2").has("Mira", hp=28)
    assert turn(played) == (2, "Bran")
    assert turn(played("amend 8 imp 1").has("Mira", hp=28)) == (2, "Bran")


def test_what_older_rules_did_stays_unless_the_correction_bears_on_it(older):
    # #3 dummy 1, and then #6 bran is raging, bran 39, a channel and bran 3, when a rage outlasted a fall
    played = older("rules.db")
    bran = played["Bran"]
    entry = played.campaign.run("amend 3 dummy 2", ask=True)
    assert (played["Bran"], entry.rolls, len(entry.results)) == (bran, (), 1) and "raging" in bran["conditions"]
    assert [number for number, mark in played.campaign.marks().items() if mark.status] == [3]
    played("amend 9 bran 4").has("Bran", hp=bran["hp"] - 1)
    assert played("amend 7 bran 5")["Bran"]["hp"] > bran["hp"]
