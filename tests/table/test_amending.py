"""Correcting an old entry gives the table that the corrected lines would have."""

import re
from contextlib import suppress
from random import Random

import pytest
from tabletop import D20_SYSTEMS, ROOT, Table, bloodied

from bloodied import Campaign, Conflict, Refused, RollNeeded
from bloodied.table import rolls

THREE = 'add Bran 4d10 hp=30; add Mira 4d6 hp=20 ac=12; add Owl hp=40 melee="bite +5 (1d8+4)"'  # entries 2 to 4


def table(script="", rules="pathfinder"):
    return Table(rules, f"{THREE}; {script}")


def figures(campaign):
    return {key: value for key, value in campaign.state().items() if key not in ("position", "can_undo", "can_redo")}


def some_line(dice):
    who, whom = dice.sample(["bran", "mira", "owl"], 2)
    return dice.choice(
        [
            *(f"{who} {dice.randint(1, 14)}", f"{who} 2d6 fire dc=14", f"owl attacks {whom}", f"{who} cure 1"),
            *(f"{who} is shaken 1d4r", f"{who} poison 1d2 con dc=14 for=3r", f"{who} bleed 1", f"{who} temp 4"),
            *("party +3", "all 2", "fight", "next", "next", "next", "end", "rest 1m", "rest 9h"),
        ]
    )


@pytest.mark.parametrize("rules", D20_SYSTEMS)
def test_amending_equals_playing_the_corrected_lines_with_the_same_dice(rules, monkeypatch):
    roll, line_number = rolls.Rolls._roll, [0]

    def loaded(self, term, purpose, which=""):
        """A die that depends only on its line and on what it is for, however often that line is played."""
        entry = int(which.partition("in #")[2].split()[0]) if "in #" in which else line_number[0]
        nth = sum((each.who, each.purpose, each.dice) == (self.who, purpose, str(term)) for each in self.rolls)
        self.seed, self.drawn = f"{entry} {self.who} {purpose} {term} {nth}", 0
        return roll(self, term, purpose, which)

    def typed(line, number):
        """So that a corrected line takes no die from the one before it."""
        return line if line[-1].isdecimal() and "d" not in line else f"bran {number % 9 + 1}"

    monkeypatch.setattr(rolls.Rolls, "_roll", loaded)
    amended = 0
    for seed in range(5):
        dice, played = Random(f"{rules} {seed}"), table("", rules).campaign
        scripts, undone = [{}], []  # the lines in force after each step, by entry number
        for _ in range(30):
            script, number = scripts[-1], played.position + 1
            line_number[0], choice = number, dice.random()
            with suppress(Refused):
                if choice < 0.1 and scripts[1:]:
                    played.run("undo")
                    undone.append(scripts.pop())
                elif choice < 0.3 and undone:
                    played.run("redo")
                    scripts.append(undone.pop())
                elif choice < 0.5 and (amendable := [key for key in script if script[key] != "next"]):
                    old = dice.choice(amendable)  # later turns are kept, and not counted out again
                    line = typed(some_line(dice), old) if dice.random() < 0.6 else ""
                    played.run(f"amend {old} {line}")
                    scripts, undone, amended = [*scripts, script | {old: line}], [], amended + 1
                else:
                    played.run(line := some_line(dice))
                    scripts, undone = [*scripts, script | {number: line}], []
        corrected = table("", rules).campaign
        for line_number[0], line in scripts[-1].items():
            corrected.run(line)
        assert figures(played) == figures(corrected), seed
    assert amended > 10


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("amend", "takes an entry's number"),
        ("amend bran 5", "takes an entry's number"),
        ("amend 99", "no entry 99"),
        ("amend 0", "no entry 0"),
        ("amend -99", "no entry -99"),
        ("amend 1", "starts the campaign"),
        ("amend 6", "has been undone"),
        ("amend 7", "is an undo"),
        ("amend 5 undo", "can't take the place"),
        ("amend 5 amend 4", "can't take the place"),
        ("amend 5 prepare Bridge", "comes from a form"),
        ("amend 5 bran why", "only asks"),
        ("amend 5 imp 3", "As of #5: Unknown command or creature 'imp'"),
        ("amend 5 bran 3 roll=4", "was not used"),
        ("amend 2", "#5, 'bran 9', could not stand"),
        ("amend 2 add Brak hp=5", "#5, 'bran 9', could not stand"),
    ],
)
def test_refusals(line, cause):
    table("bran 9; mira 3; undo; add Imp hp=5").refuses(line, cause)


def test_a_corrected_add_is_the_same_creature_to_later_lines():
    played = table("add 2 Orc hp=6; add Imp hp=9; o2 4; imp 1; amend 5 add 3 Orc hp=10")
    played.has("Orc 2", hp=6, id=5).has("Orc 3", hp=10).has("Imp", hp=8, id=6)
    played("add Elk hp=5; amend 2 add Bran 4d10 hp=44").has("Bran", max_hp=44, id=1)
    assert len({creature["id"] for creature in played.state["creatures"]}) == 8


def test_one_orc_corrected_to_two():
    table("add Orc hp=6; orc 4; amend 5 add 2 Orc hp=6").has("Orc 1", hp=2).has("Orc 2", hp=6)


def test_a_corrected_effect_reaches_those_who_were_given_it():
    table("effect song attack=+2:morale; bran is song 3r; amend 5 effect song attack=+3:morale").has("Bran", attack=3)


def test_a_group_is_whoever_would_have_been_in_it():
    table("bran 99; party +5; amend -2 bran 9").has("Bran", hp=26)


def test_an_encounter_is_brought_as_corrected():
    played = Table("pathfinder", "add 2 ogre in=bridge; bring bridge; o1 5; amend 2 add 3 ogre in=bridge")
    assert [creature["pools"]["hp"]["now"] for creature in played.state["creatures"]] == [25, 30, 30]


def test_renumbered_creatures_keep_their_own_dice():
    played = Table("pathfinder", "add 2 Orc hp=6; add 2 Orc hp=7; fight roll=3,6,9,12; amend 2")
    played.has("Orc 1", initiative=9, max_hp=7).has("Orc 2", initiative=12)


@pytest.mark.parametrize(
    ("amendment", "bran", "mira"),
    [
        ("owl attacks bran", 20, 20),
        ("owl attacks mira roll=2", 30, 20),
        ("owl attacks mira roll=16,1", 30, 15),
        ("roll=16,1", 30, 15),
    ],
)
def test_a_replacement_keeps_the_dice_unless_it_gives_others(amendment, bran, mira):
    table(f"owl attacks mira roll=15,6; amend −1 {amendment}").has("Bran", hp=bran).has("Mira", hp=mira)


def test_only_missing_rolls_are_asked_for():
    played = table("add Cy 4d6 hp=20; mira 99; all 6 fire dc=30 roll=2,3,4")
    with pytest.raises(RollNeeded, match=r"Mira: Reflex save.*in #7") as needed:
        played.campaign.run("amend 6", ask=True)
    assert needed.value.also == ()
    entry = played.campaign.run("amend 6", ask=True, answers=[20])
    assert [(roll.who, roll.result) for roll in entry.rolls] == [("Mira", 20)]
    played.has("Mira", hp=17).has("Bran", hp=24)


def test_amending_twice_and_taking_an_amendment_back():
    played = Table("journey", "add Mira 6d4 max.hp=32; fight Mira=10; mira 35; next roll=5")
    before = played["Mira"]
    played("amend 4 mira 25; amend #4").has("Mira", hp=32).refuses("amend 4", "taken back already")
    played.refuses("amend 6", "amended again since, by #7").refuses("amend 7 mira 1", "itself an amendment")
    played("amend 7").has("Mira", hp=7)
    assert played("amend 4 mira 35")["Mira"] == before  # the death save is the one that was rolled


def test_a_preview_shows_what_the_line_then_does_and_writes_nothing():
    campaign = table("bran 9; bran 25; rest 2r", "pathfinder").campaign
    before, log = campaign.state(), campaign.log()
    preview = campaign.preview("amend 5 bran 2d4")
    assert campaign.state() == before
    assert "#5 bran 9: replaced by bran 2d4" in str(preview) and "(was HP -" in preview.results[0].text
    assert campaign.run("amend 5 bran 2d4", seen=7) == preview._replace(number=8)
    assert campaign.log()[:7] == log
    with pytest.raises(Conflict):
        campaign.preview("amend 5", seen=7)


def test_the_log_says_what_became_of_each_entry(tmp_path):
    script = "add Bran 4d10 max.vp=20\nbran 18\nbran 6\nbran 1\nundo\nbran temp 1\namend 7\namend 3 bran 8\n"
    bloodied("play", path := tmp_path / "game.db", "--rules", "vigour", script=script, check=True)
    with Campaign(path) as campaign:
        marks = campaign.marks()
        assert campaign.marks(6) == {number: marks[number] for number in range(4, 10)}
        assert {number: str(mark) for number, mark in marks.items() if mark.status} == {
            3: "replaced by #9 with: bran 8",
            4: "reworked by #9",
            5: "undone by #6",
            7: "taken back by #8",
        }
        assert [number for number, mark in marks.items() if mark.amendable] == [2, 3, 4, 7]
        assert "(replaced by #9 with: bran 8)" in bloodied("log", path).stdout
        assert "taken back by #8" in bloodied("log", path, "--csv").stdout
        assert "(taken back by #8)" in str(campaign.run("log 3"))
        campaign.run("undo")
        assert (campaign.marks()[3].status, campaign.marks()[9].status) == ("", "undone")


def test_the_manuals_example():
    page = (ROOT / "docs/campaigns.md").read_text("utf-8")
    script, shown = (re.findall(rf"^```{kind}\n(.*?)\n```", page, re.M | re.S)[0] for kind in ("table", "text"))
    assert str(Table("vigour", script).last) == shown
