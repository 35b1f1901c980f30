import json
from dataclasses import replace
from inspect import signature
from random import Random
from statistics import fmean

import pytest
from tabletop import ROOT

from bloodied import Refused
from bloodied.cli import studies
from bloodied.games.pathfinder.challenge import experience
from bloodied.lab import review
from bloodied.lab.estimates import exact, share
from bloodied.lab.studies.reviews.encounters import budget
from bloodied.lab.studies.reviews.findings import withheld
from bloodied.lab.studies.reviews.method import Method, draw_levels
from bloodied.lab.studies.reviews.spread import across, contrast
from bloodied.library.made_up import SHAPES, TYPICAL, made_up
from bloodied.systems import load_rules

QUICK = {"encounters": 6, "runs": 10, "options": False}


@pytest.fixture(scope="module")
def journey():
    return review("journey", levels=[1, 2, 5], runs=10, encounters=18)


def test_a_review_finds_what_is_there(journey):
    assert journey.theirs.rules.name == "dnd35"
    assert any("it is less swingy in" in finding for finding in journey.findings)
    assert journey.theirs.levels[0].spiral.penalties.value == 0
    assert journey.ours.survival([1, 2]).value > journey.theirs.survival([1, 2]).value
    assert journey.json()["rules"]["career_survival"]["levels"] == [1, 2]
    effects = {effect.option: effect for effect in journey.options}
    assert effects["turn_order=atb"].idle
    assert effects["rest_heals=full"].downtime[5].change.value < 0


def test_a_review_in_every_format(journey):
    figures = json.loads(json.dumps(journey.json()))
    level = figures["rules"]["levels"][2]
    assert level["level"] == 5
    assert {"any_death", "death_each", "wipe", "rounds", "downtime", "class_deaths"} <= level["fights"].keys()
    assert {"one_hit_drops", "one_hit_kills", "first_wound", "spiral", "fights_in_a_row"} <= level.keys()
    assert len(figures["method"]["foes"]["5"]) == 18
    headings = [line for line in journey.document().markdown().splitlines() if line.startswith("#")]
    assert headings[:2] == ["# journey beside dnd35", "## The rule"]
    assert headings[2].startswith("## The verdict")
    assert headings[3] == "## The party and its foes"
    assert "<svg" in journey.document().html()


def test_a_review_finds_nothing_that_is_not():
    (finding,) = review("pathfinder:massive_damage=true", levels=[1, 2], **QUICK).findings
    assert finding == "This review found nothing to set it apart from pathfinder. A larger one may."


def test_many_levels_share_out_their_encounters_unless_their_number_is_given():
    every = range(1, 21)
    assert [Method().encounters_at(level, every) for level in (1, 10, 11, 20)] == [24, 24, 12, 12]
    assert Method().encounters_at(15, [15]) == Method().encounters_at(3, [3, 4]) == 36
    assert Method(encounters=30).encounters_at(15, every) == 30


def test_an_option_is_told_from_its_own_figure_at_one_level():
    found = review("vigour:death=zero", "pathfinder", levels=[1, 2], runs=10, encounters=24)
    deaths = next(effect for effect in found.options if effect.option == "death=pathfinder").any_death[1]
    (finding,) = [each for each in found.findings if "matters most to deaths" in each]
    assert "level-1" in finding
    assert f"from {deaths.theirs.figure()} to {deaths.ours.figure()}" in finding


@pytest.mark.parametrize(("level", "difficulty"), [(1, -2), (1, 0), (7, 0), (13, 2), (20, 4)])
def test_a_draw_is_varied_and_near_its_rating(level, difficulty):
    encounters = (
        draw_levels(Method(difficulty=difficulty, encounters=24), [level], [load_rules()]).by_level[level].encounters
    )
    assert len(encounters) == 24
    assert len(set(encounters)) > (2 if difficulty < 0 else 14)
    for foes in encounters:
        assert 0.66 < sum(experience(foe.cr) for foe in foes) / budget(level + difficulty) < 1.51


@pytest.mark.parametrize("cr", ["1", "8", "20"])
def test_made_up_monsters_are_typical_and_wholly_understood(cr):
    random, typical = Random(1), TYPICAL[cr]
    monsters = [made_up(cr, shape, random) for shape in SHAPES for _ in range(12)]
    damages = [sum(a.damage.average * a.number * len(a.bonuses) for a in each.attacks) for each in monsters]
    assert fmean(each.hp for each in monsters) == pytest.approx(typical.hp, rel=0.06)
    assert fmean(each.ac for each in monsters) == pytest.approx(typical.ac, abs=0.5)
    assert typical.low_damage < fmean(damages) < typical.high_damage * 1.1
    assert not any(each.unread for each in monsters)
    assert all(ability.trigger for each in monsters for ability in each.abilities)


def test_intervals_cover_a_skewed_draw():
    random = Random(1)
    risks = [min(1.0, random.lognormvariate(-5, 1.3)) for _ in range(5000)]

    def estimate():
        return across(share(sum(random.random() < risk for _ in range(100)), 100) for risk in random.sample(risks, 30))

    truth = fmean(risks)
    assert sum(each.low <= truth <= each.high for each in (estimate() for _ in range(200))) >= 186


def test_one_terrible_encounter_makes_no_finding():
    theirs = [exact(0.01)] * 30
    assert contrast([exact(0.9), *theirs[1:]], theirs).way() == 0
    assert contrast([exact(0.9), *[exact(0.005)] * 29], theirs).way() == -1


@pytest.mark.parametrize("setting", ["runs", "encounters", "difficulty", "seed"])
def test_the_command_has_the_methods_defaults(setting):
    """It has its own copy of them, since importing the lab would slow every command's start."""
    assert signature(studies.review).parameters[setting].default == getattr(Method(), setting)


def test_a_review_with_your_own_party_and_foes(tmp_path):
    (party := tmp_path / "party.toml").write_text(
        'name = "Bran"\nhit_dice = "4d10"\nmelee = "axe +8 (1d8+4)"\ncount = 4'
    )
    (folder := tmp_path / "foes").mkdir()
    (folder / "thug.toml").write_text('name = "Thug"\ncr = 2\nhp = 20\nmelee = "club +4 (1d8+3)"')
    (folder / "odd.toml").write_text('name = "Odd"\ncr = 2\nhp = 20\nmelee = "touch +4 (1d4 plus soul theft)"')
    (folder / "mook.toml").write_text('name = "Mook"\nhp = 5')
    found = review("vigour", party=party, foes=folder, **QUICK).json()
    assert found["method"]["foes"] == {4: ["2 × Thug"] * 6}
    assert (found["method"]["passed_over"], found["method"]["problems"]) == (["Odd"], ["Mook has no CR"])
    assert found["reliable"]
    assert not review("vigour", party=party, foes=folder / "odd.toml", **QUICK).reliable
    assert review("vigour", party=party, foes=folder, levels=[4, 20], **QUICK).draws.unmatched == [20]
    with pytest.raises(Refused, match="no creature with a `cr`"):
        review("vigour", foes=folder / "mook.toml")


def test_reserve_points_are_seen_to_lengthen_the_day(tmp_path):
    (ogres := tmp_path / "ogres.toml").write_text('from = "ogre"')
    found = review(ROOT / "tests/lab/reserve.py", party="sample:2", foes=ogres, difficulty=1)
    assert any("easier on the party in 100% of long days" in finding for finding in found.findings)
    drawn = review(ROOT / "tests/lab/reserve.py", levels=range(1, 5), runs=20, options=False)
    assert any("At levels 1–4 it is easier on the party" in finding for finding in drawn.findings)


def test_a_system_with_no_pools_is_reviewed():
    found = review(ROOT / "examples/injury.py", levels=[2], **QUICK)
    assert found.json()["rules"]["levels"][0]["one_hit_drops"]["p"] > 0
    assert "## Deaths" in found.document().markdown()


def test_a_finding_that_turns_over_is_withheld(journey):
    def swapped(mine, other):
        levels = [
            level._replace(checks=dict.fromkeys(level.checks, rival.usual))
            for level, rival in zip(mine.levels, other.levels, strict=True)
        ]
        return replace(mine, levels=levels)

    turned = replace(journey, ours=swapped(journey.ours, journey.theirs), theirs=swapped(journey.theirs, journey.ours))
    assert not any("swingy" in finding for finding in turned.findings)
    assert (
        "At levels 1–2 it seems less swingy, but that turns over with twice as many foes." in turned.json()["withheld"]
    )


def test_opposite_tiers_are_never_averaged(journey):
    def with_deaths(side, *chances):
        levels = []
        for level, chance in zip(side.levels, chances, strict=True):
            sample = level.usual._replace(
                fights=[
                    each._replace(any_death=exact(chance), wound_death=exact(chance), defeat=exact(0))
                    for each in level.usual.fights
                ]
            )
            levels.append(level._replace(usual=sample, checks=dict.fromkeys(level.checks, sample)))
        return replace(side, levels=levels)

    mixed = replace(
        journey, ours=with_deaths(journey.ours, 0.01, 0.01, 0.5), theirs=with_deaths(journey.theirs, 0.02, 0.02, 0.1)
    )
    assert mixed.json()["verdict"] == "Beside dnd35, journey is safer at levels 1–2, but deadlier at level 5."


def test_a_tier_whose_average_goes_the_other_way_is_told_apart(journey):
    def with_figures(side, usual, first):
        levels = []
        for level in side.levels:
            figures = [first if level.level == 5 else usual, *[usual] * 17]
            fights = [
                trial._replace(
                    any_death=exact(figure), wound_death=exact(figure), defeat=exact(0), downtime=exact(figure)
                )
                for trial, figure in zip(level.usual.fights, figures, strict=True)
            ]
            sample = level.usual._replace(fights=fights)
            levels.append(level._replace(usual=sample, checks=dict.fromkeys(level.checks, sample)))
        return replace(side, levels=levels)

    mixed = replace(journey, ours=with_figures(journey.ours, 0.03, 1), theirs=with_figures(journey.theirs, 0.06, 0.06))
    assert "At level 5, though, a few deadlier encounters outweigh the rest." in mixed.json()["verdict"]
    low, high = (finding for finding in mixed.findings if "quicker to recover" in finding)
    assert "outweigh" not in low and "outweigh" in high


@pytest.mark.parametrize(("safer", "made", "mentioned"), [(3, 0, 0), (8, 0, 1), (14, 1, 0)])
def test_a_near_finding_is_mentioned_and_not_made(journey, safer, made, mentioned):
    def with_deaths(side, chances):
        fights = [each._replace(any_death=p) for each, p in zip(side.levels[0].usual.fights, chances, strict=True)]
        sample, level = side.levels[0].usual._replace(fights=fights), side.levels[0]
        changed = level._replace(usual=sample, checks=dict.fromkeys(level.checks, sample))
        return replace(side, levels=[changed, side.levels[2]])

    played = journey.draws._replace(by_level={level: journey.draws.by_level[level] for level in (1, 5)})
    journey = replace(journey, draws=played)
    one_death_in = [share(number < safer, 100) for number in range(18)]
    near = replace(
        journey, ours=with_deaths(journey.ours, [share(0, 100)] * 18), theirs=with_deaths(journey.theirs, one_death_in)
    )
    assert sum("it is safer" in each for each in near.findings) == made
    assert sum("seems safer, but too slightly" in each for each in withheld(near)) == mentioned


def test_a_career_carries_lasting_harm_and_conditions_are_counted(tmp_path):
    (maiming := tmp_path / "maiming.toml").write_text(
        'base = "pathfinder"\n[[parts.injuries]]\nroll = "1-20"\nname = "lost hand"\npenalty = 4'
    )
    (thugs := tmp_path / "thugs.toml").write_text('name = "Thug"\ncr = 1\nhp = 14\nmelee = "club +6 (2d8+5)"')
    found = review(maiming, foes=thugs, levels=[1, 2], difficulty=1, encounters=4, runs=30, options=False)
    first, second = (level["lasting_harm"]["lost hand"]["p"] for level in found.json()["rules"]["levels"])
    in_one_fight = found.json()["rules"]["levels"][0]["fights"]["conditions"]["lost hand"]["p"]
    assert 0 < in_one_fight < first < second
    assert any("those still alive carry lost hand" in finding for finding in found.findings)
    assert not found.theirs.lived
    assert found.ours.survival([1, 2]).value < found.theirs.survival([1, 2]).value
