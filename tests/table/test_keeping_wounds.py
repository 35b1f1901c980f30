"""A change to a sheet, to the rules or to the clock loses nothing that has befallen a creature."""

import pytest
from tabletop import BODY_POINTS, Table

from bloodied import Campaign, Refused, load_rules
from bloodied.systems.house import house_toml


@pytest.mark.parametrize("score", ["str", "dex", "con", "wis"])
def test_a_new_score_is_the_score_before_drain(score):
    raised = Table("pathfinder", f"add Vex 5d8 {score}=16; vex {score}-drain 4; vex set {score}=18")
    assert raised["Vex"] == Table("pathfinder", f"add Vex 5d8 {score}=18; vex {score}-drain 4")["Vex"]


def test_drain_that_is_written_on_the_sheet_stays_too():
    played = Table("pathfinder", "add Vex 5d8 con=12 drained=4; vex set con=18").has("Vex", con_drain=4, fort=2)
    played("vex restore").has("Vex", fort=4)


def test_a_score_that_is_taken_away_takes_its_drain_with_it():
    Table("pathfinder", "add Vex 5d8; vex str-drain 4; vex set str=none").has("Vex", "-unconscious -str-drained")


ARM = {"roll": "1-10", "name": "broken arm", "penalty": 2, "lasts": "3w"}
EYE = {"roll": "11-20", "name": "lost eye", "penalty": 1}


def injured(*rows):
    return load_rules("pathfinder").with_parts({"injuries": list(rows)})


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ([ARM | {"name": "fractured limb"}, EYE], "fractured limb"),
        (
            [ARM | {"name": "fractured limb", "roll": "1-6", "lasts": "4w"}, EYE | {"name": "blind side"}],
            "fractured limb",
        ),
        ([EYE | {"roll": "1-10"}, ARM | {"name": "a broken arm", "roll": "11-20"}], "a broken arm"),
        ([EYE | {"roll": "1-10"}, ARM | {"roll": "11-20"}], "broken arm"),
    ],
)
def test_a_reworded_injury_runs_its_course(rows, name):
    played = Table(injured(ARM, EYE), "add Bran 4d10 hp=30; bran 31 roll=3; bran +31; rest 2w")
    assert played.campaign.who_would_change(injured(*rows)) == []
    played.campaign.change_rules(injured(*rows))
    assert played("rest 6d")["Bran"]["conditions"] == [name]
    assert played("rest 1d")["Bran"]["conditions"] == []


def test_dropping_an_injury_from_the_table_is_told_first():
    played = Table(injured(ARM, EYE), "add Bran 4d10 hp=30; bran 31 roll=3; bran +31")
    assert played.campaign.who_would_change(injured(EYE)) == ["Bran: HP 30/30 (was HP 30/30; broken arm)"]


FALLEN = "add Bran 4d10 hp=30; add Mira 4d8 hp=30; add Ogre racial_hit_dice=4d8 hp=30; bran ogre 33; mira 5"
FIFTH = 'base = "pathfinder"\n[parts]\ndying = "dnd5e"\n'
CHANGING = [
    "Bran: HP 0/30; unconscious, dying (was HP -3/30; unconscious, dying)",
    "Ogre: HP 0/30; dead (was HP -3/30; unconscious, dying)",
]


def test_who_another_way_of_dying_would_change_is_known_first(tmp_path):
    (tmp_path / "mine.toml").write_text(FIFTH)
    campaign = Table("pathfinder", FALLEN).campaign
    before = campaign.state()
    assert campaign.who_would_change("rules mine.toml", folder=tmp_path) == CHANGING
    assert campaign.who_would_change("rules") == [] and campaign.state() == before
    assert set(CHANGING) <= set(map(str, campaign.run("rules mine.toml", folder=tmp_path).reasons))


def test_opening_with_such_rules_can_be_declined(tmp_path):
    (rules := tmp_path / "mine.toml").write_text(FIFTH)
    with Campaign(path := tmp_path / "game.db", "pathfinder") as campaign:
        for line in FALLEN.split(";"):
            campaign.run(line)
    asked = []
    with Campaign(path, rules, agree=asked.append) as campaign:
        assert (asked, campaign.snapshot().rules.parts) == ([CHANGING], {})
    with Campaign(path, rules) as campaign:
        assert CHANGING[1] in campaign.take_notices()[0]


@pytest.mark.parametrize("name", ["blessed", "Bless", "bull's strength"])
def test_a_house_rule_replaces_a_built_in_effect_only_if_it_says_so(name, tmp_path):
    text = f'base = "pathfinder"\n[effects."{name}"]\nattack = "+5"\n'
    (file := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(Refused, match=r"is a built-in effect.*replace = true"):
        load_rules(file)
    file.write_text(f"{text}replace = true")
    file.write_text(house_toml(load_rules(file)))
    Table(file, f'add Bran 4d10; bran is "{name}"').has("Bran", attack=5)


@pytest.mark.parametrize(
    "fields", ['racial_hit_dice = "2d8"\nhit_dice = "3d10"', 'racial_hit_dice = "2d8"\nside = "party"']
)
def test_a_newer_file_does_not_double_a_party_member_with_racial_dice(fields, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "grok.toml").write_text(f'[[creature]]\nname = "Grok"\nrole = "monster"\nhp = 40\n{fields}')
    played = Table("pathfinder", "load grok.toml side=party; grok 5; grok set hp=30")
    played.refuses("load grok.toml", "already a 'Grok'. Put update")("load grok.toml update").has("Grok", hp=35)


def test_a_foes_wolf_is_not_the_druids(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "foes.toml").write_text('[[creature]]\nfrom = "wolf"')
    Table("pathfinder", "add wolf side=party; load foes.toml").has("Wolf 2", side="foes")


@pytest.mark.parametrize("line", ["encounters drop bridge", "encounters rename bridge to ford", 'bring "Bridge"'])
def test_a_line_for_an_encounter_that_is_gone_spares_its_namesake(line):
    played = Table("pathfinder", 'add orc in=Bridge; add ogre in="Bridge 2"; encounters drop bridge')
    played.refuses(line, "Unknown encounter")


@pytest.mark.parametrize(
    "script", ["br 35; br cure 2 roll=6; br set now.hp=5", "br 37; br set now.hp=5", "br 33; br bind"]
)
def test_whom_the_evening_would_harm_rests_through_it(script):
    night, rest = (
        Table(BODY_POINTS, f"add Bran 4d10 hp=30; {script}; {line}", bleeding=True) for line in ("night", "rest 30h")
    )
    assert night["Bran"] == rest["Bran"] and "rests through the evening" in str(night.last)


def test_others_and_those_told_otherwise_stay_up():
    played = Table("pathfinder", "add Bran 4d10 hp=30; add Mira 4d8 hp=30; bran mira 20; bran is unconscious; night")
    played.has("Bran", hp=18).has("Mira", hp=14)("undo; night bran=light").has("Bran", hp=10)


@pytest.mark.parametrize(
    ("script", "xp"), [("orc remove; end", "135"), ("end", "135"), ("orc +30; next; orc 30; end", "270")]
)
def test_a_foe_who_was_down_already_is_worth_nothing_unless_it_gets_up(script, xp):
    first = "add Bran 4d10; add Orc racial_hit_dice=1d8 hp=6 con=30 cr=1/3; fight Bran=20 Orc=1; orc 8; end"
    played = Table("pathfinder", f"{first}; add goblin; fight Bran=20 Orc=10 Goblin=1; goblin 30; {script}")
    assert f"worth {xp} XP" in str(played.last)


@pytest.mark.parametrize("line", ["fight Ann=7 Bea=21 Cy=25 totals", "fight roll=2,16,20"])
def test_the_highest_initiative_total_acts_first_by_ticks_too(line):
    three = "add Ann 1d8 init=5; add Bea 1d8 init=5; add Cy 1d8 init=5"
    played = Table("journey", f"{three}; {line}", turn_order="atb").has("Ann", initiative=13)
    assert [played.state["turn"], played("next").state["turn"], played("next").state["turn"]] == ["Cy", "Bea", "Ann"]
