"""The encounters that a review draws."""

from dataclasses import replace

import pytest

from bloodied import lab
from bloodied.lab.studies.reviews.encounters import OwnFoes
from bloodied.lab.studies.reviews.method import Method, draw_levels
from bloodied.lab.studies.reviews.results import of_fights
from bloodied.lab.studies.reviews.verdicts import span
from bloodied.library import read_creatures
from bloodied.systems import load_rules


def test_the_same_foes_are_drawn_as_the_same_encounter():
    sheets = [read_creatures({"from": name})[0] for name in ("wolf", "gnoll", "ghoul")]
    drawn = draw_levels(Method(foes=OwnFoes("mine", sheets)), [3], [load_rules("pathfinder")]).by_level[3].encounters
    listed = {tuple(sheet.name for sheet in each) for each in drawn}
    assert any(len(set(names)) > 1 for names in listed)
    assert len(listed) == len({tuple(sorted(names)) for names in listed})


def test_more_are_met_until_a_death_by_wounds_is_known_within_15_points():
    found = lab.review("body-points", levels=[7], runs=10, options=False).json()
    (foes,) = found["method"]["foes"].values()
    assert 36 < len(foes) <= 240
    assert foes[:12] != foes[36:48]
    for side in ("rules", "against"):
        (level,) = found[side]["levels"]
        assert len(level["any_death_by_encounter"]) == len(foes)
        assert level["fights"]["wound_death"]["high"] - level["fights"]["wound_death"]["low"] <= 0.15


@pytest.fixture(scope="module")
def two_tiers():
    return lab.review("body-points", levels=[10, 11], encounters=4, runs=10, options=False)


def test_a_number_of_encounters_that_was_asked_for_stands(two_tiers):
    assert [len(level.usual.fights) for level in two_tiers.ours.levels] == [4, 4]


def test_a_level_that_met_more_encounters_counts_for_no_more(two_tiers):
    side, rounds = two_tiers.theirs, of_fights("rounds")
    tenth, eleventh = side.levels
    thrice = tenth._replace(usual=tenth.usual._replace(fights=3 * tenth.usual.fights))
    uneven = replace(side, levels=[thrice, eleventh])
    assert uneven.pooled(rounds).value == side.pooled(rounds).value
    apart = [side.survival([level]).value for level in (10, 11)]
    assert apart[0] != apart[1]
    assert uneven.survival([10, 11]).value == pytest.approx(apart[0] * apart[1], rel=1e-6, abs=0)


def test_a_monster_is_passed_over_only_where_its_gap_matters_against_that_party():
    """A hellhound's safety from some fire isn't played, and the party has no fire at level 3."""
    method = Method(game_name="old-school", encounters=2)
    low, high = (draw_levels(method, [level], [load_rules("old-school")]).passed_over for level in (3, 12))
    assert set(high) - set(low) == {"Hellhound"}


@pytest.mark.parametrize(
    ("levels", "words"),
    [
        ([3], "level 3"),
        ([1, 2], "levels 1–2"),
        ([1, 3, 5], "levels 1, 3 and 5"),
        ([1, 2, 3, 11, 12], "levels 1–3 and 11–12"),
    ],
)
def test_levels_that_follow_on_are_told_as_one_span(levels, words):
    assert span(levels) == words
