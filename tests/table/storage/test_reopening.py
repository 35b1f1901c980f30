"""Opening a campaign with rules named never loses what was set in play."""

import pytest
from tabletop import ROOT, bloodied

from bloodied import Campaign, load_rules
from bloodied.table import home

HOUSE = 'base = "body-points"\nname = "Ours"\n[options]\nbase = {}\n'


@pytest.fixture
def house(tmp_path):
    (path := tmp_path / "ours.toml").write_text(HOUSE.format(20))
    return path


def options(path, rules=None, sets=None):
    with Campaign(path, rules, sets) as campaign:
        return campaign.state()["options"], campaign.position


@pytest.mark.parametrize("naming", [str, load_rules])
def test_a_house_rule_file_changes_only_what_was_edited_in_it(tmp_path, house, naming):
    with Campaign(path := tmp_path / "game.db", naming(house)) as campaign:
        campaign.run("option bleeding=true base=15")
    assert options(path, naming(house)) == ({"base": 15, "bleeding": True}, 2)
    house.write_text(HOUSE.format(12))
    assert options(path, naming(house)) == ({"base": 12, "bleeding": True}, 3)
    house.write_text(HOUSE.format(20))
    assert options(path, naming(house)) == ({"base": 20, "bleeding": True}, 4)


def test_a_setting_given_with_the_file_is_kept_like_one_set_in_play(tmp_path, house):
    assert options(path := tmp_path / "game.db", house, {"base": 5}) == ({"base": 5}, 1)
    assert options(path, house) == ({"base": 5}, 1)
    assert options(path, house, {"base": 20}) == ({"base": 20}, 2)


def test_options_after_a_name_change_only_themselves(tmp_path):
    options(path := tmp_path / "game.db", "body-points", {"base": 20})
    assert options(path, "body-points") == ({"base": 20}, 1)
    assert options(path, "body-points:bleeding=true") == ({"base": 20, "bleeding": True}, 2)
    assert options(path, "body-points:bleeding=false") == ({"base": 20}, 3)


@pytest.mark.parametrize("rules", ["journey", "HOUSE", str(ROOT / "examples/grit.py")])
def test_other_rules_with_no_file_start_a_new_campaign(rules, house):
    rules = str(house) if rules == "HOUSE" else rules
    with home.open_campaign(None, "body-points", {"bleeding": True}) as first:
        first.run("add Bran 4d10 rolled")
    before = first.path.read_bytes()
    with home.open_campaign(None, rules) as second:
        assert "This is a new campaign" in second.take_notices()[0]
        second.run("add Mira 4d6")
    with home.open_campaign(None, rules) as third:
        assert (third.path, third.position, third.take_notices()) == (second.path, 2, [])
    assert first.path.read_bytes() == before


def test_converting_a_named_campaign_is_said(tmp_path):
    Campaign(path := tmp_path / "game.db", "vigour").close()
    done = bloodied("play", path, "--rules", "journey")
    assert (done.returncode, "from vigour to journey" in done.stderr) == (0, True)
