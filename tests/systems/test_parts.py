"""House rules that mix parts, and list thresholds and injuries of their own."""

import pickle

import pytest
from tabletop import ROOT, Table

from bloodied import Campaign, Refused, load_rules, sample_party
from bloodied.core.files import parse_toml
from bloodied.systems.house import house_rules, house_toml, template

MIXED = ROOT / "examples" / "mixed.toml"
BRAN = "add Bran 4d10 hp=30 con=14"
ARM = {"roll": "1-4", "name": "broken arm", "penalty": 2, "lasts": "2d4w"}
EYE = {"roll": 5, "name": "lost eye", "penalty": 1}


def mix(base="pathfinder", options=(), **parts):
    game = {"game": "pathfinder"} if base == "body-points" else {}  # where it can take the d20 systems' parts
    return house_rules({"base": base, **game, "parts": parts, "options": dict(options)})


def test_dying_is_read_on_the_last_pool():
    table = Table(mix("vigour", dying="dnd5e"), "add Bran 1d10; br 12")
    table.has("Bran", "dying", swp=0)("br heal 3").has("Bran", "-dying -unconscious", swp=1)
    Table(mix(pools="body-points"), f"{BRAN}; br 42").has("Bran", "dying", hp=0, bp=-2)


def test_a_critical_is_two_failed_saves_whoever_the_criticals_are_from():
    Table(mix(dying="dnd5e"), f"{BRAN}; br 30; br 1 crit").has("Bran", failures=2)


def test_a_death_save_says_that_it_takes_no_penalty():
    table = Table(mix(dying="dnd5e"), f"{BRAN}; br is shaken; br 30; light 1r roll=10").has("Bran", successes=1)
    assert "its -2 on saves is not applied" in str(table.last)


def test_another_systems_criticals_do_not_pass_vitality():
    Table(mix("vitality", criticals="dnd5e"), f"{BRAN}; br 9 crit").has("Bran", vitality=21, wounds=14)


def test_journeys_healing_brings_its_surges_and_their_rest():
    table = Table(mix(healing="journey"), f"{BRAN}; br 20; br heal 1")
    table.has("Bran", hp=18, surges=10)("rest 6h").has("Bran", hp=18, surges=11)("rest 2h").has("Bran", hp=22)


def test_tokens_without_surges_come_two_on_a_one():
    Table(mix(dying="journey"), f"{BRAN}; br 31; light 1r roll=1").has("Bran", death_tokens=2)


def test_vigours_armour_is_v17_alone():
    line = f'{BRAN} str=18 ac=19 armor=9 melee="greatsword +8 (2d6+6)"; add Post hp=50 ac=10'
    Table(mix(armour="vigour"), f"{line}; br attacks post roll=2,7").has("Post", hp=37).has("Bran", ac=16, dr=3)
    Table(mix("vigour", armour="pathfinder"), line).has("Bran", ac=20, dr=0)


def test_regeneration_holds_under_any_way_of_dying():
    Table(mix(dying="dnd5e"), "add troll; tr 200").has("Troll", "-dead")("tr 1 fire").has("Troll", "dead")


def test_a_part_brings_its_options_and_takes_away_the_bases():
    Table(mix(options={"failures": 1}, dying="dnd5e"), f"{BRAN}; br 30; br 1").has("Bran", "dead")
    with pytest.raises(Refused, match="dying_dc is an option of a part of pathfinder that"):
        mix(options={"dying_dc": 12}, dying="dnd5e")


def test_changing_parts_keeps_only_the_options_that_mean_the_same():
    rules = load_rules("pathfinder:dying_dc=12,night_heals=3").with_parts({"dying": "vitality"})
    assert rules.changes == {"night_heals": 3}
    assert rules.label == "pathfinder (dying=vitality, night_heals=3)"
    assert rules.as_written().label == "pathfinder"
    assert mix("journey", pools="body-points").label == "journey (pools=body-points)"


def test_a_label_shows_what_changed_on_top_of_a_file():
    assert load_rules(MIXED).label == "Hard knocks"
    assert load_rules(MIXED, {"failures": 2}).label == "Hard knocks (failures=2)"
    assert load_rules(ROOT / "examples/our-table.toml", {"rest_heals": "level"}).label == "Our table (rest_heals=level)"


def test_only_the_lowest_threshold_counts():
    lines = [{"name": "Battered", "at": "25%", "penalty": -4}, {"name": "staggered", "at": 50, "penalty": 1}]
    table = Table(mix(thresholds=lines), f"{BRAN}; add Imp hp=8; br 14; imp 4")
    table.has("Bran", "-staggered", attack=0).has("Imp", "staggered", attack=-1)
    table("br 9").has("Bran", "battered -staggered", attack=-4, save=-4, defense=0)


def test_an_injury_is_rolled_once_on_dropping_and_heals_in_its_time():
    table = Table(mix(injuries=[ARM, EYE]), f"{BRAN}; br 29; br 2 roll=3,2; br 1; br heal 32")
    table.has("Bran", attack=-2)("br 30 roll=5; br heal 30").has("Bran", attack=-3)
    assert table.campaign.outlook("bran")["hours_to_full"] == 14 * 24
    table("travel 13d").has("Bran", attack=-3)("rest 1d").has("Bran", attack=-1)
    table("rest 52w").has("Bran", attack=-1)('br not "lost eye"').has("Bran", attack=0)


def test_who_rolls_no_injury():
    table = Table(mix(injuries=[{"roll": "1+", "dead": True}]), f"{BRAN}; add ogre; ogre 31; br 30 nonlethal")
    table.has("Ogre", "dying").has("Bran", "-dead")("br 30").has("Bran", "dead")


def test_a_brief_injury_runs_out_in_a_fight_and_a_long_one_waits():
    rows = [{"roll": 1, "name": "stunned", "lasts": "2r"}, {"roll": 2, "name": "limp", "lasts": "1d"}]
    table = Table(mix(injuries=rows), f"{BRAN}; fight Bran=5; br 30 roll=2; br heal 1; br 1 roll=1; br heal 9")
    table.has("Bran", "stunned limp")("next; next").has("Bran", "-stunned limp")


def test_a_campaign_keeps_its_mix_and_injuries_outlive_an_edit(tmp_path):
    (path := tmp_path / "ours.toml").write_text(house_toml(mix(dying="dnd5e", injuries=[ARM, EYE])), "utf-8")
    with Campaign(tmp_path / "c.db", path) as campaign:
        campaign.run(BRAN)
        campaign.run("br 30 roll=5")
    path.write_text(house_toml(mix(dying="dnd5e", injuries=[EYE | {"roll": 20}])), "utf-8")
    for rules in (None, path):
        with Campaign(tmp_path / "c.db", rules) as campaign:
            assert {"lost eye", "dying"} <= set(campaign.state()["creatures"][0]["conditions"])


def test_a_mix_and_its_healths_go_to_another_process():
    rules = load_rules(MIXED, {"failures": 2})
    assert pickle.loads(pickle.dumps(rules)).record() == rules.record()
    health = rules.system.build(sample_party(1)[0]).fresh._replace(failures=1)
    assert pickle.loads(pickle.dumps(health))._asdict() == health._asdict()


@pytest.mark.parametrize("write", [house_toml, lambda rules: "\n".join(template(rules))], ids=["plain", "template"])
@pytest.mark.parametrize("rules", [load_rules(MIXED, {"failures": 2}), mix("journey", {"surges.d6": 3}, thresholds=[])])
def test_rules_read_back_from_their_toml(rules, write):
    again = house_rules(parse_toml(write(rules)))
    assert (again.parts, again.changes) == (rules.parts, rules.changes)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"dieing": "5e"}, "Did you mean 'dying'"),
        ({"dying": "grit.py"}, "Unknown rules"),
        ({"dying": 5}, "name of a system"),
        ({"thresholds": "vigour"}, "thresholds part of vigour needs the wounds and severe wounds"),
        ({"healing": "journey", "rest": "dnd5e"}, "both surges and hit dice"),
        ({"thresholds": [{"name": "hurt"}]}, "Row 1 of thresholds: it needs at"),
        ({"thresholds": [{"name": "hurt", "at": 0.5}]}, "at must be a whole percentage"),
        ({"thresholds": [{"name": "hurt", "at": 50, "penalti": 1}]}, "Did you mean 'penalty'"),
        ({"thresholds": [{"name": "a", "at": 50}, {"name": "b", "at": 50}]}, "both at 50%"),
        ({"thresholds": [{"name": "dying", "at": 5}]}, "rules of dying"),
        ({"thresholds": [{"name": "a\x1b[2J", "at": 5}]}, "name must be"),
        ({"injuries": "journey"}, r"\[\[parts.injuries\]\]"),
        ({"injuries": [ARM] * 21}, "at most 20"),
        ({"injuries": [ARM, EYE | {"roll": "4–6"}]}, "Row 2 of injuries: a roll of 4"),
        ({"injuries": [ARM | {"roll": "18-25"}]}, "faces of a d20"),
        ({"injuries": [ARM | {"lasts": "2d4"}]}, "lasts must be a time"),
        ({"injuries": [ARM | {"lasts": "1000d1000s"}]}, "at most 100"),
        ({"injuries": [ARM | {"dead": True}]}, "kills has no penalty"),
        ({"injuries": [{"roll": 1}]}, "needs a name"),
        ({"injuries": [ARM, ARM | {"roll": 9, "penalty": 1}]}, "another penalty"),
    ],
)
def test_refusals(parts, message):
    with pytest.raises(Refused, match=message):
        mix(**parts)


def test_two_second_winds_are_refused():
    assert mix("body-points", healing="journey").system.actions()["wind"] == "Second wind"
    with pytest.raises(Refused, match="Set second_wind to false"):
        mix("body-points", {"second_wind": True}, healing="journey")


def test_a_system_written_whole_has_no_parts():
    with pytest.raises(Refused, match="written as one whole"):
        load_rules(ROOT / "examples/grit.py").with_parts({"dying": "dnd5e"})


@pytest.mark.parametrize(
    ("care", "parts", "conditions"),
    [
        ("stabilize", {"dying": "dnd5e"}, "stable"),
        ("stabilize", {"dying": "wounds-vigor"}, "-dead"),
        ("heal 35", {"pools": "vigour"}, "-sickened"),
        ("heal 35", {"pools": "body-points"}, "-injured"),
    ],
)
def test_changing_parts_in_play_endangers_nobody_and_keeps_injuries(care, parts, conditions):
    table = Table(mix(injuries=[ARM, EYE]), f"{BRAN}; br 35 roll=5; br {care}")
    table.campaign.change_rules(mix(injuries=[ARM, EYE], **parts))
    table.has("Bran", conditions)
    assert [each for each in table["Bran"]["conditions"] if each in ("lost eye", "broken arm")] == ["lost eye"]
