from lab.scenes import ANN, BO, fight
from lab.test_spell_play import casting

from bloodied import lab


def test_a_tuning_names_the_guesses_that_it_rests_on():
    scenario = fight([ANN, BO], [casting("limited wish (CL 13, DC 20, 1/day)")])
    found = lab.tune("body-points", {"base": [4, 8]}, scenario, runs=50)
    assert "the lab assumes that it copies chain lightning" in "\n".join(map(str, found.document().blocks[:5]))
