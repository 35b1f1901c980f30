"""The encounters that a review draws."""

from bloodied.lab.studies.reviews.encounters import OwnFoes
from bloodied.lab.studies.reviews.method import Method, draw_levels
from bloodied.library import read_creatures
from bloodied.systems import load_rules


def test_the_same_foes_are_drawn_as_the_same_encounter():
    sheets = [read_creatures({"from": name})[0] for name in ("wolf", "gnoll", "ghoul")]
    drawn = draw_levels(Method(foes=OwnFoes("mine", sheets)), [3], [load_rules("pathfinder")]).by_level[3].encounters
    listed = {tuple(sheet.name for sheet in each) for each in drawn}
    assert any(len(set(names)) > 1 for names in listed)
    assert len(listed) == len({tuple(sorted(names)) for names in listed})
